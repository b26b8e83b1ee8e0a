"""Marking one student's script, and saying what in it needs a person."""

from dataclasses import dataclass, field

from flint import fmpq

from derivhmm.checking.check import Checked, check
from derivhmm.checking.names import Routes
from derivhmm.checking.scheme import Scheme, schemes_of
from derivhmm.checking.written.reader import DATE
from derivhmm.errors import InputError, Language, quoted
from derivhmm.exams.folder import ExamFolder, StoredVariant
from derivhmm.exams.marking.marks import Attempt, Mark, Note, mark_attempts
from derivhmm.exams.marking.recognition import FOREIGN, doubt_about
from derivhmm.exams.marking.sitting import POINTS, Sitting
from derivhmm.exams.points import in_hundredths
from derivhmm.problems import Solved, cached_answer
from derivhmm.reading.fields import clean, read_number

BY_HAND = Note("prose")


@dataclass
class Marked:
    sitting: Sitting
    marks: dict[str, list[Mark]] = field(default_factory=dict)  # by exercise, one for each question
    checked: dict[str, Checked] = field(default_factory=dict)
    attempts: dict[tuple[str, str], list[Attempt]] = field(default_factory=dict)  # by variant's code and exercise
    review: list[Note] = field(default_factory=list)

    @property
    def all_marks(self) -> list[Mark]:
        return [mark for marks in self.marks.values() for mark in marks]

    @property
    def total(self) -> fmpq:
        return sum((mark.points for mark in self.all_marks), fmpq(0))

    @property
    def is_all_right(self) -> bool:
        return all(attempt.is_right for own in self.attempts.values() for attempt in own)


def mark_script(sitting: Sitting, exam: ExamFolder, language: Language) -> Marked:
    marked, exercises = Marked(sitting, review=list(sitting.doubts)), exam.exercises
    if not sitting.student:
        marked.review.append(Note("review-nameless"))
    for exercise, sample in exercises.items():
        script = _Script(marked, exercise, f"{exercise}: " if len(exercises) > 1 else "")
        unmarked = [Mark(fmpq(0), question.points, [Note("unmarked")]) for question in sample.questions]
        try:
            marks = script.marks(exam) or unmarked
        except InputError as error:
            error.language = language
            marked.review.append(Note("review-failed", {"name": exercise, "problem": str(error)}))
            marks = unmarked
        marked.marks[exercise] = script.with_points_by_hand(marks)
    if _disagrees_with_moodle(marked):
        marked.review.append(Note("review-grade"))
    return marked


@dataclass
class _Script:
    """One exercise of it."""

    marked: Marked
    exercise: str
    prefix: str  # of its lines' names, in the list to review

    def __post_init__(self) -> None:
        cells = self.marked.sitting.answers.get(self.exercise, {})
        matches = ((POINTS.fullmatch(name), typed) for name, typed in cells.items() if typed)
        self.points = {int(match[1]): typed for match, typed in matches if match}
        self.lines = {name: typed.removeprefix("'") for name, typed in cells.items() if not POINTS.fullmatch(name)}

    def _doubt(self, key: str, name: str = "", typed: str = "") -> None:
        self._note(Note(key, {"name": self.prefix + name if name else self.exercise, "typed": quoted(clean(typed))}))

    def _note(self, note: Note) -> None:
        if note not in self.marked.review:
            self.marked.review.append(note)

    def marks(self, exam: ExamFolder) -> list[Mark] | None:
        """None if it cannot be marked."""
        sitting, questions = self.marked.sitting, exam.exercises[self.exercise].questions
        if sitting.shown and self.exercise not in sitting.shown:
            return [Mark(fmpq(0), question.points, [BY_HAND]) for question in questions]
        variant = exam.variant(code := sitting.codes.get(self.exercise, ""), self.exercise)
        if sitting.unmarkable:
            return None
        if variant is None:
            unknown_code = Note("review-variant", {"typed": quoted(code)})
            self._note(Note(FOREIGN, {"name": self.exercise}) if sitting.shown else unknown_code)
            return None
        if sitting.shown:
            if doubt := doubt_about(sitting.shown[self.exercise], exam.id, variant.problem, list(self.lines)):
                self._doubt(doubt)
            if doubt == FOREIGN:
                return None
        return self._by_the_rule(variant)

    def _by_the_rule(self, variant: StoredVariant) -> list[Mark]:
        problem = variant.problem
        routes = Routes(problem)
        schemes = []
        for work in routes.marked:
            results = tuple(cached_answer(work, question) for question in problem.questions)
            schemes.append(schemes_of(Solved(problem, work, results)))
        written = {name: typed for name, typed in self.lines.items() if typed != "-"}
        checked = self.marked.checked[self.exercise] = check(routes, written, problem.options.digits)
        attempts = [Attempt(own, checked.lines) for own in zip(*schemes) if self._is_posed(own[0])]
        self.marked.attempts[variant.code, self.exercise] = attempts
        numbers = (attempt.schemes[0].number for attempt in attempts)
        marks = dict(zip(numbers, mark_attempts(attempts, checked, variant.penalty)))
        self._review_lines([own for own in attempts if not own.is_right and own.schemes[0].number not in self.points])
        for name, typed in written.items():
            if typed.startswith("="):
                self._doubt("review-formula", name, typed)
        return [marks.get(own.number) or Mark(fmpq(0), own.question.points, [BY_HAND]) for own in schemes[0]]

    def _is_posed(self, scheme: Scheme) -> bool:
        """Whether the question was answered in lines. In Moodle, one that has no gaps was an essay."""
        if not self.marked.sitting.shown:
            return bool(scheme.steps)
        return any(f"{line} ".startswith(f"{name} ") for name in scheme.answers.values() for line in self.lines)

    def _review_lines(self, unsettled: list[Attempt]) -> None:
        """Only a line that could change a mark needs a person."""
        for judged in (judged for attempt in unsettled for judged in attempt.working if judged.needs_review):
            line = judged.line
            if any(DATE.fullmatch(part) for part in line.typed.split("; ")):
                self._doubt("review-date", line.name, line.typed)
            elif not line.typed.startswith("="):
                self._doubt(f"review-{'impossible' if judged.impossible else judged.verdict}", line.name, line.typed)

    def with_points_by_hand(self, marks: list[Mark]) -> list[Mark]:
        for number, typed in self.points.items():
            out_of = marks[number - 1].out_of
            if (points := _points_typed(typed)) is not None and 0 <= points <= out_of:
                marks[number - 1] = Mark(in_hundredths(points).value, out_of, [Note("by-hand")])
            else:
                self._doubt("review-points", f"Q{number}", typed)
        return marks


def _points_typed(typed: str) -> fmpq | None:
    """50% may be of the question or of one point, and 3/4 may be 3 points, so neither is taken."""
    try:
        return None if "%" in typed or "/" in typed else read_number(typed, "points")
    except InputError:
        return None


def _disagrees_with_moodle(marked: Marked) -> bool:
    """Moodle is stricter about form, and gives no follow-through, so only its full marks say anything."""
    by_hand = any(Note("by-hand") in mark.reasons for mark in marked.all_marks)
    return marked.sitting.moodle_share == 1 and not by_hand and not marked.is_all_right
