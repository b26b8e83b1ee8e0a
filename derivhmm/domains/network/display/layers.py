"""Where to put the nodes of a directed graph: in layers from the top down, with few arrows crossing."""

from collections.abc import Hashable, Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import accumulate, combinations, pairwise
from statistics import fmean

_SWEEPS = 12
_GAP, _LANE = 0.35, 0.1  # cm between two nodes, and of the lane that an arrow takes through a layer
_Links = Mapping[Hashable, list[Hashable]]
_Layers = list[list[Hashable]]


def positions(parents: Mapping[int, Sequence[int]], widths: Mapping[int, float]) -> dict[int, tuple[float, int]]:
    """Each node's distance across, and its layer."""
    depths = _depths(parents)
    layers: _Layers = [[node for node in parents if depths[node] == depth] for depth in range(max(depths.values()) + 1)]
    above: dict[Hashable, list[Hashable]] = {node: [] for node in parents}
    below: dict[Hashable, list[Hashable]] = {node: [] for node in parents}
    for child, own in parents.items():
        for parent in own:
            lanes = [(parent, child, depth) for depth in range(depths[parent] + 1, depths[child])]
            for lane in lanes:
                layers[lane[2]].append(lane)
            for upper, lower in pairwise([parent, *lanes, child]):
                below.setdefault(upper, []).append(lower)
                above.setdefault(lower, []).append(upper)
    across = _spaced(_untangled(layers, above, below), above, below, dict(widths.items()))
    return {node: (across[node], depths[node]) for node in parents}


def _depths(parents: Mapping[int, Sequence[int]]) -> dict[int, int]:
    order, depths = list(TopologicalSorter(parents).static_order()), dict[int, int]()
    for node in order:
        depths[node] = max((depths[parent] + 1 for parent in parents[node]), default=0)
    for node in reversed(order):  # a node with fewer arrows in than out moves down to its children
        children = [child for child, own in parents.items() if node in own]
        if len(children) > len(parents[node]):
            depths[node] = min(depths[child] for child in children) - 1
    return depths


def _untangled(layers: _Layers, above: _Links, below: _Links) -> _Layers:
    """Each layer is sorted by where its neighbours are, downwards and upwards in turn."""
    tried = [layers]
    for sweep in range(_SWEEPS):
        links, layers = below if sweep % 2 else above, list(layers)
        depths = range(len(layers))[:: -1 if sweep % 2 else 1]
        for before, depth in pairwise(depths):
            places = {
                node: (place + 0.5) / len(own)
                for own in (layers[before], layers[depth])
                for place, node in enumerate(own)
            }
            pulls = {node: fmean(places[other] for other in links[node] or [node]) for node in layers[depth]}
            layers[depth] = sorted(pulls, key=pulls.__getitem__)
        tried.append(layers)
    return min(tried, key=lambda own: _crossings(own, below))


def _crossings(layers: _Layers, below: _Links) -> int:
    count = 0
    for upper, lower in pairwise(layers):
        places = {node: place for place, node in enumerate(lower)}
        arrows = [(place, places[other]) for place, node in enumerate(upper) for other in below[node]]
        count += sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(arrows, 2))
    return count


def _spaced(layers: _Layers, above: _Links, below: _Links, widths: Mapping[Hashable, float]) -> dict[Hashable, float]:
    """Each node goes as near to the middle of its neighbours as the others in its layer let it."""
    across = {node: 0.0 for layer in layers for node in layer}
    for layer in [*layers, *reversed(layers)] * _SWEEPS:
        sizes = [widths.get(node, _LANE) for node in layer]
        offsets = [0.0, *accumulate((left + right) / 2 + _GAP for left, right in pairwise(sizes))]
        wanted = [fmean(across[other] for other in above[node] + below[node] or [node]) for node in layer]
        pools: list[list[float]] = []  # of nodes that touch, and so move together
        for place, offset in zip(wanted, offsets):
            pools.append([place - offset])
            while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
                pools[-2:] = [pools[-2] + pools[-1]]
        shifts = (fmean(pool) for pool in pools for _ in pool)
        across |= {node: shift + offset for node, shift, offset in zip(layer, shifts, offsets)}
    return across
