"""d-separation: the paths between two sets of nodes, and where evidence blocks them."""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from derivhmm.domains.network.model.network import Network, Node

Trail = tuple[Node, ...]
Junction = Literal["chain", "fork", "collider"]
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
        return self.parents[node] + self.children[node]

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

    def open_trail(self, starts: Collection[Node], ends: Collection[Node]) -> Trail | None:
        """A shortest one, if there is any."""
        graph = self.graph
        # What can follow a node depends only on whether an arrow led into it.
        came_from: dict[tuple[Node, bool], tuple[Node, bool] | None] = {(node, False): None for node in starts}
        pending = deque(came_from)
        while pending:
            node, _ = state = pending.popleft()
            if node in ends:
                return _trail_to(state, came_from)
            before = came_from[state]
            for after in graph.neighbours(node):
                following = after, node in graph.parents[after]
                is_back = after in starts or (before is not None and after == before[0])
                if not (following in came_from or is_back or (before and self.blocks(before[0], node, after))):
                    came_from[following] = state
                    pending.append(following)
        return None

    def trails(self, starts: Collection[Node], ends: Collection[Node], most: int) -> tuple[list[Trail], bool]:
        """Up to so many, open or blocked, and whether those are all."""
        found, moves = list[Trail](), 0
        for start in starts:
            trail, ways = {start: None}, [self._ways_on(start)]
            while ways:
                if (moves := moves + 1) > _MOST_MOVES or len(found) > most:
                    return sorted(found[:most], key=len), False
                if (node := next(ways[-1], None)) is None:
                    ways.pop()
                    trail.popitem()
                elif node in ends:
                    found.append((*trail, node))
                elif node not in trail and node not in starts:
                    trail[node] = None
                    ways.append(self._ways_on(node))
        return sorted(found[:most], key=len), len(found) <= most

    def _ways_on(self, node: Node) -> Iterator[Node]:
        return iter(self.graph.neighbours(node))

    def observed_below(self, collider: Node) -> Node:
        """The nearest evidence among it and its descendants."""
        pending = deque([collider])
        while (node := pending.popleft()) not in self.given:
            pending.append(next(child for child in self.graph.children[node] if child in self._above_evidence))
        return node


def _trail_to(last: tuple[Node, bool], came_from: dict[tuple[Node, bool], tuple[Node, bool] | None]) -> Trail:
    states = [last]
    while before := came_from[states[-1]]:
        states.append(before)
    return tuple(node for node, _ in reversed(states))
