"""The command `mark`."""

import re
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from derivhmm.cli.commands import display_options, require_apart
from derivhmm.cli.progress import progress
from derivhmm.errors import InputError, within
from derivhmm.exams.responses import read_responses
from derivhmm.exams.results import Marker, Results, mark_class
from derivhmm.exams.settings import read_penalty
from derivhmm.exams.sitting import Sitting
from derivhmm.files.exam_folder import open_exam
from derivhmm.files.outputs import Outputs
from derivhmm.files.tables import as_csv, as_workbook, read_tables
from derivhmm.models.data import choice
from derivhmm.models.options import Options
from derivhmm.render.formats import FORMATS
from derivhmm.render.maths.tex import settable
from derivhmm.render.output import page_of, rendered
from derivhmm.textfiles import about

_ADVICE = "Move it, or name another with -o. To keep a mark of your own, give the responses a column `Q1 points`"


def _page_name(sitting: Sitting, kind: str) -> str:
    words = " ".join([sitting.sheet, sitting.student.partition(" <")[0]])
    name = re.sub(r"\W+", "-", words).strip("-")[:60]
    return f"row{sitting.row:04}-{name}.{FORMATS[kind].suffix}"


def mark(given: Namespace) -> None:
    output = Path(given.output)
    if output.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError("the marks go in a .csv or an .xlsx file. Name one with -o")
    review, summary, printed, feedback = (
        output.with_name(f"{output.stem}-{name}") for name in ("review.csv", "summary.txt", "feedback.pdf", "feedback")
    )
    require_apart([output, review, summary, feedback], [given.responses, Path(given.folder, "key.csv")])
    outputs = Outputs(output.with_name(f".{output.stem}-written.json"))
    outputs.require_replaceable([output, review, summary, printed] if given.pdf else [output, review, summary], _ADVICE)
    exam, gaps = open_exam(Path(given.folder), None if given.penalty is None else read_penalty(given.penalty))
    kind = choice(given.feedback, ("html", "text", "markdown", "latex"), "format")
    options = Options(format=kind, lang=next(iter(exam.exercises.values())).options.lang).changed(
        display_options(given)
    )
    with about(given.responses):
        responses = read_responses(read_tables(given.responses), exam.exercises, gaps)
        results = mark_class(responses.sittings, Marker(exam, options, given.pdf), progress)

    pages = {
        feedback / _page_name(sitting, kind): own.page for sitting, own in zip(responses.sittings, results.outcomes)
    }
    files = {review: as_csv(results.review), summary: rendered(results.summary, replace(options, format="text"))}
    files[output] = _marks_file(results, output.suffix.lower())
    with about(feedback):
        feedback.mkdir(exist_ok=True)
    outputs.write(pages | files, _ADVICE)
    # An earlier run's page could otherwise be sent to a student who has since moved to another row.
    outputs.delete_if_unchanged([printed, *(path for path in feedback.iterdir() if path not in pages)])
    for note in responses.notes:
        print(note, file=sys.stderr)
    print(files[summary])
    print(f"Wrote {output}, {review}, {summary}, and a page for each student in {feedback}")
    if bodies := [settable(outcome.body) for outcome in results.outcomes if outcome.body]:
        with within(called=f"the marks are written, but {printed} is not"):
            outputs.write({printed: page_of(bodies, (), replace(options, format="pdf"))}, _ADVICE)
        print(f"Wrote {printed}")


def _marks_file(results: Results, suffix: str) -> bytes:
    return (
        as_csv(results.marks) if suffix == ".csv" else as_workbook({"marks": results.marks, "review": results.review})
    )
