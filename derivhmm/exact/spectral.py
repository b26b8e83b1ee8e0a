"""A matrix's powers through its eigenvalues, where those need no more than a square root.

Aⁿ is the sum of the residues of xⁿ (xI - A)⁻¹. Numbers are kept as a + b √D, so all the algebra is on polynomials.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb, prod

from flint import fmpz_mpoly_ctx

from derivhmm.errors import InputError
from derivhmm.exact.ring import Number, Ring, Rows, terms
from derivhmm.exact.values import Ratio

Polynomial = list[Number]  # in x, from the constant up


@dataclass(frozen=True)
class Surd:
    """plain + beside × √square"""

    plain: Ratio
    beside: Ratio
    square: Ratio

    def of(self, number: Number) -> Surd:
        one = self.square.den
        return Surd(Ratio(number * one, one), Ratio(one * 0, one), self.square)

    @property
    def conjugate(self) -> Surd:
        return Surd(self.plain, -self.beside, self.square)

    def __bool__(self) -> bool:
        return bool(self.plain or self.beside)

    def __add__(self, other: Surd) -> Surd:
        return Surd(self.plain + other.plain, self.beside + other.beside, self.square)

    def __sub__(self, other: Surd) -> Surd:
        return Surd(self.plain - other.plain, self.beside - other.beside, self.square)

    def __mul__(self, other: Surd) -> Surd:
        plain = self.plain * other.plain + self.beside * other.beside * self.square
        return Surd(plain, self.plain * other.beside + self.beside * other.plain, self.square)

    def __truediv__(self, other: Surd) -> Surd:
        if other.beside:
            return (self * other.conjugate) / (other * other.conjugate)
        return self.times(other.plain.inverse)

    def times(self, factor: Ratio) -> Surd:
        return Surd(self.plain * factor, self.beside * factor, self.square)


@dataclass(frozen=True)
class Eigenvalue:
    """Its part of Aⁿ is the sum over k of C(n, k) × value^(n - k) × `matrices[k]`."""

    value: Surd
    matrices: list[list[list[Surd]]]


def _resolvent(matrix: Rows, one: Number) -> tuple[Polynomial, list[list[Polynomial]]]:
    """det(xI - A) and the adjugate of xI - A, by Faddeev and LeVerrier."""
    indices = range(len(matrix))
    characteristic, parts = [one], [[[one * (i == j) for j in indices] for i in indices]]
    for step in range(1, len(matrix) + 1):
        product = [[sum(matrix[i][k] * parts[-1][k][j] for k in indices) for j in indices] for i in indices]
        characteristic.append(-sum(product[i][i] for i in indices) // step)
        parts.append([[product[i][j] + characteristic[-1] * (i == j) for j in indices] for i in indices])
    return characteristic[::-1], [[[part[i][j] for part in parts[-2::-1]] for j in indices] for i in indices]


def _factors(polynomial: Polynomial, ring: Ring) -> Iterator[tuple[Polynomial, int]]:
    """Of a monic polynomial, each monic and with its multiplicity."""
    count, generators = len(ring.names), list(map(ring.generator, ring.names))
    context = fmpz_mpoly_ctx.get(tuple(f"x{index}" for index in range(count + 1)), "lex")
    whole = {(power, *own[:count]): c for power, part in enumerate(polynomial) for own, c in terms(part)}
    for factor, multiplicity in context.from_dict(whole).factor()[1]:
        if (degree := int(factor.degrees()[0])) > 2:
            raise InputError("no-closed-form", degree=degree)
        coefficients = [ring.one * 0] * (degree + 1)
        for (power, *own), c in terms(factor):
            coefficients[power] += c * prod(map(pow, generators, own))
        yield [coefficient * coefficients[-1] for coefficient in coefficients], multiplicity


def _roots(factor: Polynomial) -> list[Surd]:
    one = factor[-1]
    if len(factor) == 2:
        return [Surd(Ratio(-factor[0], one), Ratio(one * 0, one), Ratio(one * 0, one))]
    root = Surd(Ratio(-factor[1], 2 * one), Ratio(one, 2 * one), Ratio(factor[1] ** 2 - 4 * factor[0], one))
    return [root, root.conjugate]


def _taylor(polynomial: Polynomial, point: Surd, order: int) -> Surd:
    found = point.of(0)
    for power in reversed(range(order, len(polynomial))):
        found = found * point + point.of(polynomial[power] * comb(power, order))
    return found


def _residues(entry: Polynomial, below: Sequence[Surd], root: Surd) -> list[Surd]:
    """The series of the entry at the root, divided by the series `below`; the highest order first."""
    found: list[Surd] = []
    for order in range(len(below)):
        known = sum((earlier * below[order - index] for index, earlier in enumerate(found)), root.of(0))
        found.append((_taylor(entry, root, order) - known) / below[0])
    return found[::-1]


def eigenvalues_of(matrix: Rows, ring: Ring) -> tuple[list[tuple[Polynomial, int]], list[Eigenvalue]]:
    """The factors of the characteristic polynomial, and its roots."""
    characteristic, adjugate = _resolvent(matrix, ring.one)
    factors, found = list(_factors(characteristic, ring)), []
    for factor, multiplicity in factors:
        for root in _roots(factor):
            below = [_taylor(characteristic, root, multiplicity + order) for order in range(multiplicity)]
            table = [[_residues(entry, below, root) for entry in row] for row in adjugate]
            found.append(Eigenvalue(root, [[[own[k] for own in row] for row in table] for k in range(multiplicity)]))
    return factors, found
