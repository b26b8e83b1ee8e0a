"""The command `exam`."""

import sys
from argparse import Namespace
from pathlib import Path

from derivhmm import limits
from derivhmm.cli.commands import display_options
from derivhmm.cli.progress import progress
from derivhmm.domains import domain_of
from derivhmm.exams.folder import require_room, write_exam
from derivhmm.exams.setting.exam import make_exam
from derivhmm.exams.setting.exercise import Exercise
from derivhmm.output.pdf import compiled
from derivhmm.problems.exam_settings import DETAILS
from derivhmm.problems.languages import speaking, wording_in
from derivhmm.problems.options import Options
from derivhmm.reading.fields import whole_number
from derivhmm.reading.yaml_file import read_yaml


def exam(given: Namespace) -> None:
    count, folder = whole_number(given.variants, "--variants", 1, limits.VARIANTS), Path(given.output)
    options = display_options(given)
    Options().changed(options)
    require_room(folder, given.force)
    files = list(map(read_yaml, given.files))
    exercises = [Exercise(Path(file.path).stem, file.data, domain_of, file.locating) for file in files]
    with files[0].locating():
        if own := exercises[0].keys.get("templates"):
            options.setdefault("templates", str(Path(files[0].path).parent / str(own)))
    details = {name: getattr(given, name) for name in DETAILS if getattr(given, name)}
    with_moodle = given.moodle or given.moodle_working
    with speaking(wording_in(files[0].data, Path(files[0].path).parent)):
        made = make_exam(exercises, count, given.seed, options, details, with_moodle, given.moodle_working, progress)
        sources = {"exam.pdf": made.papers, "solutions.pdf": made.solutions} if given.pdf else {}
        pdfs = {name: compiled(sources[name]) for name in progress(sources, 2)}
        if earlier := write_exam(folder, made, given.seed, pdfs, given.force):
            made.notes.append(f"The exam that was there is now in {earlier}.")
    for note in made.notes:
        print(note, file=sys.stderr)
    print(
        f"Wrote {len(made.variants):,} {'papers' if len(made.variants) > 1 else 'paper'}, with solutions and a key, to {folder}"
    )
