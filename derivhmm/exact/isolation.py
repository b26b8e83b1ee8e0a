"""Intervals around the real roots of an irreducible polynomial, by Descartes' rule of signs and bisection.

flint finds all the complex roots too, which at degree 300 takes a hundred times as long.
"""

from collections.abc import Iterator
from itertools import pairwise

from flint import fmpq, fmpz_poly

Interval = tuple[fmpq, fmpq]
_PLUS_ONE = fmpz_poly([1, 1])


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


def isolated(polynomial: fmpz_poly) -> list[Interval]:
    """One for each root, from the left. The degree is at least 2, so no root is rational."""
    negative = [(-high, -low) for low, high in _positive(polynomial(fmpz_poly([0, -1])))]
    return sorted([*negative, *_positive(polynomial)])


def narrowed(polynomial: fmpz_poly, interval: Interval, bits: int) -> Interval:
    """Until its ends agree to so many bits."""
    low, high = interval
    is_rising = polynomial(high) > 0
    while (high - low) * (1 << bits) > min(abs(low), abs(high)):
        middle = (low + high) / 2
        low, high = (low, middle) if (polynomial(middle) > 0) == is_rising else (middle, high)
    return low, high
