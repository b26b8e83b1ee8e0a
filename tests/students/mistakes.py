"""The standard mistakes. Each is carried out where the working asks `makes(name)`."""

from collections import namedtuple
from decimal import Decimal
from fractions import Fraction

from tests.students.exercises import random_row

SLIPS = ("decimal-slip", "digits-exchanged")
MISTAKES = (
    *("transposed-transition", "skipped-prediction", "not-normalised", "wrong-observation", "prior-at-wrong-time"),
    *("swapped-states", "filter-for-smooth", "sum-for-max", "greedy-path", "likelihood-for-path"),
    *("emission-as-message", "wrong-last-message", "miscopied-entry", "entrywise-power", "balance-from-rows"),
    *("not-inverted", "independence-assumed", "conditioning-multiplied", "forward-sums-multiplied", "path-backwards"),
    *SLIPS,
)

# `step` is the main line in whose working the mistake is made, such as `filter 2`, or None for throughout.
Mistake = namedtuple("Mistake", "name step seed", defaults=(None, 0))
NO_MISTAKE = Mistake(None)


def random_mistake(rng, name, steps):
    """`steps` are the lines that give an occasion for it."""
    once = name in SLIPS or (len(steps) > 1 and rng.random() < 0.5)
    return Mistake(name, rng.choice(steps) if once else None, rng.randrange(10**9))


def miscopied(tables, rng):
    """The tables with one entry replaced, two exchanged, or another row in the place of one."""
    name = rng.choice([name for name in tables for _ in range(1 if name == "start" else 2)])
    table = [list(row) for row in tables[name]]
    row, manner = rng.choice(table), rng.random()
    i, j = rng.sample(range(len(row)), 2)
    if manner < 0.6:
        row[i] = Fraction(rng.randint(1, 19), 20)
    elif manner < 0.8:
        row[i], row[j] = row[j], row[i]
    else:
        row[:] = rng.choice([other for other in table if other is not row] or [random_row(rng, len(row))])
    return {**tables, name: table}


def digits_exchanged(figure, rng):
    sign, digits, exponent = figure.as_tuple()
    if len(digits) < 2:
        return figure
    i = rng.randrange(len(digits) - 1)
    return Decimal((sign, (*digits[:i], digits[i + 1], digits[i], *digits[i + 2 :]), exponent))
