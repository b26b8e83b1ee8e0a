"""Answers that compare formulas, and so change with the parameter: the exact intervals on which each holds.

The real recurrence runs at one rational point and notes each comparison that it makes. The answer stands until one
of those comparisons turns, so the run settles a whole interval, and what is left on either side is treated alike.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from flint import fmpq, fmpz_poly

from derivhmm import limits
from derivhmm.errors import InputError
from derivhmm.exact.ring import Number
from derivhmm.exact.roots import Root, between, roots_inside
from derivhmm.exact.values import Vector
from derivhmm.inference.finding import parts_of
from derivhmm.inference.working import Working
from derivhmm.models.domain import domain_of
from derivhmm.trace.replay import Order
from derivhmm.trace.step import Step

Piece = dict[str, Any]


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
        return best, tuple(place for place, candidate in enumerate(candidates) if candidate == best)

    def _roots(self, best: fmpz_poly, other: fmpz_poly) -> set[Root]:
        difference = (best - other) // best.gcd(other)
        if (key := str(difference)) not in self.crossings:
            self.crossings[key] = roots_inside([difference])
        return self.crossings[key]


def in_pieces(work: Working, ask: Callable[[Working], Mapping[str, Any]]) -> list[Piece]:
    """The pieces, from left to right: `from`, `to`, and what `ask` gives there."""
    names = work.model.ring.names
    if len(names) > 1:
        settings = " ".join(f"--set {name}=..." for name in names[1:])
        raise InputError(
            f"the answer changes with {', '.join(names)}, and can be split by one parameter only. "
            f"Set all but one, as in {settings}"
        )
    domain = domain_of(work.model)
    zeros, crossings = roots_inside(domain.factors), dict[str, set[Root]]()
    pending, settled, spent = list(domain.intervals), [], 0
    while pending:
        low, high = pending.pop()
        point = Root.of(between(low, high))
        if point in zeros:
            pending += [(low, point), (point, high)]
            continue
        order = _AtPoint(point.rational, crossings)
        own = Working.begin(work.problem, order=order)
        answer = ask(own)
        spent += len(own.book) * work.transition.value.filled
        limits.at_most(
            limits.PIECE_COMPARISONS, spent, "comparisons of formulas", f"Set {names[0]}, or ask for fewer steps."
        )
        turns = [turn for turn in order.turns | zeros if low < turn < high]
        left = max([low, *(turn for turn in turns if not point < turn)])
        right = min([high, *(turn for turn in turns if not turn < point)])
        if left != right:
            settled.append((left, right, _detached(answer)))
        pending += [side for side in ((low, left), (right, high)) if side[0] != side[1]]
    pieces: list[Piece] = []
    for left, right, answer in sorted(settled, key=lambda piece: piece[0]):
        if pieces and pieces[-1]["to"] == left and _fingerprint(pieces[-1]) == _fingerprint(answer):
            pieces[-1]["to"] = right
        else:
            pieces.append({"from": left, "to": right, **answer})
    return [_copied(work, piece) for piece in pieces]


def _detached(value: Any) -> Any:
    """The answer without its working, which would keep every run in memory."""
    if isinstance(value, Step):
        return Step(value.role, value.time, None, (), value.value, value.axes, value.facts, 0)
    return {key: _detached(part) for key, part in value.items()}


def _fingerprint(answer: Mapping[str, Any]) -> list[Any]:
    return [list(step.value) if isinstance(step.value, Vector) else step.value for _, step in parts_of(answer)]


def _copied(work: Working, value: Any) -> Any:
    if isinstance(value, Step):
        return work.book.given(value.role, value, value.value, value.axes, **value.facts, t=value.time)
    return {key: _copied(work, part) for key, part in value.items()} if isinstance(value, dict) else value
