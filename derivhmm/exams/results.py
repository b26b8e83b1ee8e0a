"""What marking a class gives: the marks, a list to review, each student's feedback, and a summary."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from flint import fmpq

from derivhmm.exact.decimals import Decimal
from derivhmm.exams.marks import Marked, Note, mark_sitting
from derivhmm.exams.papers import two_decimals
from derivhmm.exams.parallel import Progress, in_parallel, unreported
from derivhmm.exams.responses import Sitting
from derivhmm.inference.solve import Solved
from derivhmm.inference.working import Working
from derivhmm.models.options import Options
from derivhmm.models.problem import Problem
from derivhmm.render.document import Block, Inline, Part, Section, Table, separated
from derivhmm.render.formats import TEXT
from derivhmm.render.output import body_of, rendered
from derivhmm.render.page import Page
from derivhmm.render.report import page_for, report_blocks

Cell = str | Decimal


class Source(Protocol):
    """A stored exam."""

    @property
    def exercises(self) -> Mapping[str, Problem]: ...

    def problem_of(self, typed: str, exercise: str) -> tuple[Problem, fmpq] | None: ...


@dataclass(frozen=True)
class Results:
    marks: list[list[Cell]]  # both tables have their headers
    review: list[list[Cell]]
    summary: Part
    outcomes: "list[Outcome]"


def _said(page: Page, notes: Sequence[Note]) -> Inline:
    parts = []
    for note in notes:
        cause = page.say(f"mistake-names.{note.facts['mistake']}") if note.facts.get("mistake") else ()
        parts.append(page.say(f"marks.{note.key}", note.facts, cause=cause))
    return separated("; ", parts)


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


@dataclass(frozen=True)
class Outcome:
    """One row's marks and feedback, in a form that can come from another process."""

    cells: list[Cell]
    points: list[fmpq] | None  # None if it could not be marked
    review: list[str]
    mistakes: list[str]
    page: str | bytes
    body: str  # for the class's one PDF


@dataclass(frozen=True)
class Marker:
    exam: Source
    options: Options  # of the feedback
    printed: bool

    def __call__(self, job: tuple[Sitting, Sequence[int]]) -> Outcome:
        sitting, own_rows = job
        page, marked = self.page(), mark_sitting(sitting, self.exam.exercises, self.exam.problem_of)
        if len(own_rows) > 1:
            marked.review.append(Note("review-repeated", {"typed": ", ".join(map(str, own_rows[:10]))}))

        def said(notes: Sequence[Note]) -> str:
            return TEXT.inline(_said(page, notes))

        marks = [mark for own in marked.marks.values() for mark in own]
        cells: list[Cell] = [sitting.student, _variant(sitting), two_decimals(marked.total), said(marked.review)]
        cells += [cell for mark in marks for cell in (two_decimals(mark.points), said(mark.reasons))]
        wrong = [judged for checked in marked.checked.values() for judged in checked.lines if judged.verdict == "wrong"]
        feedback = _feedback(page, marked, self.exam.exercises)
        return Outcome(
            cells,
            [mark.points for mark in marks] if marked.checked else None,
            [said([note]) for note in marked.review],
            sorted({(*judged.causes, "unexplained")[0] for judged in wrong}),
            rendered(feedback, self.options),
            body_of(feedback, replace(self.options, format="pdf")) if self.printed else "",
        )

    def page(self) -> Page:
        """For the words of the marks, which are the same whatever the exercise."""
        problem = next(iter(self.exam.exercises.values()))
        return Page(Solved(problem, Working.begin(problem), ()), self.options)


def mark_class(sittings: Sequence[Sitting], marker: Marker, progress: Progress = unreported) -> Results:
    exercises, rows_of = marker.exam.exercises, dict[str, list[int]]()
    for sitting in sittings:
        rows_of.setdefault(sitting.student.casefold(), []).append(sitting.row)
    jobs = [(sitting, rows_of[sitting.student.casefold()] if sitting.student else ()) for sitting in sittings]
    outcomes = list(in_parallel(marker, jobs, len(jobs), progress))
    out_of = {
        f"{f'{name}: ' * (len(exercises) > 1)}Q{number}": question.points
        for name, own in exercises.items()
        for number, question in enumerate(own.questions, 1)
    }
    header: list[Cell] = ["student", "variant", "total", "review"]
    header += [cell for name in out_of for cell in (name, f"{name} reason")]
    review: list[list[Cell]] = [["row", "student", "variant", "reason"]]
    for sitting, outcome in zip(sittings, outcomes):
        review += [[Decimal(sitting.row, 0), *outcome.cells[:2], reason] for reason in outcome.review]
    return Results(
        [header, *(outcome.cells for outcome in outcomes)], review, _summary(marker.page(), outcomes, out_of), outcomes
    )


def _summary(page: Page, outcomes: Sequence[Outcome], out_of: Mapping[str, fmpq]) -> Part:
    flagged = sum(bool(outcome.review) for outcome in outcomes)
    blocks = [page.paragraph("marks.counted", count=len(outcomes), number=flagged)]
    if marked := [outcome.points for outcome in outcomes if outcome.points is not None]:
        means = [
            [(name,), (*_number(page, sum(points) / len(marked)), " / ", *_number(page, most))]
            for (name, most), points in zip(out_of.items(), zip(*marked))
        ]
        blocks.append(Table([page.say("marks.question"), page.say("marks.mean")], means))
    if mistakes := Counter(name for outcome in outcomes for name in outcome.mistakes):
        common = [[page.say(f"mistake-names.{name}"), (str(count),)] for name, count in mistakes.most_common()]
        blocks.append(Table([page.say("exam.mistake"), page.say("marks.students")], common, prose=(0,)))
    return Part(page.say("marks.summary"), page.say("exam.title"), blocks)
