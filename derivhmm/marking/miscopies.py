"""Which table entry, or row, would have to be different for a line to come out as it was written."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from flint import fmpq

from derivhmm.exact.decimals import rounded
from derivhmm.exact.values import Matrix, Ratio, Vector, entries
from derivhmm.inference import rules
from derivhmm.marking.figures import Written
from derivhmm.marking.mistakes import Mistake
from derivhmm.trace.step import Step

_TABLES = ("transition", "emission", "prior", "initial")
_WIDEST = 8  # rows or columns
_REFINEMENTS = 3


@dataclass(frozen=True)
class Miscopy:
    mistake: Mistake
    guesses: int  # how many miscopies as unremarkable as this one there are


def _rows(table: Step) -> tuple[Vector, ...]:
    return table.value.rows if isinstance(table.value, Matrix) else (table.value,)


def _exchanged(items: list[Ratio], first: int, second: int) -> list[Ratio]:
    items[first], items[second] = items[second], items[first]
    return items


def _with_row(table: Step, row: int, values: Sequence[Ratio], **facts: Any) -> Mistake:
    rows = (*_rows(table)[:row], Vector.of(values), *_rows(table)[row + 1 :])
    value = Matrix(rows) if isinstance(table.value, Matrix) else rows[0]
    where = {"table": table.role, "row": table.axes[0][row] if isinstance(table.value, Matrix) else None}
    return Mistake("miscopied-entry", {table: lambda _, lift: lift(value)}, where | facts, standard=False)


def _with_entry(table: Step, row: int, column: int, value: Ratio, balanced: bool) -> Mistake:
    """If `balanced`, the other entry of a row of two was taken as 1 less this one."""
    own = list(_rows(table)[row])
    values = [
        value if place == column else Ratio(value.den - value.num, value.den) if balanced else entry
        for place, entry in enumerate(own)
    ]
    return _with_row(table, row, values, column=table.axes[-1][column], value=value, right=own[column].reduced())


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


def miscopies(
    region: Sequence[Step], written: Written, own: Any, outcome: Callable[[Mistake], Any]
) -> Iterator[Miscopy]:
    """Candidates, still to be confirmed. `own` is the line's value as it should be, and `outcome` under a mistake."""
    tables = [
        step
        for step in region
        if step.rule is None and step.role in _TABLES and max(len(step.value), len(_rows(step)[0])) <= _WIDEST
    ]
    read = {step.inputs[1].value for step in region if step.rule is rules.column_of}
    cells = [
        (table, row, column, balanced)
        for table in tables
        for row, line in enumerate(_rows(table))
        for column in range(len(line))
        if table.role != "emission" or column in read
        for balanced in ((False, True) if len(line) == 2 and (table.role != "emission" or len(read) > 1) else (False,))
    ]
    by_text = {str((e.num, e.den)): e for table in tables for e in map(Ratio.reduced, entries(table.value))}
    pool = list(by_text.values()) + [Ratio(e.den - e.num, e.den) for e in by_text.values()]
    wholes = [
        _with_row(table, row, values)
        for table in tables
        for row, line in enumerate(_rows(table))
        for values in [list(other) for other in _rows(table) if other is not line]
        + [_exchanged(list(line), *pair) for pair in combinations(range(len(line)), 2)]
    ]
    yield from (Miscopy(mistake, len(wholes)) for mistake in wholes)
    found = entries(own)
    gaps = {
        place: abs(entry.value.rational - found[place].rational) / (entry.unit or 1)
        for place, entry in written.entries.items()
        if entry.value.rational is not None and found[place].rational is not None
    }
    if not gaps or any(value.rational is None for value in pool):
        yield from (
            Miscopy(_with_entry(*cell[:3], value, cell[3]), len(cells) * len(pool)) for cell in cells for value in pool
        )
        return
    place, familiar = max(gaps, key=gaps.__getitem__), {value.rational for value in pool}
    for table, row, column, balanced in cells:

        def changed(
            value: fmpq, cell: tuple[Step, int, int] = (table, row, column), balanced: bool = balanced
        ) -> Mistake:
            return _with_entry(*cell, Ratio.of(value, cell[0].value.den ** 0), balanced)

        right = _rows(table)[row][column].rational
        needed = _solved_for(
            lambda x: entries(outcome(changed(x)))[place].rational,
            right,
            found[place].rational,
            written.entries[place].value.rational,
        )
        if needed is None:
            continue
        options = {
            fmpq((needed * 100).round(), 100): 100,
            fmpq((needed * 20).round(), 20): 20,
            fmpq((needed * 10).round(), 10): 10,
        }
        options[min(familiar, key=lambda value: abs(value - needed))] = min(10, len(familiar))
        for value, choices in options.items():
            if value != right and 0 <= value <= 1 and abs(value - needed) < fmpq(1, 25):
                yield Miscopy(changed(value), len(cells) * choices)
