"""The trace as one reading of somebody's work has it: each step from the values that they carried into it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from flint import fmpq

from derivhmm.exact.values import Ratio, entries, map_entries
from derivhmm.inference import rules
from derivhmm.inference.particles import Particles
from derivhmm.marking.blur import Blur, Precision, Slack
from derivhmm.marking.written import Entry, Written
from derivhmm.trace.replay import Order, Values, evaluate, lifted
from derivhmm.trace.step import Paths, Step, ancestry, is_given, is_opaque, is_worked

# What is done at a step in place of its rule: from its inputs, and a way to put exact values on their number type.
Wrongly = Callable[[Sequence[Any], Callable[[Any], Any]], Any]
_ANYTHING = fmpq(1)


def is_distribution(step: Step) -> bool:
    """Whether its entries sum to 1, so that people find the last from the others."""
    found = entries(step.value)
    return (
        len(found) > 1
        and all(entry.den for entry in found)
        and not hasattr(step.value, "rows")
        and sum(found[1:], found[0]) == Ratio.of(1)
    )


@dataclass(frozen=True)
class Anchor:
    written: Written
    accepted: bool


@dataclass
class Carrying:
    """Exact `point`s serve formulas and quick trials; `blur`s hold every rounding. Both are found on demand."""

    precision: Mapping[Step, Precision | None]
    lines: frozenset[Step]  # the steps that are written somewhere
    literal: bool = False  # whether points go on from what was written even where it is right
    slack: Slack = field(default_factory=Slack)
    anchors: dict[Step, list[Anchor]] = field(default_factory=dict)
    changes: Mapping[Step, Wrongly] = field(default_factory=dict)
    points: Values = field(default_factory=dict)
    blurs: Values = field(default_factory=dict)

    def with_changes(self, changes: Mapping[Step, Wrongly], region: Sequence[Step]) -> Carrying:
        """The same work, with `region` done again under `changes`."""
        points, blurs = dict(self.points), dict(self.blurs)
        for step in region:
            points.pop(step, None)
            blurs.pop(step, None)
        return replace(
            self, anchors=dict(self.anchors), changes={**self.changes, **changes}, points=points, blurs=blurs
        )

    def anchor(self, step: Step, written: Written, accepted: bool) -> None:
        """Carry on from what was written at `step`."""
        anchor = Anchor(written, accepted)
        if step in self.blurs:
            self.blurs[step] = self._anchored_blur(step, self.blurs[step], anchor, again=step in self.anchors)
        self.anchors[step] = [*self.anchors.get(step, ()), anchor]
        if step in self.points:
            self.points[step] = self._anchored_point(step, self.points[step], anchor)

    def point(self, target: Step) -> Any:
        points = self.points
        for step in ancestry([target], points):
            inputs = [points[source] for source in step.inputs]
            try:
                if step in self.changes:
                    value = self.changes[step](inputs, lambda exact: exact)
                else:
                    value = step.value if all(map(_is_own, inputs, step.inputs)) else evaluate(step, inputs)
            except (ArithmeticError, ValueError, StopIteration, IndexError):
                value = step.value  # their numbers lead nowhere, so the key takes over
            for anchor in self.anchors.get(step, ()):
                value = self._anchored_point(step, value, anchor)
            points[step] = value
        return points[target]

    def blur(self, target: Step) -> Any:
        for step in ancestry([target], self.blurs):
            value = self._blurred(step)
            for place, anchor in enumerate(self.anchors.get(step, ())):
                value = self._anchored_blur(step, value, anchor, again=place > 0)
            self.blurs[step] = value
        return self.blurs[target]

    def _lift(self, value: Any) -> Any:
        return lifted(value, lambda entry: self.slack.exactly(entry.rational), self.slack)

    def _rounded(self, value: Any) -> Any:
        return map_entries(value, lambda entry: Ratio(self.slack.of(entry.num).rounded(), 1) if entry else entry)

    def _blurred(self, step: Step) -> Any:
        slack = self.slack
        slack.precision = self.precision.get(step)
        if step.rule is None or is_opaque(step) or isinstance(step.value, Paths):
            value = self._lift(self.point(step) if step.role != "constant" else step.value)
            # Solving equations by hand takes several roundings, which the trace does not hold one by one.
            return self._rounded(self._rounded(self._rounded(value))) if is_worked(step) else value
        # A table's 1/3 is rounded too, when it is put in.
        inputs = [
            self._rounded(self.blurs[s]) if is_worked(step) and is_given(s) else self.blurs[s] for s in step.inputs
        ]
        value = self.changes[step](inputs, self._lift) if step in self.changes else evaluate(step, inputs)
        inverses: dict[int, Blur | None] = {}

        def settled(entry: Ratio) -> Ratio:
            number = slack.of(entry.num)
            if isinstance(entry.den, Blur):
                if id(entry.den) not in inverses:
                    inverses[id(entry.den)] = self._inverse(step, entry.den)
                inverse = inverses[id(entry.den)]
                number = slack.between(fmpq(0), _ANYTHING) if inverse is None else number * inverse
            return Ratio(number.rounded() if is_worked(step) and step not in self.lines else number, 1)

        return map_entries(value, settled)

    def _inverse(self, step: Step, divisor: Blur) -> Blur | None:
        inverse = divisor.as_operand().inverse()
        # Unless they wrote the normaliser down, they may have multiplied by a rounded α.
        by_alpha = step.rule is rules.divide and step.inputs[1] not in self.lines and not isinstance(step.value, Ratio)
        return inverse.rounded() if inverse and by_alpha else inverse

    def _anchored_point(self, step: Step, value: Any, anchor: Anchor) -> Any:
        if anchor.accepted and not self.literal:
            return value
        if anchor.written.labels:
            return replace(value, states=anchor.written.labels[0]) if isinstance(value, Particles) else value
        return _replaced(step, value, anchor, lambda entry, own: own if entry is None else entry.value)

    def _anchored_blur(self, step: Step, value: Any, anchor: Anchor, again: bool) -> Any:
        slack = self.slack
        slack.precision = self.precision.get(step)

        theirs = [entry for _, entry in sorted(anchor.written.entries.items())]
        # A last entry that is 1 less the others says nothing about the digits behind it.
        derived = theirs[-1] if len(theirs) > 1 and sum(entry.value.rational or 0 for entry in theirs) == 1 else None

        def carried(entry: Entry | None, own: Ratio) -> Ratio:
            found = slack.of(own.num)
            if entry is None:
                return Ratio(found.rounded(), 1)
            low, high = entry.window or (entry.value.rational,) * 2
            if anchor.accepted and entry.window:
                # Either what they wrote goes on, or the digits behind it, which must also fit what came before.
                low, high = (
                    (found.low, found.high)
                    if again or entry is derived
                    else (max(low, found.low), min(high, found.high))
                )
            return Ratio(slack.between(min(low, entry.value.rational), max(high, entry.value.rational)), 1)

        return _replaced(step, value, anchor, carried)


def _is_own(value: Any, step: Step) -> bool:
    return value is step.value


def _replaced(step: Step, value: Any, anchor: Anchor, carried: Callable[[Entry | None, Ratio], Ratio]) -> Any:
    written, size = dict(anchor.written.entries), len(entries(step.value))
    if not written or any(not entry.den for entry in entries(value)):
        return value
    if len(written) == size - 1 and not anchor.accepted and is_distribution(step):
        written[next(place for place in range(size) if place not in written)] = _complement(list(written.values()))
    places = iter(range(size))
    return map_entries(value, lambda own: carried(written.get(next(places)), own))


def _complement(others: list[Entry]) -> Entry:
    one = Ratio(others[0].value.den, others[0].value.den)
    rest = one - sum((entry.value for entry in others[1:]), others[0].value)
    windows = [entry.window for entry in others if entry.window]
    if len(windows) < len(others):
        return Entry("", rest)
    return Entry("", rest, (1 - sum(high for _, high in windows), 1 - sum(low for low, _ in windows)))


def admits(step: Step, path: tuple[int, ...], value_of: Callable[[Step], Any]) -> bool:
    """Whether a path is among the best, given the values of the step's inputs. It need not be among those listed."""
    inputs = [value_of(source) for source in step.inputs]
    order = next((value for value in inputs if isinstance(value, Order)), None)
    if order is None or len(path) != len(step.value.listed[0]):
        return path in step.value.listed
    if step.role == "decode":
        return all(state in order.largest(belief.nums)[1] for state, belief in zip(path, inputs[1:]))
    if inputs[2] is not None:
        return path in evaluate(step, inputs).listed
    winners = [each for choice in inputs[3:] for each in choice.winners]
    return path[-1] in order.largest(inputs[0].nums)[1] and all(
        a in won[b] for a, b, won in zip(path, path[1:], winners)
    )
