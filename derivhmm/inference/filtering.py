"""The present and the future: filter, forward, likelihood and predict."""

from contextlib import suppress
from typing import Any

from derivhmm import limits
from derivhmm.errors import ImpossibleEvidence, InputError
from derivhmm.inference import closed_form, leaps, rules
from derivhmm.inference.finding import Finding, Remark, at_times, require_evidence, solves
from derivhmm.inference.passes import Filter, Forward, forward_pass
from derivhmm.inference.powers import power_step
from derivhmm.inference.working import Working
from derivhmm.models.data import whole_number
from derivhmm.models.evidence import Evidence, nothing_seen
from derivhmm.models.problem import Question
from derivhmm.trace.step import Step

_SHORT_PRODUCT = 8  # normalisers; with more, the forward pass reads better


def belief_or_joint(work: Working, evidence: Evidence, time: int) -> Step:
    """The forward message: normalised if the working is scaled."""
    return forward_pass(work, evidence, Filter if work.scaled else Forward).at(time)


def normalised(work: Working, evidence: Evidence, role: str, vector: Step, summed: str, **facts: Any) -> Step:
    total = work.write(summed, vector.time, rules.total, vector, **facts)
    if not total.value:
        raise forward_pass(work, evidence).impossible()
    return work.write(role, vector.time, rules.divide, vector, total, **facts)


def filtered(work: Working, evidence: Evidence, time: int) -> Step:
    message = belief_or_joint(work, evidence, time)
    return message if work.scaled or time == 0 else normalised(work, evidence, "filter", message, "total")


def evidence_chance(work: Working, evidence: Evidence) -> Step:
    """P(e_1:T), from the normalisers where earlier questions have found them all."""
    last = len(evidence)
    usable = work.scaled and not work.tables.end and (work.long_way or last <= _SHORT_PRODUCT)
    if usable and work.long_way:
        with suppress(ImpossibleEvidence):
            filtered(work, evidence, last)
    if usable and (normalisers := _normalisers(work, evidence)):
        return work.write("likelihood", None, rules.product, *normalisers, last=last)
    return forward_total(work, evidence)


def forward_total(work: Working, evidence: Evidence) -> Step:
    joint = forward_pass(work, evidence).at(len(evidence))
    if work.tables.end:
        joint = work.write("ended", len(evidence), rules.weigh, work.tables.end, joint)
    return work.write("likelihood", None, rules.total, joint, last=len(evidence))


def _normalisers(work: Working, evidence: Evidence) -> list[Step]:
    last = len(evidence)
    for earlier in work.kept.values():
        if isinstance(earlier, Filter) and earlier.readings[:last] == evidence:
            beliefs = [earlier.known.get(time) for time in range(1, last + 1)]
            if all(belief and belief.rule is not leaps.leap_filter for belief in beliefs):
                return [belief.inputs[1] for belief in beliefs if belief and belief.rule is rules.divide]
    return []


def ahead(work: Working, belief: Step, now: int, time: int, role: str, **facts: Any) -> Step:
    """(Tᵀ)^k applied to the distribution at `now`."""
    if time - now > limits.OBSERVATIONS:
        return work.write(role, time, rules.predict, power_step(work, time - now), belief, **facts)
    if stretch := work.plan(now + 1, (nothing_seen(work.model),) * (time - now - 1), 0):
        now, skipped = time - 1, stretch.value.exported(())
        belief = work.write(role, now, leaps.leap_forward, work.transition, stretch, belief, skipped=skipped, **facts)
    for later in range(now + 1, time + 1):
        belief = work.write(role, later, rules.predict, work.transition, belief, **facts)
    return belief


def forecast(work: Working, evidence: Evidence, time: int) -> Step:
    last = len(evidence)
    now, belief = (last, filtered(work, evidence, last)) if evidence else (work.model.start_time, work.start)
    if work.model.sensors and time > now == last:
        # Filtering calls this line `predicted`; under one name, a sheet works it once.
        now, belief = now + 1, work.write("predicted", now + 1, rules.predict, work.transition, belief, last=last)
    step = ahead(work, belief, now, time, "forecast", last=last)
    if step.role != "forecast":
        step = work.write("forecast", time, rules.same, step, last=last)
    return work.in_singles("forecast", step, last=last)


@solves("filter", "2", ("method",))
def filter_(work: Working, question: Question) -> Finding:
    def answer(time: int) -> Step:
        step = filtered(work, question.evidence, time) if time else work.write("filter", 0, rules.same, work.start)
        return work.in_singles("filter", step)

    value, facts = at_times(work, question, answer, work.model.start_time, require_evidence(work, question), 3)
    return Finding("filter" if work.scaled else "filter-once", value, facts)


@solves("forward", "2", ("method",))
def forward(work: Working, question: Question) -> Finding:
    def answer(time: int) -> Step:
        return work.in_singles("forward", forward_pass(work, question.evidence).at(time))

    return Finding("forward", *at_times(work, question, answer, 1, require_evidence(work, question), 3))


@solves("likelihood", options=("method",))
def likelihood(work: Working, question: Question) -> Finding:
    require_evidence(work, question)
    step = evidence_chance(work, question.evidence)
    return Finding("likelihood-product" if step.rule is rules.product else "likelihood", step)


def future_time(work: Working, question: Question) -> int:
    time, last = whole_number(question.argument, "the time"), len(question.evidence)
    if time < work.model.start_time:
        raise InputError("time 0 is too early: there is no X0 under `initial`")
    if question.evidence and time <= last:
        other = "filter" if time == last else "smooth"
        raise InputError(f"a prediction is for a time past the evidence, which ends at {last}. Ask `{other} {time}`")
    return time


@solves("predict", "3", ("method",))
def predict(work: Working, question: Question) -> Finding:
    evidence = question.evidence
    if name := closed_form.time_symbol(work, question.argument):
        belief = filtered(work, evidence, len(evidence)) if evidence else work.start
        return closed_form.prediction(work, name, belief, len(evidence) or work.model.start_time)
    time = future_time(work, question)
    step, notes = forecast(work, evidence, time), (Remark("leaks"),) * (not work.model.stochastic)
    return Finding("predict" if evidence else "predict-chain", step, {"t": time}, notes=notes)
