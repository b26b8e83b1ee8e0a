"""Linear equations, and their solution by elimination."""

from collections.abc import Sequence

from derivhmm.document.blocks import Block, Line, Lines
from derivhmm.document.maths.nodes import THIN, Digits, Math, factor, items_of, row
from derivhmm.document.numbers import alone, chain
from derivhmm.exact.values import Matrix, Vector, entries
from derivhmm.sheets.page import FEW_STATES, Page
from derivhmm.sheets.working import step_blocks
from derivhmm.trace.step import Step


def _linear(page: Page, equations: Step, coefficients: Vector, known: Sequence[Math] = ()) -> tuple[Math, bool]:
    """b + Σ a x, and whether its numbers are exact. With `known`, the unknowns are replaced by those values."""
    *weights, constant = coefficients.reduced()
    parts, is_exact = list[Math](), True
    for index, weight in [(None, constant), *enumerate(weights)]:
        if not weight:
            continue
        shown = page.numbers.given(weight)
        is_exact &= shown.value == weight
        is_negative = items_of(shown.math)[0] == row("−")
        term = page.numbers.given(-weight).math if is_negative else shown.math
        if index is not None:
            unknown = factor(known[index]) if known else page.entry(equations, index)
            term = unknown if term == Digits("1") else row(factor(term), "·" if known else THIN, unknown)
        elif is_negative:
            term = factor(term)
        parts.append(row("−" if is_negative else "+" if parts else "", term))
    return (row(*parts) if parts else Digits("0")), is_exact


def _lines(page: Page, equations: Step, rows: Matrix) -> Lines:
    sides = (_linear(page, equations, coefficients) for coefficients in rows)
    return Lines(
        [
            Line(page.entry(equations, index), row("=" if is_exact else "≈", math))
            for index, (math, is_exact) in enumerate(sides)
        ]
    )


def equations_blocks(page: Page, step: Step[Matrix]) -> list[Block]:
    if len(step.value) > FEW_STATES:
        return [page.paragraph("words.equations-left-out", style="note", count=len(step.value))]
    return [_lines(page, step, step.value)]


def solution_blocks(page: Page, step: Step[Vector]) -> list[Block]:
    """Elimination is exact in every mode, so that rounding cannot build up in it."""
    if not step.quantity.details or page.options.detail != "full":
        return [page.paragraph("words.solving", style="lead"), *step_blocks(page, step)]
    equations, (eliminated,) = step.named["equations"], step.quantity.details
    if len(step.value) == 1:
        is_solved = entries(eliminated.value) == entries(equations.value)
        return (
            []
            if is_solved
            else [page.paragraph("words.solving", style="lead"), _lines(page, equations, eliminated.value)]
        )
    results = [page.numbers.given(entry) for entry in step.value]
    are_exact = [result.value for result in results] == list(step.value)
    backwards = []
    for index in reversed(range(len(results) - 1)):
        math, is_exact = _linear(page, equations, eliminated.value.rows[index], [result.math for result in results])
        put_in = [(math, [step.value[index]])] if is_exact and are_exact else []
        backwards.append(
            Line(page.entry(equations, index), chain([step.value[index]], [*put_in, alone(results[index])]))
        )
    forwards = [page.paragraph("words.eliminate", style="lead"), _lines(page, equations, eliminated.value)]
    return [*forwards, page.paragraph("words.substitute", style="lead"), Lines(backwards)]
