"""The order of elimination and the factors that it leads to, from the scopes alone."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby
from math import prod
from typing import NamedTuple

from derivhmm import limits
from derivhmm.domains.network.model.network import Network, Node

Nodes = tuple[Node, ...]
_Neighbours = dict[Node, set[Node]]
_Score = Callable[[Node], object]
_WORTH_A_SECOND_ORDER = 1_500  # products
_HOPELESS = limits.FACTOR_ROWS**2  # rows; past this, a better order would not help


class Bucket(NamedTuple):
    """The factors that have a node in them, by their places among all the factors, and the new one that they leave."""

    node: Node
    inputs: tuple[int, ...]
    scope: Nodes
    rows: int


class Plan(NamedTuple):
    """Each bucket's factor takes the next place after the tables. Those at the places `left` are in no bucket."""

    buckets: list[Bucket]
    left: list[int]
    products: int


def stages_of(network: Network, nodes: Iterable[Node], asked: Collection[Node]) -> list[list[Node]]:
    """Groups to eliminate in turn. In time, that is forward to what is asked, and then back to it from the end."""
    if not network.is_dynamic:
        return [list(nodes)]
    slices = {time: list(own) for time, own in groupby(sorted(nodes), network.time_of)}
    meeting = max(map(network.time_of, asked), default=max(slices, default=0))
    times = [*(time for time in slices if time < meeting), *(time for time in reversed(slices) if time >= meeting)]
    return [slices[time] for time in times]


def plan_for(network: Network, scopes: Sequence[Nodes], stages: Sequence[Sequence[Node]]) -> Plan:
    """Within a stage, the smallest new factor comes first; or, if that is dear, the one that joins the fewest nodes."""
    sizes = {node: network.size(node) for scope in scopes for node in scope}
    plan = _plan(scopes, _order(scopes, stages, sizes, by_fill=False), sizes)
    if plan.products < _WORTH_A_SECOND_ORDER or all(len(stage) < 3 for stage in stages):
        return plan
    return min(plan, _plan(scopes, _order(scopes, stages, sizes, by_fill=True), sizes), key=lambda own: own.products)


def _order(
    scopes: Sequence[Nodes], stages: Sequence[Sequence[Node]], sizes: dict[Node, int], by_fill: bool
) -> list[Node]:
    neighbours: _Neighbours = {node: set() for node in sizes}
    for scope in scopes:
        for node in scope:
            neighbours[node].update(scope)

    def rows(node: Node) -> int:
        return prod(map(sizes.__getitem__, neighbours[node])) // sizes[node]

    def score(node: Node) -> tuple[int, ...]:
        """On a tie the later node goes first, as in the textbooks' sums from right to left."""
        if not by_fill or (size := rows(node)) > _HOPELESS:
            return (_HOPELESS, size, -node) if by_fill else (rows(node), -node)
        own = neighbours[node]
        return sum([len(own - neighbours[other]) for other in own]), size, -node

    order: list[Node] = []
    for stage in stages:
        scores = {node: score(node) for node in stage}
        while scores:
            *_, size, negated = min(scores.values())
            if size > _HOPELESS:
                return list(dict.fromkeys([*order, *(node for own in stages for node in own)]))
            del scores[node := -negated]
            order.append(node)
            (joined := neighbours.pop(node)).remove(node)
            for other in joined:
                neighbours[other] |= joined
                neighbours[other].remove(node)
            for other in joined & scores.keys():
                scores[other] = score(other)
    return order


def _plan(tables: Sequence[Nodes], order: Sequence[Node], sizes: dict[Node, int]) -> Plan:
    turns, waiting = {node: turn for turn, node in enumerate(order)}, [list[int]() for _ in range(len(order) + 1)]
    scopes, rows, buckets, products = list[Nodes](), list[int](), list[Bucket](), 0

    def add(scope: Nodes) -> None:
        """A factor waits for the first of its nodes to be eliminated, or for the end."""
        waiting[min([turns.get(node, len(order)) for node in scope], default=-1)].append(len(scopes))
        scopes.append(scope)
        rows.append(prod(map(sizes.__getitem__, scope)))

    for scope in tables:
        add(scope)
    for node, inputs in zip(order, waiting):
        add(tuple(sorted({other for place in inputs for other in scopes[place]} - {node})))
        # The small factors are multiplied first, while their product is still small.
        buckets.append(Bucket(node, tuple(sorted(inputs, key=rows.__getitem__)), scopes[-1], rows[-1]))
        products += rows[-1] * sizes[node] * len(inputs)
    return Plan(buckets, waiting[-1], products)
