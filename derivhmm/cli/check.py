"""The `check` command: a file, standard input, a file to fill in, or a line at a time."""

import sys
from argparse import Namespace
from pathlib import Path

from derivhmm import limits
from derivhmm.api.problem import Problem
from derivhmm.api.report import Report
from derivhmm.checking.blank import blank_file, lines_to_fill_in
from derivhmm.checking.report import as_it_is_typed, report_page
from derivhmm.cli.commands import emit, problem_of, write_new
from derivhmm.errors import InputError
from derivhmm.output.terminal import in_plain
from derivhmm.problems import speaking
from derivhmm.sheets.page import page_for
from derivhmm.textfiles import about, decoded

_INPUT = "standard input"


def check(given: Namespace) -> int:
    problem = problem_of(given)
    if given.blank:
        with speaking(problem.options):
            write_new(given.output or given.answers, blank_file(problem.solve()._solved))
        return 0
    if given.answers == "-":
        report = problem._check_text(_standard_input(), _INPUT)
    else:
        report = problem.check(Path(given.answers) if given.answers else _asked_one_by_one(problem, given.hint))
    if not report.lines and not report.skipped:
        with about(_INPUT if given.answers in (None, "-") else given.answers):
            raise InputError("nothing-understood" if report._checked.is_working else "nothing-filled-in")
    emit((report.hint() if given.hint else report).render(), given.output)
    return int(not report.passed)


def _standard_input() -> str:
    with about(_INPUT):
        stream = getattr(sys.stdin, "buffer", None)
        return decoded(stream.read(limits.FILE_BYTES)) if stream else sys.stdin.read()


def _asked_one_by_one(problem: Problem, hint: bool) -> dict[str, str]:
    """Each line gets its verdict at once, and one that cannot be read is asked for again."""
    solved, answers = problem.solve()._solved, dict[str, str]()
    print(in_plain(page_for(solved, problem.options).say("blank.prompt")), file=sys.stderr)
    for line in lines_to_fill_in(solved):
        print(f"\n{line.meaning}", file=sys.stderr)
        while True:
            print(f"{line.name}: ", end="", file=sys.stderr, flush=True)
            if not (typed := sys.stdin.readline()):
                return answers
            if not typed.strip() or _is_read(problem.check(answers | {line.name: typed.strip()}), line.name, hint):
                answers[line.name] = typed.strip()
                break
    return answers


def _is_read(report: Report, name: str, hint: bool) -> bool:
    """Say the verdict on that line, and whether it could be read."""
    checked = report._checked
    page = report_page(checked, checked.work.problem.options)
    judged = next((own for own in checked.lines if own.line.name == name), None)
    if judged:
        print(f"  {in_plain(as_it_is_typed(page, judged, hint))}", file=sys.stderr)
    return judged is None or judged.verdict != "unreadable"
