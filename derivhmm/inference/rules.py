"""The arithmetic of a line of working. Rules only add and multiply, so they run on any number type.

A rule's name and those of its parameters appear in the exported trace.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add, mul
from typing import Any

from derivhmm.exact.ring import Number, common_multiple
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.trace.replay import Order
from derivhmm.trace.step import lookup

Groups = tuple[tuple[int, ...], ...]
Winners = tuple[tuple[int, ...], ...]  # for each state, its best predecessors


@dataclass(frozen=True, eq=False)
class Choice(Vector):
    """A vector of maxima, with the winners at each of the steps that led to it."""

    winners: tuple[Winners, ...] = ()


def predict(transition: Matrix, belief: Vector) -> Vector:
    """Tᵀ f"""
    return transition.transposed.times(belief)


def look_back(transition: Matrix, message: Vector) -> Vector:
    """T b"""
    return transition.times(message)


def maximise(transition: Matrix, column: Vector, order: Order) -> Choice:
    """`predict`, with a maximum in place of the sum."""
    nums, winners = [], []
    for places, weights in transition.transposed.sparse:
        live = [(place, weight) for place, weight in zip(places, weights) if column.nums[place]]
        best, won = (
            order.largest([weight * column.nums[place] for place, weight in live]) if live else (column.den * 0, ())
        )
        nums.append(best)
        winners.append(tuple([live[index][0] for index in won]))
    return Choice(tuple(nums), transition.den * column.den, (tuple(winners),))


def weigh(weights: Vector, vector: Vector) -> Vector:
    """Entry by entry: O f, or f × b."""
    return Vector(tuple(map(mul, weights.nums, vector.nums)), weights.den * vector.den)


def total(values: Vector | Matrix) -> Ratio:
    nums = values.nums if isinstance(values, Vector) else [num for row in values.nums for num in row]
    return Ratio(reduce(add, nums), values.den)


def divide(values: Any, divisor: Ratio) -> Any:
    """Over a shared denominator, dividing by the total is only a change of denominator."""
    if isinstance(values, Matrix):
        if values.den == divisor.den:
            return Matrix(tuple(Vector(row, divisor.num) for row in values.nums))
        return Matrix(tuple(divide(Vector(row, values.den), divisor) for row in values.nums))
    if isinstance(values, Ratio):
        return divide(Vector((values.num,), values.den), divisor)[0]
    if values.den == divisor.den:
        return Vector(values.nums, divisor.num).shortened()
    return Vector(tuple(num * divisor.den for num in values.nums), values.den * divisor.num)


def product(*factors: Ratio) -> Ratio:
    return Ratio(_balanced([factor.num for factor in factors]), _balanced([factor.den for factor in factors]))


def _balanced(numbers: Sequence[Number]) -> Number:
    half = len(numbers) // 2
    return reduce(mul, numbers) if half < 8 else _balanced(numbers[:half]) * _balanced(numbers[half:])


def multiply(left: Matrix, right: Matrix) -> Matrix:
    return left @ right


def row_totals(matrix: Matrix) -> Vector:
    return Vector(tuple(reduce(add, row) for row in matrix.nums), matrix.den)


def group_totals(vector: Vector, groups: Groups) -> Vector:
    return Vector(tuple(sum((vector.nums[place] for place in group), vector.den * 0) for group in groups), vector.den)


def block_totals(matrix: Matrix, groups: Groups) -> Matrix:
    """`group_totals` on both sides."""
    narrowed = Matrix(tuple(group_totals(row, groups) for row in matrix))
    return Matrix(tuple(group_totals(column, groups) for column in narrowed.transposed)).transposed


def weighted_sum(counts: Sequence[int], *parts: Any) -> Any:
    """Vectors or matrices added up, each as many times as its count says."""
    if isinstance(parts[0], Matrix):
        return Matrix(tuple(weighted_sum(counts, *rows) for rows in zip(*parts)))
    den = common_multiple([part.den for part in parts])
    scaled = [part.over(den) if k == 1 else [k * num for num in part.over(den)] for k, part in zip(counts, parts)]
    return Vector(tuple(reduce(add, column) for column in zip(*scaled)), den)


def carry_over(value: Any) -> Any:
    """A line that changes nothing, written out all the same."""
    return value


@lookup
def same(value: Any) -> Any:
    return value


@lookup
def pick(vector: Vector, place: int) -> Ratio:
    return vector[place]


@lookup
def column_of(table: Matrix, place: int) -> Vector:
    return Vector(tuple(row[place] for row in table.nums), table.den)


@lookup
def gather(*numbers: Ratio) -> Vector:
    return Vector.of(numbers)
