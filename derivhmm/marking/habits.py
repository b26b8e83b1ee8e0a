"""The ways in which people shorten numbers as they work, each as a setting of a decimal calculator."""

from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context
from enum import IntEnum
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from derivhmm.marking import policy

CALCULATOR = Context(prec=28, traps=[])  # it keeps far more digits than are ever judged
TURNS = 32  # after so many lines, a changeable worker's choices repeat


class Precision(NamedTuple):
    """What somebody's figures show: so many significant digits, or so many decimals."""

    digits: int
    decimals: int | None  # None where fixed decimals are out of the question

    def coarser(self, other: "Precision | None") -> "Precision":
        if other is None:
            return self
        decimals = [own for own in (self.decimals, other.decimals) if own is not None]
        return Precision(min(self.digits, other.digits), min(decimals, default=None))


class Stage(IntEnum):
    """Where a number arises. Whoever shortens it at one stage also does so at the later ones."""

    PART = 0  # of a line, such as the sum in α(j) = [Σ α(i) a(i, j)] b(j)
    LINE = 1  # a prediction, an update, a normaliser
    VECTOR = 2  # the result of a whole step in time
    END = 3


@dataclass(frozen=True)
class Habit:
    cuts: bool  # digits are cut off, not rounded
    to_decimals: bool  # to so many decimals, not significant digits
    stage: Stage  # the first at which they are
    products: bool = False  # each product is shortened too, before it is added
    by_alpha: bool = False  # normalising multiplies by a shortened 1/sum
    complements: bool = False  # a distribution's last entry is 1 less the others
    digits: int | None = None  # carried, where that is fewer than the figure shows

    def calculator(self, precision: Precision) -> Context:
        rounding = ROUND_DOWN if self.cuts else ROUND_HALF_UP
        if self.digits is not None:
            precision = Precision(self.digits, self.digits).coarser(precision)
        if self.to_decimals and precision.decimals is not None:
            # With the least exponent at 0, whatever is below 10 keeps a fixed number of decimals.
            return Context(prec=precision.decimals + 1, Emin=0, rounding=rounding, traps=[])
        return Context(prec=precision.digits, rounding=rounding, traps=[])


def _steady_habits() -> list[Habit]:
    habits = []
    for cuts, to_decimals in product((False, True), repeat=2):
        habits.append(Habit(cuts, to_decimals, Stage.END))
        for stage, products in product((Stage.PART, Stage.LINE, Stage.VECTOR), (False, True)):
            habits.append(Habit(cuts, to_decimals, stage, products))
        for stage in (Stage.LINE, Stage.VECTOR):
            habits.append(Habit(cuts, to_decimals, stage, by_alpha=True))
            habits.append(Habit(cuts, to_decimals, stage, complements=True))
    return habits


def _changeable_habits(turn: int) -> list[Habit]:
    """Workers who decide afresh at each line whether to round, to cut, or to keep the calculator's digits."""
    random, habits = Random(turn), []
    for to_decimals, products, by_alpha, complements in product((False, True), repeat=4):
        habit = Habit(random.random() < 1 / 2, to_decimals, Stage.PART, products, by_alpha, complements)
        habits.append(replace(habit, stage=Stage.END) if random.random() < 1 / 2 else habit)
    return habits


_STEADY = _steady_habits()
_COARSE = [Habit(False, False, stage, digits=policy.USUAL_DIGITS) for stage in (Stage.LINE, Stage.VECTOR)]
COUNT = len(_STEADY) + len(_changeable_habits(0)) + len(_COARSE)
# Places in `habits_at`. The plain habits keep significant digits, and normalise by dividing.
IN_RANGE = slice(COUNT - len(_COARSE))
COARSE = frozenset(range(COUNT - len(_COARSE), COUNT))
PLAIN = frozenset(
    place for place, habit in enumerate(_STEADY) if not (habit.to_decimals or habit.by_alpha or habit.complements)
)


@lru_cache(maxsize=TURNS)
def habits_at(turn: int) -> tuple[Habit, ...]:
    return (*_STEADY, *_changeable_habits(turn), *_COARSE)


class Calculators(NamedTuple):
    """For each habit, what it does to a number at each point of one line."""

    product: tuple[Context, ...]
    alpha: tuple[Context, ...]
    result: tuple[Context, ...]
    shortening: tuple[Context, ...]  # whatever the stage


@lru_cache(maxsize=1024)
def calculators(precision: Precision | None, stage: Stage, turn: int) -> Calculators:
    habits = habits_at(turn)
    own = tuple(_calculator(habit, precision) for habit in habits)
    return Calculators(
        tuple(short if habit.products else CALCULATOR for habit, short in zip(habits, own)),
        tuple(short if habit.by_alpha else CALCULATOR for habit, short in zip(habits, own)),
        tuple(short if habit.stage <= stage else CALCULATOR for habit, short in zip(habits, own)),
        own,
    )


@lru_cache(maxsize=4096)
def _calculator(habit: Habit, precision: Precision | None) -> Context:
    return habit.calculator(precision) if precision else CALCULATOR
