"""Which tables a question needs."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable
from typing import NamedTuple

from derivhmm.domains.network.model.network import Network, Node


class Needed(NamedTuple):
    """Nodes, each for its own table. Any other node is no ancestor of the question, so its table sums to 1."""

    tables: list[Node]
    cancelled: list[Node]  # their product is the same for every value of what is asked, so normalising takes it out


def is_choice(network: Network, node: Node, given: Container[Node]) -> bool:
    """Whether it is given, as an action is, and has no table to be left open."""
    has_table = network.table_of(node).numbers is not None
    return not has_table and node in given and all(parent in given for parent in network.parents(node))


def every_ancestor(network: Network, asked: Iterable[Node], given: Collection[Node]) -> Needed:
    nodes = sorted(network.ancestors([*asked, *given]))
    choices = {node for node in given if is_choice(network, node, given)}
    return Needed([node for node in nodes if node not in choices], sorted(choices))


def connected(network: Network, asked: Collection[Node], given: Collection[Node]) -> Needed:
    """Of the ancestors' tables, those that are joined to what is asked by variables that are not given."""
    nodes, holders = network.ancestors([*asked, *given]), defaultdict[Node, list[Node]](list)
    for node in nodes:
        for member in network.family(node):
            holders[member].append(node)
    found, waiting = set[Node](), list(asked)
    while waiting:
        for node in holders.pop(waiting.pop(), ()):
            if node not in found:
                found.add(node)
                waiting += [own for own in network.family(node) if own not in given]
    return Needed(sorted(found), sorted(nodes - found))
