"""`fixed-lag d`: each state, given the observations up to d steps later."""

from derivhmm.domains.markov.inference.asking import other_scaling, require_evidence
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.questions.smooth import smoothed
from derivhmm.errors import InputError
from derivhmm.problems import Question, Result, Task
from derivhmm.reading.fields import whole_number


def _solve(work: MarkovContext, question: Question) -> Result:
    last, lag = require_evidence(work, question), whole_number(question.argument, "the lag")
    if lag >= last:
        raise InputError("lag-too-long", lag=lag, last=last)
    work.afford_every_time(question.evidence, 5 + min(lag, work.stepwise))
    beliefs = (smoothed(work, question.evidence, time, time + lag, stops=False) for time in range(1, last - lag + 1))
    value = {str(belief.time): work.in_singles(belief) for belief in beliefs}
    return Result("fixed-lag", value, {"lag": lag}, has_lines=False)


TASK = Task("fixed-lag 1", _solve, routes=other_scaling)
