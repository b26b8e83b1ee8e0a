"""What was found out about a formula, as sections of the sheet, and its plot."""

from collections.abc import Sequence
from math import ceil, floor, log10

from flint import fmpq

from derivhmm.exact.decimals import rounded
from derivhmm.exact.values import Ratio
from derivhmm.formulas.formula import Span
from derivhmm.formulas.study import Study, Subject
from derivhmm.formulas.validity import Range
from derivhmm.render.algebraic import algebraic_chain
from derivhmm.render.document import Block, Curve, Inline, Line, Lines, Paragraph, Plot, Section, tables
from derivhmm.render.maths.nodes import EMPTY, THIN, Digits, Fraction, Glyph, Math, Script, Word, bracketed, row
from derivhmm.render.numbers import ANSWER, name_of
from derivhmm.render.page import Page, alone, chain
from derivhmm.render.ranges import interval_of, listed, point_of

_POINTS = 120


def _name(page: Page, subject: Subject) -> Math:
    return page.entry(subject.step, *subject.places, meaning=True) if subject.places else page.meaning(subject.step)


def _formula(page: Page, value: Ratio) -> Math:
    return chain([value], [alone(page.numbers.formula(value, ANSWER[1] / 2))])


def _number(page: Page, value: Ratio) -> Math:
    return chain([value], [alone(page.numbers.exact([value], ANSWER, 0)[0]), alone(page.numbers.rounded(value))])


def _series(page: Page, subject: Subject, order: int) -> Math:
    found, rest = subject.function.series(order)
    x, parts, exact = name_of(page.model.ring.names[0]), list[Math](), True

    def power(exponent: int) -> Math:
        return (
            EMPTY
            if not exponent
            else x
            if exponent == 1
            else Script(x, above=row("−" * (exponent < 0), Digits(str(abs(exponent)))))
        )

    for exponent, coefficient in found:
        shown = page.numbers.exact([Ratio.of(abs(coefficient))], ANSWER, 0)[0]
        exact &= shown.value == Ratio.of(abs(coefficient))
        parts.append(
            row(
                "−" if coefficient < 0 else "+" * bool(parts),
                EMPTY if exponent and abs(coefficient) == 1 else shown.math,
                power(exponent),
            )
        )
    tail = row("+O", bracketed(power(rest) if rest else Digits("1"))) if rest is not None else EMPTY
    return row("=" if exact else "≈", *(parts or [Digits("0")]), tail)


def _span(page: Page, span: Span) -> Inline:
    return (
        point_of(page, span.low)
        if span.low == span.high
        else interval_of(page, span.low, span.high, span.low_open, span.high_open)
    )


def _section(page: Page, study: Study, subject: Subject) -> Section:
    function, say, g = subject.function, page.say, Glyph("g")
    letters = list(map(name_of, function.ring.names))
    called = row(g, bracketed(page.words.listed(letters)))
    lines = [Line(called, _formula(page, function.value))]
    if study.point and function.holds_at(study.point):
        point = page.words.listed(page.numbers.given(Ratio.of(value)).math for value in study.point)
        lines.append(Line(row(g, bracketed(point)), _number(page, function.at(study.point)), say("formula.value")))
    for name, letter in zip(function.ring.names, letters):
        d = "d" if len(letters) == 1 else "∂"
        lines.append(
            Line(
                Fraction(row(d, g), row(d, letter)),
                _formula(page, function.derivative(name)),
                say("formula.derivative"),
            )
        )
    blocks: list[Block] = []
    if isinstance(function.valid, Range):
        for end, value in function.limits():
            exact, near = page.numbers.root(end)
            left = row(Script(Word("lim", "operator"), row(letters[0], "→", exact or row(near or EMPTY, "…"))), THIN, g)
            lines.append(
                Line(
                    left,
                    row("=∞") if value.is_infinite else algebraic_chain(value, page.numbers, False),
                    say("formula.limit"),
                )
            )
        if study.has_series(subject):
            lines.append(Line(called, _series(page, subject, study.order), say("formula.series")))
        if subject.keys[:1] == ("pieces",):
            blocks.append(
                page.paragraph(
                    "words.piece", style="lead", range=interval_of(page, *function.valid.intervals[0], False)
                )
            )
    blocks.append(Lines(lines))
    if study.condition:
        spans = function.solve(*study.condition)
        condition = row(called, study.condition[0], page.numbers.given(Ratio.of(study.condition[1])).math)
        where = listed(page, [_span(page, span) for span in spans], "words.or")
        blocks.append(page.paragraph("formula.solved" if spans else "formula.unsolved", formula=condition, range=where))
    return Section(say("formula.title", formula=row(g, "=", _name(page, subject))), [], blocks)


def _ticks(page: Page, low: float, high: float) -> list[tuple[float, str]]:
    high = high if high > low else low + 1
    power = floor(log10((high - low) / 5))
    step = next(size * fmpq(10) ** power for size in (1, 2, 5, 10) if (high - low) / (size * 10.0**power) <= 6.001)
    marks = [step * count for count in range(floor(low / float(step) + 1e-9), ceil(high / float(step) - 1e-9) + 1)]
    return [(float(mark), str(rounded(mark.p, mark.q, 6).trimmed()).replace(".", page.numbers.mark)) for mark in marks]


def plot_of(page: Page, subjects: Sequence[Subject]) -> Plot:
    pieces = subjects[0].keys[:1] == ("pieces",)
    curves = []
    for subject in subjects:
        path = page.solved.findings[0].value["pieces"] if pieces and subject.step.role == "piece joint" else None
        label = (
            page.words.maths("@path", path=subject.step.facts["path"])
            if path
            else page.words.listed(page.words.label(subject.step.axes[k][p]) for k, p in enumerate(subject.places))
        )
        alike = all(other.step is subject.step for other in subjects)
        curves.append(Curve(label if path or alike else _name(page, subject), subject.function.sampled(_POINTS)))
    xs, ys = zip(*(point for curve in curves for run in curve.runs for point in run))
    # A pole would flatten everything else.
    ceiling = max(ys) if max(ys) <= 1 or max(ys) < 8 * sorted(ys)[len(ys) // 2] else 4 * sorted(ys)[len(ys) // 2]
    y_ticks = _ticks(page, 0, max(ceiling, 1e-300))
    curves = [Curve(c.label, [[(x, y) for x, y in run if y <= 2 * y_ticks[-1][0]] for run in c.runs]) for c in curves]
    up = (
        _name(page, subjects[0])
        if len(subjects) == 1
        else page.meaning(subjects[0].step)
        if pieces or len({s.step for s in subjects}) == 1
        else Glyph("g")
    )
    across = name_of(page.model.ring.names[0])
    rows: list[list[Inline]] = []
    for x in (fmpq(tenth, 10) for tenth in range(11)):
        cells = [(page.numbers.rounded(s.function.at([x])).math,) if s.function.holds_at([x]) else () for s in subjects]
        rows += [[(page.numbers.rounded(Ratio.of(x)).math,), *cells]] * any(cells)
    header = [(across,), *((curve.label if len(curves) > 1 else up,) for curve in curves)]
    instead = [*tables(header, rows), page.paragraph("words.table-rounded", style="note", count=page.options.digits)]
    return Plot(across, up, curves, _ticks(page, min(xs), max(xs)), y_ticks, instead)


def study_blocks(study: Study, page: Page) -> list[Block]:
    page.numbers.shortened.clear()
    blocks: list[Block] = [_section(page, study, subject) for subject in study.subjects]
    blocks += [page.paragraph(f"words.{what}-left-out", style="note") for what in sorted(page.numbers.shortened)]
    if study.passed_over:
        blocks.append(Paragraph(page.say("formula.passed-over", count=study.passed_over), "note"))
    return [*blocks, Section(page.say("formula.plot"), [plot_of(page, study.subjects)])] if study.plot else blocks
