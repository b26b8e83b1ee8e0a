"""The standard mistakes, each as a change to the real recurrence's steps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from derivhmm.errors import InputError
from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference import rules
from derivhmm.inference.classes import balance_equations
from derivhmm.inference.filtering import filtered
from derivhmm.inference.systems import invert_complement
from derivhmm.inference.working import Working
from derivhmm.marking.follow_through import FollowThrough, Override, Overrides
from derivhmm.marking.rivals import rivals_of
from derivhmm.models.evidence import Evidence
from derivhmm.models.problem import Question
from derivhmm.trace.replay import Order, evaluate
from derivhmm.trace.step import Step, ancestry, is_opaque

_MOVES = (rules.predict, rules.look_back, rules.maximise)
_NOT_NORMALISING = ("viterbi posterior", "backward", "trellis")  # divisions that are optional, or something else
_OTHER_COLUMNS = 8


@dataclass(frozen=True)
class Mistake:
    """Either some steps are done another way, or a `rival` quantity is given in place of the line's own.

    `facts` say more for its sentence. One that is not `standard` is a guess among many, and needs more proof.
    """

    name: str
    overrides: Overrides = field(default_factory=dict, compare=False)
    facts: Mapping[str, Any] = field(default_factory=dict)
    standard: bool = field(default=True, compare=False)
    rival: Step | None = field(default=None, compare=False)

    def made_in(self, work: FollowThrough, region: Sequence[Step]) -> tuple[FollowThrough, Step]:
        """The work with this mistake in it, and the step that then has the value for the region's last line."""
        line = region[-1]
        if self.rival is None:
            return work.with_overrides(self.overrides, region), line
        precision = dict.fromkeys(ancestry([self.rival]), work.precision.get(line))
        return replace(work.without([line]), precision={**precision, **work.precision}), self.rival

    def value_in(self, work: FollowThrough, region: Sequence[Step]) -> Any:
        changed, step = self.made_in(work, region)
        return changed.exact(step)


def _with_input(step: Step, place: int, change: Callable[[Any, Any], Any]) -> Override:
    return lambda inputs, lift: evaluate(step, [*inputs[:place], change(inputs[place], lift), *inputs[place + 1 :]])


def _instead(value: Any) -> Override:
    return lambda _, lift: lift(value)


def _with_sensor(step: Step, column: Vector) -> Override:
    return _with_input(step, 0, lambda _, lift: lift(column))


def _keeping_winners(step: Step, vector: Callable[[Sequence[Any]], Vector]) -> Override:
    if step.rule is not rules.maximise:
        return lambda inputs, _: vector(inputs)
    return lambda inputs, _: replace(evaluate(step, inputs), nums=(own := vector(inputs)).nums, den=own.den)


def _sensor_of(step: Step) -> Step | None:
    return step.inputs[0] if step.rule is rules.weigh and step.inputs[0].role == "sensor" else None


def _prior_at_wrong_time(work: Working, step: Step) -> Override | None:
    if not step.inputs or step.inputs[-1] is not work.tables.start or step.time != 1:
        return None
    if step.rule is rules.predict:
        return lambda inputs, _: inputs[1]
    return (
        (lambda inputs, lift: rules.predict(lift(work.transition.value), inputs[0]))
        if step.rule is rules.same
        else None
    )


def _transposed(work: Working, step: Step) -> Override | None:
    if work.tables.transition not in step.inputs or is_opaque(step) or step.rule in (rules.multiply, balance_equations):
        return None
    return _with_input(step, step.inputs.index(work.transition), lambda table, _: table.transposed)


def _balance_from_rows(work: Working, step: Step) -> Override | None:
    return _with_input(step, 0, lambda table, _: table.transposed) if step.rule is balance_equations else None


def _not_inverted(work: Working, step: Step) -> Override | None:
    def complement(inputs: Sequence[Any], _: Any) -> Matrix:
        rows = (
            Vector(tuple(row.den * (place == own) - num for place, num in enumerate(row.nums)), row.den)
            for own, row in enumerate(inputs[0])
        )
        return Matrix(tuple(rows))

    return complement if step.rule is invert_complement else None


def _emission_as_message(work: Working, step: Step) -> Override | None:
    sensor = _sensor_of(step.inputs[1]) if step.rule is rules.look_back else None
    return _instead(sensor.value) if sensor else None


def _skipped(work: Working, step: Step) -> Override | None:
    return _keeping_winners(step, lambda inputs: inputs[1]) if step.rule in _MOVES else None


def _not_normalised(work: Working, step: Step) -> Override | None:
    return (lambda inputs, _: inputs[0]) if step.rule is rules.divide and step.role not in _NOT_NORMALISING else None


def _filter_for_smooth(work: Working, step: Step) -> Override | None:
    return (lambda inputs, _: inputs[0]) if step.role == "combined" else None


def _sum_for_max(work: Working, step: Step) -> Override | None:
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
    "balance-from-rows": _balance_from_rows,
    "not-inverted": _not_inverted,
}
PREFERENCE = (
    *("likelihood-for-path", "scaled-trellis", "greedy-path", "decode-for-viterbi", "path-backwards"),
    *("swapped-states", "entrywise-power", "conditioning-multiplied", "forward-sums-multiplied", *_BY_STEP),
    *("independence-assumed", "wrong-last-message", "wrong-observation"),
    *("decimal-slip", "digits-exchanged", "miscopied-entry"),
)


def _in_part(mistake: Mistake) -> Iterator[Mistake]:
    """The mistake made throughout one kind of line, from the second step on, and just once."""
    kinds: dict[Any, dict[Step, Override]] = {}
    for step, override in mistake.overrides.items():
        kinds.setdefault(step.rule, {})[step] = override
    later = {step: override for step, override in mistake.overrides.items() if step.time != 1}
    for group in {frozenset(group): group for group in (*kinds.values(), later)}.values():
        if 0 < len(group) < len(mistake.overrides):
            yield Mistake(mistake.name, group)
    if len(mistake.overrides) > 1:
        for step, override in mistake.overrides.items():
            yield Mistake(mistake.name, {step: override}, {"once": step.name}, standard=False)


def _wrong_observations(work: Working, region: Sequence[Step], evidence: Evidence) -> Iterator[Mistake]:
    sensors = {step: sensor for step in region if (sensor := _sensor_of(step))}
    if not sensors:
        return
    table, alphabet = next(iter(sensors.values())).inputs[0].value, work.model.sensors[0].alphabet
    seen = {time: reading.seen[0] for time, reading in enumerate(evidence, 1)}
    own = {step: sensor.inputs[1].value for step, sensor in sensors.items()}
    likely = range(len(alphabet)) if len(alphabet) <= _OTHER_COLUMNS else sorted(set(own.values()))[:_OTHER_COLUMNS]

    def using(columns: Mapping[Step, int | None]) -> Overrides:
        wrong = {step: column for step, column in columns.items() if column is not None and column != own[step]}
        return {step: _with_sensor(step, rules.column_of(table, column)) for step, column in wrong.items()}

    if len(sensors) > 1:
        other_days = [{step: seen.get((step.time or 0) + shift) for step in own} for shift in (-1, 1)]
        next_columns = [{step: (column + shift) % len(alphabet) for step, column in own.items()} for shift in (1, -1)]
        for place, columns in enumerate([*other_days, *next_columns, *(dict.fromkeys(own, one) for one in likely)]):
            if overrides := using(columns):
                yield Mistake("wrong-observation", overrides, standard=place < 3)
    for step, column in product(sensors, likely):
        if overrides := using({step: column}):
            yield Mistake(
                "wrong-observation", overrides, {"t": step.time, "label": alphabet[column]}, len(sensors) == 1
            )


def _wrong_last_messages(
    work: Working, region: Sequence[Step], evidence: Evidence, theirs: Callable[[Step], Any]
) -> Iterator[Mistake]:
    for step in region:
        if step.role == "backward" and step.rule is rules.carry_over and step.time and step.time <= len(evidence):
            one, size, sensor = work.model.ring.one, len(step.value), work.sensor(evidence[step.time - 1])
            messages = [sensor and sensor.value, Vector((one,) * size, one * size), work.model.start]
            if work.model.end:
                messages.append(Vector((one,) * size, one))
            with suppress(InputError):
                messages.append(theirs(filtered(work, evidence, step.time)))
            for message in filter(None, messages):
                yield Mistake("wrong-last-message", {step: _instead(message)})


def throughout(work: Working, region: Sequence[Step]) -> Iterator[Mistake]:
    """Each mistake of method, made at every step where it can be."""
    for name, override_of in _BY_STEP.items():
        if overrides := {step: override for step in region if (override := override_of(work, step))}:
            yield Mistake(name, overrides)


def standard_mistakes(work: Working, question: Question, region: Sequence[Step]) -> Iterator[Mistake]:
    """The few that a marker would try first on the region's last line."""
    yield from throughout(work, region)
    for name, rival in rivals_of(work, question, region[-1]):
        yield Mistake(name, rival=rival)


def mistakes_in(
    work: Working, question: Question, region: Sequence[Step], theirs: Callable[[Step], Any]
) -> Iterator[Mistake]:
    """Every way to make one mistake in the steps that lead to a line. `theirs` gives their value for a step."""
    for mistake in standard_mistakes(work, question, region):
        yield mistake
        yield from _in_part(mistake)
    yield from _wrong_last_messages(work, region, question.evidence, theirs)
    if len(work.model.sensors) == 1:
        yield from _wrong_observations(work, region, question.evidence)
