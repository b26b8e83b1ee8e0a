"""`forward t`: filtering without normalising."""

from derivhmm.domains.markov.inference.asking import at_times, require_evidence
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.enumeration import METHOD, enumerated, is_enumerated, state_by_paths
from derivhmm.domains.markov.inference.passes import FORWARD, forward_pass
from derivhmm.domains.markov.inference.quantities import Timed
from derivhmm.exact.values import Vector
from derivhmm.problems import Question, Result, Task
from derivhmm.trace import Step


def _solve(work: MarkovContext, question: Question) -> Result:
    evidence, times = question.evidence, range(1, require_evidence(work, question) + 1)

    def by_paths(time: int) -> Step[Vector]:
        return state_by_paths(work, Timed(FORWARD, time, last=time), evidence[:time], ())

    def message(time: int) -> Step[Vector]:
        return work.in_singles(forward_pass(work, evidence).at(time))

    if is_enumerated(question):
        return enumerated(question, *at_times(work, question, by_paths, times, 1))
    return Result("forward", *at_times(work, question, message, times, 3))


TASK = Task("forward 2", _solve, options=(METHOD,), lines=(FORWARD,))
