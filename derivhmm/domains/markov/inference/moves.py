"""The rules that take a vector through one transition. Their names and their parameters' are in the exported trace."""

from dataclasses import dataclass

from derivhmm.exact.values import Matrix, Vector
from derivhmm.trace.replay import Order
from derivhmm.trace.traits import Action, Traits

Winners = tuple[tuple[int, ...], ...]  # for each state, its best predecessors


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
