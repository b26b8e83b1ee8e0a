"""A second-order model as a first-order one on pairs of states."""

from dataclasses import replace
from itertools import product

from derivhmm import limits
from derivhmm.domains.markov.model.markov_model import MarkovModel, Pairs
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.reading.labels import Labels


def pair_labels(singles: Labels) -> Labels:
    limits.at_most(limits.STATES, len(singles) * (len(singles) + 1), "pairs of states")
    pairs = list(product(singles, repeat=2))
    aliases = {
        form.format(*pair).casefold(): index
        for index, pair in enumerate(pairs)
        for form in ("{},{}", "{}, {}", "({}, {})", "{}{}")
    }
    return Labels((" ".join(pair) for pair in pairs), "pair of states", aliases)


def split_start(joint: Vector, size: int) -> tuple[Vector, Matrix]:
    """A distribution of the first two states, as that of the first and a table for the first step."""
    rows = [joint.nums[first * size : (first + 1) * size] for first in range(size)]
    first_step = tuple(Vector.of([Ratio(num, sum(row) or joint.den).reduced() for num in row]) for row in rows)
    return Vector(tuple(map(sum, rows)), joint.den), Matrix(first_step)


def on_pairs(model: MarkovModel, first_step: Matrix | None) -> MarkovModel:
    """`model.transition` has a row for each pair. The chain starts in a pair that has no previous state."""
    assert model.transition is not None
    singles, zero = model.states, model.ring.one * 0
    size = len(singles)
    openers = [single for single, chance in enumerate(model.start or ()) if chance]
    members: tuple[tuple[int | None, int], ...] = tuple((None, single) for single in openers)
    members += tuple(product(range(size), range(size)))
    rows = [*(first_step.rows[single] for single in openers if first_step), *model.transition]

    def widened(row: Vector, current: int) -> Vector:
        before = len(openers) + current * size
        return Vector((zero,) * before + row.nums + (zero,) * (len(members) - before - size), row.den)

    def by_current(table: Matrix | None) -> Matrix | None:
        return table and Matrix(tuple(table.rows[current] for _, current in members))

    start = model.start
    return replace(
        model,
        states=Labels(
            (f"{'·' if previous is None else singles[previous]} {singles[now]}" for previous, now in members), "state"
        ),
        transition=Matrix(tuple(widened(row, current) for row, (_, current) in zip(rows, members))),
        sensors=tuple(replace(sensor, table=by_current(sensor.table)) for sensor in model.sensors),
        start=start and Vector(tuple(start.nums[single] for single in openers) + (zero,) * size**2, start.den),
        pairs=Pairs(singles, members),
    )


def narrowed(model: MarkovModel) -> Matrix:
    """The transitions of a model on pairs, as its author wrote them: a column for each next state."""
    assert model.pairs is not None and model.transition is not None
    size, rows = len(model.singles), zip(model.transition, model.pairs.members)
    return Matrix(tuple(Vector(row.nums[len(row) - size * (size - now) :][:size], row.den) for row, (_, now) in rows))
