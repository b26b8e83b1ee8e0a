"""`P(... | ...)`, worked as a teacher would: by a named task where it is one, and else as a ratio of likelihoods."""

from dataclasses import replace
from typing import Any

from derivhmm import limits
from derivhmm.errors import ImpossibleEvidence, InputError
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference import enumeration, rules
from derivhmm.inference.events import STATE, Event, labels_of, read_events
from derivhmm.inference.filtering import ahead, filtered, forecast
from derivhmm.inference.finding import Finding, Remark, solves
from derivhmm.inference.passes import Forward
from derivhmm.inference.smoothing import smoothed
from derivhmm.inference.working import Working
from derivhmm.models.evidence import Evidence, Reading, nothing_seen
from derivhmm.models.problem import Question
from derivhmm.trace.step import Step, lookup


def through_middle(transition: Matrix, middle: Vector, target: int) -> Ratio:
    """One entry of Tᵀ f: a term for each state in between."""
    return Matrix((transition.transposed.rows[target],)).times(middle)[0]


@lookup
def row_of(transition: Matrix, place: int) -> Vector:
    return transition.rows[place]


def _readings(work: Working, events: list[Event], first: int) -> Evidence | None:
    """The events as a reading for each time from `first`; None if two of them contradict each other."""
    last = max(event.time for event in events)
    limits.at_most(limits.OBSERVATIONS, last - first, "steps between the times")
    values = {(event.time, event.variable): event.value for event in events}
    if any(values[event.time, event.variable] != event.value for event in events):
        return None
    readings = [nothing_seen(work.model)] * (last - first + 1)
    for time, _ in values:
        seen = tuple(values.get((time, sensor)) for sensor in range(len(work.model.sensors)))
        readings[time - first] = Reading(seen, values.get((time, STATE)))
    return tuple(readings)


def chance_of(work: Working, events: list[Event], origin: Event | None, enumerated: bool = False) -> Step:
    """The chance of all the events, from the model's start or, given `origin`, from that state."""
    if origin is None:
        origin_time, start = work.model.start_time, work.start
    else:
        origin_time, start = origin.time, work.certainty(origin.value or 0, "origin", t=origin.time)
        events = [event for event in events if event != origin] or events
    facts: dict[str, Any] = {"asked": tuple(sorted(set(events))), "given": (origin,) if origin else ()}
    first = min(min(event.time for event in events), origin_time + 1)
    if (readings := _readings(work, events, first)) is None:
        return work.book.given("event", tuple(facts.values()), Ratio.of(0, work.model.ring.one), **facts)
    forward = Forward(work, readings, first, origin_time, start)
    joint = enumeration.every_path(forward)[0] if enumerated else forward.at(first + len(readings) - 1)
    return work.write("event", None, rules.total, joint, **facts)


def origin_among(work: Working, conditions: list[Event], events: list[Event]) -> Event | None:
    """A given state with nothing mentioned before it: whatever led there cancels."""
    earliest = min(event.time for event in events)
    states = (event for event in conditions if event.variable == STATE and event.time == earliest)
    return None if work.model.pairs else next(states, None)


def _require_possible(chance: Step) -> Step:
    if not chance.value:
        raise ImpossibleEvidence(
            "the conditions are impossible: under this model and its start, they have probability 0"
        )
    return chance


def _named_task(work: Working, target: Event, conditions: list[Event]) -> tuple[str, Step, Evidence]:
    evidence = _readings(work, conditions, 1) if conditions else ()
    if evidence is None:
        raise InputError("the conditions contradict each other")
    time, last = target.time, len(evidence)
    if time > last or not evidence:
        return "predict" if evidence else "predict-chain", forecast(work, evidence, time), evidence
    if time == last:
        step = work.in_singles("filter", filtered(work, evidence, time))
        return "filter" if work.scaled else "filter-once", step, evidence
    return "smooth", work.in_singles("smooth", smoothed(work, evidence, time, last, False), last=last), evidence


def _from_state(work: Working, target: Event, given: Event, facts: dict[str, Any]) -> Finding:
    known: dict[str, Any] = {"given": (given,)}
    belief = work.write("reached", given.time + 1, row_of, work.transition, given.value, **known)
    belief = work.write("reached", given.time + 1, rules.carry_over, belief, **known)
    if target.value is None or target.time == given.time + 1:
        step = _asked(work, ahead(work, belief, given.time + 1, target.time, "reached", **known), target, facts)
    else:
        middle = ahead(work, belief, given.time + 1, target.time - 1, "reached", **known)
        step = work.write("probability", None, through_middle, work.transition, middle, target.value, **facts)
    return Finding("one-step" if target.time == given.time + 1 else "middle", step, facts)


def _asked(work: Working, vector: Step, target: Event, facts: dict[str, Any]) -> Step:
    rule, more = (rules.same, ()) if target.value is None else (rules.pick, (target.value,))
    return work.write("probability", None, rule, vector, *more, axes=vector.axes, **facts)


def _ratio(
    work: Working, targets: list[Event], conditions: list[Event], facts: dict[str, Any], enumerated: bool
) -> Finding:
    origin = origin_among(work, conditions, targets + conditions)
    free = next((event for event in targets if event.value is None), None)
    labels = labels_of(work.model, free.variable) if free else ("",)
    cases = [[e._replace(value=value) if e is free else e for e in targets] for value in range(len(labels))]
    below = [_require_possible(chance_of(work, conditions, origin, enumerated))] if set(conditions) - {origin} else []
    above = [chance_of(work, case + conditions, origin, enumerated) for case in cases]
    joint = work.write("events", None, rules.gather, *above, axes=(labels,)) if free else above[0]
    step = work.write(
        "probability", None, rules.divide if below else rules.same, joint, *below, axes=(labels,), **facts
    )
    outline = tuple(Remark("event", chance.facts, (chance,)) for chance in below + above)
    return Finding("ratio" if below else "joint", step, facts, outline)


@solves("p", "(X3=A | X1=B)", ("method",))
def probability(work: Working, question: Question) -> Finding:
    targets, conditions = read_events(work.problem, question.argument)
    facts: dict[str, Any] = {"asked": tuple(targets), "given": tuple(conditions)}
    target, enumerated = targets[0], enumeration.is_asked(question)
    one_state = len(targets) == 1 and target.variable == STATE and not enumerated
    states = [event for event in conditions if event.variable == STATE]
    if one_state and not states:
        task, vector, evidence = _named_task(work, target, conditions)
        lead = Remark(f"as-{task}", {"t": target.time})
        return Finding(
            task, _asked(work, vector, target, facts), facts | {"t": target.time, "evidence": evidence}, (lead,)
        )
    provided: tuple[Step, ...] = ()
    if conditions and (work.tables.start or len(conditions) > 1):
        origin = None if work.tables.start else origin_among(work, conditions, conditions)
        provided = (_require_possible(chance_of(work, conditions, origin)),)
    latest = max(states, default=target)
    if one_state and not work.model.pairs and max(conditions).time == latest.time < target.time:
        finding = _from_state(work, target, latest, facts)
        finding = replace(finding, outline=(Remark("markov", {"given": (latest,)}),) * (len(conditions) > 1))
    else:
        finding = _ratio(work, targets, conditions, facts, enumerated)
    return replace(finding, facts=facts | {"evidence": ()}, provided=provided)
