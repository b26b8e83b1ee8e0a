"""What the steps of a network are about."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from derivhmm.domains.network.model.network import Event, Events, Network, Node, event_aliases
from derivhmm.trace import Combinations, Holes, Kind, Quantity, Role, Stage, Step

TABLE = Role("table", table="network")
ENTRIES = Role("entries")  # of a table, that agree with the evidence
FACTOR = Role("factor", Kind.WEIGHT, marked=True, is_named_freely=True)
PRODUCT = Role("product", Kind.WEIGHT, Stage.LINE, is_named_freely=True)  # of factors, before a sum
TERMS = Role("terms", stage=Stage.PART)
JOINT = Role("joint", Kind.WEIGHT, Stage.LINE, marked=True)
WEIGHED = Role("weighed", Kind.WEIGHT, Stage.LINE, marked=True)  # the same in Bayes' rule, where it has no line
EVIDENCE = Role("evidence", Kind.WEIGHT, Stage.LINE, inverses=("alpha",))
QUERY = Role("query")
NUMBERED = "numbered"  # the variant of a joint that is written as one more factor


class EventsLabel(str):
    """A label that knows its events, so that a sheet can print `true false` as b, ¬e."""

    events: Events
    has_names: bool

    @staticmethod
    def of(text: str, events: Events, has_names: bool = False) -> EventsLabel:
        label = EventsLabel(text)
        label.events, label.has_names = events, has_names
        return label


@dataclass(slots=True, unsafe_hash=True)
class Scope(Combinations):
    network: Network
    nodes: tuple[Node, ...]

    @property
    def parts(self) -> list[Sequence[str]]:
        return [self.network.variable_of(node).values for node in self.nodes]

    @property
    def aliases(self) -> dict[str, int]:
        variable = self.network.variable_of(self.nodes[0]) if len(self.nodes) == 1 else None
        return event_aliases(variable.name, variable.values) if variable else {}

    def events_at(self, index: int) -> Events:
        return tuple(map(Event, self.nodes, self.values_at(index)))

    def label_at(self, index: int) -> str:
        return EventsLabel.of(Combinations.label_at(self, index), self.events_at(index))


@dataclass(slots=True, eq=False, kw_only=True)
class OfEvents(Quantity):
    """P(asked | given), or the factor of that `index` over what is asked. Its axes have the events left open."""

    asked: Events = ()
    given: Events = ()
    index: int = 0
    eliminated: tuple[Node, ...] = ()  # on the way from its inputs

    @property
    def name(self) -> str:
        if self.role is WEIGHED:
            return JOINT.name
        number = self.index if self.role in (FACTOR, PRODUCT) else self.time
        return self.role.name if number is None else f"{self.role.name} {number}"

    @property
    def identity(self) -> Hashable:
        return self.role, self.asked, self.given, self.index

    @property
    def scopes(self) -> list[Scope]:
        return [axis for axis in self.axes if isinstance(axis, Scope) and axis.nodes]

    def holes(self, indices: Sequence[int] = ()) -> Holes:
        chosen = {node: value for axis, index in zip(self.scopes, indices) for node, value in axis.events_at(index)}

        def filled(events: Events) -> Events:
            return tuple(Event(node, chosen.get(node, value)) for node, value in events) if chosen else events

        return {"asked": filled(self.asked), "given": filled(self.given), "index": self.index}


def events_of(step: Step) -> OfEvents:
    assert isinstance(step.quantity, OfEvents)
    return step.quantity


def unvalued(nodes: Sequence[Node]) -> Events:
    return tuple(map(Event, nodes))


class InProse(NamedTuple):
    """Events for a sentence, which lists them as `A, B and C`."""

    events: Events
