"""Which table entry, or row, would have to be different for a line to come out as it was written."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from flint import fmpq

from derivhmm.checking.mistakes.candidates import Mistake
from derivhmm.checking.rounding.follow_through import FollowThrough
from derivhmm.checking.written.figures import Written
from derivhmm.exact.decimals import rounded
from derivhmm.exact.values import Matrix, Ratio, Vector, entries, numbers_in
from derivhmm.trace import Column, Step
from derivhmm.trace.replay import fixed_at

_WIDEST = 8  # rows or columns
_REFINEMENTS = 3


def _rows(table: Step) -> tuple[Vector, ...]:
    return table.value.rows if isinstance(table.value, Matrix) else (table.value,)


def _exchanged(items: list[Ratio], first: int, second: int) -> list[Ratio]:
    items[first], items[second] = items[second], items[first]
    return items


def _with_row(table: Step, row: int, values: Sequence[Ratio], **entry: object) -> Mistake:
    """`entry` says which one was miscopied, and how, unless it is the whole row."""
    rows = (*_rows(table)[:row], Vector.of(values), *_rows(table)[row + 1 :])
    is_matrix = isinstance(table.value, Matrix)
    holes = {"table": table.role.name, **({"row": table.axes[0][row]} if is_matrix else {}), **entry}
    sentence = f"miscopied-{table.role.table}-{'entry' if entry else 'row'}"
    overrides = {table: fixed_at(Matrix(rows) if is_matrix else rows[0])}
    return Mistake("miscopied-entry", overrides, holes, standard=False, sentence=sentence)


class _Cell(NamedTuple):
    table: Step
    row: int
    column: int
    balanced: bool  # the other entry of a row of two was taken as 1 less this one

    @property
    def right(self) -> Ratio:
        return _rows(self.table)[self.row][self.column]

    def taken_as(self, value: Ratio | fmpq) -> Mistake:
        if not isinstance(value, Ratio):
            value = Ratio.of(value, self.right.den**0)
        values = [value.complement] * 2 if self.balanced else list(_rows(self.table)[self.row])
        values[self.column] = value
        label = self.table.axes[-1][self.column]
        return _with_row(self.table, self.row, values, column=label, value=value, right=self.right.reduced())


def _cells(table: Step, region: Sequence[Step]) -> Iterator[_Cell]:
    """Of a table that is read by columns, only those in the columns that are read."""
    columns = (step.quantity for step in region if isinstance(step.quantity, Column))
    read = {column.index for column in columns if column.table is table}
    for row, line in enumerate(_rows(table)):
        for column in sorted(read) or range(len(line)):
            yield _Cell(table, row, column, balanced=False)
            if len(line) == 2 and len(read) != 1:
                yield _Cell(table, row, column, balanced=True)


def _whole_rows(table: Step) -> Iterator[Mistake]:
    """Another row in place of each, or two of its entries exchanged."""
    for row, line in enumerate(_rows(table)):
        yield from (_with_row(table, row, list(other)) for other in _rows(table) if other is not line)
        yield from (_with_row(table, row, _exchanged(list(line), *pair)) for pair in combinations(range(len(line)), 2))


def _solved_for(outcome: Callable[[fmpq], fmpq | None], start: fmpq, at_start: fmpq, goal: fmpq) -> fmpq | None:
    """The entry for which the outcome is `goal`. Used once, it acts as (ax + b)/(cx + d): three points fix it."""
    other = start / 2 if start > fmpq(1, 2) else (1 + start) / 2
    if (at_other := outcome(other)) is None or at_other == at_start:
        return None
    points, guess = [(start, at_start), (other, at_other)], (start + other) / 2
    for _ in range(_REFINEMENTS):
        if (reached := outcome(guess)) is None:
            return None
        (x0, y0), (x1, y1), (x2, y2) = points = [*points[-2:], (guess, reached)]
        above, below = (goal - y0) * (y1 - y2) * (x1 - x0), (goal - y2) * (y1 - y0) * (x1 - x2)
        if above == below:
            break
        exact = (above * x2 - below * x0) / (above - below)
        if not -fmpq(1, 50) < exact < fmpq(51, 50):
            return None
        before, guess = guess, rounded(exact.p, exact.q, 6).value
        if abs(guess - before) < fmpq(1, 500):
            break
    return guess


def _likely_values(needed: fmpq, familiar: set[fmpq]) -> dict[fmpq, int]:
    """Short numbers near the one that is needed, each with how many others are as unremarkable."""
    values = {fmpq(round(needed * parts), parts): parts for parts in (100, 20, 10)}
    values[min(familiar, key=lambda value: abs(value - needed))] = min(10, len(familiar))
    return {value: others for value, others in values.items() if 0 <= value <= 1 and abs(value - needed) < fmpq(1, 25)}


def miscopies(own: FollowThrough, region: Sequence[Step], written: Written) -> Iterator[tuple[Mistake, int]]:
    """Candidates for the region's last line, still to be confirmed, each with how many others are as unremarkable."""
    given = (step for step in region if step.rule is None and step.role.table)
    tables = [step for step in given if max(len(step.value), len(_rows(step)[0])) <= _WIDEST]
    wholes = [mistake for table in tables for mistake in _whole_rows(table)]
    yield from ((mistake, len(wholes)) for mistake in wholes)
    cells = [cell for table in tables for cell in _cells(table, region)]
    found = entries(own.exact(region[-1]))
    by_text = {str((e.num, e.den)): e for table in tables for e in map(Ratio.reduced, entries(table.value))}
    pool = (*by_text.values(), *(e.complement for e in by_text.values()))
    gaps = {
        index: abs(entry.value.number - found[index].number) / (entry.unit or 1)
        for index, entry in written.entries.items()
        if entry.value.rational is not None and found[index].rational is not None
    }
    if not gaps or (familiar := numbers_in(pool)) is None:
        yield from ((cell.taken_as(value), len(cells) * len(pool)) for cell in cells for value in pool)
        return
    index = max(gaps, key=gaps.__getitem__)

    def reached(cell: _Cell, value: fmpq) -> fmpq | None:
        return entries(cell.taken_as(value).value_in(own, region))[index].rational

    start, goal = found[index].number, written.entries[index].value.number
    for cell in cells:
        if (needed := _solved_for(partial(reached, cell), cell.right.number, start, goal)) is not None:
            for value, others in _likely_values(needed, set(familiar)).items():
                if value != cell.right.number:
                    yield cell.taken_as(value), len(cells) * others
