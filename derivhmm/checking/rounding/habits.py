"""The ways in which people shorten numbers as they work, each as a setting of a decimal calculator."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Context
from functools import cached_property, lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from derivhmm.checking import policy
from derivhmm.trace import Stage

CALCULATOR = Context(prec=28, traps=[])  # it keeps far more digits than are ever judged
TURNS = 16  # after so many lines, a changeable worker's choices repeat


class Precision(NamedTuple):
    """What somebody's figures show: so many significant digits, or so many decimals."""

    digits: int
    decimals: int | None  # None where fixed decimals are out of the question

    def coarser(self, other: "Precision | None") -> "Precision":
        if other is None:
            return self
        decimals = [own for own in (self.decimals, other.decimals) if own is not None]
        return Precision(min(self.digits, other.digits), min(decimals, default=None))


@dataclass(frozen=True)
class Habit:
    cuts: bool  # digits are cut off, not rounded
    to_decimals: bool  # to so many decimals, not significant digits
    stage: Stage  # the first at which they are
    products: bool = False  # each product is shortened too, before it is added
    by_alpha: bool = False  # normalising multiplies by a shortened 1/sum
    complements: bool = False  # a distribution's last entry is 1 less the others
    digits: int | None = None  # carried, where that is fewer than the figure shows
    worst: bool = False  # not a person, but a probe of how bad rounding can be: what it does not cut, it rounds up

    @cached_property
    def setting(self) -> "Setting":
        rounding = ROUND_UP if self.worst else ROUND_HALF_UP
        return ROUND_DOWN if self.cuts else rounding, self.to_decimals, self.digits


Setting = tuple[str, bool, int | None]


@lru_cache(maxsize=1024)
def _calculator(setting: Setting, precision: Precision | None) -> Context:
    if precision is None:
        return CALCULATOR
    rounding, to_decimals, digits = setting
    if to_decimals and precision.decimals is not None:
        # With the least exponent at 0, whatever is below 10 keeps a fixed number of decimals.
        return Context(prec=precision.decimals + 1, Emin=0, rounding=rounding, traps=[])
    return Context(prec=min(precision.digits, digits or precision.digits), rounding=rounding, traps=[])


def _steady_habits() -> list[Habit]:
    habits = []
    for cuts, to_decimals in product((False, True), repeat=2):
        stages = (Stage.PART, Stage.VECTOR) if to_decimals else Stage
        habits += [Habit(cuts, to_decimals, stage, products) for stage in stages for products in (False, True)]
        habits.append(Habit(cuts, to_decimals, Stage.LINE, by_alpha=True))
        habits.append(Habit(cuts, to_decimals, Stage.LINE, complements=True))
    return habits


_STEADY = _steady_habits()


def _changeable_habits(random: Random) -> list[Habit]:
    """Workers who decide afresh at each line whether to round, to cut, or to keep the calculator's digits."""
    return [
        Habit(random.random() < 1 / 2, to_decimals, random.choice((Stage.PART, Stage.END)), *ways)
        for to_decimals in (False, False, True)
        for ways in product((False, True), repeat=3)
    ]


def _probes(random: Random) -> list[Habit]:
    return [
        Habit(random.random() < 1 / 2, to_decimals, Stage.PART, products, worst=True)
        for to_decimals in (False, False, False, True)
        for products in (False, True)
    ]


@lru_cache(maxsize=TURNS)
def habits_at(turn: int) -> tuple[Habit, ...]:
    """Each worker has the same index at every turn."""
    random = Random(turn)
    coarse = [Habit(False, False, stage, digits=policy.USUAL_DIGITS) for stage in (Stage.LINE, Stage.VECTOR)]
    return (*_STEADY, *_changeable_habits(random), *_probes(random), *coarse)


def _indices(holds: Callable[[Habit], object]) -> frozenset[int]:
    return frozenset(index for index, habit in enumerate(habits_at(0)) if holds(habit))


COUNT = len(habits_at(0))
COARSE = _indices(lambda habit: habit.digits)
PROBES = _indices(lambda habit: habit.worst)
PEOPLE = frozenset(range(COUNT)) - COARSE - PROBES
# The plain habits are steady, keep significant digits, and normalise by dividing.
_FANCY = _indices(lambda habit: habit.to_decimals or habit.by_alpha or habit.complements or habit.stage is Stage.END)
PLAIN = frozenset(range(len(_STEADY))) - _FANCY
SIGNIFICANT = PEOPLE & _indices(lambda habit: not habit.to_decimals)
DIVIDING = PEOPLE & _indices(lambda habit: not habit.by_alpha)
COMPLEMENTING = _indices(lambda habit: habit.complements)
CUTTING = _indices(lambda habit: habit.cuts)


class Calculators(NamedTuple):
    """For each habit, what it does to a number at each point of one line."""

    product: tuple[Context, ...]
    alpha: tuple[Context, ...]
    result: tuple[Context, ...]


@lru_cache(maxsize=4096)
def calculators(precision: Precision | None, stage: Stage, turn: int) -> Calculators:
    habits = habits_at(turn)
    made = {setting: _calculator(setting, precision) for setting in {habit.setting for habit in habits}}
    return Calculators(
        tuple([made[habit.setting] if habit.products else CALCULATOR for habit in habits]),
        tuple([made[habit.setting] if habit.by_alpha else CALCULATOR for habit in habits]),
        tuple([made[habit.setting] if habit.stage <= stage else CALCULATOR for habit in habits]),
    )
