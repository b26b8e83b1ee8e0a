"""The values of the parameters for which a model's tables are probabilities."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

from flint import fmpq

from derivhmm.errors import InputError
from derivhmm.exact.forms import irreducible_factors
from derivhmm.exact.ring import Number, constant, evaluated
from derivhmm.exact.roots import ONE, ZERO, Root, between, roots_inside
from derivhmm.exact.values import Ratio
from derivhmm.problems.problem import Model

Interval = tuple[Root, Root]
_TRIAL_VALUES = [fmpq(1, den) for den in (5, 2, 3, 10, 4, 7)] + [fmpq(num, 101) for num in range(1, 101)]


@dataclass(frozen=True)
class Admissible:
    entries: list[Ratio]  # the distinct entries that hold a parameter
    factors: list[Number]  # of those entries; a probability that is not always 0 can only be 0 where one of these is
    poles: list[Number]  # the factors of their denominators
    intervals: list[Interval]  # with one parameter, closed and in order


@lru_cache(maxsize=8)
def admissible_values(model: Model) -> Admissible:
    # Large tables repeat a few objects.
    distinct = {(id(num), id(row.den)): (num, row.den) for row in model.vectors() for num in row.nums if num}
    formulas = (pair for pair in distinct.values() if None in map(constant, pair))
    by_text = {str(pair): Ratio(*pair) for pair in formulas}
    entries = [entry for entry in map(Ratio.reduced, by_text.values()) if entry.rational is None]
    bounded = model.unchecked(entries)
    entries = [*entries, *(entry.complement for entry in bounded), *bounded]
    poles = _distinct_factors([entry.den for entry in entries])
    factors = _distinct_factors([entry.num for entry in entries] + poles)
    intervals = _intervals(entries, factors) if len(model.ring.names) == 1 else []
    return Admissible(entries, factors, poles, intervals)


def _distinct_factors(polynomials: list[Number]) -> list[Number]:
    found = (factor for polynomial in polynomials for factor, _ in irreducible_factors(polynomial))
    return list({str(factor): factor for factor in found}.values())


def _intervals(entries: list[Ratio], factors: list[Number]) -> list[Interval]:
    intervals: list[Interval] = []
    for low, high in pairwise([ZERO, *sorted(roots_inside(factors)), ONE]):
        sample = between(low, high)
        if all(entry.num(sample) * entry.den(sample) >= 0 for entry in entries):
            joined = intervals and intervals[-1][1] == low
            intervals.append((intervals.pop()[0] if joined else low, high))
    return intervals


def require_admissible(model: Model) -> None:
    if len(model.ring.names) == 1 and not admissible_values(model).intervals:
        raise InputError("no-admissible-range", name=model.ring.names[0])


def inner_points(model: Model) -> Iterator[tuple[fmpq, ...]]:
    """Simple values of the parameters at which no entry that is a formula is 0."""
    admissible, count = admissible_values(model), len(model.ring.names)
    for shift, start in product(range(3), range(len(_TRIAL_VALUES))):
        point = tuple(_TRIAL_VALUES[(start + shift * index) % len(_TRIAL_VALUES)] for index in range(count))
        inside = count > 1 or any(low < Root.of(point[0]) < high for low, high in admissible.intervals)
        if inside and all(evaluated(e.num, point) * evaluated(e.den, point) > 0 for e in admissible.entries):
            yield point
