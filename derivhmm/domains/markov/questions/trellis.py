"""`trellis t`: a column of Viterbi's trellis."""

from functools import partial

from derivhmm.domains.markov.inference.asking import at_times, require_evidence
from derivhmm.domains.markov.inference.context import RESCALED, MarkovContext
from derivhmm.domains.markov.inference.passes import BEST, TRELLIS, Trellis, forward_pass
from derivhmm.domains.markov.inference.quantities import in_singles_role
from derivhmm.exact.values import Vector
from derivhmm.problems import Evidence, Question, Result, Task, Tree
from derivhmm.problems.pieces import in_pieces
from derivhmm.trace import Holes, Quantity, Step
from derivhmm.trace.replay import Order
from derivhmm.trace.rules import Groups


def group_maxima(column: Vector, groups: Groups, order: Order) -> Vector:
    return Vector(tuple(order.largest([column.nums[state] for state in group])[0] for group in groups), column.den)


def trellis_column(work: MarkovContext, evidence: Evidence, time: int) -> Step[Vector]:
    """In the states that the user named."""
    column, pairs = forward_pass(work, evidence, Trellis).at(time), work.model.pairs
    if pairs is None or time == 1:
        return work.in_singles(column)
    singles = Quantity(in_singles_role(TRELLIS), time, (pairs.singles,))
    return work.write(singles, group_maxima, column, work.model.groups, work.ordering)


def _solve(work: MarkovContext, question: Question) -> Result:
    times = range(1, require_evidence(work, question) + 1)

    def columns(own: MarkovContext) -> tuple[Tree, Holes]:
        return at_times(own, question, partial(trellis_column, own, question.evidence), times, 2)

    if work.model.ring.names and question.argument != "1":
        pieces = in_pieces(work, lambda own: {"value": columns(own)[0]}, work.transition.value.filled)
        return Result("trellis-pieces", {"pieces": pieces})
    return Result("trellis", *columns(work))


TASK = Task("trellis 2", _solve, lines=(BEST, TRELLIS), routes=(RESCALED,))
