"""Steps, and the notebook in which recurrences write them."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, TypeVar

from derivhmm import limits

Axes = tuple[tuple[str, ...], ...]
Rule = Callable[..., Any]
_AnyRule = TypeVar("_AnyRule", bound=Rule)


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """One line of working: `value` is `rule` applied to the values of `inputs`. A given has no rule.

    `axes` label the value's entries, and `facts` are what its symbol and heading need beyond the time.
    """

    role: str
    time: int | None
    rule: Rule | None = field(repr=False)
    inputs: tuple[Step, ...] = field(repr=False)
    value: Any = field(repr=False)
    axes: Axes = field(repr=False)
    facts: Mapping[str, Any] = field(repr=False)
    position: int = field(repr=False)

    @property
    def name(self) -> str:
        return self.role if self.time is None else f"{self.role} {self.time}"


@dataclass(frozen=True)
class Paths:
    """A step's value that is sequences of states: how many there are, and the first of them."""

    listed: tuple[tuple[int, ...], ...]
    count: int = 1


def opaque(rule: _AnyRule) -> _AnyRule:
    """Mark a rule that needs flint's own numbers, so that it cannot be replayed on terms or tolerances."""
    rule.opaque = True  # type: ignore[attr-defined]
    return rule


def lookup(rule: _AnyRule) -> _AnyRule:
    """Mark a rule that only copies numbers: nobody writes it out, and nobody rounds there."""
    rule.lookup = True  # type: ignore[attr-defined]
    return rule


def is_opaque(step: Step) -> bool:
    return hasattr(step.rule, "opaque")


def is_worked(step: Step) -> bool:
    return step.rule is not None and not hasattr(step.rule, "lookup")


def is_given(step: Step) -> bool:
    """Whether its numbers are the problem's own, at most copied."""
    return not is_worked(step) and all(map(is_given, step.inputs))


class Notebook:
    """Makes each step once: the same rule on the same inputs is the same step, whichever question asks."""

    def __init__(self) -> None:
        self._steps: dict[Hashable, Step] = {}

    def __len__(self) -> int:
        return len(self._steps)

    def write(self, role: str, time: int | None, rule: Rule, *inputs: Step, axes: Axes, **facts: Any) -> Step:
        # Two questions can have the same working, and each must still be printed as it was asked.
        key = (role, time, rule, inputs, facts.get("asked"), facts.get("given"))
        if (step := self._steps.get(key)) is None:
            step = self._keep(key, role, time, rule, inputs, rule(*[source.value for source in inputs]), axes, facts)
        return step

    def given(self, role: str, key: Hashable, value: Any, axes: Axes = (), **facts: Any) -> Step:
        """A value from the problem; `key` tells it from the others of its role."""
        return self._steps.get((role, key)) or self._keep((role, key), role, None, None, (), value, axes, facts)

    def constant(self, value: Hashable) -> Step:
        """A rule's argument that is no probability, such as an index."""
        return self.given("constant", (type(value), value), value)

    def _keep(
        self,
        key: Hashable,
        role: str,
        time: int | None,
        rule: Rule | None,
        inputs: tuple[Step, ...],
        value: Any,
        axes: Axes,
        facts: dict[str, Any],
    ) -> Step:
        position = len(self._steps)
        limits.at_most(limits.KEPT_STEPS, position, "steps of working", "Ask for fewer times.")
        step = self._steps[key] = Step(role, time, rule, inputs, value, axes, MappingProxyType(facts), position)
        return step


def ancestry(results: Iterable[Step], known: Container[Step] = ()) -> list[Step]:
    """The steps that lead to `results`, as they were written, stopping short of those `known`."""
    found: set[Step] = set()
    pending = list(results)
    while pending:
        step = pending.pop()
        if step not in found and step not in known:
            found.add(step)
            pending.extend(step.inputs)
    return sorted(found, key=lambda step: step.position)


def descendants(sources: Iterable[Step], among: Iterable[Step]) -> set[Step]:
    """The `sources`, and the steps that go on from them. `among` has each step after its inputs."""
    found = set(sources)
    for step in among:
        if not found.isdisjoint(step.inputs):
            found.add(step)
    return found
