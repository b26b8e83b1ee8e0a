"""The command `exam`."""

import sys
from argparse import Namespace
from pathlib import Path

from derivhmm import limits
from derivhmm.cli.commands import display_options
from derivhmm.cli.progress import progress
from derivhmm.exams.exam import make_exam
from derivhmm.exams.exercise import Exercise
from derivhmm.exams.settings import DETAILS
from derivhmm.files.exam_folder import require_room, write_exam
from derivhmm.files.yaml_file import read_yaml
from derivhmm.models.data import whole_number
from derivhmm.models.options import Options
from derivhmm.render.pdf import compiled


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
    with_moodle = given.moodle or given.moodle_working
    made = make_exam(exercises, count, given.seed, options, details, with_moodle, given.moodle_working, progress)
    sources = {"exam.pdf": made.papers, "solutions.pdf": made.solutions} if given.pdf else {}
    earlier = write_exam(
        folder, made, given.seed, {name: compiled(sources[name]) for name in progress(sources, 2)}, given.force
    )
    for note in [*made.notes, *[f"The exam that was there is now in {earlier}."] * bool(earlier)]:
        print(note, file=sys.stderr)
    print(f"Wrote {len(made.variants):,} paper{'s' * (len(made.variants) > 1)}, with solutions and a key, to {folder}")
