"""`pairwise t`: two states in a row, given all the evidence."""

from derivhmm.domains.markov.inference.asking import at_times, other_scaling, state_times
from derivhmm.domains.markov.inference.chances import belief_or_joint, normalised
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.passes import backward_pass
from derivhmm.domains.markov.inference.quantities import Timed
from derivhmm.domains.markov.questions.smooth import both_passes
from derivhmm.errors import InputError
from derivhmm.exact.values import Matrix, Vector
from derivhmm.problems import Evidence, Question, Result, Task
from derivhmm.trace import Kind, Role, Scale, Stage, Step, Traits

_PAIRWISE = Role("pairwise", Kind.JOINT, aliases=("xi",))
_PAIR_WEIGHTS = Role("pair-weights", Kind.WEIGHT, Stage.LINE, Scale.ANY)
_PAIR_TOTAL = Role("pair-total", stage=Stage.LINE)


@Traits(any_order=True)
def pair_weights(belief: Vector, transition: Matrix, message: Vector) -> Matrix:
    """f(i) T(i, j) b(j)"""
    den = belief.den * transition.den * message.den
    rows = (
        tuple(chance * move * later if move else den * 0 for move, later in zip(row, message.nums))
        for chance, row in zip(belief.nums, transition.nums)
    )
    return Matrix.from_nums(rows, den)


def paired(work: MarkovContext, evidence: Evidence, time: int) -> Step[Matrix]:
    """P(X_time, X_time+1 | e_1:T)"""
    last = len(evidence)
    before, after = belief_or_joint(work, evidence, time), backward_pass(work, evidence, last, True).weighted(time + 1)
    weights = work.write(Timed(_PAIR_WEIGHTS, time, last=last), pair_weights, before, work.transition, after)
    return normalised(work, evidence, Timed(_PAIRWISE, time, last=last), weights, _PAIR_TOTAL)


def _solve(work: MarkovContext, question: Question) -> Result:
    evidence, times, states = question.evidence, state_times(work, question)[:-1], len(work.model.states)
    if not times:
        raise InputError("pairwise-too-short")
    if question.asks_all:
        both_passes(work, evidence)
    work.size(len(evidence)).require(2 * states * states)
    value, holes = at_times(work, question, lambda t: work.in_singles(paired(work, evidence, t)), times, 6 + 2 * states)
    return Result("pairwise", value, holes)


TASK = Task("pairwise 1", _solve, lines=(_PAIRWISE,), routes=other_scaling)
