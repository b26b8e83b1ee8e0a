"""A number or a vector as lines of working: its symbol, the numbers put in, and the result."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from derivhmm.document.blocks import Block, Line, Lines, separated
from derivhmm.document.maths.layout import width
from derivhmm.document.maths.nodes import BREAK, THIN, Digits, Grid, Math, Script, Word, is_tall, row
from derivhmm.document.numbers import Chained, Shown, alone, chain, together
from derivhmm.exact.ring import evaluated
from derivhmm.exact.values import Matrix, Ratio, Vector, entries
from derivhmm.sheets.arithmetic import TooLong, Writer
from derivhmm.sheets.page import FEW_STATES, Page
from derivhmm.trace.shapes import labels_along
from derivhmm.trace.step import Step
from derivhmm.trace.terms import Term
from derivhmm.trace.traits import Action

VECTOR_WIDTH = 30.0
_VECTOR_STATES = 4
_MATRIX_STATES = 5
_GROUPS_WORKED = 6
Join = Callable[[Sequence[Math]], Math]  # makes a vector or a matrix of its entries


def in_logs(page: Page, step: Step) -> bool:
    return page.options.log != "none" and not page.parameters and page.style(step).log != "false"


def log_of(page: Page, math: Math) -> Math:
    base = page.options.log
    return row(Word("ln", "operator") if base == "e" else Script(Word("log", "operator"), Digits(base)), THIN, math)


def log_chain(page: Page, value: Ratio, *before: Chained) -> Math:
    # A logarithm to far more digits stands in for the true one: it equals what is printed only if that is exact.
    truth = page.numbers.logarithm(value, page.options.digits + 40).value
    return chain([truth], [*before, alone(page.numbers.logarithm(value))])


def with_decimals(page: Page, shown: Sequence[Shown], join: Join) -> list[Chained]:
    """The result and, beside fractions, its decimals."""
    items = [together(shown, join)]
    if not page.parameters and any(is_tall(each.math) for each in shown):
        items.append(together([page.numbers.rounded(each.value) for each in shown if each.value is not None], join))
    return items


def entry_line(page: Page, step: Step, left: Math, truth: Ratio, result: Shown, terms: Ratio | None) -> Line:
    logs = in_logs(page, step) and page.style(step).log != "result" and not page.by_hand
    items: list[Chained] = []
    if terms is not None:
        with suppress(TooLong):
            writer = Writer(page, logs)
            items.append(alone(writer.ratio(terms)))
            parts = terms.num.parts if isinstance(terms.num, Term) else ()
            if not page.by_hand and len(parts) <= 6 and any(part.parts for part in parts):
                items.append(alone(writer.ratio(terms, inner_done=True)))
    if logs:
        return Line(log_of(page, left), log_chain(page, truth, *items))
    return Line(left, chain([truth], [*items, *with_decimals(page, [result], lambda only: only[0])]))


def whole_line(page: Page, step: Step, items: Sequence[Chained]) -> list[Block]:
    """A vector or a matrix on one line: its symbol, its formula if it has one, and the items."""
    truth = entries(step.value)
    formula = [(written, truth)] if (written := page.formula(step)) else []
    return [Lines([Line(page.symbol(step), chain(truth, [*formula, *items]))])]


def _entry_lines(page: Page, step: Step[Vector], terms: Vector | None, indices: Sequence[int]) -> list[Line]:
    lines, value = [], page.unrounded(step)
    for index in indices:
        result = page.forms(step)[index] if len(value) <= FEW_STATES else page.numbers.working([value[index]])[0]
        line = entry_line(
            page, step, page.entry(step, index), step.value[index], result, terms[index] if terms else None
        )
        lines.append(replace(line, aside=aside) if (aside := page.aside(step, index)) else line)
    return lines


def in_numbers(page: Page, vector: Vector) -> Vector | None:
    """The vector itself or, for formulas, its value at the page's sample point, if it has one there."""
    if not page.parameters:
        return vector
    den = evaluated(vector.den, page.sample_point) if page.sample_point else None
    return Vector.of([Ratio.of(evaluated(num, page.sample_point) / den) for num in vector.nums]) if den else None


def equal_groups(page: Page, vector: Vector) -> list[list[int]]:
    """The indices that share a value, the largest first."""
    groups: dict[str, list[int]] = {}
    for index, num in enumerate(vector.nums):
        groups.setdefault(str(num), []).append(index)
    sizes = in_numbers(page, vector)
    return sorted(groups.values(), key=lambda group: -sizes.nums[group[0]] if sizes else 0)


def _grouped(page: Page, step: Step[Vector], terms: Vector | None) -> list[Block]:
    groups = equal_groups(page, step.value)
    worked, lines = groups[:_GROUPS_WORKED], []
    for group, line in zip(worked, _entry_lines(page, step, terms, [group[0] for group in worked])):
        if others := labels_along(step.axes[0], group[1:]):
            line = replace(
                line,
                aside=page.say(
                    "words.also" if len(others) <= 4 else "words.also-many", states=others, count=len(others)
                ),
            )
        lines.append(line)
    left = sum(map(len, groups[_GROUPS_WORKED:]))
    return [Lines(lines), *page.note("words.other-entries", left, count=left)]


def as_matrix(page: Page, step: Step, transposed: bool = False) -> Math:
    """An input in the lecture's matrix form, in which a vector is a column or a diagonal matrix."""
    value = page.value(step)
    if isinstance(value, Matrix):
        rows = value.transposed if transposed else value
        return Grid(tuple(tuple(page.operand(step, entry).math for entry in line) for line in rows))
    return _in_matrix(page, step, [shown.math for shown in page.forms(step)])


def _in_matrix(page: Page, step: Step, items: Sequence[Math]) -> Math:
    if not page.is_diagonal(step):
        return Grid(tuple((item,) for item in items))
    indices = range(len(items))
    return Grid(tuple(tuple(items[i] if i == j else Digits("0") for j in indices) for i in indices))


def in_matrix_form(page: Page, step: Step) -> bool:
    is_short_vector = isinstance(step.value, Vector) and len(step.value) <= _MATRIX_STATES
    return page.options.form == "matrix" and is_short_vector and not page.style(step).apart


def _as_product(page: Page, step: Step) -> Math | None:
    """The matrix and the column that it is the product of, if it is one."""
    if step.action not in (Action.TIMES, Action.TRANSPOSED_TIMES, Action.ENTRYWISE):
        return None
    left, right = step.inputs
    if step.action is Action.ENTRYWISE and not page.is_diagonal(left):
        return None
    return row(as_matrix(page, left, step.action is Action.TRANSPOSED_TIMES), BREAK, as_matrix(page, right))


def _on_one_line(page: Page, step: Step[Vector], terms: Vector | None) -> list[Block] | None:
    """None where it needs a line for each entry."""
    as_matrices = in_matrix_form(page, step)
    is_long = terms and (page.words.notation.entries or len(step.value) > _VECTOR_STATES)
    if page.style(step).apart or (is_long and not as_matrices):
        return None
    join: Join = partial(_in_matrix, page, step) if as_matrices else page.numbers.vector
    items: list[Chained] = []
    if terms:
        with suppress(TooLong):
            items.append(Writer(page).vector(terms, join))
    if as_matrices and items and (product := _as_product(page, step)):
        items.insert(0, (product, items[0][1]))
    items += with_decimals(page, page.forms(step), join)
    room = VECTOR_WIDTH if terms or page.parameters else 3 * VECTOR_WIDTH
    return whole_line(page, step, items) if as_matrices or all(width(math) <= room for math, _ in items) else None


def vector_blocks(page: Page, step: Step[Vector], terms: Vector | None) -> list[Block]:
    if (size := len(step.value)) > FEW_STATES:
        return _grouped(page, step, terms)
    if blocks := _on_one_line(page, step, terms):
        return blocks
    indices = [index for index in range(size) if size <= _VECTOR_STATES or step.value[index]] or [0]
    lines = _entry_lines(page, step, terms, indices)
    if len(indices) < size:
        lines[-1] = replace(
            lines[-1], aside=separated("; ", filter(None, (lines[-1].aside, page.say("words.others-zero"))))
        )
    return [Lines(lines)]
