"""Putting the wrong numbers into a pass: another observation's column, or another message at the end."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product

from derivhmm.checking.mistakes.candidates import Mistake
from derivhmm.checking.rounding.follow_through import FollowThrough, Overrides
from derivhmm.domains.markov.inference.chances import filtered
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.passes import BACKWARD
from derivhmm.domains.markov.inference.quantities import column_in, meaning_of
from derivhmm.errors import InputError
from derivhmm.exact.values import Vector
from derivhmm.problems import Evidence
from derivhmm.reading.labels import Labels
from derivhmm.trace import Action, Column, Step, rules
from derivhmm.trace.replay import fixed_at, with_input

_OTHER_COLUMNS = 8


def wrong_inputs(work: MarkovContext, evidence: Evidence, region: list[Step], own: FollowThrough) -> Iterator[Mistake]:
    for step in region:
        if step.role is BACKWARD and step.action is Action.KEEP and step.time and step.time <= len(evidence):
            for message in _last_messages(work, evidence, step.time, own):
                yield Mistake("wrong-last-message", {step: fixed_at(message)})
    if len(work.model.sensors) == 1 and (columns := {step: read for step in region if (read := column_in(step))}):
        yield from _wrong_observations(work.model.sensors[0].alphabet, columns, evidence)


def _last_messages(work: MarkovContext, evidence: Evidence, time: int, own: FollowThrough) -> Iterator[Vector]:
    one, size = work.model.ring.one, len(work.model.states)
    if sensor := work.sensor(evidence[time - 1]):
        yield sensor.value
    yield Vector((one,) * size, one * size)
    if work.model.start:
        yield work.model.start
    if work.model.end:
        yield Vector((one,) * size, one)
    with suppress(InputError):
        yield own.carried(filtered(work, evidence, time))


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
        one_column = [dict.fromkeys(own, index) for index in likely]
        ways: list[Mapping[Step, int | None]] = [*other_days, *next_columns, *one_column]
        for rank, taken in enumerate(ways):
            if overrides := using(taken):
                yield Mistake("wrong-observation", overrides, standard=rank < 3)
    for step, index in product(columns, likely):
        if overrides := using({step: index}):
            holes = {"t": step.time, "label": alphabet[index]}
            yield Mistake("wrong-observation", overrides, holes, len(columns) == 1, sentence="wrong-observation-once")
