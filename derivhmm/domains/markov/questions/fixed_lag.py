"""`fixed-lag d`: each state, given the observations up to d steps later."""

from derivhmm.domains.markov.inference.asking import other_scaling, require_evidence
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.questions.smooth import smoothed
from derivhmm.errors import InputError
from derivhmm.problems.problem import Question
from derivhmm.problems.result import Result
from derivhmm.problems.task import Task
from derivhmm.reading.fields import whole_number


def _solve(work: MarkovContext, question: Question) -> Result:
    last, lag = require_evidence(work, question), whole_number(question.argument, "the lag")
    if lag >= last:
        raise InputError("lag-too-long", lag=lag, last=last)
    work.afford_every_time(question.evidence, 5 + min(lag, work.stepwise))
    value = {
        str(time): work.in_singles(smoothed(work, question.evidence, time, time + lag, stops=False))
        for time in range(1, last - lag + 1)
    }
    return Result("fixed-lag", value, {"lag": lag}, has_lines=False)


TASK = Task("fixed-lag", _solve, "1", routes=other_scaling)
