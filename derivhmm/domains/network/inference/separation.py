"""d-separation: the paths between two sets of nodes, and where evidence blocks them."""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from derivhmm.domains.network.model.network import Network, Node

Trail = tuple[Node, ...]
Junction = Literal["chain", "fork", "collider"]
_State = tuple[Node, bool]  # what can follow a node depends only on whether an arrow led into it
_CameFrom = dict[_State, _State | None]
_MOST_MOVES = 50_000  # in the search for every path, of which there can be astronomically many


class Graph:
    """The arrows between some nodes."""

    def __init__(self, network: Network, nodes: Collection[Node]) -> None:
        self.network = network
        self.parents = {node: network.parents(node) for node in nodes}
        self.children: dict[Node, list[Node]] = {node: [] for node in nodes}
        for node in sorted(nodes):
            for parent in self.parents[node]:
                self.children.setdefault(parent, []).append(node)

    @staticmethod
    def around(network: Network, nodes: Collection[Node]) -> "Graph":
        """The whole network or, if it is dynamic, its steps until the last of these nodes."""
        return Graph(network, network.nodes_until(network.time_of(max(nodes))))

    def neighbours(self, node: Node) -> list[Node]:
        return [*self.parents[node], *self.children[node]]

    def junction(self, before: Node, node: Node, after: Node) -> Junction:
        arrows_in = (before in self.parents[node]) + (after in self.parents[node])
        return "collider" if arrows_in == 2 else "chain" if arrows_in else "fork"


@dataclass
class Separation:
    """With `colliders_as_chains`, it is the test of somebody who has only one rule: that evidence blocks."""

    graph: Graph
    given: Collection[Node]
    colliders_as_chains: bool = False

    def __post_init__(self) -> None:
        self._above_evidence = self.graph.network.ancestors(self.given)

    def blocks(self, before: Node, node: Node, after: Node) -> bool:
        if self.graph.junction(before, node, after) == "collider" and not self.colliders_as_chains:
            return node not in self._above_evidence
        return node in self.given

    def _walk(self, starts: Collection[Node], came_from: _CameFrom) -> Iterator[tuple[_State, Node | None]]:
        """Each state that an open trail reaches, nearest first; and again with each node that it cannot go on to."""
        came_from |= {(node, False): None for node in starts}
        pending = deque(came_from)
        while pending:
            yield (state := pending.popleft()), None
            node, before = state[0], came_from[state]
            for after in self.graph.neighbours(node):
                if after in starts or (before and after == before[0]):
                    continue
                if before and self.blocks(before[0], node, after):
                    yield state, after
                elif (following := (after, node in self.graph.parents[after])) not in came_from:
                    came_from[following] = state
                    pending.append(following)

    def open_trail(self, starts: Collection[Node], ends: Collection[Node]) -> Trail | None:
        """A shortest one, if there is any."""
        came_from: _CameFrom = {}
        return next(
            (_trail_to(state, came_from) for state, _ in self._walk(starts, came_from) if state[0] in ends), None
        )

    def dead_ends(self, starts: Collection[Node]) -> list[Trail]:
        """For each node at which trails from these are blocked, a shortest one, as far as the node after it."""
        came_from: _CameFrom = {}
        found: dict[Node, tuple[_State, Node]] = {}
        for state, after in self._walk(starts, came_from):
            if after is not None:
                found.setdefault(state[0], (state, after))
        return [(*_trail_to(state, came_from), after) for state, after in found.values()]

    def trails(self, starts: Collection[Node], ends: Collection[Node], most: int) -> list[Trail] | None:
        """Every one, open or blocked; None if there are more than so many, or if they cannot all be found."""
        found, moves = list[Trail](), 0
        for start in starts:
            trail, ways = {start: None}, [iter(self.graph.neighbours(start))]
            while ways:
                if (moves := moves + 1) > _MOST_MOVES or len(found) > most:
                    return None
                if (node := next(ways[-1], None)) is None:
                    ways.pop()
                    trail.popitem()
                elif node in ends:
                    found.append((*trail, node))
                elif node not in trail and node not in starts:
                    trail[node] = None
                    ways.append(iter(self.graph.neighbours(node)))
        return sorted(found, key=len)

    def observed_below(self, collider: Node) -> Node:
        """The nearest evidence among it and its descendants."""
        pending = deque([collider])
        while (node := pending.popleft()) not in self.given:
            pending.append(next(child for child in self.graph.children[node] if child in self._above_evidence))
        return node


def _trail_to(last: _State, came_from: _CameFrom) -> Trail:
    states = [last]
    while before := came_from[states[-1]]:
        states.append(before)
    return tuple(node for node, _ in reversed(states))
