"""The rules that take a vector through one transition, or through a long run of them as one block step.

A block step runs the very rules that single steps do. The rules' names and parameters are in the exported trace.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

from flint import fmpz

from derivhmm import limits
from derivhmm.exact.products import block, ordered_product
from derivhmm.exact.ring import common_divisor
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.problems import Evidence, Reading
from derivhmm.trace import Action, Axes, Traits, opaque
from derivhmm.trace.replay import Order
from derivhmm.trace.rules import divide, product, total, weigh

Winners = tuple[tuple[int, ...], ...]  # for each state, its best predecessors
_WORTH_REMEMBERING = 1024  # bits in a Viterbi column; larger ones hardly ever come back


@dataclass(frozen=True, eq=False)
class Choice(Vector):
    """A vector of maxima, with the winners at each of the steps that led to it."""

    winners: tuple[Winners, ...] = ()


@Traits(Action.TRANSPOSED_TIMES)
def predict(transition: Matrix, belief: Vector) -> Vector:
    """Tᵀ f"""
    return transition.transposed.times(belief)


@Traits(Action.TIMES)
def look_back(transition: Matrix, message: Vector) -> Vector:
    """T b"""
    return transition.times(message)


@Traits(Action.MAXIMISE)
def maximise(transition: Matrix, column: Vector, order: Order) -> Choice:
    """`predict`, with a maximum in place of the sum."""
    nums, winners = [], []
    for sources, weights in transition.transposed.sparse:
        live = [(source, weight) for source, weight in zip(sources, weights) if column.nums[source]]
        candidates = [weight * column.nums[source] for source, weight in live]
        best, won = order.largest(candidates) if live else (column.den * 0, ())
        nums.append(best)
        winners.append(tuple([live[index][0] for index in won]))
    return Choice(tuple(nums), transition.den * column.den, (tuple(winners),))


@dataclass(frozen=True, eq=False)
class Run:
    """The readings from time `first` on, and the sensor's vector for each that says anything."""

    first: int
    readings: Evidence
    sensors: Mapping[Reading, Vector | None]
    as_tree: bool

    def weighed(self, reading: Reading, vector: Vector) -> Vector:
        return weigh(sensor, vector) if (sensor := self.sensors[reading]) else vector

    @property
    def times(self) -> range:
        return range(self.first, self.first + len(self.readings))

    def exported(self, axes: Axes) -> dict[str, int]:
        return {"from": self.first, "to": self.times[-1]}


def _across(vector: Vector, readings: Evidence, move: Callable[[Vector, Reading], Vector], as_tree: bool) -> Vector:
    if not as_tree:
        return reduce(move, readings, vector)
    # A move is linear, so what it does to the unit vectors is its matrix.
    one, counts = vector.den**0, Counter(readings)
    units = [Vector.indicator(len(vector), [index], one) for index in range(len(vector))]
    moves = {reading: Matrix(tuple(move(unit, reading) for unit in units)) for reading in counts}
    whole = ordered_product(readings, {reading: block(matrix.nums) for reading, matrix in moves.items()})
    den = product(*(Ratio(one, moves[reading].den ** count) for reading, count in counts.items())).den
    return Vector(tuple((block([vector.nums]) * whole).tolist()[0]), vector.den * den)


@opaque
def leap_forward(transition: Matrix, evidence: Run, vector: Vector) -> Vector:
    def move(belief: Vector, reading: Reading) -> Vector:
        return evidence.weighed(reading, predict(transition, belief))

    return _across(vector, evidence.readings, move, evidence.as_tree)


@opaque
def leap_filter(transition: Matrix, evidence: Run, belief: Vector) -> Vector:
    vector = leap_forward(transition, evidence, belief)
    return divide(vector, total(vector))


@opaque
def leap_backward(transition: Matrix, evidence: Run, message: Vector) -> Vector:
    def move(later: Vector, reading: Reading) -> Vector:
        return look_back(transition, evidence.weighed(reading, later))

    return _across(message, evidence.readings[::-1], move, evidence.as_tree)


@opaque
def leap_best(transition: Matrix, evidence: Run, column: Vector, order: Order) -> Choice:
    """With its common factor taken out, a column soon repeats, so most steps are only looked up."""
    exits: dict[tuple[fmpz, ...], dict[Reading, int]] = {}
    moves: list[tuple[tuple[fmpz, ...] | None, dict[Reading, int]]] = []
    factors: list[Ratio] = []
    winners: list[Winners] = []
    taken, nums, spent = [], column.nums, 0
    known: dict[Reading, int] = {}
    for reading in evidence.readings:
        if (move := known.get(reading)) is None:
            best = maximise(transition, Vector(nums, fmpz(1)), order)
            after = evidence.weighed(reading, best)
            shared = common_divisor(after.nums) or fmpz(1)
            nums, bits = tuple([num // shared for num in after.nums]), max(after.nums).bit_length()
            spent += (transition.filled + 20) * (300 + bits // 4)
            limits.at_most(limits.OPERATIONS, spent, "operations so far in Viterbi", "fewer-steps")
            move = known[reading] = len(moves)
            moves.append((nums, exits.setdefault(nums, {})) if bits < _WORTH_REMEMBERING else (None, {}))
            factors.append(Ratio(shared, after.den))
            winners.append(best.winners[0])
            if moves[move][0] is None:
                del known[reading]
        remembered, known = moves[move]
        nums = remembered or nums
        taken.append(move)
    scale = product(*(Ratio(factors[move].num ** k, factors[move].den ** k) for move, k in Counter(taken).items()))
    every_winner = tuple(map(winners.__getitem__, taken))
    return Choice(tuple(num * scale.num for num in nums), column.den * scale.den, every_winner)


def first_impossible(transition: Matrix, evidence: Run, predicted: Vector) -> int:
    """The time at which the evidence stops being possible, found by keeping only which entries are zero."""
    one = predicted.den**0

    def support(vector: Vector) -> tuple[int, ...]:
        return tuple(index for index, num in enumerate(vector.nums) if num)

    known: dict[Any, tuple[int, ...] | None] = {}
    possible: tuple[int, ...] | None = support(predicted)
    for time, reading in enumerate(evidence.readings, evidence.first):
        if (possible, reading) not in known:
            updated = evidence.weighed(reading, Vector.indicator(len(predicted), possible or (), one))
            known[possible, reading] = support(predict(transition, updated)) if any(updated.nums) else None
        if (possible := known[possible, reading]) is None:
            return time
    return evidence.first + len(evidence.readings)
