"""The commands `exam` and `mark`."""

import re
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from derivhmm import limits
from derivhmm.cli.commands import display_options, require_apart
from derivhmm.cli.outputs import Outputs
from derivhmm.document.maths.tex import settable
from derivhmm.domains import domain_of, read_problem_file
from derivhmm.errors import InputError, Message, within
from derivhmm.exams.folder import open_exam, require_room, write_exam
from derivhmm.exams.marking.responses import read_responses
from derivhmm.exams.marking.results import Marker, mark_class
from derivhmm.exams.marking.sitting import Sitting
from derivhmm.exams.parallel import progress
from derivhmm.exams.setting.exam import Given, make_exam
from derivhmm.exams.setting.exercise import Exercise
from derivhmm.exams.spreadsheets import as_csv, as_workbook, read_tables
from derivhmm.output.formats import FORMATS
from derivhmm.output.pdf import compiled
from derivhmm.output.templates import page_of, rendered
from derivhmm.problems import Options, speaking
from derivhmm.problems.exam_settings import DETAILS, read_penalty
from derivhmm.reading.fields import choice, whole_number
from derivhmm.textfiles import about


def exam(given: Namespace) -> None:
    count, folder = whole_number(given.variants, "--variants", 1, limits.VARIANTS), Path(given.output)
    options = display_options(given)
    Options().changed(options)
    require_room(folder, given.force)
    files = list(map(read_problem_file, given.files))
    exercises = [Exercise(Path(file.path).stem, file.data, domain_of, file.locating) for file in files]
    with files[0].locating():
        if own := exercises[0].keys.get("templates"):
            options.setdefault("templates", str(Path(files[0].path).parent / str(own)))
    details = {name: getattr(given, name) for name in DETAILS if getattr(given, name)}
    with_moodle = given.moodle or given.moodle_working
    made = make_exam(exercises, count, given.seed, Given(options, details, with_moodle, given.moodle_working))
    sources = {"exam.pdf": made.papers, "solutions.pdf": made.solutions} if given.pdf else {}
    pdfs = {name: compiled(sources[name]) for name in progress(sources, 2)}
    if earlier := write_exam(folder, made, given.seed, pdfs, given.force):
        made.notes.append(f"The exam that was there is now in {earlier}.")
    for note in made.notes:
        print(note, file=sys.stderr)
    papers = "1 paper" if len(made.variants) == 1 else f"{len(made.variants):,} papers"
    print(f"Wrote {papers}, with solutions and a key, to {folder}")


def _page_name(sitting: Sitting, kind: str) -> str:
    words = " ".join([sitting.sheet, sitting.student.partition(" <")[0]])
    name = re.sub(r"\W+", "-", words).strip("-")[:60]
    return f"row{sitting.row:04}-{name}.{FORMATS[kind].suffix}"


def mark(given: Namespace) -> None:
    output = Path(given.output)
    if output.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError("marks-format")
    beside = ("review.csv", "summary.txt", "feedback.pdf", "feedback")
    review, summary, printed, feedback = (output.with_name(f"{output.stem}-{name}") for name in beside)
    require_apart([output, review, summary, feedback], [given.responses, Path(given.folder, "key.csv")])
    outputs = Outputs(output.with_name(f".{output.stem}-written.json"))
    outputs.require_replaceable([output, review, summary, printed] if given.pdf else [output, review, summary])
    penalty = None if given.penalty is None else read_penalty(given.penalty)
    exam, gaps = open_exam(Path(given.folder), domain_of, penalty)
    kind = choice(given.feedback, ("html", "text", "markdown", "latex"), "format")
    options = Options(lang=next(iter(exam.exercises.values())).options.lang)
    options = options.changed({"format": kind, **display_options(given)})
    with speaking(options), about(given.responses):
        responses = read_responses(read_tables(given.responses), exam.exercises, gaps)
        results = mark_class(responses.sittings, Marker(exam, options, given.pdf))

    paths = (feedback / _page_name(sitting, kind) for sitting in responses.sittings)
    pages = {path: outcome.page for path, outcome in zip(paths, results.outcomes)}
    files = {review: as_csv(results.review), summary: rendered(results.summary, replace(options, format="text"))}
    sheets = {"marks": results.marks, "review": results.review}
    files[output] = as_csv(results.marks) if output.suffix.lower() == ".csv" else as_workbook(sheets)
    with about(feedback):
        feedback.mkdir(exist_ok=True)
    outputs.write(pages | files)
    # An earlier run's page could otherwise be sent to a student who has since moved to another row.
    outputs.delete_if_unchanged([printed, *(path for path in feedback.iterdir() if path not in pages)])
    for note in responses.notes:
        print(note, file=sys.stderr)
    print(files[summary])
    print(f"Wrote {output}, {review}, {summary}, and a page for each student in {feedback}")
    if bodies := [settable(outcome.body) for outcome in results.outcomes if outcome.body]:
        with within(called=Message("marks-written", file=printed)):
            outputs.write({printed: page_of(bodies, (), replace(options, format="pdf"))})
        print(f"Wrote {printed}")
