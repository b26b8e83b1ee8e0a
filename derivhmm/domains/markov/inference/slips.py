"""Putting the wrong numbers into a pass: another observation's column, or another message at the end."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from derivhmm.checking.mistakes.candidates import Mistake
from derivhmm.checking.rounding.follow_through import Overrides
from derivhmm.domains.markov.inference.beliefs import filtered
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.passes import BACKWARD
from derivhmm.domains.markov.inference.quantities import meaning_of
from derivhmm.errors import InputError
from derivhmm.exact.values import Vector
from derivhmm.problems.model import Evidence
from derivhmm.problems.problem import Question
from derivhmm.reading.labels import Labels
from derivhmm.trace import rules
from derivhmm.trace.quantity import Column
from derivhmm.trace.replay import fixed_at, with_input
from derivhmm.trace.step import Step
from derivhmm.trace.traits import Action

_OTHER_COLUMNS = 8


def column_in(step: Step) -> Step[Vector] | None:
    """The column of a sensor's table that the step weighs by, if it does."""
    weights = step.named["weights"] if step.action is Action.ENTRYWISE else None
    return weights if weights and isinstance(weights.quantity, Column) else None


def wrong_inputs(
    work: MarkovContext, question: Question, region: Sequence[Step], theirs: Callable[[Step], Any]
) -> Iterator[Mistake]:
    for step in region:
        if step.role is BACKWARD and step.action is Action.KEEP and step.time and step.time <= len(question.evidence):
            for message in _last_messages(work, question.evidence, step.time, theirs):
                yield Mistake("wrong-last-message", {step: fixed_at(message)})
    if len(work.model.sensors) == 1 and (columns := {step: own for step in region if (own := column_in(step))}):
        yield from _wrong_observations(work.model.sensors[0].alphabet, columns, question.evidence)


def _last_messages(
    work: MarkovContext, evidence: Evidence, time: int, theirs: Callable[[Step], Any]
) -> Iterator[Vector]:
    one, size = work.model.ring.one, len(work.model.states)
    if sensor := work.sensor(evidence[time - 1]):
        yield sensor.value
    yield Vector((one,) * size, one * size)
    if work.model.start:
        yield work.model.start
    if work.model.end:
        yield Vector((one,) * size, one)
    with suppress(InputError):
        yield theirs(filtered(work, evidence, time))


def _wrong_observations(alphabet: Labels, columns: Mapping[Step, Step], evidence: Evidence) -> Iterator[Mistake]:
    table = meaning_of(next(iter(columns.values())), Column).table.value
    seen = {time: reading.seen[0] for time, reading in enumerate(evidence, 1)}
    own = {step: meaning_of(column, Column).index for step, column in columns.items()}
    likely = range(len(alphabet)) if len(alphabet) <= _OTHER_COLUMNS else sorted(set(own.values()))[:_OTHER_COLUMNS]

    def using(taken: Mapping[Step, int | None]) -> Overrides:
        wrong = {step: index for step, index in taken.items() if index is not None and index != own[step]}
        return {step: with_input(step, columns[step], fixed_at(rules.column_of(table, wrong[step]))) for step in wrong}

    if len(columns) > 1:
        other_days = [{step: seen.get((step.time or 0) + shift) for step in own} for shift in (-1, 1)]
        next_columns = [{step: (index + shift) % len(alphabet) for step, index in own.items()} for shift in (1, -1)]
        ways: list[Mapping[Step, int | None]] = [
            *other_days,
            *next_columns,
            *(dict.fromkeys(own, one) for one in likely),
        ]
        for rank, taken in enumerate(ways):
            if overrides := using(taken):
                yield Mistake("wrong-observation", overrides, standard=rank < 3)
    for step, index in product(columns, likely):
        if overrides := using({step: index}):
            holes = {"t": step.time, "label": alphabet[index]}
            yield Mistake(
                "wrong-observation", overrides, holes, standard=len(columns) == 1, sentence="wrong-observation-once"
            )
