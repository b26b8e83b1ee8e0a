"""Drawings of a model: a small chain's state diagram, and the robot's map with a belief on it."""

from cmath import exp, phase, pi
from operator import mul

from derivhmm.document.blocks import Arrow, Figure, Shape, Verbatim
from derivhmm.document.maths.layout import EM, width
from derivhmm.document.maths.nodes import EMPTY, Digits, Math
from derivhmm.domains.markov.display.words import MarkovWords
from derivhmm.domains.markov.model.markov_model import Grid
from derivhmm.exact.values import Vector

_MOST_STATES = 6
_MOST_ARROWS = 10
_HALF_HEIGHT = 0.5
_BEND = 0.42  # radians
_DARKEST = 55  # per cent, so that black figures stay legible
_LABELLED = 24  # cells across


def _text(label: Math, at: complex, away: complex) -> Shape:
    """A label beside the point `at`, on the side of the unit vector `away`."""
    half = complex(width(label) * EM / 2, 0.17)
    centre = at + away * (0.09 + abs(away.real) * half.real + abs(away.imag) * half.imag)
    return Shape("text", centre.real, centre.imag, label, 2 * half.real, 2 * half.imag + 0.1)


def state_diagram(words: MarkovWords) -> Figure | None:
    model = words.model
    size = len(model.states)
    if model.transition is None or not 1 < size <= _MOST_STATES or model.pairs:
        return None
    rows = enumerate(model.transition)
    edges = {(i, j): words.numbers.given(entry).math for i, line in rows for j, entry in enumerate(line) if entry}
    widest = max(map(width, edges.values()), default=0) * EM
    if sum(i != j for i, j in edges) > _MOST_ARROWS or widest > 2:
        return None
    labels = list(map(words.label, model.states))
    half_width = max(_HALF_HEIGHT, max(map(width, labels)) * EM / 2 + 0.2)
    apart = 2 * half_width + max(1.3, widest + 0.5)
    in_line = all(abs(i - j) <= 1 for i, j in edges)
    if in_line:
        centres, outward = [complex(apart * index, 0) for index in range(size)], [1j] * size
    else:
        top = pi / 2 if size % 2 else pi / 2 + pi / size
        outward = [exp(1j * (top - 2 * pi * index / size)) for index in range(size)]
        centres = [way * (apart + 0.25 * size + 0.75) / abs(outward[0] - outward[1]) for way in outward]

    def rim(state: int, angle: float) -> complex:
        way = exp(1j * angle)
        return centres[state] + way / abs(complex(way.real / half_width, way.imag / _HALF_HEIGHT))

    across, up = 2 * half_width, 2 * _HALF_HEIGHT
    shapes = [Shape("ellipse", at.real, at.imag, label, across, up) for at, label in zip(centres, labels)]
    arrows, two_way_bend = [], _BEND if in_line else _BEND / 2
    for (i, j), label in edges.items():
        if i == j:
            heading = phase(outward[i])
            leaving, arriving, reach, away = heading + 0.36, heading - 0.36, 0.8, outward[i]
        else:
            heading, bend = phase(centres[j] - centres[i]), two_way_bend if (j, i) in edges else 0
            leaving, arriving, away = heading + bend, heading + pi - bend, exp(1j * (heading + pi / 2))
            reach = abs(rim(j, arriving) - rim(i, leaving)) / 3
        start, end = rim(i, leaving), rim(j, arriving)
        points = [start, start + reach * exp(1j * leaving), end + reach * exp(1j * arriving), end]
        # Chords cross in the middle, so their labels sit nearer to where they start.
        t = 0.5 if in_line or (i - j) % size in (0, 1, size - 1) else 0.22
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        shapes.append(_text(label, sum(map(mul, points, weights)), away))
        arrows.append(Arrow([(point.real, point.imag) for point in points]))
    return Figure(shapes, arrows, graph=[(i, j, label) for (i, j), label in edges.items()])


def heat_map(grid: Grid, belief: Vector | None) -> Figure:
    """Each free cell has its share of the total, in whole per cent; without a belief, the bare map."""
    side = min(0.85 if belief else 0.6, 15.5 / grid.width, 18 / grid.height)
    labelled = max(grid.width, grid.height) <= _LABELLED
    nums = dict(zip(grid.cells, belief.nums if belief else [0] * len(grid.cells)))
    total, peak = sum(nums.values()) or 1, max(nums.values()) or 1
    shapes, lines = [], ["    " + "".join(f"{column + 1:>4}" for column in range(grid.width))]
    for r in range(grid.height):
        lines.append(f"{r + 1:>4}")
        for c in range(grid.width):
            share = int((200 * nums[r, c] + total) // (2 * total)) if (r, c) in nums else 0
            label = Digits(str(share)) if share and labelled else EMPTY
            shade = int(_DARKEST * nums[r, c] // peak) if (r, c) in nums else 0
            shapes.append(Shape("cell", c * side, -r * side, label, side, side, shade, strong=(r, c) not in nums))
            lines[-1] += f"{share or '·' if (r, c) in nums else '███':>4}"
    if labelled:
        shapes += [Shape("text", c * side, side / 2 + 0.25, Digits(str(c + 1)), side, 0.4) for c in range(grid.width)]
        shapes += [Shape("text", -side / 2 - 0.3, -r * side, Digits(str(r + 1)), 0.5, 0.4) for r in range(grid.height)]
    return Figure(shapes, instead=[Verbatim(lines)])
