"""A step whose value is a matrix, as a line, as a line for each row or entry, or as a table."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from derivhmm.document.blocks import Block, Boxed, Line, Lines, ParagraphStyle, tables
from derivhmm.document.maths.layout import opened, width
from derivhmm.document.maths.nodes import Glyph, Grid, Math, items_of, row
from derivhmm.document.numbers import chain
from derivhmm.exact.values import Matrix, Vector, entries, entry_count
from derivhmm.sheets.arithmetic import TooLong, Writer
from derivhmm.sheets.lines import VECTOR_WIDTH, entry_line, whole_line, with_decimals
from derivhmm.sheets.page import FEW_ENTRIES, Page
from derivhmm.trace.step import Step, is_given
from derivhmm.trace.traits import Action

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
    rows = [[page.label_of(label), *((cell,) for cell in line)] for label, line in zip(step.axes[0], cells)]
    return tables([(corner,), *map(page.label_of, step.axes[1][: len(cells[0])])], rows, framed)


def too_large(matrix: Matrix) -> bool:
    return max(len(matrix), matrix.width) > _TABLE_SIDE


def left_out(page: Page, matrix: Matrix, symbol: Math, style: ParagraphStyle) -> list[Block]:
    return [page.paragraph("words.table-left-out", style=style, symbol=symbol, count=len(matrix), columns=matrix.width)]


def matrix_table(page: Page, step: Step[Matrix], corner: Math) -> list[Block]:
    if too_large(step.value):
        return left_out(page, step.value, corner, "note")
    shown = [[page.operand(step, entry) for entry in line] for line in page.value(step)]
    is_rounded = [cell.value for line in shown for cell in line] != entries(step.value)
    table = labelled_table(page, step, [[cell.math for cell in line] for line in shown], corner)
    return table + page.rounding_note("table", is_rounded)


def _row_lines(page: Page, step: Step[Matrix], terms: Matrix) -> Iterator[Line]:
    """For a table whose rows are each divided by their own total."""
    join = page.numbers.vector
    for index, (truth, value, own) in enumerate(zip(step.value, page.unrounded(step), terms)):
        if truth.den:
            items = [Writer(page).vector(own, join), *with_decimals(page, page.numbers.working(list(value)), join)]
            yield Line(page.entry(step, index, j=Glyph("∙")), chain(list(truth), items))


def matrix_blocks(page: Page, step: Step[Matrix], terms: Matrix | None) -> list[Block]:
    if not terms or entry_count(step.value) > 4 * FEW_ENTRIES or is_given(step):
        return matrix_table(page, step, page.symbol(step))
    truth, across, den = entries(step.value), step.value.width, terms.rows[0].den
    has_one_divisor = all(line.den is den for line in terms)

    def grid(items: Sequence[Math]) -> Math:
        return Grid(tuple(tuple(items[first : first + across]) for first in range(0, len(items), across)))

    if step.action is Action.NORMALISE and not has_one_divisor:
        with suppress(TooLong):
            return [Lines(lines)] if (lines := list(_row_lines(page, step, terms))) else []
    if len(truth) > FEW_ENTRIES or not all(entry.den for entry in truth):
        return matrix_table(page, step, page.symbol(step))
    if has_one_divisor:
        with suppress(TooLong):
            items = [Writer(page).vector(Vector(tuple(num for line in terms for num in line.nums), den), grid)]
            items += with_decimals(page, page.forms(step), grid)
            if all(width(math) <= VECTOR_WIDTH for math, _ in items):
                return whole_line(page, step, items)
    cells = enumerate(zip(truth, page.forms(step), entries(terms)))
    return [Lines([entry_line(page, step, page.entry(step, *divmod(index, across)), *cell) for index, cell in cells])]
