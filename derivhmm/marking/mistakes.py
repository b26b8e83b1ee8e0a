"""The standard mistakes, each as a change to the real recurrence's steps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from typing import Any

from derivhmm.errors import InputError
from derivhmm.exact.values import Ratio, Vector
from derivhmm.inference import rules
from derivhmm.inference.filtering import filtered
from derivhmm.inference.working import Working
from derivhmm.marking.carrying import Wrongly
from derivhmm.models.evidence import Evidence
from derivhmm.trace.replay import Order, evaluate
from derivhmm.trace.step import Step, is_opaque, is_worked

Changes = dict[Step, Wrongly]
_MOVES = (rules.predict, rules.look_back, rules.maximise)
_OTHER_COLUMNS = 8
_SWAPPED_STATES = 6


@dataclass(frozen=True)
class Mistake:
    """`facts` say more for its sentence. One that is not `standard` is one guess of many, and needs more proof."""

    name: str
    changes: Changes = field(default_factory=dict, compare=False)
    facts: Mapping[str, Any] = field(default_factory=dict)
    standard: bool = field(default=True, compare=False)

    def reach(self, steps: Sequence[Step]) -> set[Step]:
        """The steps that it changes, and those of `steps`, in order of working, that go on from them."""
        reached = set(self.changes)
        for step in steps:
            if not reached.isdisjoint(step.inputs):
                reached.add(step)
        return reached


def _with_input(step: Step, place: int, change: Callable[[Any, Any], Any]) -> Wrongly:
    return lambda inputs, lift: evaluate(step, [*inputs[:place], change(inputs[place], lift), *inputs[place + 1 :]])


def _instead(value: Any) -> Wrongly:
    return lambda _, lift: lift(value)


def _with_sensor(step: Step, column: Vector) -> Wrongly:
    return _with_input(step, 0, lambda _, lift: lift(column))


def _scaled(step: Step, scale: Vector) -> Wrongly:
    return lambda inputs, lift: rules.weigh(lift(scale), evaluate(step, inputs))


def _keeping_winners(step: Step, vector: Callable[[Sequence[Any]], Vector]) -> Wrongly:
    if step.rule is not rules.maximise:
        return lambda inputs, _: vector(inputs)
    return lambda inputs, _: replace(evaluate(step, inputs), nums=(own := vector(inputs)).nums, den=own.den)


def _sensor_of(step: Step) -> Step | None:
    return step.inputs[0] if step.rule is rules.weigh and step.inputs[0].role == "sensor" else None


def _prior_at_wrong_time(work: Working, step: Step) -> Wrongly | None:
    if not step.inputs or step.inputs[-1] is not work.tables.start or step.time != 1:
        return None
    if step.rule is rules.predict:
        return lambda inputs, _: inputs[1]
    return (
        (lambda inputs, lift: rules.predict(lift(work.transition.value), inputs[0]))
        if step.rule is rules.same
        else None
    )


def _transposed(work: Working, step: Step) -> Wrongly | None:
    if work.tables.transition not in step.inputs or is_opaque(step) or step.rule is rules.multiply:
        return None
    return _with_input(step, step.inputs.index(work.transition), lambda table, _: table.transposed)


def _emission_as_message(work: Working, step: Step) -> Wrongly | None:
    sensor = _sensor_of(step.inputs[1]) if step.rule is rules.look_back else None
    return _instead(sensor.value) if sensor else None


def _skipped(work: Working, step: Step) -> Wrongly | None:
    return _keeping_winners(step, lambda inputs: inputs[1]) if step.rule in _MOVES else None


def _not_normalised(work: Working, step: Step) -> Wrongly | None:
    return (lambda inputs, _: inputs[0]) if step.rule is rules.divide and step.role != "viterbi posterior" else None


def _filter_for_smooth(work: Working, step: Step) -> Wrongly | None:
    return (lambda inputs, _: inputs[0]) if step.role == "combined" else None


def _sum_for_max(work: Working, step: Step) -> Wrongly | None:
    if step.rule is rules.maximise:
        return _keeping_winners(step, lambda inputs: rules.predict(*inputs[:2]))
    if step.rule is not rules.predict or work.model.ring.names or step.role == "forecast":
        return None
    return lambda inputs, lift: rules.maximise(inputs[0], inputs[1], lift(Order()))


# In order of preference, where several explain as much.
_BY_STEP = {
    "prior-at-wrong-time": _prior_at_wrong_time,
    "filter-for-smooth": _filter_for_smooth,
    "not-normalised": _not_normalised,
    "transposed-transition": _transposed,
    "emission-as-message": _emission_as_message,
    "skipped-prediction": _skipped,
    "sum-for-max": _sum_for_max,
}
PREFERENCE = (
    *("likelihood-for-path", "greedy-path", "decode-for-viterbi", "swapped-states", *_BY_STEP),
    *("wrong-last-message", "wrong-observation", "decimal-slip", "miscopied-entry"),
)


def _spread(name: str, changes: Changes) -> Iterator[Mistake]:
    """The mistake made throughout, throughout one kind of line, and just once."""
    kinds: dict[Any, Changes] = {}
    for step, change in changes.items():
        kinds.setdefault(step.rule, {})[step] = change
    later = {step: change for step, change in changes.items() if step.time != 1}
    for group in {frozenset(group): group for group in (changes, *kinds.values(), later) if group}.values():
        yield Mistake(name, group)
    for step, change in changes.items() if len(changes) > 1 else ():
        yield Mistake(name, {step: change}, standard=False)


def _wrong_observations(work: Working, region: Sequence[Step], evidence: Evidence) -> Iterator[Mistake]:
    sensors = {step: sensor for step in region if (sensor := _sensor_of(step))}
    if not sensors:
        return
    table, alphabet = next(iter(sensors.values())).inputs[0].value, work.model.sensors[0].alphabet
    seen = {time: reading.seen[0] for time, reading in enumerate(evidence, 1)}
    own = {step: sensor.inputs[1].value for step, sensor in sensors.items()}
    likely = range(len(alphabet)) if len(alphabet) <= _OTHER_COLUMNS else sorted(set(own.values()))[:_OTHER_COLUMNS]

    def using(columns: Mapping[Step, int | None]) -> Changes:
        wrong = {step: column for step, column in columns.items() if column is not None and column != own[step]}
        return {step: _with_sensor(step, rules.column_of(table, column)) for step, column in wrong.items()}

    if len(sensors) > 1:
        other_days = [{step: seen.get((step.time or 0) + shift) for step in own} for shift in (-1, 1)]
        next_columns = [{step: (column + shift) % len(alphabet) for step, column in own.items()} for shift in (1, -1)]
        for place, columns in enumerate([*other_days, *next_columns, *(dict.fromkeys(own, one) for one in likely)]):
            if changes := using(columns):
                yield Mistake("wrong-observation", changes, standard=place < 3)
    for step, column in product(sensors, likely):
        if changes := using({step: column}):
            yield Mistake("wrong-observation", changes, {"t": step.time, "label": alphabet[column]}, len(sensors) == 1)


def _wrong_last_messages(
    work: Working, region: Sequence[Step], evidence: Evidence, theirs: Callable[[Step], Any]
) -> Iterator[Mistake]:
    for step in region:
        if step.role == "backward" and step.rule is rules.carry_over and step.time and step.time <= len(evidence):
            one, size, sensor = work.model.ring.one, len(step.value), work.sensor(evidence[step.time - 1])
            messages = [sensor and sensor.value, Vector((one,) * size, one * size), work.model.start]
            with suppress(InputError):
                messages.append(theirs(filtered(work, evidence, step.time)))
            for message in filter(None, messages):
                yield Mistake("wrong-last-message", {step: _instead(message)})


def _rearranged(step: Step, change: Callable[[list[Any]], list[Any]]) -> Wrongly:
    return lambda inputs, _: replace(own := evaluate(step, inputs), nums=tuple(change(list(own.nums))))


def swapped(first: int, second: int) -> Callable[[list[Any]], list[Any]]:
    return lambda items: [items[second if at == first else first if at == second else at] for at in range(len(items))]


def _earlier_slips(region: Sequence[Step]) -> Iterator[Mistake]:
    """Slips of the pen on lines that were not written down."""
    for step in region[:-1]:
        if (
            step.role in ("filter", "updated", "forward", "backward", "trellis")
            and is_worked(step)
            and not is_opaque(step)
        ):
            places = range(len(step.value)) if len(step.value) <= _SWAPPED_STATES else ()
            for pair in combinations(places, 2):
                yield Mistake("swapped-states", {step: _rearranged(step, swapped(*pair))}, standard=False)
            for place in places if step.rule is rules.weigh else ():
                for power in (Ratio.of(10), Ratio.of(1) / Ratio.of(10)):
                    scale = Vector.of([power if at == place else Ratio.of(1) for at in places])
                    yield Mistake("decimal-slip", {step: _scaled(step, scale)}, standard=False)


def throughout(work: Working, region: Sequence[Step]) -> Iterator[Mistake]:
    """Each mistake of method, made at every step where it can be."""
    for name, wrongly in _BY_STEP.items():
        if changes := {step: change for step in region if (change := wrongly(work, step))}:
            yield Mistake(name, changes)


def mistakes_in(
    work: Working, region: Sequence[Step], evidence: Evidence, theirs: Callable[[Step], Any]
) -> Iterator[Mistake]:
    """Every way to make one mistake in the steps that lead to a line. `theirs` gives their value for a step."""
    for mistake in throughout(work, region):
        yield from _spread(mistake.name, mistake.changes)
    yield from _wrong_last_messages(work, region, evidence, theirs)
    if len(work.model.sensors) == 1:
        yield from _wrong_observations(work, region, evidence)
    if not work.model.ring.names:
        yield from _earlier_slips(region)
