"""Workings in the manner of students and lecturers, each with the lines that calculate and its first mistake."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import yaml

from derivhmm import load


class Working(NamedTuple):
    name: str
    about: str
    calculations: list[int]
    mistake: int | None
    problem: str
    working: str

    def checked(self, text=None):
        """The JSON report on it, or on another text for its problem."""
        with TemporaryDirectory() as folder:
            problem, working = Path(folder, "problem.yaml"), Path(folder, self.name)
            problem.write_text(self.problem, encoding="utf-8")
            working.write_text(self.working if text is None else text, encoding="utf-8")
            return json.loads(load(problem).check(working).render("json"))

    def lines_read(self, report):
        """Those of its calculations that have a verdict, and of which no part was skipped."""
        spans = (range(line["span"][0], line["span"][1] + 1) for line in report["lines"])
        judged = {number for span in spans for number in span} | {line["source"] for line in report["lines"]}
        return (judged - {line["source"] for line in report["skipped"]}) & set(self.calculations)


def first_wrong(report):
    return next((line["source"] for line in report["lines"] if line["verdict"] == "wrong"), None)


SETS = {
    file.stem: [Working(**own) for own in yaml.safe_load(file.read_text(encoding="utf-8"))]
    for file in sorted(Path(__file__).parent.glob("set-*.yaml"))
}
CORPUS = [working for own in SETS.values() for working in own]
