"""A whole exam: every paper, its solutions, and what marking will need."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, quoted
from derivhmm.exact.decimals import rounded
from derivhmm.exact.values import entries
from derivhmm.exams import moodle
from derivhmm.exams.exercise import Exercise
from derivhmm.exams.papers import paper_of, solutions_of, two_decimals
from derivhmm.exams.settings import Settings
from derivhmm.exams.variants import Drawing, Variant
from derivhmm.marking.lines import axes_of
from derivhmm.models.options import Options
from derivhmm.render.output import body_of, page_of
from derivhmm.trace.export import exact_texts, plain
from derivhmm.trace.step import Paths

Progress = Callable[[Iterable[Any]], Iterable[Any]]
KEY_COLUMNS = ("variant", "exercise", "line", "entry", "exact", "decimal", "points")


@dataclass
class Exam:
    exercises: list[str]
    variants: dict[str, dict[str, Any]] = field(default_factory=dict)  # problem data, by code and then exercise
    papers: str = ""
    solutions: str = ""
    key: list[list[str]] = field(default_factory=list)
    columns: dict[str, None] = field(default_factory=dict)  # for a table of responses
    moodle: str = ""
    gaps: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # Moodle's, by code and then exercise
    notes: dict[str, None] = field(default_factory=dict)  # for the author


def _key_rows(variant: Variant) -> Iterator[list[str]]:
    numbers = exact_texts(variant.solved.problem.model.ring)
    for scheme in variant.schemes:
        points = two_decimals(scheme.question.points).positional()
        for step, name in scheme.answers.items():
            exported = plain(step, numbers)
            if isinstance(step.value, Paths):
                yield [name, "", " | ".join(map(" ".join, exported)), "", points]
            elif not (found := entries(step.value)):
                yield [name, "", str(exported), "", points]
            else:
                for labels, entry in zip(product(*axes_of(step)), found):
                    value, exact = entry.rational, numbers([entry.reduced()])[0] or ""
                    near = "" if value is None else str(rounded(value.p, value.q, variant.options.digits + 3).trimmed())
                    yield [name, " ".join(labels), exact, near, points]


def make_exam(
    exercises: Sequence[Exercise],
    count: int,
    seed: str,
    options: Mapping[str, Any],
    details: Mapping[str, str],
    with_moodle: bool = False,
    progress: Progress = iter,
) -> Exam:
    """`options` and `details` go before those of the files, and the first file's before the others'."""
    limits.at_most(limits.VARIANTS, count, "variants")
    exam = Exam([exercise.name for exercise in exercises])
    if repeated := [
        name for name in exam.exercises if [other.casefold() for other in exam.exercises].count(name.casefold()) > 1
    ]:
        raise InputError(f"two exercises are both called {quoted(repeated[0])}. Rename one of the files")
    settings, varying = [], False
    for exercise in exercises:
        with exercise.locating():
            settings.append(exercise.settings)
            varying |= exercise.varies
    if count > 1 and not varying:
        exam.notes[
            f"Nothing varies, so there is 1 paper and not {count:,}. For more, add `vary` or `evidence: random 3`."
        ] = None
        count = 1
    shared = Settings(
        {key: value for own in (*reversed(settings), Settings(details)) for key, value in own.details.items()}
    )
    language: list[str] = []

    def own_options(given: Options) -> Options:
        chosen = given.changed(options)
        language.append(language.pop() if language else chosen.lang)
        return replace(chosen, format="latex", fragment=False, lang=language[0])

    drawings = [Drawing(exercise, seed, own_options) for exercise in exercises]
    draws = [drawing.variants(count) for drawing in drawings]
    papers, solutions, cloze = [], [], {name: list[str]() for name in exam.exercises}
    for number in progress(range(1, count + 1)):
        code, variants = f"V{number:0{max(2, len(str(count)))}}", []
        for exercise, draw in zip(exercises, draws):
            with exercise.locating():
                variants.append(variant := next(draw))
                _record(exam, code, exercise.name, variant)
                if with_moodle:
                    question, exam.gaps.setdefault(code, {})[exercise.name], left_out = moodle.cloze(
                        exercise.name, code, variant
                    )
                    cloze[exercise.name] += [question] * (exercise.varies or number == 1)
                    for place in left_out:
                        exam.notes[
                            f"{exercise.name}: Moodle cannot grade question {place}, so moodle.xml leaves it out."
                        ] = None
        papers.append(body_of(paper_of(code, variants, settings, shared), variants[0].options))
        solutions.append(body_of(solutions_of(code, variants, settings, shared), variants[0].options))
    exam.papers, exam.solutions = (str(page_of(bodies, (), variants[0].options)) for bodies in (papers, solutions))
    exam.moodle = moodle.quiz(shared.details.get("course", ""), dict(cloze)) if with_moodle else ""
    for drawing in drawings:
        name = drawing.exercise.name
        if drawing.never_shown:
            exam.notes[
                f"{name}: with its fixed numbers, no variant shows these mistakes: {', '.join(drawing.never_shown)}."
            ] = None
        if count > 1 and not drawing.exercise.varies:
            exam.notes[f"{name}: nothing varies, so it is the same on every paper."] = None
    return exam


def _record(exam: Exam, code: str, exercise: str, variant: Variant) -> None:
    shown = {key: str(getattr(variant.options, key)) for key in ("lang", "notation", "digits")}
    exam.variants.setdefault(code, {})[exercise] = variant.data | shown
    exam.key += [[code, exercise, *cells] for cells in _key_rows(variant)]
    prefix = f"{exercise}: " * (len(exam.exercises) > 1)
    for scheme in variant.schemes:
        names = scheme.steps.values() or [f"Q{scheme.number} points"]
        exam.columns.update(dict.fromkeys(prefix + name for name in names))
