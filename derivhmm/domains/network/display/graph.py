"""The drawing of a network. A dynamic one shows a step, beside what it takes from the step before."""

from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import pairwise, product

from derivhmm.document.blocks import Arrow, Block, Figure, Paragraph, Shape, separated
from derivhmm.document.maths.layout import EM, width
from derivhmm.document.maths.nodes import EMPTY
from derivhmm.document.maths.rows import row
from derivhmm.domains.network.display.layers import positions
from derivhmm.domains.network.display.page import NetworkPage
from derivhmm.domains.network.inference.quantities import unvalued
from derivhmm.domains.network.model.network import Node

_MOST_NODES, _MOST_ARROWS = 80, 160
_HEIGHT, _LAYER, _BETWEEN_STEPS = 0.75, 1.4, 0.9  # cm
_CLEARANCE = 0.08
_BENDS = sorted(
    product((0, 0.5, -0.5, 1, -1, 1.7, -1.7, 2.6, -2.6), repeat=2),
    key=lambda pair: abs(pair[0]) + abs(pair[1]) + abs(pair[0] - pair[1]),
)


def graph_of(page: NetworkPage) -> list[Block]:
    network = page.model
    nodes = network.nodes_of_any_step
    parents = {node: network.parents(node) for node in nodes}
    if len(nodes) > _MOST_NODES or sum(map(len, parents.values())) > _MOST_ARROWS:
        return page.note("model.graph-left-out")
    shapes = _shapes(page, parents)
    places, drawn = {node: place for place, node in enumerate(shapes)}, list(shapes.values())
    edges = [(parent, child) for child, own in parents.items() for parent in own]
    arrows = [_arrow(shapes[parent], shapes[child], drawn) for parent, child in edges]
    return [Figure(drawn, arrows, _in_words(page, parents), [(places[a], places[b], EMPTY) for a, b in edges])]


def _in_words(page: NetworkPage, parents: Mapping[Node, Sequence[Node]]) -> list[Block]:
    events = page.words.events
    families = [(row(events(unvalued(own)), "→", page.words.variable(child)),) for child, own in parents.items() if own]
    return [
        Paragraph(
            page.say("model.arrows", arrows=separated("; ", families)) if families else page.say("model.no-arrows")
        )
    ]


def _shapes(page: NetworkPage, parents: Mapping[Node, Sequence[Node]]) -> dict[Node, Shape]:
    earlier = sorted({parent for own in parents.values() for parent in own} - parents.keys())
    labels = {node: page.words.variable(node) for node in (*earlier, *parents)}
    widths = {node: max(_HEIGHT, width(label) * EM + 0.45) for node, label in labels.items()}
    twins = {node: node + len(parents) for node in earlier}  # each is drawn where its variable is in the next step
    room = widths | {twin: max(widths[node], widths[twin]) for node, twin in twins.items()}
    above = {node: [parent for parent in own if parent in parents] for node, own in parents.items()}
    # What comes from the step before gets a layer to itself, so that its arrow can run straight across.
    for upper, lower in pairwise([node for node in TopologicalSorter(above).static_order() if node in twins.values()]):
        above[lower] = list(dict.fromkeys([*above[lower], upper]))
    places = positions(above, room)
    if twins:
        left = min(places[node][0] - room[node] / 2 for node in parents)
        shift = max(places[twin][0] + room[twin] / 2 for twin in twins.values()) - left + _BETWEEN_STEPS
        places |= {node: (places[twin][0] - shift, places[twin][1]) for node, twin in twins.items()}
    return {
        node: Shape("ellipse", places[node][0], -_LAYER * places[node][1], label, widths[node], _HEIGHT)
        for node, label in labels.items()
    }


def _reach(shape: Shape, point: complex, margin: float = 0) -> float:
    """How far out a point is, where the shape's own rim is at 1."""
    return abs(
        complex(
            (point.real - shape.x) / (shape.width / 2 + margin), (point.imag - shape.y) / (shape.height / 2 + margin)
        )
    )


def _rim(shape: Shape, towards: complex) -> complex:
    centre = complex(shape.x, shape.y)
    return centre + (towards - centre) / _reach(shape, towards)


def _arrow(source: Shape, target: Shape, shapes: Sequence[Shape]) -> Arrow:
    """Straight, or else with the least bend that keeps it clear of the other nodes."""
    start, end = complex(source.x, source.y), complex(target.x, target.y)
    sideways = (end - start) / abs(end - start) * 1j
    low, high = sorted((source.y, target.y))
    others = [
        own for own in shapes if own is not source and own is not target and low - _LAYER <= own.y <= high + _LAYER
    ]
    tried = []
    for first, second in _BENDS:
        near, far = (2 * start + end) / 3 + first * sideways, (start + 2 * end) / 3 + second * sideways
        curve = [_rim(source, near), near, far, _rim(target, far)]
        if not (first or second):
            curve = [_rim(source, end)] * 2 + [_rim(target, start)] * 2
        points = (arrow := Arrow([(point.real, point.imag) for point in curve])).samples
        hits = sum(_reach(own, at, _CLEARANCE) < 1 for at in points for own in others if abs(at.imag - own.y) < _HEIGHT)
        tried.append((hits, arrow))
        if not hits:
            break
    return min(tried, key=lambda pair: pair[0])[1]
