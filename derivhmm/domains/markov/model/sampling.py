"""Drawing states and observations from a model, exactly: by random integers below each row's denominator."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from random import Random

from derivhmm.domains.markov.model.markov_model import MarkovModel
from derivhmm.errors import InputError
from derivhmm.exact.values import Vector
from derivhmm.problems import Reading


def walk(model: MarkovModel, random: Random) -> Iterator[tuple[int, Reading]]:
    """The state and the reading at times 1, 2, ..., until the chain stops at its `end`."""
    if model.ring.names:
        raise InputError("sampling-needs-numbers", names=", ".join(model.ring.names))
    if model.start is None or model.transition is None or any(sensor.table is None for sensor in model.sensors):
        raise InputError("sampling-needs-tables")

    @cache
    def thresholds(row: Vector) -> list[int]:
        return list(accumulate(map(int, row.nums)))

    def draw(row: Vector, may_stop: bool = False) -> int:
        # Rows kept `as-given` are drawn in proportion to their entries.
        below = int(row.den) if may_stop else thresholds(row)[-1]
        if not below:
            raise InputError("sampling-zeros")
        return bisect_right(thresholds(row), random.randrange(below))

    state, stops = draw(model.start), model.end is not None
    if model.start_time == 0:
        state = draw(model.transition.rows[state], stops)
    while state < len(model.states):
        seen = tuple(draw(sensor.table.rows[state]) for sensor in model.sensors if sensor.table)
        yield (model.pairs.members[state][1] if model.pairs else state), Reading(seen)
        state = draw(model.transition.rows[state], stops)
