"""How blocks share the width of a page, in every format."""

from collections.abc import Sequence

from derivhmm.render.document import Line, Table, inline_width
from derivhmm.render.maths.layout import PAGE, width
from derivhmm.render.maths.nodes import EMPTY, row

_WIDEST_LEFT = 14.0


def aligned(lines: Sequence[Line]) -> list[Line]:
    """A left side too wide to align on moves into its line."""
    return [
        line if width(line.left) <= _WIDEST_LEFT else Line(EMPTY, row(line.left, line.right), line.label, line.aside)
        for line in lines
    ]


def column_shares(table: Table) -> list[float]:
    """For each column whose text must wrap, its share of the line; 0 for the others."""
    widths = [max(map(inline_width, column)) + 1.1 for column in zip(table.header, *table.rows)]
    if sum(widths) <= PAGE or not table.prose:
        return [0.0] * len(widths)
    room = PAGE - sum(size for place, size in enumerate(widths) if place not in table.prose)
    shares = [0.0] * len(widths)
    wrapping = sorted(table.prose, key=widths.__getitem__)
    for done, place in enumerate(wrapping):
        taken = min(widths[place], room / (len(wrapping) - done))
        shares[place], room = (taken - 1.1) / PAGE * (taken < widths[place]), room - taken
    return shares
