"""The rules that multiply factors and take a variable out. A factor is a vector over its scope, or just a number."""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from math import prod
from operator import add, itemgetter, mul
from typing import NamedTuple

from derivhmm.exact.ring import Number
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.trace import Traits, lookup
from derivhmm.trace.replay import Order

Values = Vector | Ratio
Places = tuple[int, ...]
_Gather = Callable[[Sequence[Number]], Sequence[Number]]
_KEPT_ROWS = 2_000  # the indices for a larger product are not worth keeping


class Layout(NamedTuple):
    """How some factors line up: the `sizes` of all their variables, and the places among those of each factor's own.

    A variable that is to be taken out comes first.
    """

    sizes: tuple[int, ...]
    scopes: tuple[Places, ...]


class Cells(NamedTuple):
    """Some of a table's entries: from the `first`, so many `strides` apart along each variable that is left open."""

    first: int
    strides: tuple[int, ...]
    sizes: tuple[int, ...]

    @property
    def indices(self) -> list[int]:
        found = [self.first]
        for stride, size in zip(self.strides[::-1], self.sizes[::-1]):
            found = (
                [own + more for more in range(0, size * stride, stride) for own in found] if stride else found * size
            )
        return found


def strides_of(sizes: Sequence[int]) -> list[int]:
    strides = [1] * len(sizes)
    for place in range(len(sizes) - 1, 0, -1):
        strides[place - 1] = strides[place] * sizes[place]
    return strides


def _gather_of(cells: Cells) -> _Gather:
    indices = cells.indices
    return itemgetter(*indices) if len(indices) > 1 else itemgetter(slice(indices[0], indices[0] + 1))


_kept_gather = lru_cache(maxsize=1024)(_gather_of)


def _spreading(scope: Places, wider: Places, sizes: Sequence[int]) -> _Gather | None:
    """Gives a factor's entry for each row of a wider scope; None where the two are the same."""
    if scope == wider:
        return None
    strides = dict(zip(scope, strides_of([sizes[place] for place in scope])))
    return _gather_of(Cells(0, tuple([strides.get(place, 0) for place in wider]), tuple([sizes[own] for own in wider])))


def _spreadings(layout: Layout) -> list[tuple[_Gather | None, _Gather | None]]:
    """For each factor after the first: how to spread the product so far, and the factor, over the variables of both."""
    (scope, *others), every = layout.scopes, tuple(range(len(layout.sizes)))
    found = []
    for count, own in enumerate(others, 1):
        wider = every if count == len(others) else tuple(sorted({*scope, *own}))
        found.append((_spreading(scope, wider, layout.sizes), _spreading(own, wider, layout.sizes)))
        scope = wider
    return found or [(_spreading(scope, every, layout.sizes), None)]


_kept_spreadings = lru_cache(maxsize=1024)(_spreadings)


def _products(layout: Layout, factors: Sequence[Values]) -> Sequence[Number]:
    """The numerators of their product, over all the variables."""
    spreadings = (_kept_spreadings if prod(layout.sizes) <= _KEPT_ROWS else _spreadings)(layout)
    products: Sequence[Number]
    products, *others = [own.nums if isinstance(own, Vector) else (own.num,) for own in factors]
    if not others:
        return spread(products) if (spread := spreadings[0][0]) else products
    for nums, (spread, spread_own) in zip(others, spreadings):
        products = list(map(mul, spread(products) if spread else products, spread_own(nums) if spread_own else nums))
    return products


def _by_first(layout: Layout, factors: Sequence[Values]) -> list[Sequence[Number]]:
    """The same, in a run for each value of the first variable."""
    products = _products(layout, factors)
    rows = len(products) // layout.sizes[0]
    return [products[start : start + rows] for start in range(0, len(products), rows)]


def _factor(nums: Sequence[Number], factors: Sequence[Values], has_scope: bool) -> Values:
    den = reduce(mul, [own.den for own in factors])
    return Vector(tuple(nums), den) if has_scope else Ratio(nums[0], den)


@lookup
def entries_of(table: Vector | Matrix, cells: Cells) -> Values:
    flat = table.flat if isinstance(table, Matrix) else table
    if not cells.sizes:
        return flat[cells.first]
    rows = prod(cells.sizes)
    if rows == len(flat):
        return flat
    return Vector(tuple((_kept_gather if rows <= _KEPT_ROWS else _gather_of)(cells)(flat.nums)), flat.den)


@Traits(any_order=True)
def multiply_factors(layout: Layout, *factors: Values) -> Values:
    return _factor(_products(layout, factors), factors, bool(layout.sizes))


@Traits(any_order=True)
def sum_out(layout: Layout, *factors: Values) -> Values:
    sums, *others = _by_first(layout, factors)
    for run in others:
        sums = list(map(add, sums, run))
    return _factor(sums, factors, len(layout.sizes) > 1)


def one_term(value: int, layout: Layout, *factors: Values) -> Values:
    """What somebody gets who takes the variable to have that value, and does not sum over it."""
    return _factor(_by_first(layout, factors)[value], factors, len(layout.sizes) > 1)


@Traits(any_order=True)
def max_out(order: Order, layout: Layout, *factors: Values) -> Values:
    return _factor([best for best, _ in maxima(order, layout, factors)], factors, len(layout.sizes) > 1)


def maxima(order: Order, layout: Layout, factors: Sequence[Values]) -> list[tuple[Number, tuple[int, ...]]]:
    """For each row, the largest product, and the values of the first variable that reach it."""
    return list(map(order.largest, zip(*_by_first(layout, factors))))


def add_terms(terms: Vector, each: int, has_scope: bool) -> Values:
    """Each run of so many terms, added up."""
    sums = [reduce(add, terms.nums[start : start + each]) for start in range(0, len(terms), each)]
    return _factor(sums, [terms], has_scope)


@lookup
def in_rows(values: Vector, width: int) -> Matrix:
    return Matrix.from_nums((values.nums[start : start + width] for start in range(0, len(values), width)), values.den)


@lookup
def columns_of(table: Matrix, cells: Cells) -> Matrix:
    return Matrix.of(Vector(tuple(_gather_of(cells)(row.nums)), row.den) for row in table)
