"""What marking a class gives: the marks, a list to review, each student's feedback, and a summary."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from flint import fmpq

from derivhmm.exact.decimals import Decimal
from derivhmm.exams.exam import Progress
from derivhmm.exams.marks import Marked, Note, mark_sitting
from derivhmm.exams.papers import two_decimals
from derivhmm.exams.responses import Sitting
from derivhmm.inference.solve import solve
from derivhmm.models.options import Options
from derivhmm.models.problem import Problem
from derivhmm.render.document import Block, Inline, Paragraph, Part, Section, Table
from derivhmm.render.formats import TEXT
from derivhmm.render.page import Page
from derivhmm.render.report import page_for, report_blocks

Cell = str | Decimal


@dataclass
class Results:
    marks: list[list[Cell]] = field(default_factory=list)  # with its header
    review: list[list[Cell]] = field(default_factory=lambda: [["row", "student", "variant", "reason"]])
    summary: Part | None = None


def _said(page: Page, notes: Sequence[Note]) -> Inline:
    parts = []
    for note in notes:
        cause = page.say(f"mistake-names.{note.facts['mistake']}") if note.facts.get("mistake") else ()
        parts.append(page.say(f"marks.{note.key}", note.facts, cause=cause))
    return tuple(piece for part in parts for piece in ("; ", *part))[1:]


def _number(page: Page, points: fmpq) -> Inline:
    return (page.numbers.decimal(two_decimals(points)).math,)


def _variant(sitting: Sitting) -> str:
    return " ".join(dict.fromkeys(sitting.codes.values()))


def _feedback(page: Page, marked: Marked, exercises: Mapping[str, Problem]) -> Part:
    out_of = sum((mark.out_of for marks in marked.marks.values() for mark in marks), fmpq(0))
    blocks: list[Block] = [
        page.paragraph("marks.total", amount=_number(page, marked.total), total=_number(page, out_of))
    ]
    blocks += [page.paragraph("marks.provisional")] * bool(marked.review)
    header = [page.say(f"marks.{name}") for name in ("question", "points", "reason")]
    for name, marks in marked.marks.items():
        rows = [
            [
                (f"{number}. ", question.text * (question.kind != "prose")),
                (*_number(page, mark.points), " / ", *_number(page, mark.out_of)),
                _said(page, mark.reasons),
            ]
            for number, (question, mark) in enumerate(zip(exercises[name].questions, marks), 1)
        ]
        body: list[Block] = [Table(header, rows, prose=(0, 2))]
        if (checked := marked.checked.get(name)) and checked.lines:
            options = replace(checked.work.problem.options, lang=page.options.lang, templates=page.options.templates)
            body += report_blocks(page_for(checked, options), checked, level=3)
        blocks.append(Section((exercises[name].title or name,), body))
    subtitle = page.say("exam.variant", code=_variant(marked.sitting))
    return Part((marked.sitting.student or "?",), subtitle, blocks, marked.sitting.student[:60])


def mark_class(
    sittings: Sequence[Sitting],
    exercises: Mapping[str, Problem],
    problem_of: Callable[[str, str], tuple[Problem, fmpq] | None],
    options: Options,
    on_feedback: Callable[[Sitting, Part], None],
    progress: Progress = iter,
) -> Results:
    page, results = Page(solve(next(iter(exercises.values()))), replace(options, numbers="exact")), Results()
    names = [
        f"{f'{name}: ' * (len(exercises) > 1)}Q{number}"
        for name, own in exercises.items()
        for number in range(1, len(own.questions) + 1)
    ]
    results.marks.append(
        ["student", "variant", "total", "review", *(cell for name in names for cell in (name, f"{name} reason"))]
    )
    rows_of: dict[str, list[int]] = {}
    for sitting in sittings:
        rows_of.setdefault(sitting.student.casefold(), []).append(sitting.row)
    mistakes, sums, counted = Counter[str](), [fmpq(0)] * len(names), 0
    for sitting in progress(sittings):
        marked = mark_sitting(sitting, exercises, problem_of)
        if sitting.student and len(rows := rows_of[sitting.student.casefold()]) > 1:
            marked.review.append(Note("review-repeated", {"typed": ", ".join(map(str, rows[:10]))}))
        marks = [mark for own in marked.marks.values() for mark in own]
        cells: list[Cell] = [
            sitting.student,
            _variant(sitting),
            two_decimals(marked.total),
            TEXT.inline(_said(page, marked.review)),
        ]
        results.marks.append(
            cells
            + [cell for mark in marks for cell in (two_decimals(mark.points), TEXT.inline(_said(page, mark.reasons)))]
        )
        results.review += [
            [Decimal(sitting.row, 0), *cells[:2], TEXT.inline(_said(page, [note]))] for note in marked.review
        ]
        wrong = [judged for checked in marked.checked.values() for judged in checked.lines if judged.verdict == "wrong"]
        mistakes.update(sorted({judged.mistakes[0].name if judged.mistakes else "unexplained" for judged in wrong}))
        if marked.checked:
            sums, counted = [total + mark.points for total, mark in zip(sums, marks)], counted + 1
        on_feedback(sitting, _feedback(page, marked, exercises))
    flagged = len({cells[0] for cells in results.review[1:]})
    blocks: list[Block] = [Paragraph(page.say("marks.counted", count=len(sittings), number=flagged))]
    if counted:
        out_of = [question.points for own in exercises.values() for question in own.questions]
        means = [
            [(name,), (*_number(page, total / counted), " / ", *_number(page, most))]
            for name, total, most in zip(names, sums, out_of)
        ]
        blocks.append(Table([page.say("marks.question"), page.say("marks.mean")], means))
    if mistakes:
        common = [[page.say(f"mistake-names.{name}"), (str(count),)] for name, count in mistakes.most_common()]
        blocks.append(Table([page.say("exam.mistake"), page.say("marks.students")], common, prose=(0,)))
    results.summary = Part(page.say("marks.summary"), page.say("exam.title"), blocks)
    return results
