"""A network's tables as steps, and as factors once the evidence is put in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from derivhmm.domains.network.inference.algebra import Cells, Layout, entries_of
from derivhmm.domains.network.inference.quantities import ENTRIES, TABLE, OfEvents, Scope, unvalued
from derivhmm.domains.network.model.events import EventReader
from derivhmm.domains.network.model.network import ANY_TIME, Event, Network, Node, network_of
from derivhmm.errors import InputError
from derivhmm.exact.values import Matrix, Vector
from derivhmm.problems import Context, Evidence, Problem, Route
from derivhmm.trace import Step, TraceBuilder

Fixed = Mapping[Node, int]


class Factor(NamedTuple):
    scope: tuple[Node, ...]
    step: Step[Any]


@dataclass(frozen=True, eq=False)
class NetworkContext(Context):
    model: Network

    @staticmethod
    def begin(problem: Problem, route: Route) -> "NetworkContext":
        return NetworkContext(problem, network_of(problem), TraceBuilder(), route)

    @cached_property
    def main_labels(self) -> Sequence[str]:
        return tuple(dict.fromkeys(value for variable in self.model.variables for value in variable.values))

    def reader(self, evidence: Evidence = ()) -> EventReader:
        return EventReader(self.problem, evidence)

    def scope(self, nodes: tuple[Node, ...]) -> tuple[Scope]:
        """The axes of a factor."""
        return (Scope(self.model, nodes),)

    def table(self, node: Node) -> Step[Vector | Matrix]:
        """In a dynamic network, one step serves every time at which the table holds."""
        network, table = self.model, self.model.table_of(node)
        if table.numbers is None:
            name = network.name_of(node)
            if network.is_action(network.place_of(node)):
                raise InputError("action-not-given", name=name, value=network.variable_of(node).values[0])
            raise InputError("table-needed", name=name)
        if network.is_dynamic and table.key == "table":
            node = network.node(network.place_of(node), ANY_TIME)
        parents = tuple(network.parents(node))
        axes = (*self.scope(parents), *self.scope((node,))) if parents else self.scope((node,))
        return self.given(
            OfEvents(TABLE, None, axes, asked=(Event(node),), given=unvalued(parents)), table, table.numbers
        )

    def factor(self, node: Node, fixed: Fixed) -> Factor:
        """The entries of the node's table that agree with the `fixed` values."""
        events = tuple([Event(own, fixed.get(own)) for own in (*self.model.parents(node), node)])
        scope, cells = cells_among(self.model, events)
        of = OfEvents(ENTRIES, None, self.scope(scope), asked=events[-1:], given=events[:-1])
        return Factor(scope, self.write(of, entries_of, self.table(node), cells))

    def layout(self, nodes: Sequence[Node], factors: Sequence[Factor]) -> Layout:
        places = {node: place for place, node in enumerate(nodes)}
        scopes = tuple([tuple([places[node] for node in factor.scope]) for factor in factors])
        return Layout(tuple(map(self.model.size, nodes)), scopes)


def cells_among(network: Network, events: Sequence[Event]) -> tuple[tuple[Node, ...], Cells]:
    """In a table over the events' nodes: the nodes that are left open, and the entries that have the others' values."""
    scope, strides, sizes, first, stride = [], [], [], 0, 1
    for node, value in reversed(events):
        size = network.size(node)
        if value is None:
            scope.append(node)
            strides.append(stride)
            sizes.append(size)
        else:
            first += value * stride
        stride *= size
    return tuple(scope[::-1]), Cells(first, tuple(strides[::-1]), tuple(sizes[::-1]))
