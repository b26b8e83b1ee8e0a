"""How a student shortens figures, and which of the usual methods they have been taught."""

from collections import namedtuple
from decimal import Decimal
from fractions import Fraction
from math import floor, log10

# Each departure from the plainest method, with the share of students who take it.
WAYS = {
    "alpha": 0.35,  # Normalises by multiplying by a shortened 1/sum.
    "complement": 0.25,  # Finds a distribution's last entry as 1 less the others.
    "raw-forward": 0.4,  # Smooths from forward messages that are not normalised.
    "scaled-backward": 0.25,  # Normalises each backward message.
    "normalisers": 0.35,  # Finds the likelihood as the product of the normalisers.
    "textbook-trellis": 0.3,  # Normalises the first column of the trellis, and so gives no joint probability.
    "squaring": 0.5,  # Takes matrix powers by squaring, and reads conditional probabilities from them.
    "determinant": 0.5,  # Solves linear systems by the adjugate, and not by substitution.
    "ratios": 0.5,  # Solves the balance equations with one unknown set to 1, and then normalises.
}

# `digits` counts significant digits, or else decimals. `shortens` is product, line, vector or end. `cutting` and
# `carrying` are chances per line: of cutting digits off, and of going on from the written figure.
Habit = namedtuple(
    "Habit", "digits significant shortens cutting carrying ways seed", defaults=(3, True, "line", 0, 1, (), 0)
)


def random_habit(rng, significant=True):
    return Habit(
        digits=rng.choice([2, 3, 3, 4]),
        significant=significant,
        shortens=rng.choice(["product", "line", "line", "vector", "end"]),
        cutting=rng.choice([0, 0, 0, 0, 0.5, 1]),
        carrying=rng.choice([1, 1, 1, 0.5, 0]),
        ways=tuple(way for way, share in WAYS.items() if rng.random() < share),
        seed=rng.randrange(10**9),
    )


def exact(habit):
    """The same methods and digits, with nothing rounded but what is shown."""
    return habit._replace(shortens="end", cutting=0, ways=tuple(way for way in habit.ways if way != "complement"))


def shortened(value, habit, cut=False):
    if habit.significant and not value:
        return Decimal(0)
    places = max(0, habit.digits - 1 - floor(log10(abs(value)))) if habit.significant else habit.digits
    units = floor(abs(value) * 10**places + (0 if cut else Fraction(1, 2)))
    if habit.significant and places and units == 10**habit.digits:  # 0.09996 becomes 0.100, and not 0.1000.
        units, places = units // 10, places - 1
    return Decimal(units if value > 0 else -units).scaleb(-places)


def unit(figure):
    """One in the figure's last written digit."""
    return Decimal(1).scaleb(figure.as_tuple().exponent)
