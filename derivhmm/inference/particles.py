"""A particle filter driven by given random numbers."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from flint import fmpq, fmpz

from derivhmm.errors import ImpossibleEvidence, InputError, within
from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference import rules
from derivhmm.inference.filtering import filtered
from derivhmm.inference.finding import Finding, Remark, require_evidence, solves
from derivhmm.inference.working import Working
from derivhmm.models.pasted import row_items
from derivhmm.models.problem import Question, read_number
from derivhmm.trace.step import Axes, Step, lookup, opaque


@dataclass(frozen=True)
class Draw:
    """A random number, and the interval [low, high) of the state that it chose."""

    number: fmpq
    low: fmpq
    high: fmpq


@dataclass(frozen=True)
class Particles:
    states: tuple[int, ...]
    draws: tuple[Draw, ...] = ()

    def exported(self, axes: Axes) -> list[str]:
        return [axes[0][state] for state in self.states]


def _drawn(distributions: list[Vector], numbers: tuple[fmpq, ...]) -> Particles:
    states, draws = [], []
    ends = {row: [fmpq(end, row.den) for end in accumulate(row.nums, initial=0)] for row in set(distributions)}
    for row, number in zip(distributions, numbers):
        state = min(bisect_right(ends[row], number), len(row)) - 1
        states.append(state)
        draws.append(Draw(number, *ends[row][state : state + 2]))
    return Particles(tuple(states), tuple(draws))


@opaque
def move(transition: Matrix, particles: Particles, numbers: tuple[fmpq, ...]) -> Particles:
    return _drawn([transition.rows[state] for state in particles.states], numbers)


@opaque
def resample(weights: Vector, numbers: tuple[fmpq, ...]) -> Particles:
    return _drawn([weights] * len(numbers), numbers)


@opaque
@lookup
def head_count(particles: Particles, size: int) -> Vector:
    counts = Counter(particles.states)
    return Vector(tuple(fmpz(counts[state]) for state in range(size)), fmpz(1))


@opaque
def shares(particles: Particles, size: int) -> Vector:
    return Vector(head_count(particles, size).nums, fmpz(len(particles.states)))


def _random_numbers(raw: Any, needed: int) -> list[fmpq]:
    with within("random", called="random"):
        numbers = [read_number(item, "each entry") for item in row_items(raw, needed)]
        if not all(0 <= number < 1 for number in numbers):
            raise InputError("each number must be at least 0 and below 1")
        if len(numbers) < needed:
            raise InputError(
                f"{len(numbers)} numbers, where {needed} are needed: one for each move and each resampling"
            )
    return numbers


@solves("particles", options=("start", "random"))
def particles(work: Working, question: Question) -> Finding:
    model, last = work.model, require_evidence(work, question)
    if model.ring.names or model.pairs or not model.stochastic:
        raise InputError("particles need a first-order model in numbers, whose transition rows sum to 1")
    if not {"start", "random"} <= question.options.keys():
        raise InputError("it needs `start`, the particles' states, and `random`, the numbers to draw with")
    with within("start", called="start"):
        start = Particles(model.states.places(question.options["start"]))
    count, size = len(start.states), len(model.states)
    numbers = _random_numbers(question.options["random"], count * (2 * last - model.start_time))
    batches = (tuple(numbers[first : first + count]) for first in range(0, len(numbers), count or 1))
    cloud = work.book.given("particles", start, start, (model.states,))
    value: dict[str, dict[str, Step]] = {"moved": {}, "resampled": {}, "estimate": {}, "exact": {}}
    outline = []
    for time, reading in enumerate(question.evidence, 1):
        if time == model.start_time:
            moved = work.write("moved", time, rules.same, cloud, reading=reading)
        else:
            moved = work.write("moved", time, move, work.transition, cloud, next(batches), reading=reading)
        weights = work.write("heads", time, head_count, moved, size)
        if sensor := work.sensor(reading):
            weights = work.write("weights", time, rules.weigh, sensor, weights, reading=reading)
        total = work.write("weights-total", time, rules.total, weights, reading=reading)
        if not total.value:
            raise ImpossibleEvidence(f"at time {time} every particle has weight 0, so none can be resampled")
        chances = work.write("resampling", time, rules.divide, weights, total, reading=reading)
        cloud = work.write("resampled", time, resample, chances, next(batches), reading=reading)
        estimate = work.write("estimate", time, shares, cloud, size, reading=reading)
        outline.append(Remark("", steps=(estimate,)))
        value["moved"][str(time)], value["resampled"][str(time)], value["estimate"][str(time)] = moved, cloud, estimate
    if work.tables.start:
        value["exact"] = {str(time): filtered(work, question.evidence, time) for time in range(1, last + 1)}
        outline.append(Remark("exact-belief", steps=tuple(value["exact"].values()), shown="table"))
    return Finding("particles", value, outline=tuple(outline))
