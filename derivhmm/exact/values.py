"""Fraction-free values: numerators over one shared denominator, reduced only when somebody looks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain, compress
from operator import add, mul
from typing import Any, TypeVar

from flint import fmpq, fmpz, fmpz_mat

from derivhmm.exact.ring import (
    Number,
    Ring,
    common_divisor,
    common_multiple,
    constant,
    is_polynomial,
    lowest_coefficient,
)

_SMALL, _LARGE, _HUGE = fmpz(2) ** 16, fmpz(2) ** 256, fmpz(2) ** 100_000


@dataclass(slots=True, eq=False)  # never changed, but freezing it would double the cost of making one
class Ratio:
    """One number. 1/0 stands for infinity, and 0/0 for a value that the data leave undefined."""

    num: Number
    den: Number

    @staticmethod
    def of(rational: fmpq | int, one: Number = 1) -> Ratio:
        exact = fmpq(rational)
        return Ratio(exact.p * one, exact.q * one)

    @staticmethod
    def parameter(ring: Ring, name: str) -> Ratio:
        return Ratio(ring.generator(name), ring.one)

    def reduced(self) -> Ratio:
        return _cancelled(self.num, self.den, self.num.gcd(self.den)) if self.den else self

    @property
    def number(self) -> fmpq:
        """The value of one that is known to be finite, and free of parameters."""
        if (rational := self.rational) is None:
            raise ValueError("this value is not a number")
        return rational

    @property
    def rational(self) -> fmpq | None:
        """The value as a flint rational; None if it depends on a parameter, or is not finite."""
        if type(self.num) is fmpz and type(self.den) is fmpz:
            return fmpq(self.num, self.den) if self.den else None
        num, den = constant(self.num), constant(self.den)
        if num is None and den is None and is_polynomial(self.num) and is_polynomial(self.den):
            num, den = self.num.leading_coefficient(), self.den.leading_coefficient()
            return fmpq(num, den) if self.num * den == self.den * num else None
        if num is not None and den:
            return fmpq(num, den)
        return fmpq(0) if self.den and not self.num else None

    @property
    def inverse(self) -> Ratio:
        return Ratio(self.den, self.num)

    @property
    def complement(self) -> Ratio:
        return Ratio(self.den - self.num, self.den)

    def __bool__(self) -> bool:
        return bool(self.num)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ratio) or bool(self.den) != bool(other.den):
            return False
        return self.num * other.den == other.num * self.den if self.den else bool(self) == bool(other)

    def __add__(self, other: Ratio) -> Ratio:
        return Ratio(self.num * other.den + other.num * self.den, self.den * other.den).reduced()

    def __neg__(self) -> Ratio:
        return Ratio(-self.num, self.den)

    def __sub__(self, other: Ratio) -> Ratio:
        return self + -other

    def __mul__(self, other: Ratio) -> Ratio:
        return Ratio(self.num * other.num, self.den * other.den).reduced()

    def __truediv__(self, other: Ratio) -> Ratio:
        return self * other.inverse


def _cancelled(num: Number, den: Number, divisor: Number) -> Ratio:
    if divisor != 1:
        num, den = num // divisor, den // divisor
    return Ratio(-num, -den) if lowest_coefficient(den) < 0 else Ratio(num, den)


@dataclass(frozen=True, eq=False)
class Vector:
    nums: tuple[Number, ...]
    den: Number

    @staticmethod
    def of(entries: Sequence[Ratio]) -> Vector:
        den = common_multiple([entry.den for entry in entries])
        return Vector(tuple([e.num if e.den == den else e.num * (den // e.den) for e in entries]), den)

    @staticmethod
    def indicator(size: int, chosen: Sequence[int], one: Number) -> Vector:
        nums = [one * 0] * size
        for index in chosen:
            nums[index] = one
        return Vector(tuple(nums), one)

    def __len__(self) -> int:
        return len(self.nums)

    def __getitem__(self, index: int) -> Ratio:
        return Ratio(self.nums[index], self.den)

    def __iter__(self) -> Iterator[Ratio]:
        return (Ratio(num, self.den) for num in self.nums)

    def over(self, den: Number) -> tuple[Number, ...]:
        """The numerators over a multiple of the denominator."""
        if den == self.den:
            return self.nums
        factor = den // self.den
        return tuple(num * factor for num in self.nums)

    def reduced(self) -> list[Ratio]:
        return self._reduced if is_polynomial(self.den) else self._reduce()

    @cached_property
    def _reduced(self) -> list[Ratio]:
        """Kept for formulas, whose gcds are dear and are needed again to say where they are valid."""
        return self._reduce()

    def _reduce(self) -> list[Ratio]:
        den = self.den
        if not den:
            return list(self)
        if not (isinstance(den, fmpz) and den > _LARGE and len(self) > 2):
            return [_cancelled(num, den, num.gcd(den)) for num in self.nums]
        # One large gcd for the vector: whatever an entry shares with the denominator, the product shares too.
        product = fmpz(1)
        for num in filter(None, self.nums):
            product = product * num % den
        shared = product.gcd(den)
        divisors = [num.gcd(shared) if num else den for num in self.nums]
        dens = {divisor: den // divisor for divisor in set(divisors)}
        return [Ratio(num // divisor, dens[divisor]) for num, divisor in zip(self.nums, divisors)]

    def shortened(self) -> Vector:
        """Without the factor that large integers have in common. Polynomials keep theirs: it tells where they fail."""
        if not (isinstance(self.den, fmpz) and _LARGE < self.den < _HUGE and len(self) > 2):
            return self
        shared = common_divisor([self.den, *self.nums])
        if shared < _SMALL:  # not yet worth a pass over the entries
            return self
        return Vector(tuple([num // shared for num in self.nums]), self.den // shared)


@dataclass(frozen=True, eq=False)
class Matrix:
    rows: tuple[Vector, ...]

    @staticmethod
    def of(rows: Iterable[Vector]) -> Matrix:
        return Matrix(tuple(rows))

    @staticmethod
    def from_nums(rows: Iterable[Iterable[Number]], den: Number) -> Matrix:
        return Matrix(tuple(Vector(tuple(row), den) for row in rows))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Vector]:
        return iter(self.rows)

    @cached_property
    def den(self) -> Number:
        return common_multiple([row.den for row in self.rows])

    @cached_property
    def nums(self) -> tuple[tuple[Number, ...], ...]:
        """The numerators over `den`."""
        return tuple(row.over(self.den) for row in self.rows)

    @cached_property
    def flat(self) -> Vector:
        """Its entries, row by row."""
        return Vector(tuple(chain.from_iterable(self.nums)), self.den)

    @cached_property
    def sparse(self) -> tuple[tuple[tuple[int, ...], tuple[Number, ...]], ...]:
        """For each row, the columns that are not zero, and their numerators over `den`."""
        columns = range(self.width)
        return tuple((tuple(compress(columns, row)), tuple(filter(None, row))) for row in self.nums)

    @cached_property
    def transposed(self) -> Matrix:
        return Matrix.from_nums(zip(*self.nums), self.den)

    @cached_property
    def filled(self) -> int:
        """How many entries are not zero."""
        return sum(len(indices) for indices, _ in self.sparse)

    @cached_property
    def _dense(self) -> fmpz_mat | None:
        """flint's own matrix, where that beats a loop over the entries that are not zero."""
        worthwhile = isinstance(self.den, fmpz) and self.filled > 64 and 6 * self.filled > len(self) * self.width
        return fmpz_mat(self.nums) if worthwhile else None

    def times(self, vector: Vector) -> Vector:
        den = self.den * vector.den
        if self._dense is not None:
            return Vector(tuple((self._dense * fmpz_mat(len(vector), 1, vector.nums)).entries()), den)
        entry = vector.nums.__getitem__
        sums = [reduce(add, map(mul, row, map(entry, indices))) if row else den * 0 for indices, row in self.sparse]
        return Vector(tuple(sums), den)

    def __matmul__(self, other: Matrix) -> Matrix:
        if self._dense is not None:
            return Matrix.from_nums((self._dense * fmpz_mat(other.nums)).tolist(), self.den * other.den)
        return Matrix.of(map(other.transposed.times, self.rows))


VectorOrMatrix = TypeVar("VectorOrMatrix", Vector, Matrix)


def by_rows(change: Callable[..., Vector], *tables: VectorOrMatrix) -> VectorOrMatrix:
    """`change` applied to some vectors, or row by row to some matrices."""
    return Matrix.of(map(change, *tables)) if isinstance(tables[0], Matrix) else change(*tables)


def entries(value: Any) -> list[Ratio]:
    """Every number in a value, row by row."""
    if isinstance(value, Ratio):
        return [value]
    if isinstance(value, Vector):
        return [Ratio(num, value.den) for num in value.nums]
    return [entry for part in value for entry in entries(part)] if isinstance(value, Matrix | tuple) else []


def numbers_in(value: object) -> list[fmpq] | None:
    """Its entries as rationals; None if any depends on a parameter, or is not finite."""
    found = entries(value)
    numbers = [number for entry in found if (number := entry.rational) is not None]
    return numbers if len(numbers) == len(found) else None


def entry_count(value: object) -> int:
    if isinstance(value, Matrix):
        return len(value) * value.width
    return len(value) if isinstance(value, Vector) else len(entries(value))


def map_entries(value: Any, change: Callable[[Ratio], Ratio]) -> Any:
    """The value with each number changed, row by row. Anything that is not a number stays."""
    if isinstance(value, Ratio):
        return change(value) if value.den else value
    if isinstance(value, Vector) and value.den:
        changed = Vector.of([change(Ratio(num, value.den)) for num in value.nums])
        return changed if type(value) is Vector else replace(value, nums=changed.nums, den=changed.den)
    if isinstance(value, Matrix):
        return Matrix.of(map_entries(row, change) for row in value)
    return tuple(map_entries(part, change) for part in value) if type(value) is tuple else value
