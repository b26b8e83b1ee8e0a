"""Marks, with reasons, from the checker's verdicts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flint import fmpq

from derivhmm.errors import InputError, quoted
from derivhmm.exact.values import entries
from derivhmm.exams.papers import two_decimals
from derivhmm.exams.responses import POINTS, Sitting
from derivhmm.inference import rules
from derivhmm.inference.solve import Solved
from derivhmm.marking.carrying import is_distribution
from derivhmm.marking.check import Checked, check
from derivhmm.marking.judge import Judged
from derivhmm.marking.lines import finding_of
from derivhmm.marking.scheme import Scheme, schemes_of
from derivhmm.marking.written import DATE
from derivhmm.models.data import clean
from derivhmm.models.problem import Problem, read_number
from derivhmm.render.tables import is_scaled
from derivhmm.trace.step import Step, ancestry


@dataclass(frozen=True)
class Note:
    """A sentence of the language tables, under `marks`."""

    key: str
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Mark:
    points: fmpq
    out_of: fmpq
    reasons: Sequence[Note]


@dataclass
class Marked:
    sitting: Sitting
    marks: dict[str, list[Mark]] = field(default_factory=dict)  # by exercise, one for each question
    checked: dict[str, Checked] = field(default_factory=dict)
    review: list[Note] = field(default_factory=list)

    @property
    def total(self) -> fmpq:
        return sum((mark.points for marks in self.marks.values() for mark in marks), fmpq(0))


def _completeness(judged: Sequence[Judged], step: Step) -> fmpq:
    """The share of an answer's entries that were given. A distribution's last, and infinite ones, can go unsaid."""
    written = (each.line.written.entries for each in judged if each.line.written)
    given = {place for own in written for place, entry in own.items() if entry.value.den}
    needed = sum(bool(entry.den) for entry in entries(step.value)) - is_distribution(step)
    return min(fmpq(len(given), needed), fmpq(1)) if given and needed > 0 else fmpq(1)


def _renames(step: Step, other: Step) -> bool:
    while step is not other and step.rule is rules.same:
        step = step.inputs[0]
    return step is other


def _mark(scheme: Scheme, checked: Checked, penalty: fmpq, claimed: set[Judged]) -> Mark:
    """`claimed` has the wrong lines that earlier questions have paid for."""
    points, finals = scheme.question.points, scheme.finals
    working = set(ancestry(scheme.answers))
    relevant = [judged for judged in checked.lines if judged.line.step in working]
    at = {step: [judged for judged in relevant if _renames(step, judged.line.step)] for step in scheme.steps}
    slips = [
        judged
        for judged in relevant
        if judged.verdict == "wrong" and (judged not in claimed or any(judged in at[step] for step in finals))
    ]
    claimed.update(slips)
    verdicts = {judged.verdict for step in finals for judged in at[step]}
    whole = all(at[step] and _completeness(at[step], step) == 1 for step in finals)
    if whole and verdicts == {"correct"}:
        return Mark(points, points, [Note("correct")])
    if not any(at.values()) and not slips:
        return Mark(fmpq(0), points, [Note("blank")])
    # A line that stands vouches for those before it, back to the last that was written down or asked for.
    written = {judged.line.step for judged in checked.lines} | set(finals)
    earned: dict[Step, fmpq] = {}
    for step in {judged.line.step for judged in relevant}:
        own = [judged for judged in relevant if judged.line.step is step]
        share = _completeness([j for j in own if j.verdict in ("correct", "follows")], step) * all(
            j.verdict in ("correct", "follows") for j in own
        )
        for covered in [*ancestry([step], written - {step}), *(final for final in finals if _renames(final, step))]:
            earned[covered] = max(share, earned.get(covered, share))
    kinds = {judged.mistakes[0].name if judged.mistakes else judged.line.name: judged for judged in reversed(slips)}
    share = min(
        sum((earned.get(step, 0) for step in scheme.steps), fmpq(0)) / len(scheme.steps),
        max(1 - penalty * len(kinds), fmpq(0)),
    )
    reasons = [
        Note(
            "wrong-because" if j.mistakes else "wrong",
            {"name": j.line.name, "mistake": j.mistakes and j.mistakes[0].name},
        )
        for j in reversed(kinds.values())
    ]
    reasons += [Note(verdict) for verdict in ("follows", "imprecise", "unreadable") if verdict in verdicts]
    reasons += [Note("incomplete")] * (not whole)
    done = sum(earned.get(step) == 1 for step in scheme.steps)
    reasons += [Note("steps", {"count": done, "total": len(scheme.steps)})] * (0 < done < len(scheme.steps))
    return Mark(two_decimals(points * share).value, points, reasons)


def _by_hand(typed: str, out_of: fmpq) -> Mark | None:
    try:
        points = read_number(typed, "points")
    except InputError:
        return None
    return Mark(two_decimals(points).value, out_of, [Note("by-hand")]) if 0 <= points <= out_of else None


def _mark_exercise(marked: Marked, exercise: str, problem: Problem, penalty: fmpq, label: Callable[[str], str]) -> None:
    cells = marked.sitting.answers.get(exercise, {})
    given = {
        int(match[1]): (name, typed) for name, typed in cells.items() if typed and (match := POINTS.fullmatch(name))
    }
    dates = {name for name, typed in cells.items() if DATE.fullmatch(typed)}
    marked.review += [
        Note("review-date", {"name": label(name), "typed": quoted(cells[name])}) for name in cells if name in dates
    ]
    lines = {
        name: typed.removeprefix("'") for name, typed in cells.items() if not POINTS.fullmatch(name) and typed != "-"
    }
    checked = marked.checked[exercise] = check(problem, lines, is_scaled(problem.options))
    for judged in checked.lines:
        if judged.needs_review and judged.line.name not in dates:
            kind = "impossible" if judged.impossible else judged.verdict
            marked.review.append(
                Note(f"review-{kind}", {"name": label(judged.line.name), "typed": quoted(judged.line.typed)})
            )
    findings = tuple(finding_of(checked.work, question) for question in problem.questions)
    marks, claimed = marked.marks.setdefault(exercise, []), set[Judged]()
    used = set(ancestry(judged.line.step for judged in checked.lines))
    for scheme in schemes_of(Solved(problem, checked.work, findings)):
        out_of, name = scheme.question.points, label(f"Q{scheme.number}")
        mark = _mark(scheme, checked, penalty, claimed) if scheme.steps else Mark(fmpq(0), out_of, [Note("prose")])
        if scheme.number in given:
            if by_hand := _by_hand(given[scheme.number][1], out_of):
                marks.append(by_hand)
                continue
            marked.review.append(Note("review-points", {"name": name, "typed": quoted(given[scheme.number][1])}))
        elif not scheme.steps:
            marked.review.append(Note("review-prose", {"name": name}))
        elif mark.reasons == [Note("blank")] and used.issuperset(scheme.finals):
            marked.review.append(Note("review-blank", {"name": name}))
        marks.append(mark)


def mark_sitting(
    sitting: Sitting, exercises: Mapping[str, Problem], problem_of: Callable[[str, str], tuple[Problem, fmpq] | None]
) -> Marked:
    """`exercises` has some variant of each. `problem_of` finds a code's own, with its penalty."""
    marked = Marked(sitting)
    marked.review += [Note("review-nameless")] * (not sitting.student) + [
        Note("review-misaligned")
    ] * sitting.misaligned
    for exercise, sample in exercises.items():
        code = sitting.codes.get(exercise, "")

        def label(name: str, exercise: str = exercise) -> str:
            return f"{exercise}: {name}" if len(exercises) > 1 else name

        try:
            if (found := problem_of(code, exercise)) and not sitting.misaligned:
                _mark_exercise(marked, exercise, *found, label)
                continue
            note = Note("review-variant", {"typed": quoted(clean(code))})
            marked.review += [note] * (not found and note not in marked.review)
        except InputError as error:
            marked.review.append(Note("review-failed", {"name": exercise, "problem": str(error)}))
        marked.marks[exercise] = [Mark(fmpq(0), question.points, [Note("unmarked")]) for question in sample.questions]
    return marked
