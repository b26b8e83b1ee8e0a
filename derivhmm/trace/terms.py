"""A number type that remembers its products and sums: replaying a step's rule on it gives the line to print."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import add, mul
from typing import Any

from derivhmm.exact.values import Ratio, Vector
from derivhmm.trace.replay import Order, evaluate, lifted
from derivhmm.trace.step import Step


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """A number (`operator` is empty), or the "+", "*" or "max" of `parts`. Terms that are zero leave sums."""

    operator: str
    parts: tuple[Term, ...] = ()
    number: Ratio | None = None
    winners: tuple[int, ...] = ()
    source: Step | None = None  # of a number

    def __bool__(self) -> bool:
        if self.number is not None:
            return bool(self.number)
        return all(self.parts) if self.operator == "*" else any(self.parts)

    def _joined(self, operator: str, other: Term) -> Term:
        parts = [part for term in (self, other) for part in (term.parts if term.operator == operator else (term,))]
        return Term(operator, tuple(parts))

    def __add__(self, other: Term | int) -> Term:
        if not other:
            return self
        if isinstance(other, int):
            return Term("", number=Ratio.of(other)) + self
        return self._joined("+", other) if self else other

    def __mul__(self, other: Term | int) -> Term:

        if not isinstance(other, int):
            return self._joined("*", other)
        if other == 1:
            return self
        whole = Term("", number=Ratio.of(other))
        return whole._joined("*", self) if other else whole

    __radd__ = __add__
    __rmul__ = __mul__

    def value(self) -> Ratio:
        if self.number is not None:
            return self.number
        if self.operator == "max":
            return self.parts[self.winners[0]].value()
        return reduce(add if self.operator == "+" else mul, (part.value() for part in self.parts))


class _Recording(Order):
    def __init__(self, order: Order) -> None:
        self.order = order

    def largest(self, candidates: Sequence[Term]) -> tuple[Term, tuple[int, ...]]:
        _, winners = self.order.largest(Vector.of([candidate.value() for candidate in candidates]).nums)
        return (candidates[0] if len(candidates) == 1 else Term("max", tuple(candidates), winners=winners)), winners


def terms_of(step: Step, inputs: Sequence[Any]) -> Any:
    """The step's value with a `Term` for each numerator, and for the denominator where the rule divides.

    An input that holds terms already keeps them, which joins two lines into one.
    """
    order = _Recording(next((value for value in inputs if isinstance(value, Order)), Order()))

    def leaf(source: Step, entry: Ratio) -> Term:
        return entry.num if isinstance(entry.num, Term) else Term("", number=entry, source=source)

    return evaluate(step, [lifted(value, partial(leaf, source), order) for source, value in zip(step.inputs, inputs)])
