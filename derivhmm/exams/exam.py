"""A whole exam: every paper, its solutions, and what marking will need."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from importlib.metadata import version
from itertools import product
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, quoted
from derivhmm.exact.decimals import rounded, to_decimals
from derivhmm.exact.values import Ratio
from derivhmm.exams.exercise import Exercise
from derivhmm.exams.moodle import Posed, Request, pose, quiz
from derivhmm.exams.papers import paper_of, solutions_of
from derivhmm.exams.parallel import Progress, in_parallel, unreported
from derivhmm.exams.settings import Settings
from derivhmm.exams.spread import Spread
from derivhmm.exams.variants import Drawing, Variant
from derivhmm.inference.classes import Classes
from derivhmm.inference.particles import Particles
from derivhmm.inference.solve import solve
from derivhmm.marking.shapes import axes_of, flat_entries
from derivhmm.models.options import Options
from derivhmm.models.problem import read_problem
from derivhmm.render.output import body_of, page_of
from derivhmm.render.tables import is_scaled
from derivhmm.trace.export import exact_texts, plain
from derivhmm.trace.step import Paths, Step

KEY_COLUMNS = ("variant", "exercise", "line", "entry", "exact", "decimal", "points")


@dataclass
class Exam:
    exercises: list[str]
    id: str = ""  # tells its questions in Moodle from those of any other exam
    variants: dict[str, dict[str, Any]] = field(default_factory=dict)  # problem data, by code and then exercise
    papers: str = ""
    solutions: str = ""
    key: list[list[str]] = field(default_factory=list)
    columns: dict[str, None] = field(default_factory=dict)  # for a table of responses
    moodle: str = ""
    posed: list[Posed] = field(default_factory=list)
    gaps: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # Moodle's, by code and then exercise
    notes: dict[str, None] = field(default_factory=dict)  # for the author


@dataclass(frozen=True)
class _Order:
    """All that is needed to typeset one paper, in a form that can go to another process."""

    code: str
    data: Mapping[str, Any]  # by exercise
    options: Sequence[Options]
    settings: Sequence[Settings]
    shared: Settings
    moodle: Request | None


def _key_entries(variant: Variant, step: Step) -> Iterator[tuple[str, str, str]]:
    """Each entry's labels, and its value as `mark` reads it, exact and rounded."""
    numbers, value = exact_texts(variant.solved.problem.model.ring), step.value
    exported, digits = plain(step, numbers), variant.options.digits + 3
    if isinstance(value, Paths | Particles | Classes):
        groups = (
            exported
            if isinstance(value, Paths)
            else [exported]
            if isinstance(value, Particles)
            else [found["states"] for found in exported["classes"]]
        )
        yield "", " | ".join(map(" ".join, groups)), ""
        return
    for labels, entry in zip(product(*axes_of(step)), flat_entries(step)):
        if isinstance(entry, Ratio):
            near = "" if entry.rational is None else rounded(entry.rational.p, entry.rational.q, digits).trimmed()
            yield " ".join(labels), numbers([entry.reduced()])[0] or "", str(near)
        else:
            from derivhmm.render.algebraic import nearest_decimal

            yield (
                " ".join(labels),
                numbers([entry])[0],
                "" if entry.free_symbols else str(nearest_decimal(entry, digits)),
            )


def _key_rows(variant: Variant) -> Iterator[list[str]]:
    for scheme in variant.schemes:
        points = to_decimals(scheme.question.points, 2).trimmed().positional()
        for step, name in scheme.answers.items():
            yield from ([name, *cells, points] for cells in _key_entries(variant, step))


def make_exam(
    exercises: Sequence[Exercise],
    count: int,
    seed: str,
    options: Mapping[str, Any],
    details: Mapping[str, str],
    with_moodle: bool = False,
    with_working: bool = False,
    progress: Progress = unreported,
) -> Exam:
    """`options` and `details` go before those of the files, and the first file's before the others'.

    `with_working` gives the Moodle questions gaps for the working too.
    """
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
    exam.id = _exam_id(exercises, count, seed, {**options, **details, "working": with_working})
    request = Request(exam.id, with_working) if with_moodle else None
    language: list[str] = []

    def own_options(given: Options) -> Options:
        chosen = given.changed(options)
        language.append(language.pop() if language else chosen.lang)
        return replace(chosen, format="latex", fragment=False, lang=language[0])

    drawings = [Drawing(exercise, seed, own_options) for exercise in exercises]
    spreads = [Spread() for _ in exercises]
    draws = [_variants(drawing, spread, count) for drawing, spread in zip(drawings, spreads)]
    codes = [f"V{number:0{max(2, len(str(count)))}}" for number in range(1, count + 1)]

    def drawn(code: str) -> _Order:
        variants = []
        for exercise, draw in zip(exercises, draws):
            with exercise.locating():
                variants.append(next(draw))
        exam.variants[code] = {name: _as_stored(variant) for name, variant in zip(exam.exercises, variants)}
        return _Order(code, exam.variants[code], [variant.options for variant in variants], settings, shared, request)

    papers, solutions, posed = [], [], {name: list[Posed]() for name in exam.exercises}
    for code, made in zip(codes, in_parallel(_typeset, map(drawn, codes), count, progress)):
        papers.append(made.papers)
        solutions.append(made.solutions)
        exam.key += made.key
        exam.columns |= made.columns
        exam.notes |= made.notes
        exam.gaps |= made.gaps
        for exercise, question in zip(exercises, made.posed):
            if exercise.varies or code == codes[0]:
                posed[exercise.name].append(question)
    with exercises[0].locating():
        page_options = own_options(Options())
    exam.papers, exam.solutions = (str(page_of(bodies, (), page_options)) for bodies in (papers, solutions))
    exam.moodle = quiz(shared.details, exam.id, posed) if request else ""
    for drawing, spread in zip(drawings, spreads):
        name = drawing.exercise.name
        for number, times in spread.commonest().items():
            exam.notes[f"{name}: question {number} has the same answer on {times:,} of the {count:,} papers."] = None
        if drawing.never_shown:
            exam.notes[
                f"{name}: with its fixed numbers, no variant shows these mistakes: {', '.join(drawing.never_shown)}."
            ] = None
        if count > 1 and not drawing.exercise.varies:
            exam.notes[f"{name}: nothing varies, so it is the same on every paper."] = None
    return exam


def _variants(drawing: Drawing, spread: Spread, count: int) -> Iterator[Variant]:
    candidates = drawing.candidates(count)
    if not drawing.exercise.varies:
        yield from [next(candidates)] * count
        return
    yield from spread.chosen(candidates, count)
    raise drawing.shortfall(count)


def _exam_id(exercises: Sequence[Exercise], count: int, seed: str, settings: Mapping[str, Any]) -> str:
    """From all that the questions depend on, the release included."""
    inputs = [version("derivhmm"), [(exercise.name, exercise.raw) for exercise in exercises], count, seed, settings]
    return sha256(json.dumps(inputs, default=str).encode()).hexdigest()[:8].upper()


def _as_stored(variant: Variant) -> dict[str, Any]:
    """With the options that marking and feedback depend on, wherever they were given."""
    return variant.data | {key: str(getattr(variant.options, key)) for key in ("lang", "notation", "digits")}


def _typeset(order: _Order) -> Exam:
    """One paper, as an exam of its own whose pages are only bodies. It is worked from the data that will be stored."""
    made, code, variants = Exam(list(order.data)), order.code, []
    for (name, data), options in zip(order.data.items(), order.options):
        variants.append(variant := Variant(data, solve(read_problem(data), is_scaled(options)), options))
        made.key += [[code, name, *cells] for cells in _key_rows(variant)]
        for scheme in variant.schemes:
            lines = scheme.steps.values() or [f"Q{scheme.number} points"]
            made.columns |= dict.fromkeys(f"{name}: " * (len(order.data) > 1) + line for line in lines)
        if order.moodle:
            made.posed.append(posed := pose(name, code, variant, order.moodle))
            made.gaps.setdefault(code, {})[name] = posed.lines
            made.notes |= dict.fromkeys(
                f"{name}: Moodle cannot grade question {number}, so it is an essay, in a category of its own."
                for number in posed.essays
            )
    parts = (make(code, variants, order.settings, order.shared) for make in (paper_of, solutions_of))
    made.papers, made.solutions = (body_of(part, order.options[0]) for part in parts)
    return made
