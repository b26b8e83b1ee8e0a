"""The robot's map, with a belief drawn on it."""

from derivhmm.document.blocks import Figure, Shape, Verbatim
from derivhmm.document.maths.nodes import EMPTY, Digits
from derivhmm.exact.values import Vector

_DARKEST = 55  # per cent, so that black figures stay legible
_LABELLED = 24  # cells across


from derivhmm.domains.markov.model.markov_model import Grid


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
