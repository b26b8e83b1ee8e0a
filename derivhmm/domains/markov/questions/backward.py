"""`backward t`: the probability of the later observations, given the state."""

from derivhmm.domains.markov.inference.asking import at_times, state_times
from derivhmm.domains.markov.inference.context import RESCALED, MarkovContext
from derivhmm.domains.markov.inference.passes import BACKWARD, WEIGHTED, backward_pass
from derivhmm.domains.markov.inference.quantities import column_in
from derivhmm.problems import Question, Remark, Result, Task
from derivhmm.trace import Action, Step
from derivhmm.trace.replay import RuleOverride, fixed_at


def _solve(work: MarkovContext, question: Question) -> Result:
    times = state_times(work, question)
    messages = backward_pass(work, question.evidence, times[-1], stops=True)
    if question.asks_all:
        work.afford_every_time(question.evidence, 2)
        for time in range(times[-1], 0, -1):
            messages.at(time)
    notes = (Remark("backward-on-pairs"),) if work.model.pairs else ()
    return Result("backward", *at_times(work, question, messages.at, times, 2), notes=notes)


def _emission_as_message(work: MarkovContext, step: Step) -> RuleOverride | None:
    column = column_in(step.named["message"]) if step.action is Action.TIMES else None
    return fixed_at(column.value) if column else None


_MISTAKES = {"emission-as-message": _emission_as_message}
TASK = Task("backward 1", _solve, lines=(WEIGHTED, BACKWARD), routes=(RESCALED,), mistakes=_MISTAKES)
