"""The order of elimination and the factors that it leads to, from the scopes alone."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from math import prod
from typing import NamedTuple

from derivhmm import limits
from derivhmm.domains.network.model.network import Network, Node

Nodes = tuple[Node, ...]
_PRODUCTS_FOR_A_SECOND_ORDER = 600  # for each bucket; below that, looking for one takes longer than it could save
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
    plan = _plan(network, scopes, stages, by_fill=False)
    if plan.products < _PRODUCTS_FOR_A_SECOND_ORDER * len(plan.buckets) or all(len(stage) < 3 for stage in stages):
        return plan
    return min(plan, _plan(network, scopes, stages, by_fill=True), key=lambda own: own.products)


def _plan(network: Network, tables: Sequence[Nodes], stages: Sequence[Sequence[Node]], by_fill: bool) -> Plan:
    neighbours: dict[Node, set[Node]] = defaultdict(set)  # each with the node itself
    holders: dict[Node, list[int]] = defaultdict(list)
    for place, scope in enumerate(tables):
        for node in scope:
            neighbours[node].update(scope)
            holders[node].append(place)
    size = network.size
    left = {place: prod(map(size, scope)) for place, scope in enumerate(tables)}  # with its rows
    rows_without = {node: prod(map(size, own)) // size(node) for node, own in neighbours.items()}

    def score(node: Node) -> tuple[int, int, int]:
        """On a tie the later node goes first, as in the textbooks' sums from right to left."""
        own, rows = neighbours[node], rows_without[node]
        if not by_fill:
            return 0, rows, -node
        return sum([len(own - neighbours[other]) for other in own]) if rows < _HOPELESS else rows, rows, -node

    buckets, products = list[Bucket](), 0
    for stage in stages:
        scores = dict(zip(stage, map(score, stage)))
        while scores:
            del scores[node := -min(scores.values())[2]]
            (joined := neighbours.pop(node)).remove(node)
            place, rows, values = len(tables) + len(buckets), rows_without[node], size(node)
            for other in joined:
                (own := neighbours[other]).remove(node)
                rows_without[other] //= values
                if not joined <= own:
                    rows_without[other] *= prod(map(size, joined - own))
                    own |= joined
                holders[other].append(place)
            for other in joined if rows < _HOPELESS else ():
                if other in scores:
                    scores[other] = score(other)
            # The small factors are multiplied first, while their product is still small.
            inputs = sorted([(left.pop(held), held) for held in holders.pop(node) if held in left])
            buckets.append(Bucket(node, tuple([held for _, held in inputs]), tuple(sorted(joined)), rows))
            left[place], products = rows, products + rows * values * len(inputs)
    return Plan(buckets, list(left), products)
