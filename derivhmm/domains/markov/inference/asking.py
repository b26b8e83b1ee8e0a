"""What most questions on observations begin with: the evidence, the time asked, and the routes that people take."""

from collections.abc import Callable, Sequence

from derivhmm.domains.markov.inference.context import LONG_WAY, UNSCALED, MarkovContext
from derivhmm.domains.markov.model.events import too_early
from derivhmm.errors import InputError, Message, counted
from derivhmm.problems import Question, Route, Tree
from derivhmm.reading.fields import whole_number
from derivhmm.trace import Holes, Step

TimedAnswer = tuple[Tree, Holes]
_Answer = Callable[[int], Step]
_PREDICTABLE = ("filter", "smooth")  # questions that, for a later time, are predictions


def require_evidence(work: MarkovContext, question: Question) -> int:
    """The number of observations."""
    if not work.model.sensors:
        raise InputError("chain-has-no-evidence")
    if not question.evidence:
        raise InputError("needs-evidence")
    return len(question.evidence)


def at_times(work: MarkovContext, question: Question, answer: _Answer, times: range, vectors: int) -> TimedAnswer:
    """The answer at one of the `times`, or keyed by each of them from 1; and that time, for the sentences.

    `vectors` is about how many the working keeps for each time.
    """
    if question.asks_all:
        work.afford_every_time(question.evidence, vectors)
        return {str(time): answer(time) for time in range(1, times.stop)}, {}
    if (time := whole_number(question.argument, "the time")) < times.start:
        raise too_early(Message("time", time=time), of_state=bool(work.model.start_time))
    if time not in times:
        observations, latest = counted(len(question.evidence), "observation", "observations"), times.stop - 1
        advice = Message("ask-predict", time=time) if question.kind in _PREDICTABLE else ""
        raise InputError("time-too-late", observations=observations, latest=latest, advice=advice)
    return answer(time), {"t": time}


def state_times(work: MarkovContext, question: Question) -> range:
    """Those of the states up to the last observation."""
    return range(work.model.start_time, require_evidence(work, question) + 1)


def other_scaling(work: MarkovContext, question: Question, line: str) -> Sequence[Route]:
    """Normalising at every step where the course does so once, or the other way round."""
    if not work.model.sensors:
        return ()
    return (UNSCALED if work.route.scaled else LONG_WAY,)
