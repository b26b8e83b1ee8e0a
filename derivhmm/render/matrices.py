"""A step whose value is a matrix, as a line, as a line for each row or entry, or as a table."""

from collections.abc import Sequence
from contextlib import suppress

from derivhmm.exact.values import Matrix, Vector, entries
from derivhmm.render.arithmetic import TooLong, Writer
from derivhmm.render.document import Block, Boxed, Line, Lines, tables
from derivhmm.render.lines import VECTOR_WIDTH, entry_line, with_decimals
from derivhmm.render.maths.layout import opened, width
from derivhmm.render.maths.nodes import Glyph, Grid, Math, items_of, row
from derivhmm.render.page import FEW_ENTRIES, Page, chain
from derivhmm.trace.step import Step, is_given

_TABLE_SIDE = 32
_WIDEST_CELL = 16.0


def _sign(cell: Math) -> str:
    """What goes between an entry's name and its cell, unless the cell brings its own."""
    return "" if items_of(cell)[0] == Glyph("≈") else "≈" if Glyph("⋯") in opened(cell) or "×" in repr(cell) else "="


def labelled_table(
    page: Page, step: Step, cells: Sequence[Sequence[Math]], corner: Math, framed: bool = False
) -> list[Block]:
    """A matrix under its labels; entry by entry if its cells are too wide for that."""
    if any(width(cell) > _WIDEST_CELL for line in cells for cell in line):
        lines = [
            Line(page.entry(step, i, j), row(_sign(cell), cell))
            for i, line in enumerate(cells)
            for j, cell in enumerate(line)
        ]
        return [Boxed((row(line.left, line.right),)) for line in lines] if framed else [Lines(lines)]
    header = [(corner,), *map(page.label_of, step.axes[1][: len(cells[0])])]
    return tables(
        header,
        [[page.label_of(label), *((cell,) for cell in line)] for label, line in zip(step.axes[0], cells)],
        framed,
    )


def too_large(matrix: Matrix) -> bool:
    return len(matrix) > _TABLE_SIDE or len(matrix.rows[0]) > _TABLE_SIDE


def matrix_table(page: Page, step: Step, matrix: Matrix, corner: Math) -> list[Block]:
    if too_large(matrix):
        return [
            page.paragraph(
                "words.table-left-out", style="note", symbol=corner, count=len(matrix), columns=len(matrix.rows[0])
            )
        ]
    shown = [[page.operand(step, entry) for entry in line] for line in matrix]
    exact = all(
        cell.value == entry for line, own in zip(shown, step.value) for cell, entry in zip(line, own)
    ) or matrix is not page.value(step)
    note = page.rounding_note("table") * (not exact)
    return [*labelled_table(page, step, [[cell.math for cell in line] for line in shown], corner), *note]


def _row_lines(page: Page, step: Step, terms: Matrix) -> list[Line]:
    """For a table whose rows are each divided by their own total."""
    lines, join = [], page.numbers.vector
    for label, truth, value, own in zip(step.axes[0], step.value, page.unrounded(step), terms):
        if truth.den:
            items = [Writer(page).vector(own, join), *with_decimals(page, page.numbers.working(list(value)), join)]
            left = page.entry(step, step.axes[0].index(label), j=Glyph("∙"))
            lines.append(Line(left, chain(list(truth), items)))
    return lines


def matrix_blocks(page: Page, step: Step, terms: Matrix | None) -> list[Block]:
    value, truth = page.unrounded(step), entries(step.value)
    if not terms or len(truth) > 4 * FEW_ENTRIES or is_given(step):
        return matrix_table(page, step, page.value(step), page.symbol(step))
    across = len(value.rows[0])
    dens = [line.den for line in terms]

    def grid(items: Sequence[Math]) -> Math:
        return Grid(tuple(tuple(items[first : first + across]) for first in range(0, len(items), across)))

    with suppress(TooLong):
        if any(den is not dens[0] for den in dens) and step.role.startswith("new-"):
            return [Lines(lines)] if (lines := _row_lines(page, step, terms)) else []
    if len(truth) > FEW_ENTRIES or not all(entry.den for entry in truth):
        return matrix_table(page, step, page.value(step), page.symbol(step))
    results = page.forms(step)
    with suppress(TooLong):
        if all(den is dens[0] for den in dens):
            items = [Writer(page).vector(Vector(tuple(num for line in terms for num in line.nums), dens[0]), grid)]
            items += with_decimals(page, results, grid)
            if all(width(math) <= VECTOR_WIDTH for math, _ in items):
                formula = [(written, truth)] if (written := page.formula(step)) else []
                return [Lines([Line(page.symbol(step), chain(truth, [*formula, *items]))])]
    cells = enumerate(zip(truth, results, entries(terms)))
    return [Lines([entry_line(page, step, page.entry(step, *divmod(place, across)), *cell) for place, cell in cells])]
