"""`P(... | ...)`, worked as a teacher would: by a named task where it is one, and else as a ratio of likelihoods."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from derivhmm import limits
from derivhmm.checking import policy
from derivhmm.document.blocks import Block, Line, Lines
from derivhmm.document.maths.layout import width
from derivhmm.document.maths.nodes import EMPTY, Under
from derivhmm.document.maths.rows import joined, row
from derivhmm.document.numbers import chain
from derivhmm.domains.markov.display.page import MarkovPage
from derivhmm.domains.markov.inference.asking import other_scaling
from derivhmm.domains.markov.inference.chances import filtered
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.enumeration import METHOD, every_path, is_enumerated
from derivhmm.domains.markov.inference.passes import Forward
from derivhmm.domains.markov.inference.quantities import OfEvents, meaning_of
from derivhmm.domains.markov.model.events import STATE, Event, EventReader, labels_of
from derivhmm.domains.markov.model.evidence import nothing_seen
from derivhmm.domains.markov.questions.power import raised_entrywise
from derivhmm.domains.markov.questions.predict import ahead, forecast, forecast_rivals
from derivhmm.domains.markov.questions.smooth import smoothed
from derivhmm.errors import ImpossibleEvidence, InputError
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.problems import Conditions, Evidence, Question, Reading, Remark, Result, Task, rival
from derivhmm.sheets.arithmetic import TooLong, Writer, terms_for
from derivhmm.sheets.lines import entry_line
from derivhmm.sheets.page import FEW_STATES
from derivhmm.trace import Quantity, Role, Step, lookup, rules
from derivhmm.trace.terms import Term

Events = Sequence[Event]
_PROBABILITY, _REACHED = Role("probability"), Role("reached")
_EVENT, _EVENTS, _ORIGIN = Role("event"), Role("events"), Role("origin")


def through_middle(transition: Matrix, middle: Vector, target: int) -> Ratio:
    """One entry of Tᵀ f: a term for each state in between."""
    return Matrix((transition.transposed.rows[target],)).times(middle)[0]


@lookup
def row_of(transition: Matrix, place: int) -> Vector:
    return transition.rows[place]


def _readings(work: MarkovContext, events: Events, first: int) -> Evidence | None:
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


def _chance_of(work: MarkovContext, events: Events, origin: Event | None, by_paths: bool = False) -> Step[Ratio]:
    """The chance of all the events, from the model's start or, given `origin`, from that state."""
    if origin is None:
        origin_time, start = work.model.start_time, work.start
    else:
        origin_time, start = origin.time, work.certainty(_ORIGIN, origin.value or 0, origin.time)
        events = [event for event in events if event != origin] or events
    chance = OfEvents(_EVENT, asked=tuple(sorted(set(events))), given=(origin,) if origin else ())
    first = min(min(event.time for event in events), origin_time + 1)
    if (readings := _readings(work, events, first)) is None:
        return work.given(chance, chance.identity, Ratio.of(0, work.model.ring.one))
    forward = Forward(work, readings, first, origin_time, start)
    joint = every_path(forward)[0] if by_paths else forward.at(first + len(readings) - 1)
    return work.write(chance, rules.total, joint)


def _origin_among(work: MarkovContext, conditions: Events, events: Events) -> Event | None:
    """A given state with nothing mentioned before it: whatever led there cancels."""
    earliest = min(event.time for event in events)
    states = (event for event in conditions if event.variable == STATE and event.time == earliest)
    return None if work.model.pairs else next(states, None)


def _require_possible(chance: Step[Ratio]) -> Step[Ratio]:
    if not chance.value:
        raise ImpossibleEvidence("conditions-impossible")
    return chance


def _cases(work: MarkovContext, of: OfEvents) -> dict[str, tuple[Event, ...]]:
    """What is asked, by each label of the variable that is left open; nothing if none is."""
    labels = next((labels_of(work.model, event.variable) for event in of.asked if event.value is None), ())
    return {label: of.asked_with(value) for value, label in enumerate(labels)}


def _restated(work: MarkovContext, of: OfEvents, vector: Step[Vector]) -> Step:
    of.axes, value = vector.axes, of.asked[0].value
    return work.write(of, rules.same, vector) if value is None else work.write(of, rules.pick, vector, value)


def _by_named_task(work: MarkovContext, of: OfEvents) -> Result:
    if (evidence := _readings(work, of.given, 1) if of.given else ()) is None:
        raise InputError("conditions-contradict")
    time, last = of.asked[0].time, len(evidence)
    if time > last or not evidence:
        task, vector = "predict" if evidence else "predict-chain", forecast(work, evidence, time)
    elif time == last:
        task, vector = "filter" if work.route.scaled else "filter-once", work.in_singles(filtered(work, evidence, time))
    else:
        task, vector = "smooth", work.in_singles(smoothed(work, evidence, time, last, stops=False))
    lead = Remark(f"as-{task}", {"t": time})
    step = _restated(work, of, vector)
    return Result(task, step, {"t": time}, lead=lead, evidence=evidence, has_lines=bool(evidence))


def _from_state(work: MarkovContext, of: OfEvents, given: Event) -> Result:
    target, now = of.asked[0], given.time + 1
    reached = OfEvents(_REACHED, now, given=(given,))
    first_row = work.write(reached, row_of, work.transition, given.value or 0)
    belief = work.write(replace(reached, opens=True), rules.carry_over, first_row)
    if target.value is None or target.time == now:
        step = _restated(work, of, ahead(work, belief, now, replace(reached, time=target.time)))
    else:
        middle = ahead(work, belief, now, replace(reached, time=target.time - 1))
        step = work.write(of, through_middle, work.transition, middle, target.value)
    outline = (Remark("markov", {"given": (given,)}),) if len(of.given) > 1 else ()
    return Result("one-step" if target.time == now else "middle", step, outline=outline)


def _as_ratio(work: MarkovContext, of: OfEvents, by_paths: bool) -> Result:
    origin, cases = _origin_among(work, of.given, of.asked + of.given), _cases(work, of)
    below = [_require_possible(_chance_of(work, of.given, origin, by_paths))] if set(of.given) - {origin} else []
    above = [_chance_of(work, case + of.given, origin, by_paths) for case in cases.values() or [of.asked]]
    of.axes = (tuple(cases),)
    joint: Step = work.write(Quantity(_EVENTS, None, of.axes), rules.gather, *above) if cases else above[0]
    step = work.write(of, rules.divide, joint, below[0]) if below else work.write(of, rules.same, joint)
    outline = tuple(Remark("event", chance.quantity.holes(), (chance,)) for chance in below + above)
    return Result("ratio" if below else "joint", step, outline=outline)


def _solve(work: MarkovContext, question: Question) -> Result:
    asked, given = map(tuple, EventReader(work.problem, question.evidence).read(question.argument))
    of, by_paths = OfEvents(_PROBABILITY, asked=asked, given=given), is_enumerated(question)
    is_one_state = len(asked) == 1 and asked[0].variable == STATE and not by_paths
    latest = max((event for event in given if event.variable == STATE), default=None)
    if is_one_state and latest is None:
        return _by_named_task(work, of)
    conditions = Conditions()
    if given and (work.tables.start or len(given) > 1):
        origin = None if work.tables.start else _origin_among(work, given, given)
        conditions = Conditions(nonzero=(_require_possible(_chance_of(work, given, origin)),))
    if is_one_state and latest and not work.model.pairs and max(given).time == latest.time < asked[0].time:
        result = _from_state(work, of, latest)
    else:
        result = _as_ratio(work, of, by_paths)
    return replace(result, holes=of.holes(), evidence=(), has_lines=False, conditions=conditions)


def _entrywise_rivals(work: MarkovContext, question: Question, step: Step) -> Iterator[Step[Vector]]:
    of = meaning_of(step, OfEvents)
    if any(source.role is _REACHED for source in step.inputs):
        given = max(event for event in of.given if event.variable == STATE)
        if table := raised_entrywise(work, of.asked[0].time - given.time):
            yield work.write(rival(), row_of, table, given.value or 0)
    elif step.restated:
        yield from (vector for _, vector in forecast_rivals(work, question, step.restated))


def _rivals(work: MarkovContext, question: Question, step: Step) -> Iterator[tuple[str, Step]]:
    of = meaning_of(step, OfEvents)
    asked, given = of.asked, of.given
    for vector in _entrywise_rivals(work, question, step):
        value = asked[0].value
        yield "entrywise-power", vector if value is None else work.write(rival(), rules.pick, vector, value)
    if max(event.time for event in asked + given) > policy.GUESSED_STEPS:
        return
    origin, cases = _origin_among(work, given, asked + given), _cases(work, of).values()

    def for_each_case(chance: Callable[[tuple[Event, ...]], Step[Ratio]]) -> Step:
        return work.write(rival(), rules.gather, *map(chance, cases)) if cases else chance(asked)

    def singly(event: Event) -> Step[Ratio]:
        joint = _chance_of(work, [event, *given], origin)
        if set(given) <= {origin}:
            return joint
        return work.write(rival(), rules.divide, joint, _chance_of(work, given, origin))

    if len(asked) > 1:
        multiplied = for_each_case(lambda events: work.write(rival(), rules.product, *map(singly, events)))
        yield "independence-assumed", multiplied
    if origin and len(given) > 1:
        yield "conditioning-multiplied", for_each_case(lambda events: _chance_of(work, events + given, origin))
    if given:
        yield "conditioning-multiplied", for_each_case(lambda events: _chance_of(work, events + given, None))
        yield "independence-assumed", for_each_case(lambda events: _chance_of(work, events, None))


def _over_the_middle(page: MarkovPage, step: Step[Ratio]) -> list[Block] | None:
    """The lecture's sum, with the state in between under each term."""
    middle, target = step.named.get("middle"), meaning_of(step, OfEvents).asked[0]
    total = terms.num if middle and (terms := terms_for(page, step)) is not None else None
    if not (middle and isinstance(total, Term) and total.operator == "+" and len(total.parts) <= FEW_STATES):
        return None
    moves_there = page.value(step.named["transition"]).transposed.rows[target.value]
    states = [state for state, chance in enumerate(page.value(middle)) if chance and moves_there[state]]
    with suppress(TooLong):
        writer = Writer(page)
        if max(map(width, parts := [writer.term(part).math for part in total.parts])) < 15:
            notes = [page.words.event(Event(target.time - 1, STATE, state)) for state in states]
            value = writer.term(total).value
            rest = entry_line(page, step, EMPTY, value or step.value, page.forms(step)[0], None).right
            braced = chain([step.value], [(joined("+", map(Under, parts, notes)), [value])])
            return [Lines([Line(page.symbol(step), row(braced, rest))])]
    return None


TASK = Task(
    "P(X3=A | X1=B)",
    _solve,
    options=(METHOD,),
    argument_in=str,
    routes=other_scaling,
    rivals={_PROBABILITY: _rivals},
    displays={_PROBABILITY: _over_the_middle},
)
