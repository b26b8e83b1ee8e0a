"""`mark` and the other commands keep what people wrote, and leave nothing running."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from tests.conftest import UMBRELLA, needs
from tests.test_exams import GUARD, contents, table, text
from tests.test_marks import CLASS, HEADER, STORED, joined, mark, mark_file, totals


@pytest.mark.parametrize(
    "edited", ["marks.csv", "marks-review.csv", "marks-summary.txt", "marks-feedback/row0002-S-1.html"]
)
def test_a_second_run_leaves_everything_if_a_file_has_been_edited(run, write, edited):
    mark(run, CLASS)
    write(text(edited) + "my note\n", edited)
    before = contents(".")
    result = run("mark", STORED, "class.csv", "-o", "marks.csv", "--penalty", "1")
    assert (result.status, contents(".")) == (2, before)
    assert f"{edited}: this file has been edited" in result.err


def test_a_second_run_replaces_its_own_files_and_keeps_their_permissions(run, write):
    mark(run, CLASS)
    Path("marks.csv").chmod(0o600)
    write("mine", "marks-feedback/row0002-notes.pdf")
    write("annotated", "marks-feedback/row0003-S-2.html")
    assert totals(mark(run, CLASS[2:3])) == [("S-3", "3")]
    assert Path("marks.csv").stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir("marks-feedback")) == ["row0002-S-3.html", "row0002-notes.pdf", "row0003-S-2.html"]


def test_the_workbook_that_the_responses_came_from_is_not_replaced(run, write):
    write(joined([HEADER, *CLASS]), "class.csv")
    write(b"PK the lecturer's own", "class.xlsx")
    before = contents(".")
    assert (run("mark", STORED, "class.csv", "-o", "class.xlsx").status, contents(".")) == (2, before)


@pytest.mark.parametrize("command", [["schema"], ["solve", "problem.yaml"], ["formula", "problem.yaml"]])
@pytest.mark.parametrize(
    "other", [("other.yaml", UMBRELLA), ("other.json", '{\n "States": ["a"], "transition": [[1]]}')]
)
def test_no_output_replaces_a_problem_file(run, write, command, other):
    write(UMBRELLA.replace("0.9, 0.1", "p, rest"))
    name, content = other
    assert (run(*command, "-o", write(content, name)).status, text(name)) == (2, content)


@pytest.mark.parametrize("command", [["schema"], ["solve", "problem.yaml"]])
def test_a_command_may_replace_its_own_json(run, write, command):
    write(UMBRELLA.replace("filter 2", "classify"))
    assert [run(*command, "-o", "out.json").status for _ in range(2)] == [0, 0]


def workbook(sheets, hidden=()):
    with xlsxwriter.Workbook("class.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            sheet.hide() if name in hidden else sheet.activate()
    return "class.xlsx"


def test_every_visible_sheet_is_marked_and_no_hidden_one(run):
    rooms = {"old": [HEADER, CLASS[3]], "Room A": [HEADER, CLASS[0]], "notes": [["Ask the office"]]}
    rooms["Room B"] = [HEADER[::-1], CLASS[1][::-1], CLASS[0][::-1]]
    assert totals(mark_file(run, workbook(rooms, hidden=["old"]))) == [("S-1", "10"), ("S-2", "9.5"), ("S-1", "10")]
    assert [entry["row"] for entry in table("marks-review.csv")] == ["Room A!2", "Room B!3"]
    assert len(os.listdir("marks-feedback")) == 3


def test_cells_are_read_as_a_person_sees_them(run):
    book = openpyxl.Workbook()
    sheet = book.active
    rows = [[123, "V01", 0.799], ["merged", None, 0.799], ["error", "V01", "#DIV/0!"], ["formula", "V01", "=1-D5"]]
    for row in [["student", "variant", "filter 2"], *rows]:
        sheet.append(row)
    sheet["A2"].number_format = "000000"
    sheet.merge_cells("B2:B3")
    book.save("class.xlsx")
    marks = mark_file(run, "class.xlsx")
    assert totals(marks) == [("000123", "4"), ("merged", "4"), ("error", "0"), ("formula", "0")]
    assert ["#DIV/0!" in marks[2]["review"], "no stored value" in marks[3]["review"]] == [True, True]


def test_a_second_table_in_a_file_has_its_own_header(run, write):
    rows = [HEADER, CLASS[0], [], HEADER[::-1], CLASS[1][::-1]]
    assert totals(mark_file(run, write(joined(rows), "class.csv"))) == [("S-1", "10"), ("S-2", "9.5")]


def test_a_prose_question_waits_without_putting_everybody_in_review(run):
    marks = mark(run, [row[:-1] for row in CLASS], header=HEADER[:-1])
    assert ({row["Q3 reason"] for row in marks}, table("marks-review.csv")) == ({"to be marked by hand"}, [])
    assert "Q3 waits to be marked by hand, and counts 0 so far: 4" in text("marks-summary.txt")


@needs("pdflatex")
def test_no_name_or_answer_stops_the_pdf(run):
    names = ["Nguyễn Thị Phương", "王小明", "Иванов"]
    assert len(mark(run, [[name, "V01", "", "☂", "", "0"] for name in names], "--pdf")) == 3
    printed = subprocess.run(
        ["pdftotext", "marks-feedback.pdf", "-"], capture_output=True, text=True, check=True
    ).stdout
    assert "WangXiaoMing" in printed and "Ivanov" in printed


def test_the_marks_are_written_even_where_there_is_no_tex(run, write, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = run("mark", STORED, write(joined([HEADER, *CLASS]), "class.csv"), "-o", "marks.csv", "--pdf")
    assert (result.status, len(table("marks.csv"))) == (2, len(CLASS))
    assert "the marks are written" in result.err


def members(group):
    """The running processes of a process group."""
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, _, own_group = status.read_text().rpartition(")")[2].split()[:3]
            found += [status] if int(own_group) == group and state != "Z" else []
    return found


def wait_for(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_command(write, ending):
    write(GUARD.replace("random 3", "random 12"))
    code = "import os, sys; os.cpu_count = lambda: 2; from derivhmm.cli.main import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "exam", "problem.yaml", "--variants", "5000", "-o", "exam"]
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.PIPE) as process:
        try:
            assert wait_for(lambda: len(members(process.pid)) >= 3)
            process.send_signal(getattr(signal, ending))
            assert wait_for(lambda: not members(process.pid))
            assert (process.stderr.read(), os.listdir()) == (b"", ["problem.yaml"])
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
