"""Running a trace again with another pen. A pen takes a step and its inputs' values, and returns what to carry on."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from derivhmm.exact.decimals import rounded
from derivhmm.exact.ring import Number
from derivhmm.exact.values import Ratio, map_entries
from derivhmm.trace.step import Step, is_worked

Pen = Callable[[Step, Sequence[Any]], Any]
Values = dict[Step, Any]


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

    def largest(self, candidates: Sequence[Number]) -> tuple[Number, tuple[int, ...]]:
        """The maximum, and the places of all that reach it."""
        best = max(candidates)
        return best, tuple([place for place, candidate in enumerate(candidates) if candidate == best])


def lifted(value: Any, convert: Callable[[Ratio], Number], order: Order) -> Any:
    """A step's value on another number type, over the denominator 1."""
    return order if isinstance(value, Order) else map_entries(value, lambda entry: Ratio(convert(entry), 1))
