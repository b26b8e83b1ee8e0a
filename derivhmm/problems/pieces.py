"""Answers that compare formulas, and so change with the parameter: the exact intervals on which each holds.

The real recurrence runs at one rational point and notes each comparison that it makes. The answer stands until one
of those comparisons turns, so the run settles a whole interval, and what is left on either side is treated alike.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from flint import fmpq, fmpz_poly

from derivhmm import limits
from derivhmm.errors import InputError, Message
from derivhmm.exact.ring import Number
from derivhmm.exact.roots import Root, between, roots_inside
from derivhmm.exact.values import Vector
from derivhmm.problems.admissible import admissible_values
from derivhmm.problems.context import Context, Route
from derivhmm.problems.result import Piece, Tree, parts_of
from derivhmm.trace import Step, TraceBuilder
from derivhmm.trace.replay import Order

_Work = TypeVar("_Work", bound=Context)


class _AtPoint(Order):
    def __init__(self, point: fmpq, crossings: dict[str, set[Root]]) -> None:
        self.point, self.crossings = point, crossings
        self.turns: set[Root] = set()

    def largest(self, candidates: Sequence[Number]) -> tuple[Number, tuple[int, ...]]:
        if len(candidates) == 1:
            return candidates[0], (0,)
        # All share a denominator and none is negative, so numerators compare by size whatever its sign.
        sizes = [abs(candidate(self.point)) for candidate in candidates]
        best = candidates[sizes.index(max(sizes))]
        for other in candidates:
            if other != best:
                self.turns |= self._roots(best, other)
        return best, tuple(index for index, candidate in enumerate(candidates) if candidate == best)

    def _roots(self, best: fmpz_poly, other: fmpz_poly) -> set[Root]:
        difference = (best - other) // best.gcd(other)
        if (key := str(difference)) not in self.crossings:
            self.crossings[key] = roots_inside([difference])
        return self.crossings[key]


def in_pieces(work: _Work, ask: Callable[[_Work], Mapping[str, Tree]], cost: int) -> list[Piece]:
    """From left to right, each with what `ask` gives there. `cost` is about how many comparisons a step makes."""
    names = work.model.ring.names
    if len(names) > 1:
        settings = " ".join(f"--set {name}=..." for name in names[1:])
        raise InputError("pieces-need-one-parameter", names=", ".join(names), settings=settings)
    admissible = admissible_values(work.model)
    zeros, crossings = roots_inside(admissible.factors), dict[str, set[Root]]()
    pending, settled, spent = list(admissible.intervals), [], 0
    while pending:
        low, high = pending.pop()
        point = Root.of(inside := between(low, high))
        if point in zeros:
            pending += [(low, point), (point, high)]
            continue
        order = _AtPoint(inside, crossings)
        own = replace(work, trace=TraceBuilder(), route=Route(scaled=False), order=order)
        answer = ask(own)
        spent += len(own.trace) * cost
        advice = Message("set-or-fewer-steps", name=names[0])
        limits.at_most(limits.PIECE_COMPARISONS, spent, "comparisons of formulas", advice)
        turns = [turn for turn in order.turns | zeros if low < turn < high]
        left = max([low, *(turn for turn in turns if not point < turn)])
        right = min([high, *(turn for turn in turns if not turn < point)])
        if left != right:
            settled.append(Piece(left, right, _with_steps(answer, _detached)))
        pending += [side for side in ((low, left), (right, high)) if side[0] != side[1]]
    pieces: list[Piece] = []
    for piece in sorted(settled, key=lambda piece: piece.low):
        if pieces and pieces[-1].high == piece.low and _fingerprint(pieces[-1]) == _fingerprint(piece):
            piece = replace(pieces.pop(), high=piece.high)
        pieces.append(piece)
    copies = (_with_steps(own.parts, lambda step: work.given(step.quantity, step, step.value)) for own in pieces)
    return [replace(piece, parts=parts) for piece, parts in zip(pieces, copies)]


def _detached(step: Step) -> Step:
    """Without its working, which would keep every run in memory."""
    return replace(step, rule=None, inputs=())


def _fingerprint(piece: Piece) -> list[object]:
    values = (part.step.value for part in parts_of(piece))
    return [list(value) if isinstance(value, Vector) else value for value in values]


def _with_steps(parts: Mapping[str, Any], change: Callable[[Step], Step]) -> dict[str, Tree]:
    return {key: change(part) if isinstance(part, Step) else _with_steps(part, change) for key, part in parts.items()}
