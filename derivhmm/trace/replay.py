"""Running a trace again with another pen. A pen takes a step and its inputs' values, and returns what to carry on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from derivhmm.exact.decimals import rounded
from derivhmm.exact.ring import Number
from derivhmm.exact.values import Ratio, map_entries
from derivhmm.trace.step import Step, is_worked
from derivhmm.trace.traits import Rule

Pen = Callable[[Step, Sequence[Any]], Any]
Values = dict[Step, Any]


# What is done at a step in place of its rule: from its inputs, and a way to put exact values on their number type.
RuleOverride = Callable[[Sequence[Any], Callable[[Any], Any]], Any]


def instead(rule: Rule, *exact: object) -> RuleOverride:
    """Another rule, on some `exact` values and then on the step's own inputs."""
    return lambda inputs, lift: rule(*map(lift, exact), *inputs)


def fixed_at(value: object) -> RuleOverride:
    return lambda _, lift: lift(value)


def with_input(step: Step, source: Step, change: RuleOverride) -> RuleOverride:
    """The step's own rule, on what `change` makes of one of its inputs."""

    def override(inputs: Sequence[Any], lift: Callable[[Any], Any]) -> Any:
        changed = [change([value], lift) if own is source else value for own, value in zip(step.inputs, inputs)]
        return evaluate(step, changed)

    return override


def swapped(step: Step, wrong_rules: Mapping[Rule | None, Rule]) -> RuleOverride | None:
    """The wrong rule that stands for the step's own, if there is one."""
    return instead(wrong_rules[step.rule]) if step.rule in wrong_rules else None


def replay(steps: Iterable[Step], pen: Pen) -> Values:
    values: Values = {}
    for step in steps:
        values[step] = pen(step, [values[source] for source in step.inputs])
    return values


def evaluate(step: Step, inputs: Sequence[Any]) -> Any:
    """The plain pen."""
    return step.value if step.rule is None else step.rule(*inputs)


def by_hand(digits: int) -> Pen:
    """Rounds every line to significant digits, and carries the rounded value on."""

    def round_entry(entry: Ratio) -> Ratio:
        return Ratio.of(rounded(entry.num, entry.den, digits).value)

    def pen(step: Step, inputs: Sequence[Any]) -> Any:
        value = evaluate(step, inputs)
        return map_entries(value, round_entry) if is_worked(step) else value

    return pen


class Order:
    """How a rule finds a maximum. It is an input of the rule, so that each kind of number can bring its own."""

    rounds = False  # its numbers are rounded, so near ties count as ties

    def largest(self, candidates: Sequence[Number]) -> tuple[Number, tuple[int, ...]]:
        """The maximum, and the indices of all that reach it."""
        best = max(candidates)
        return best, tuple([index for index, candidate in enumerate(candidates) if candidate == best])


def lifted(value: Any, convert: Callable[[Ratio], Number], order: Order) -> Any:
    """A step's value on another number type, over the denominator 1."""
    return order if isinstance(value, Order) else map_entries(value, lambda entry: Ratio(convert(entry), 1))
