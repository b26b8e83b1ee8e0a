"""The page that one student gets back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from flint import fmpq

from derivhmm.checking.report import report_blocks, report_page
from derivhmm.document.blocks import Block, Inline, Part, Section, Table, separated
from derivhmm.exams.marking.marks import Note
from derivhmm.exams.marking.scripts import BY_HAND, Marked
from derivhmm.exams.marking.sitting import Sitting
from derivhmm.exams.points import amount
from derivhmm.problems.problem import PROSE, Problem
from derivhmm.sheets.page import Page


def said(page: Page, notes: Sequence[Note]) -> Inline:
    parts = []
    for note in notes:
        cause = page.say(f"mistake-names.{note.holes['mistake']}") if note.holes.get("mistake") else ()
        parts.append(page.say(f"marks.{note.key}", note.holes, cause=cause))
    return separated("; ", parts)


def variant_of(sitting: Sitting) -> str:
    return " ".join(dict.fromkeys(sitting.codes.values()))


def feedback_part(page: Page, marked: Marked, exercises: Mapping[str, Problem]) -> Part:
    out_of = sum((mark.out_of for mark in marked.all_marks), fmpq(0))
    blocks = [page.paragraph("marks.total", amount=amount(page, marked.total), total=amount(page, out_of))]
    if marked.review or any(BY_HAND in mark.reasons for mark in marked.all_marks):
        blocks.append(page.paragraph("marks.provisional"))
    header = [page.say(f"marks.{name}") for name in ("question", "points", "reason")]
    for name, marks in marked.marks.items():
        rows = [
            [
                (f"{number}. ", "" if question.kind == PROSE else question.text),
                (*amount(page, mark.points), " / ", *amount(page, mark.out_of)),
                said(page, mark.reasons),
            ]
            for number, (question, mark) in enumerate(zip(exercises[name].questions, marks), 1)
        ]
        body: list[Block] = [Table(header, rows, prose=(0, 2))]
        if (checked := marked.checked.get(name)) and checked.lines:
            options = replace(checked.work.problem.options, lang=page.options.lang, templates=page.options.templates)
            body += report_blocks(report_page(checked, options), checked, level=3)
        blocks.append(Section((exercises[name].title or name,), body))
    subtitle = page.say("exam.variant", code=variant_of(marked.sitting))
    return Part((marked.sitting.student or "?",), subtitle, blocks, marked.sitting.student[:60])
