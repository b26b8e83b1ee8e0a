"""Real algebraic numbers, isolated by Descartes' rule of signs and bisection, and compared exactly.

flint finds all the complex roots too, which at degree 300 takes a hundred times as long.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, total_ordering
from itertools import pairwise

from flint import fmpq, fmpz, fmpz_poly

from derivhmm.exact.ring import Number

Interval = tuple[fmpq, fmpq]
_PLUS_ONE = fmpz_poly([1, 1])
_FIRST_BITS = 8


def most_roots_inside(polynomial: fmpz_poly) -> int:
    """A bound on the roots between 0 and 1, which is exact when it is 0 or 1."""
    signs = [coefficient > 0 for coefficient in _reversed(polynomial)(_PLUS_ONE).coeffs() if coefficient]
    return sum(before != after for before, after in pairwise(signs))


def _reversed(polynomial: fmpz_poly) -> fmpz_poly:
    return fmpz_poly(polynomial.coeffs()[::-1])


def _inside(polynomial: fmpz_poly) -> Iterator[Interval]:
    pending = [(polynomial, fmpq(0), fmpq(1))]
    while pending:
        part, low, high = pending.pop()
        if (count := most_roots_inside(part)) == 1:
            yield low, high
        elif count:
            degree, middle = part.degree(), (low + high) / 2
            left = fmpz_poly([coefficient << (degree - power) for power, coefficient in enumerate(part.coeffs())])
            pending += [(left, low, middle), (left(_PLUS_ONE), middle, high)]


def _positive(polynomial: fmpz_poly) -> list[Interval]:
    """The roots above 1 are the inverses of the reversed polynomial's, and none is above Cauchy's bound."""
    bound = fmpq(2 << int(polynomial.height_bits()))
    above = [(1 / high, 1 / low if low else bound) for low, high in _inside(_reversed(polynomial))]
    return [*_inside(polynomial), *above]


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

    def enclosure(self, bits: int = 64) -> Interval:
        return _enclosure(self, bits)

    def annuls(self, polynomial: Number) -> bool:
        return not polynomial or self.polynomial.gcd(polynomial).degree() > 0

    def __lt__(self, other: Root) -> bool:
        if self == other:
            return False
        mine, theirs = _apart(self, other)
        return mine[1] < theirs[0]


@lru_cache(maxsize=100_000)
def _intervals(coefficients: tuple[fmpz, ...]) -> list[Interval]:
    """One interval for each root of an irreducible polynomial, from the left. Past degree 1, no root is rational."""
    if len(coefficients) == 2:
        return [(fmpq(-coefficients[0], coefficients[1]),) * 2]
    polynomial = fmpz_poly(list(coefficients))
    negative = [(-high, -low) for low, high in _positive(polynomial(fmpz_poly([0, -1])))]
    return sorted([*negative, *_positive(polynomial)])


@lru_cache(maxsize=100_000)
def _enclosure(root: Root, bits: int) -> Interval:
    """Halve the root's interval until its ends agree to so many bits."""
    low, high = _enclosure(root, bits // 2) if bits > _FIRST_BITS else _intervals(root.coefficients)[root.index]
    polynomial = root.polynomial
    is_rising = polynomial(high) > 0
    while (high - low) * (1 << bits) > min(abs(low), abs(high)):
        middle = (low + high) / 2
        low, high = (low, middle) if (polynomial(middle) > 0) == is_rising else (middle, high)
    return low, high


def _apart(first: Root, second: Root) -> tuple[Interval, Interval]:
    bits = _FIRST_BITS
    while True:
        one, other = first.enclosure(bits), second.enclosure(bits)
        if one[1] < other[0] or other[1] < one[0]:
            return one, other
        bits *= 2


ZERO, ONE = Root.of(0), Root.of(1)


def real_roots(polynomial: fmpz_poly) -> list[Root]:
    """The distinct real roots, in no particular order."""
    factors = [tuple(factor.coeffs()) for factor, _ in polynomial.factor()[1]]
    return [Root(factor, index) for factor in factors for index in range(len(_intervals(factor)))]


def roots_inside(polynomials: Iterable[fmpz_poly]) -> set[Root]:
    """The roots strictly between 0 and 1."""
    found = {root for polynomial in polynomials if most_roots_inside(polynomial) for root in real_roots(polynomial)}
    # No isolating interval has 0 or 1 inside it.
    return {root for root in found if 0 < sum(_intervals(root.coefficients)[root.index]) < 2}


def between(low: Root, high: Root) -> fmpq:
    """A short rational strictly between two distinct roots."""
    (_, left), (right, _) = _apart(low, high)
    den = fmpz(2)
    while (candidate := fmpq(((left + right) / 2 * den).floor(), den)) <= left:
        den *= 2
    return candidate
