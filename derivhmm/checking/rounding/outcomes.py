"""A number type that holds what every rounding habit makes of one number, so that one replay serves them all.

Its values are decimals, as on a calculator, and each operation on them is exact until a habit shortens it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal, localcontext
from functools import reduce
from itertools import repeat
from operator import add, mul, sub, truediv

from flint import fmpq

from derivhmm.checking.rounding.habits import CALCULATOR, COUNT, PEOPLE, calculators
from derivhmm.exact.decimals import rounded
from derivhmm.trace import Stage
from derivhmm.trace.replay import Order

_LONG = 400  # bits; a longer fraction is rounded before Python sees it


def as_decimal(value: fmpq | int) -> Decimal:
    exact = fmpq(value)
    if exact.height_bits() < _LONG:
        return CALCULATOR.divide(int(exact.p), int(exact.q))
    near = rounded(exact.p, exact.q, CALCULATOR.prec)
    return CALCULATOR.scaleb(near.mantissa, near.exponent)


class Hands(Order):
    """All the workers at once, with their calculators set for the line in hand."""

    rounds = True

    def __init__(self) -> None:
        self.calculators = calculators(None, Stage.END, 0)

    def of(self, number: Outcomes | fmpq | int) -> Outcomes:
        return number if isinstance(number, Outcomes) else Outcomes(self, (as_decimal(number),) * COUNT)

    def total(self, numbers: Sequence[Outcomes]) -> Outcomes:
        return Outcomes(self, (reduce(CALCULATOR.add, own) for own in zip(*(number.values for number in numbers))))

    def largest(self, candidates: Sequence[Outcomes]) -> tuple[Outcomes, tuple[int, ...]]:
        """The winners are all that come out largest under some habit."""
        operands = [self.of(candidate).as_operand() for candidate in candidates]
        best = reduce(lambda left, right: tuple(map(CALCULATOR.max, left, right)), operands)
        winners = [index for index, own in enumerate(operands) if any(own[habit] == best[habit] for habit in PEOPLE)]
        return Outcomes(self, best), tuple(winners) or (0,)


class Outcomes:
    """Arithmetic on it must run under `localcontext(CALCULATOR)`. A division by 0 leaves that habit with no number."""

    __slots__ = ("hands", "is_product", "values")

    def __init__(self, hands: Hands, values: Iterable[Decimal], is_product: bool = False) -> None:
        self.hands, self.values, self.is_product = hands, tuple(values), is_product

    def __bool__(self) -> bool:
        return any(self.values)

    def as_operand(self) -> tuple[Decimal, ...]:
        return tuple(map(Context.plus, self.hands.calculators.product, self.values)) if self.is_product else self.values

    def shortened(self, contexts: Sequence[Context]) -> Outcomes:
        return Outcomes(self.hands, map(Context.plus, contexts, self.values))

    def __add__(self, other: Outcomes | int) -> Outcomes:
        return Outcomes(self.hands, map(add, self.as_operand(), self.hands.of(other).as_operand()))

    def __rsub__(self, other: int) -> Outcomes:
        return Outcomes(self.hands, map(sub, repeat(other), self.as_operand()))

    def __mul__(self, other: Outcomes | int) -> Outcomes:
        if isinstance(other, int):
            return self if other == 1 else Outcomes(self.hands, map(mul, self.values, repeat(other)))
        return Outcomes(self.hands, map(mul, self.as_operand(), other.as_operand()), is_product=True)

    def __truediv__(self, other: Outcomes) -> Outcomes:
        return Outcomes(self.hands, map(truediv, self.values, other.values))

    __radd__ = __add__
    __rmul__ = __mul__

    def within(self, low: fmpq, high: fmpq) -> set[int]:
        """The habits whose result is in [low, high)."""
        least, most = as_decimal(low), as_decimal(high)
        with localcontext(CALCULATOR):  # under which a comparison with no number is false
            return {habit for habit, value in enumerate(self.values) if least <= value < most}

    def results(self) -> list[fmpq]:
        return [fmpq(*value.as_integer_ratio()) for value in set(filter(Decimal.is_finite, self.values))]

    def span(self, exact: fmpq, habits: Iterable[int]) -> tuple[fmpq, fmpq]:
        """The least and the greatest of their results and the exact value."""
        finite = list(filter(Decimal.is_finite, map(self.values.__getitem__, habits)))
        if not finite:
            return exact, exact
        return min(exact, fmpq(*min(finite).as_integer_ratio())), max(exact, fmpq(*max(finite).as_integer_ratio()))
