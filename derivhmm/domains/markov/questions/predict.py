"""`predict t`: the distribution at a time past the evidence."""

from collections.abc import Iterator
from dataclasses import replace

from derivhmm import limits
from derivhmm.domains.markov.inference import closed_form, moves
from derivhmm.domains.markov.inference.asking import other_scaling
from derivhmm.domains.markov.inference.chances import filtered
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.enumeration import METHOD, enumerated, is_enumerated, state_by_paths
from derivhmm.domains.markov.inference.passes import PREDICTED
from derivhmm.domains.markov.inference.quantities import Timed
from derivhmm.domains.markov.model.events import too_early
from derivhmm.domains.markov.model.evidence import nothing_seen
from derivhmm.domains.markov.questions.power import power_step, raised_entrywise
from derivhmm.errors import InputError, Message
from derivhmm.exact.values import Vector
from derivhmm.problems import Conditions, Evidence, Question, Remark, Result, Task, rival
from derivhmm.reading.fields import whole_number
from derivhmm.trace import Action, InLetter, Role, Step, rules

FORECAST, _CLOSED = Role("forecast"), Role("forecast-closed")


def ahead(work: MarkovContext, belief: Step[Vector], now: int, of: Timed) -> Step[Vector]:
    """(Tᵀ)^k applied to the distribution at `now`, to reach the time that `of` has."""
    time = of.time or 0
    if time - now > limits.OBSERVATIONS:
        return work.write(of, moves.predict, power_step(work, time - now), belief)
    if run := work.plan(now + 1, (nothing_seen(work.model),) * (time - now - 1), 0):
        now, block = time - 1, replace(of, time=time - 1, skipped=run.value.times)
        belief = work.write(block, moves.leap_forward, work.transition, run, belief)
    for later in range(now + 1, time + 1):
        belief = work.write(replace(of, time=later), moves.predict, work.transition, belief)
    return belief


def _latest_belief(work: MarkovContext, evidence: Evidence) -> tuple[int, Step[Vector]]:
    return (len(evidence), filtered(work, evidence, len(evidence))) if evidence else (work.model.start_time, work.start)


def forecast(work: MarkovContext, evidence: Evidence, time: int) -> Step[Vector]:
    last, (now, belief) = len(evidence), _latest_belief(work, evidence)
    if work.model.sensors and time > now == last:
        # Filtering calls this line `predicted`; under one name, a sheet works it once.
        now, belief = now + 1, work.write(Timed(PREDICTED, now + 1, last=last), moves.predict, work.transition, belief)
    step = ahead(work, belief, now, wanted := Timed(FORECAST, time, last=last))
    return work.in_singles(step if step.role is FORECAST else work.write(wanted, rules.same, step))


def future_time(work: MarkovContext, question: Question) -> int:
    time, last = whole_number(question.argument, "the time"), len(question.evidence)
    if time < work.model.start_time:
        raise too_early(Message("time", time=time), of_state=True)
    if question.evidence and time <= last:
        other = "filter" if time == last else "smooth"
        raise InputError("predict-too-early", last=last, question=other, time=time)
    return time


def _solve(work: MarkovContext, question: Question) -> Result:
    evidence = question.evidence
    if is_enumerated(question):
        limits.at_most(limits.ENUMERATED_PATHS, time := future_time(work, question), "steps to enumerate")
        readings = evidence + (nothing_seen(work.model),) * (time - len(evidence))
        step = state_by_paths(work, Timed(FORECAST, time, last=len(evidence)), readings, evidence)
        return enumerated(question, step, {"t": time})
    if letter := closed_form.time_letter(work, question.argument):
        return _in_closed_form(work, evidence, letter)
    step = forecast(work, evidence, time := future_time(work, question))
    notes = () if work.model.stochastic else (Remark("leaks"),)
    return Result("predict" if evidence else "predict-chain", step, {"t": time}, notes=notes)


def _in_closed_form(work: MarkovContext, evidence: Evidence, letter: str) -> Result:
    model, (now, belief) = work.model, _latest_belief(work, evidence)
    spectrum = closed_form.spectrum_step(work, letter)
    formula = InLetter(_CLOSED, None, (model.singles,), n=letter, now=now)
    step = work.write(formula, closed_form.predict_by_modes, spectrum, belief, now, model.ring, model.groups)
    conditions = Conditions(nonzero=(belief.named["divisor"],) if belief.action is Action.DIVIDE else ())
    return Result("predict-closed", step, {"n": letter, "now": now}, ask="value", conditions=conditions)


def forecast_rivals(work: MarkovContext, question: Question, step: Step) -> Iterator[tuple[str, Step]]:
    origin, count = step.renames[-1], 0
    while origin.role in (FORECAST, PREDICTED) and origin.action is Action.TRANSPOSED_TIMES:
        origin, count = origin.named["belief"], count + 1
    if table := raised_entrywise(work, count):
        yield "entrywise-power", work.write(rival(), moves.predict, table, origin)


TASK = Task("predict 3", _solve, options=(METHOD,), routes=other_scaling, rivals={FORECAST: forecast_rivals})
