"""Quantities that people give in place of the one that was asked for, each worked by the real rules."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from derivhmm.errors import InputError
from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference import rules
from derivhmm.inference.conditional import chance_of, origin_among, row_of, through_middle
from derivhmm.inference.events import Event, labels_of
from derivhmm.inference.filtering import forward_total
from derivhmm.inference.passes import forward_pass
from derivhmm.inference.viterbi import best_paths, with_posterior
from derivhmm.inference.working import Working
from derivhmm.marking import policy
from derivhmm.models.evidence import nothing_seen
from derivhmm.models.problem import Question
from derivhmm.trace.step import Step

Rivals = Iterator[tuple[str, Step]]


def rivals_of(work: Working, question: Question, step: Step) -> list[tuple[str, Step]]:
    """Each with the name of the mistake."""

    def find() -> list[tuple[str, Step]]:
        found: list[tuple[str, Step]] = []
        # A rival that cannot be worked out, for want of a start or of possible evidence, is one that nobody gives.
        for rivals in _BY_ROLE.get(step.role, ()):
            with suppress(InputError):
                found.extend(rivals(replace(work), question, step))
        return found

    return work.once((rivals_of, step), find)


def _of_likelihood(work: Working, question: Question, step: Step) -> Rivals:
    evidence = question.evidence
    if not 1 < len(evidence) <= policy.GUESSED_STEPS:
        return
    sums = [_total(work, forward_pass(work, evidence).at(time)) for time in range(1, len(evidence) + 1)]
    yield "forward-sums-multiplied", _product(work, sums)
    chances = [
        _total(work, work.write("rival", None, rules.weigh, sensor, state))
        for sensor, state in zip(map(work.sensor, evidence), _marginals(work, len(evidence)))
        if sensor
    ]
    yield "independence-assumed", _product(work, chances)


def _of_best_path(work: Working, question: Question, step: Step) -> Rivals:
    if work.model.ring.names or not question.evidence:
        return
    likelihood = forward_total(work, question.evidence)
    best = with_posterior(work, best_paths(work, question.evidence), likelihood)
    if step.role != "viterbi joint":
        yield "likelihood-for-path", best["joint"]
        return
    yield "likelihood-for-path", likelihood
    yield "likelihood-for-path", best["posterior"]
    yield "scaled-trellis", best_paths(replace(work, rescaled=True), question.evidence)["joint"].inputs[0]


def _of_path(work: Working, question: Question, step: Step) -> Rivals:
    path = step.facts["path"]
    if not question.evidence and not work.model.pairs and 1 < len(path) <= policy.GUESSED_STEPS:
        chances = [work.write("rival", None, rules.pick, *pair) for pair in zip(_marginals(work, len(path)), path)]
        yield "independence-assumed", _product(work, chances)


def _marginals(work: Working, last: int) -> list[Step]:
    """P(X_t) at each time from 1, with nothing observed."""
    unobserved = forward_pass(work, (nothing_seen(work.model),) * last)
    return [unobserved.at(time) for time in range(1, last + 1)]


def _total(work: Working, vector: Step) -> Step:
    return work.write("rival", None, rules.total, vector)


def _product(work: Working, factors: Sequence[Step]) -> Step:
    if not factors:
        raise InputError("there is nothing to multiply")
    return work.write("rival", None, rules.product, *factors)


def entrywise_power(table: Matrix, exponent: int) -> Matrix:
    def raised(row: Vector) -> Vector:
        result = row
        for _ in range(exponent - 1):
            result = rules.weigh(result, row)
        return result

    return Matrix(tuple(map(raised, table)))


def _of_transitions(work: Working, question: Question, step: Step) -> Rivals:
    """Several transitions in a row, made with each entry of the table raised to their number."""
    count, place, origin = 0, None, step
    while origin.role in ("probability", "reached", "forecast", "predicted") and origin.rule in _ALONG_A_CHAIN:
        if origin.rule in (rules.pick, through_middle):
            place = origin.inputs[-1]
        count += origin.rule in (rules.predict, through_middle)
        origin = origin.inputs[origin.rule in (rules.predict, through_middle)]
    count = step.time or 0 if step.role == "power" else count + (origin.rule is row_of)
    if not 1 < count <= policy.GUESSED_STEPS:
        return
    rival = work.write("rival", None, entrywise_power, work.transition, count)
    if origin.rule is row_of:
        rival = work.write("rival", None, row_of, rival, origin.inputs[1])
    elif step.role != "power":
        rival = work.write("rival", None, rules.predict, rival, origin)
    yield "entrywise-power", work.write("rival", None, rules.pick, rival, place) if place else rival


_ALONG_A_CHAIN = (rules.same, rules.carry_over, rules.pick, rules.predict, through_middle)


def _of_events(work: Working, question: Question, step: Step) -> Rivals:
    asked, given = list(step.facts["asked"]), list(step.facts["given"])
    if max(event.time for event in asked + given) > policy.GUESSED_STEPS:
        return
    origin = origin_among(work, given, asked + given)

    def for_each_value(chance: Callable[[list[Event]], Step]) -> Step:
        if (free := next((event for event in asked if event.value is None), None)) is None:
            return chance(asked)
        values = range(len(labels_of(work.model, free.variable)))
        cases = [[event._replace(value=value) if event is free else event for event in asked] for value in values]
        return work.write("rival", None, rules.gather, *map(chance, cases))

    def singly(event: Event) -> Step:
        joint = chance_of(work, [event, *given], origin)
        if set(given) <= {origin}:
            return joint
        return work.write("rival", None, rules.divide, joint, chance_of(work, given, origin))

    if len(asked) > 1:
        yield "independence-assumed", for_each_value(lambda events: _product(work, list(map(singly, events))))
    if origin and len(given) > 1:
        yield "conditioning-multiplied", for_each_value(lambda events: chance_of(work, events + given, origin))
    if given:
        yield "conditioning-multiplied", for_each_value(lambda events: chance_of(work, events + given, None))
        yield "independence-assumed", for_each_value(lambda events: chance_of(work, events, None))


_BY_ROLE: dict[str, tuple[Callable[[Working, Question, Step], Rivals], ...]] = {
    "likelihood": (_of_best_path, _of_likelihood),
    "viterbi joint": (_of_best_path,),
    "viterbi posterior": (_of_best_path,),
    "path": (_of_path,),
    "power": (_of_transitions,),
    "forecast": (_of_transitions,),
    "probability": (_of_transitions, _of_events),
}
