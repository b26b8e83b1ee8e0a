"""A number or a vector as lines of working: its symbol, the numbers put in, and the result."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from derivhmm.exact.ring import evaluated
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference import rules
from derivhmm.render.arithmetic import TooLong, Writer, is_fused
from derivhmm.render.document import Block, Inline, Line, Lines
from derivhmm.render.maths.layout import width
from derivhmm.render.maths.nodes import BREAK, THIN, Digits, Grid, Math, Script, Word, is_tall, row
from derivhmm.render.numbers import Shown
from derivhmm.render.page import FEW_STATES, Chained, Page, alone, chain, together
from derivhmm.trace.step import Step

_DIAGONAL = ("sensor", "sensors", "mask")  # roles that are a diagonal matrix in the matrix form
_VECTOR_STATES = 4
VECTOR_WIDTH = 30.0
_MATRIX_STATES = 5
_GROUPS_WORKED = 6


def in_logs(page: Page, step: Step) -> bool:
    return page.options.log != "none" and not page.model.ring.names and bool(page.role(step).get("log"))


def log_of(page: Page, math: Math) -> Math:
    base = page.options.log
    return row(Word("ln", "operator") if base == "e" else Script(Word("log", "operator"), Digits(base)), THIN, math)


def log_chain(page: Page, value: Ratio, *before: Chained) -> Math:
    # A logarithm to far more digits stands in for the true one: it equals what is printed only if that is exact.
    truth = page.numbers.logarithm(value, page.options.digits + 40).value
    return chain([truth], [*before, alone(page.numbers.logarithm(value))])


def with_decimals(page: Page, shown: Sequence[Shown], join: Any) -> list[Chained]:
    """The result and, beside fractions, its decimals."""
    items = [together(shown, join)]
    if not page.model.ring.names and any(is_tall(each.math) for each in shown):
        items.append(together([page.numbers.rounded(each.value) for each in shown if each.value is not None], join))
    return items


def _only(items: Sequence[Math]) -> Math:
    return items[0]


def entry_line(page: Page, step: Step, left: Math, truth: Ratio, result: Shown, terms: Ratio | None) -> Line:
    logs = in_logs(page, step) and step.role != "likelihood" and not page.by_hand
    items: list[Chained] = []
    with suppress(TooLong):
        if terms is not None:
            writer = Writer(page, logs)
            items.append(alone(writer.ratio(terms)))
            parts = getattr(terms.num, "parts", ())
            if not page.by_hand and len(parts) <= 6 and any(part.parts for part in parts):
                items.append(alone(writer.ratio(terms, inner_done=True)))
    if logs:
        return Line(log_of(page, left), log_chain(page, truth, *items))
    return Line(left, chain([truth], [*items, *with_decimals(page, [result], _only)]))


def _came_from(page: Page, step: Step, state: int) -> Inline:
    choice = (
        step if step.role == "best" else step.inputs[-1] if step.inputs and is_fused(page, step.inputs[-1]) else None
    )
    winners = getattr(page.value(choice), "winners", None) if choice else None
    if not winners or not page.value(step)[state]:
        return ()
    names = tuple(step.axes[0][winner] for winner in winners[0][state])
    key = "words.came-from-psi" if page.words.notation["pointers"] == "true" else "words.came-from"
    return page.say(key, states=names, t=step.time, i=page.words.label(step.axes[0][state]))


def _entry_lines(page: Page, step: Step, terms: Vector | None, places: Sequence[int]) -> list[Line]:
    few, value = len(step.value) <= FEW_STATES, page.unrounded(step)
    results = page.forms(step) if few else {place: page.numbers.working([value[place]])[0] for place in places}
    return [
        replace(
            entry_line(
                page, step, page.entry(step, place), step.value[place], results[place], terms[place] if terms else None
            ),
            aside=_came_from(page, step, place),
        )
        for place in places
    ]


def in_numbers(page: Page, vector: Vector) -> Vector | None:
    """The vector itself or, for formulas, its value at the page's sample point, if it has one there."""
    if not page.model.ring.names:
        return vector
    den = evaluated(vector.den, page.sample_point) if page.sample_point else None
    return Vector.of([Ratio.of(evaluated(num, page.sample_point) / den) for num in vector.nums]) if den else None


def equal_groups(page: Page, vector: Vector) -> list[list[int]]:
    """The places that share a value, the largest first."""
    groups: dict[str, list[int]] = {}
    for place, num in enumerate(vector.nums):
        groups.setdefault(str(num), []).append(place)
    sizes = in_numbers(page, vector)
    return sorted(groups.values(), key=lambda group: -sizes.nums[group[0]] if sizes else 0)


def _grouped(page: Page, step: Step, terms: Vector | None) -> list[Block]:
    groups = equal_groups(page, step.value)
    worked, lines = groups[:_GROUPS_WORKED], []
    for group, line in zip(worked, _entry_lines(page, step, terms, [group[0] for group in worked])):
        others = tuple(step.axes[0][place] for place in group[1:])
        also = (
            page.say("words.also", states=others)
            if len(others) <= 4
            else page.say("words.also-many", count=len(others))
        )
        lines.append(replace(line, aside=also) if others else line)
    left = sum(map(len, groups[_GROUPS_WORKED:]))
    return [Lines(lines), *([page.paragraph("words.other-entries", style="note", count=left)] if left else [])]


def column(items: Sequence[Math]) -> Math:
    return Grid(tuple((item,) for item in items))


def grid_of(page: Page, step: Step, matrix: Matrix) -> tuple[Math, list[Shown]]:
    cells = [[page.operand(step, entry) for entry in entries_] for entries_ in matrix]
    return Grid(tuple(tuple(cell.math for cell in line) for line in cells)), [cell for line in cells for cell in line]


def as_matrix(page: Page, step: Step, transposed: bool = False) -> Math:
    """An input in the lecture's matrix form: a sensor is a diagonal matrix, and any other vector a column."""
    value = page.value(step)
    if isinstance(value, Matrix):
        return grid_of(page, step, value.transposed if transposed else value)[0]
    forms = [shown.math for shown in page.forms(step)]
    return _matrix_of(step)(forms)


def _diagonal(items: Sequence[Math]) -> Math:
    return Grid(
        tuple(tuple(item if i == j else Digits("0") for j in range(len(items))) for i, item in enumerate(items))
    )


def _matrix_of(step: Step) -> Callable[[Sequence[Math]], Math]:
    return _diagonal if step.role in _DIAGONAL else column


def in_matrix_form(page: Page, step: Step) -> bool:
    value = step.value
    return (
        page.options.form == "matrix"
        and isinstance(value, Vector)
        and len(value) <= _MATRIX_STATES
        and not page.role(step).get("apart")
    )


def vector_blocks(page: Page, step: Step, terms: Vector | None) -> list[Block]:
    size = len(step.value)
    if size > FEW_STATES:
        return _grouped(page, step, terms)
    as_matrices = in_matrix_form(page, step)
    join = _matrix_of(step) if as_matrices else page.numbers.vector
    apart = page.role(step).get("apart") or (page.words.notation["entries"] == "true" and not as_matrices and terms)
    if not apart and (size <= _VECTOR_STATES or as_matrices or terms is None):
        items: list[Chained] = []
        with suppress(TooLong):
            items += [Writer(page).vector(terms, join)] if terms else []
        if (
            as_matrices
            and items
            and (step.rule in (rules.predict, rules.look_back) or step.inputs[0].role in _DIAGONAL)
        ):
            matrix, vector = (
                as_matrix(page, step.inputs[0], step.rule is rules.predict),
                as_matrix(page, step.inputs[1]),
            )
            items.insert(0, (row(matrix, BREAK, vector), items[0][1]))
        items += with_decimals(page, page.forms(step), join)
        if as_matrices or all(
            width(math) <= VECTOR_WIDTH * (1 if terms or page.model.ring.names else 3) for math, _ in items
        ):
            formula = [(written, list(step.value))] if (written := page.formula(step)) else []
            return [Lines([Line(page.symbol(step), chain(list(step.value), [*formula, *items]))])]
    places = [place for place in range(size) if size <= _VECTOR_STATES or step.value[place]] or [0]
    lines = _entry_lines(page, step, terms, places)
    if len(places) < size:
        lines[-1] = replace(
            lines[-1], aside=(*lines[-1].aside, *["; "] * bool(lines[-1].aside), *page.say("words.others-zero"))
        )
    return [Lines(lines)]
