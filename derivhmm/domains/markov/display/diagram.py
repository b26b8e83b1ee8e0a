"""The state diagram of a small chain."""

from cmath import exp, phase, pi
from operator import mul

from derivhmm.document.blocks import Arrow, Figure, Shape
from derivhmm.document.maths.layout import width
from derivhmm.document.maths.nodes import Math
from derivhmm.domains.markov.display.page import MarkovPage

EM = 0.352  # cm, in a figure's small type
_MOST_STATES = 6
_MOST_ARROWS = 10
_HALF_HEIGHT = 0.5
_BEND = 0.42  # radians


def _text(label: Math, at: complex, away: complex) -> Shape:
    """A label beside the point `at`, on the side of the unit vector `away`."""
    half = complex(width(label) * EM / 2, 0.17)
    centre = at + away * (0.09 + abs(away.real) * half.real + abs(away.imag) * half.imag)
    return Shape("text", centre.real, centre.imag, label, 2 * half.real, 2 * half.imag + 0.1)


def state_diagram(page: MarkovPage) -> Figure | None:
    model = page.model
    size = len(model.states)
    if model.transition is None or not 1 < size <= _MOST_STATES or model.pairs:
        return None
    rows = enumerate(model.transition)
    edges = {(i, j): page.numbers.given(entry).math for i, line in rows for j, entry in enumerate(line) if entry}
    widest = max(map(width, edges.values()), default=0) * EM
    if sum(i != j for i, j in edges) > _MOST_ARROWS or widest > 2:
        return None
    labels = list(map(page.words.label, model.states))
    half_width = max(_HALF_HEIGHT, max(map(width, labels)) * EM / 2 + 0.2)
    apart = 2 * half_width + max(1.3, widest + 0.5)
    in_line = all(abs(i - j) <= 1 for i, j in edges)
    if in_line:
        centres, outward = [complex(apart * place, 0) for place in range(size)], [1j] * size
    else:
        top = pi / 2 if size % 2 else pi / 2 + pi / size
        outward = [exp(1j * (top - 2 * pi * place / size)) for place in range(size)]
        centres = [way * (apart + 0.25 * size + 0.75) / abs(outward[0] - outward[1]) for way in outward]

    def rim(state: int, angle: float) -> complex:
        way = exp(1j * angle)
        return centres[state] + way / abs(complex(way.real / half_width, way.imag / _HALF_HEIGHT))

    shapes = [
        Shape("ellipse", z.real, z.imag, label, 2 * half_width, 2 * _HALF_HEIGHT) for z, label in zip(centres, labels)
    ]
    arrows = []
    for (i, j), label in edges.items():
        if i == j:
            heading = phase(outward[i])
            leaving, arriving, reach, away = heading + 0.36, heading - 0.36, 0.8, outward[i]
        else:
            heading, bend = phase(centres[j] - centres[i]), (_BEND if in_line else _BEND / 2) if (j, i) in edges else 0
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
