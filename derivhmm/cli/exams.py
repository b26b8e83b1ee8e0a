"""The commands `exam` and `mark`."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from derivhmm import limits
from derivhmm.cli.commands import display_options, require_apart
from derivhmm.errors import InputError
from derivhmm.exams.exam import make_exam
from derivhmm.exams.exercise import Exercise
from derivhmm.exams.responses import Sitting, read_responses
from derivhmm.exams.results import Marker, mark_class
from derivhmm.exams.settings import DETAILS, read_penalty
from derivhmm.files.exam_folder import open_exam, require_room, write_exam
from derivhmm.files.tables import as_csv, as_workbook, read_rows
from derivhmm.files.text import about, write_whole
from derivhmm.files.yaml_file import read_yaml
from derivhmm.models.data import choice, whole_number
from derivhmm.models.options import Options
from derivhmm.render.formats import FORMATS
from derivhmm.render.output import page_of, rendered
from derivhmm.render.pdf import compiled


def _progress(items: Iterable[Any], count: int) -> Iterable[Any]:
    """Shown only in a terminal, and only once a run has taken a second."""
    return tqdm(items, total=count, delay=1, disable=None, leave=False)


def exam(given: Namespace) -> None:
    count, folder = whole_number(given.variants, "--variants", 1, limits.VARIANTS), Path(given.output)
    options = display_options(given)
    Options().changed(options)
    require_room(folder, given.force)
    files = list(map(read_yaml, given.files))
    exercises = [Exercise(Path(file.path).stem, file.data, file.locating) for file in files]
    with files[0].locating():
        if own := exercises[0].keys.get("templates"):
            options.setdefault("templates", str(Path(files[0].path).parent / str(own)))
    details = {name: getattr(given, name) for name in DETAILS if getattr(given, name)}
    made = make_exam(exercises, count, given.seed, options, details, given.moodle, _progress)
    sources = {"exam.pdf": made.papers, "solutions.pdf": made.solutions} if given.pdf else {}
    earlier = write_exam(
        folder, made, given.seed, {name: compiled(sources[name]) for name in _progress(sources, 2)}, given.force
    )
    for note in [*made.notes, *[f"The exam that was there is now in {earlier}."] * bool(earlier)]:
        print(note, file=sys.stderr)
    print(f"Wrote {len(made.variants):,} paper{'s' * (len(made.variants) > 1)}, with solutions and a key, to {folder}")


def _page_name(sitting: Sitting, kind: str) -> str:
    name = re.sub(r"\W+", "-", sitting.student.partition(" <")[0]).strip("-")[:50]
    return f"row{sitting.row:04}-{name}.{FORMATS[kind].suffix}"


def mark(given: Namespace) -> None:
    output = Path(given.output)
    if output.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError("the marks go in a .csv or an .xlsx file. Name one with -o")
    review, summary, printed, feedback = (
        output.with_name(f"{output.stem}-{name}") for name in ("review.csv", "summary.txt", "feedback.pdf", "feedback")
    )
    require_apart([output, review, summary, feedback], [given.responses, Path(given.folder, "key.csv")])
    folder, gaps = open_exam(Path(given.folder), None if given.penalty is None else read_penalty(given.penalty))
    exercises = folder.exercises
    with about(given.responses):
        responses = read_responses(read_rows(given.responses), exercises, gaps)
    kind = choice(given.feedback, ("html", "text", "markdown", "latex"), "format")
    options = Options(format=kind, lang=next(iter(exercises.values())).options.lang).changed(display_options(given))
    results = mark_class(responses.sittings, Marker(folder, options, given.pdf), _progress)
    pages = {_page_name(sitting, kind): outcome.page for sitting, outcome in zip(responses.sittings, results.outcomes)}
    files = {review: as_csv(results.review), summary: rendered(results.summary, replace(options, format="text"))}
    if bodies := [outcome.body for outcome in results.outcomes if outcome.body]:
        files[printed] = page_of(bodies, (), replace(options, format="pdf"))
    is_csv = output.suffix.lower() == ".csv"
    files[output] = as_csv(results.marks) if is_csv else as_workbook({"marks": results.marks, "review": results.review})
    with about(feedback):
        feedback.mkdir(exist_ok=True)
        # An earlier run's page could otherwise be sent to a student who has since moved to another row.
        for stale in [file for file in feedback.glob("row[0-9][0-9][0-9][0-9]*-*.*") if file.name not in pages]:
            stale.unlink()
    for path, content in ({feedback / name: page for name, page in pages.items()} | files).items():
        write_whole(path, content)
    for note in responses.notes:
        print(note, file=sys.stderr)
    print(files[summary])
    print(
        f"Wrote {output}, {review}, {summary}, {f'{printed}, ' * bool(bodies)}and a page for each student in {feedback}"
    )
