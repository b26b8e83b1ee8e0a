"""A number type that holds every value which honest rounding can lead to.

It is affine arithmetic: a centre, plus a multiple of each rounding error so far. Plain intervals forget that a
normaliser moves with its own terms, and would let the tolerance double at every step.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_poly, fmpz

from derivhmm.exact.decimals import leading_power, power_of_ten
from derivhmm.trace.replay import Order

_ZERO, _SILENT = fmpq(0), fmpq_poly()
_GRID_BITS = 80  # kept of each number, far beyond the digits that are ever judged


class Precision(NamedTuple):
    """How finely somebody works: to so many decimals or so many significant digits, whichever is coarser."""

    decimals: int
    digits: int

    def unit(self, value: fmpq) -> fmpq:
        power = leading_power(value.p, value.q) - self.digits + 1 if value else -self.decimals
        return power_of_ten(max(power, -self.decimals))

    def coarser(self, other: Precision | None) -> Precision:
        return Precision(*map(min, self, other)) if other else self


class Slack(Order):
    """Hands out rounding errors, and knows the precision of the line in hand; None for exact work."""

    def __init__(self, strict: bool = False) -> None:
        # Strictly, a figure moves no further than its own digits take it. Otherwise it has the most that any figure
        # could need, which also covers those who work in another order than the trace.
        self.strict = strict
        self.precision: Precision | None = None
        self._errors = 0

    def error(self, size: fmpq) -> fmpq_poly:
        """A new error, of at most `size` either way. The k-th error is the k-th coefficient of a polynomial."""
        self._errors += 1
        return fmpq_poly([size]).left_shift(self._errors) if size else _SILENT

    def exactly(self, value: fmpq | int) -> Blur:
        return Blur(self, fmpq(value), _SILENT)

    def between(self, low: fmpq, high: fmpq) -> Blur:
        return Blur(self, (low + high) / 2, self.error((high - low) / 2))

    def largest(self, candidates: Sequence[Blur]) -> tuple[Blur, tuple[int, ...]]:
        """The winners are all that could be the largest."""
        written = [self.of(candidate).as_operand() for candidate in candidates]
        best = max(written, key=lambda candidate: candidate.centre)
        winners = tuple(place for place, other in enumerate(written) if other is best or (best + other * -1).low <= 0)
        if len(winners) == 1:
            return best, winners
        return self.between(max(other.low for other in written), max(other.high for other in written)), winners

    def of(self, number: Blur | int) -> Blur:
        return number if isinstance(number, Blur) else self.exactly(number)


class Blur:
    __slots__ = ("_radius", "centre", "is_product", "noise", "slack")

    def __init__(self, slack: Slack, centre: fmpq, noise: fmpq_poly, is_product: bool = False) -> None:
        self.slack, self.centre, self.noise, self.is_product = slack, centre, noise, is_product
        self._radius = None if noise else _ZERO

    @property
    def radius(self) -> fmpq:
        if self._radius is None:
            self._radius = fmpq(sum(map(abs, filter(None, self.noise.numer().coeffs()))), self.noise.denom())
        return self._radius

    @property
    def low(self) -> fmpq:
        return self.centre - self.radius

    @property
    def high(self) -> fmpq:
        return self.centre + self.radius

    def __bool__(self) -> bool:
        return bool(self.centre or self.noise)

    def as_operand(self) -> Blur:
        """People round a product before they use it, even within one line."""
        return self.rounded() if self.is_product else self

    def __add__(self, other: Blur | int) -> Blur:
        left, right = self.as_operand(), self.slack.of(other).as_operand()
        return Blur(self.slack, left.centre + right.centre, left.noise + right.noise)

    def __mul__(self, other: Blur | int) -> Blur:
        if isinstance(other, int):
            return self if other == 1 else Blur(self.slack, self.centre * other, self.noise * other)
        left, right = self.as_operand(), other.as_operand()
        noise = left.noise * right.centre + right.noise * left.centre
        if left.noise and right.noise:
            noise += self.slack.error(left.radius * right.radius)
        return Blur(self.slack, left.centre * right.centre, noise, is_product=True)

    __radd__ = __add__
    __rmul__ = __mul__

    def inverse(self) -> Blur | None:
        """None if it may be 0."""
        if self.low <= 0:
            return None
        slope, curve = -1 / self.centre**2, self.radius**2 / (self.centre**2 * self.low) / 2
        return Blur(self.slack, 1 / self.centre + curve, self.noise * slope + self.slack.error(curve))

    def rounded(self) -> Blur:
        """As it is, rounded, or truncated, at the precision in hand."""
        slack = self.slack
        if not self.noise:
            unit = slack.precision.unit(self.centre) if slack.precision else None
            units = self.centre / unit if unit else fmpq(0)
            if units.q == 1:
                return slack.exactly(self.centre)
            # Rounding to more digits, as they may, can also go up where rounding to these goes down.
            return slack.between(units.floor() * unit, max((units + fmpq(1, 2)).floor(), units + fmpq(1, 20)) * unit)
        unit = slack.precision.unit(self.high) if slack.precision else _ZERO
        down, up = unit, unit / 2
        if slack.strict and unit:
            down = min(down, self.high - (self.low / unit).floor() * unit)
            up = min(up, max(unit / 20, (self.high / unit + fmpq(11, 20)).floor() * unit - self.low))
        # Put on a grid, with the loss added to the new error, so that the fractions stay short.
        scale = fmpz(2) ** max(0, _GRID_BITS + self.high.q.bit_length() - self.high.p.bit_length())
        noise = fmpq_poly(self.noise.numer() * scale // self.noise.denom(), scale)
        centre = fmpq(((self.centre + (up - down) / 2) * scale).floor(), scale)
        return Blur(slack, centre, noise + slack.error((up + down) / 2 + fmpq(self.noise.length() + 1, scale)))
