"""Real algebraic numbers, compared exactly."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, total_ordering

from flint import ctx, fmpq, fmpz, fmpz_poly

from derivhmm.exact.decimals import bounds
from derivhmm.exact.ring import Number


@total_ordering
@dataclass(frozen=True)
class Root:
    """The `index`-th real root, from the left, of an irreducible polynomial with a positive leading coefficient."""

    coefficients: tuple[fmpz, ...]
    index: int = 0

    @staticmethod
    def of(rational: fmpq | int) -> Root:
        exact = fmpq(rational)
        return Root((-exact.p, exact.q))

    @property
    def polynomial(self) -> fmpz_poly:
        return fmpz_poly(list(self.coefficients))

    @property
    def rational(self) -> fmpq | None:
        return fmpq(-self.coefficients[0], self.coefficients[1]) if len(self.coefficients) == 2 else None

    def enclosure(self, bits: int = 64) -> tuple[fmpq, fmpq]:
        return _enclosures(self.coefficients, bits)[self.index]

    def annuls(self, polynomial: Number) -> bool:
        return not polynomial or self.polynomial.gcd(polynomial).degree() > 0

    def __lt__(self, other: Root) -> bool:
        if self == other:
            return False
        mine, theirs = _apart(self, other)
        return mine[1] < theirs[0]


@lru_cache(maxsize=100_000)
def _enclosures(coefficients: tuple[fmpz, ...], bits: int) -> list[tuple[fmpq, fmpq]]:
    if len(coefficients) == 2:
        return [(fmpq(-coefficients[0], coefficients[1]),) * 2]
    with ctx.workprec(bits):
        found = fmpz_poly(list(coefficients)).complex_roots()
        return sorted(bounds(root.real) for root, _ in found if root.imag.is_zero())


def _apart(first: Root, second: Root) -> tuple[tuple[fmpq, fmpq], tuple[fmpq, fmpq]]:
    bits = 64
    while True:
        one, other = first.enclosure(bits), second.enclosure(bits)
        if one[1] < other[0] or other[1] < one[0]:
            return one, other
        bits *= 2


ZERO, ONE = Root.of(0), Root.of(1)


def real_roots(polynomial: fmpz_poly) -> list[Root]:
    """The distinct real roots, in no particular order."""
    factors = [tuple(factor.coeffs()) for factor, _ in polynomial.factor()[1]]
    return [Root(factor, index) for factor in factors for index in range(len(_enclosures(factor, 64)))]


def roots_inside(polynomials: Iterable[fmpz_poly]) -> set[Root]:
    """The roots strictly between 0 and 1."""
    found = {root for polynomial in polynomials if _may_cross(polynomial) for root in real_roots(polynomial)}
    return {root for root in found if ZERO < root < ONE}


def _may_cross(polynomial: fmpz_poly) -> bool:
    """Descartes' rule of signs, with (0, 1) mapped to the positive numbers; far cheaper than finding roots."""
    mapped = fmpz_poly(polynomial.coeffs()[::-1])(fmpz_poly([1, 1]))
    return len({coefficient > 0 for coefficient in mapped.coeffs() if coefficient}) > 1


def between(low: Root, high: Root) -> fmpq:
    """A short rational strictly between two distinct roots."""
    (_, left), (right, _) = _apart(low, high)
    den = fmpz(2)
    while (candidate := fmpq(((left + right) / 2 * den).floor(), den)) <= left:
        den *= 2
    return candidate
