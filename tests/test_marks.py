"""Marks, the review list, and the forms in which a class's answers arrive."""

import csv
import datetime
import shutil
from pathlib import Path

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from tests.conftest import ROOT, UMBRELLA
from tests.test_exams import KINDS, RUIN, contents, exercise, make, table, text

# Filtering (4 points), Viterbi (4) and prose (2). V01 has filter 1 = 363/442, filter 2 = 3021/3782 and the path
# rain rain rain; V02 has filter 2 = 413/3562 and dry dry dry. Never remake this folder: it stands for old exams.
STORED = ROOT / "tests/stored/format-1"
HEADER = ["student", "variant", "filter 1", "filter 2", "viterbi", "Q3 points"]
CLASS = [
    ["S-1", "V01", "", "0.799 0.201", "rain rain rain", "2"],
    ["S-2", "V02", "", "413/3562", "dry dry dry", "1.5"],
    ["S-3", "V01", "0.179 0.821", "0.539 0.461", "", "1"],
    ["S-4 è", "V02", "", "0.699 0.301", "rain rain rain", "0"],
]
TOTALS = [("S-1", "10"), ("S-2", "9.5"), ("S-3", "3"), ("S-4 è", "0")]


def joined(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def mark_file(run, name, *options, folder=STORED):
    result = run("mark", folder, name, "-o", "marks.csv", *options)
    assert result.status == 0, result.err
    return table("marks.csv")


def mark(run, rows, *options, header=HEADER, folder=STORED):
    with open("class.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return mark_file(run, "class.csv", *options, folder=folder)


def mark_lines(run, lines, *options, folder="exam"):
    header = ["student", "variant", *lines]
    return mark(run, [["S-1", "V01", *lines.values()]], *options, header=header, folder=folder)[0]


def totals(marks):
    return [(row["student"], row["total"]) for row in marks]


def test_a_stored_folder_of_format_1_is_marked_and_left_unchanged(run):
    before = contents(STORED)
    assert totals(mark(run, CLASS)) == TOTALS
    assert table("marks-review.csv") == []
    assert contents(STORED) == before


def test_a_moodle_export_is_marked_against_a_stored_folder_of_format_1(run):
    row = ["S", "1", "Variant V02 (guard)", "part 1: 0.116; part 2: 0.884; part 3: dry, dry, dry"]
    assert totals(mark(run, [row], header=["Surname", "First name", "Question 1", "Response 1"])) == [("S 1", "8")]


def test_a_folder_of_a_later_format_is_refused(run, write):
    shutil.copytree(STORED, "exam")
    write(text("exam/exam.json").replace('"format": 1', '"format": 99'), "exam/exam.json")
    result = run("mark", "exam", write(joined([HEADER, *CLASS]), "class.csv"), "-o", "marks.csv")
    assert result.status == 2
    assert "format 99" in result.err


@pytest.mark.parametrize(
    ("lines", "question", "points", "reason"),
    [
        ({"filter 2": "79.9%"}, "Q1", "4", "correct"),
        ({"filter 1": "0.179 0.821", "filter 2": "0.799 0.201"}, "Q1", "4", "correct"),
        ({"filter 2": ""}, "Q1", "0", "blank"),
        ({"filter 2": "0.871 0.129"}, "Q1", "0", "transposed"),
        ({"filter 2 rain": "0.799", "filter 2 dry": "0.7"}, "Q1", "0", "wrong"),
        ({"filter 1": "0.821 0.179", "filter 2": "0.6 0.4"}, "Q1", "2", "4 of 8 lines"),
        ({"filter 1": "0.179 0.821", "filter 2": "0.539 0.461"}, "Q1", "2", "follows"),
        ({"viterbi": "rain rain rain", "viterbi joint": "0.555"}, "Q2", "4", "correct"),
        ({"filter 2": "boh", "Q1 points": "3,5"}, "Q1", "3.5", "by hand"),
    ],
)
def test_a_question_gets_its_points_and_a_reason(run, lines, question, points, reason):
    row = mark_lines(run, lines, folder=STORED)
    assert row[question] == row["total"] == points
    assert reason in row[f"{question} reason"]


@pytest.mark.parametrize(("options", "total"), [((), "2"), (("--penalty", "3/4"), "1"), (("--penalty", "0"), "3.5")])
def test_a_mistake_costs_the_authors_penalty_unless_the_option_overrides_it(run, write, options, total):
    make(run, write(UMBRELLA.replace("filter 2", "{ask: filter 2, points: 4}") + "exam: {penalty: 1/2}\n"))
    lines = {"normaliser 1": "0.55", "filter 1": "0.182 0.818", "filter 2": "0.728 0.272"}
    assert mark_lines(run, lines, *options)["total"] == total


def test_a_mistake_is_paid_for_only_in_the_first_question_that_has_it(run, write):
    make(run, write(UMBRELLA.replace("- filter 2", "- filter 1\n  - filter 2")))
    row = mark_lines(run, {"filter 1": "0.182 0.818", "filter 2": "0.728 0.272"})
    assert (row["Q1"], row["Q2"]) == ("0", "1")


def test_the_manuals_worked_example(run, write):
    asked = "- {ask: filter 2, points: 4}\n  - {ask: smooth 1, points: 4}"
    make(run, write(UMBRELLA.replace("- filter 2", asked)))
    lines = {"normaliser 1": "0.55", "filter 1": "0.182; 0.818", "filter 2": "0.728; 0.272", "smooth 1": "0.236; 0.764"}
    row = mark_lines(run, lines)
    assert (row["Q1"], row["Q2"], "7 of 8 lines" in row["Q1 reason"]) == ("3", "4", True)


def test_a_line_that_two_exercises_share_is_named_with_its_exercise(run, write):
    make(run, write(UMBRELLA, "a.yaml"), write(UMBRELLA.replace("u, u, n", "n, n"), "b.yaml"))
    row = mark_lines(run, {"a: filter 2": "0.883", "b: filter 2": "0.883"})
    assert (row["a: Q1"], row["b: Q1"]) == ("1", "0")
    assert run("mark", "exam", write("student,variant,filter 2\nS-1,V01,0.883\n", "c.csv"), "-o", "m.csv").status == 2


# Answers as a student writes them, where the key's entries in a row would not do.
WRITTEN = {
    "filter-limit u": {"filter-limit u": "0.951 0.0492"},
    "power n": {"power n": "(7/10)^n/3 + 2/3; 1/3 - (7/10)^n/3 | 2/3 - 2*(7/10)^n/3; 2*(7/10)^n/3 + 1/3"},
    "classify": {"classify": "a | b c | d"},
    "particles": {"particles moved 1": "a b", "particles resampled 1": "a b"},
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_question_gives_all_for_the_key_and_nothing_for_a_wrong_answer(run, write, kind):
    make(run, write(exercise(*KINDS[kind])))
    key = {}
    for row in table("exam/key.csv"):
        key.setdefault(row["line"], []).append(row["exact"])
    lines = WRITTEN.get(kind) or {line: "; ".join(values) for line, values in key.items()}
    assert mark_lines(run, lines)["total"] == "4"
    assert mark_lines(run, {line: "; ".join("0.0123" for _ in values) for line, values in key.items()})["total"] == "0"


def test_the_paths_alone_earn_a_symbolic_viterbi_question(run, write):
    make(run, write(exercise(*KINDS["symbolic viterbi"])))
    assert mark_lines(run, {"viterbi 1": "b b b", "viterbi 2": "a a a"})["total"] == "4"


def test_stationary_distributions_may_come_in_any_order(run, write):
    make(run, write(exercise("stationary", RUIN)))
    assert mark_lines(run, {"stationary 1": "0 0 0 1", "stationary 2": "1 0 0 0"})["total"] == "4"


@pytest.mark.parametrize("infinity", ["∞", "inf"])
def test_infinite_hitting_times_are_read_as_people_write_them(run, write, infinity):
    make(run, write(exercise("hitting d", RUIN)))
    lines = {"hitting d probability": "0 9/44 15/22 1", "hitting d steps": f"{infinity} " * 3 + "0"}
    assert mark_lines(run, lines)["total"] == "4"


def test_one_part_of_an_answer_does_not_earn_the_other_parts_that_were_asked_for(run, write):
    make(run, write(exercise("absorption", RUIN)))
    assert 0 < float(mark_lines(run, {"absorption steps": "65/44 35/22"})["total"]) < 4


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["V01", "", "boh", "", "0"], "cannot be read"),
        (["V01", "", "1.8", "", "0"], "cannot be a probability"),
        (["V01", "", "0.7", "", "0"], "too few digits"),
        (["V01", "", "10-nov", "", "0"], "date"),
        (["V09", "", "0.799", "", "0"], "'V09' is missing or unknown"),
        (["V01", "", "", "", "50%"], "not a mark"),
        (["V01", "", "", "", "5"], "not a mark"),
        (["V01", "", "0", "799", "", "0"], "more cells"),
    ],
)
def test_a_bad_row_is_kept_and_listed_for_review_and_the_rest_are_marked(run, cells, reason):
    marks = mark(run, [CLASS[0], ["S-9", *cells], *CLASS[1:]])
    assert totals(marks) == [TOTALS[0], ("S-9", "0"), *TOTALS[1:]]
    [entry] = table("marks-review.csv")
    assert (entry["row"], entry["student"]) == ("3", "S-9")
    assert reason in entry["reason"]
    assert reason in marks[1]["review"]


@pytest.mark.parametrize("name", ["Total", "media:"])
def test_a_row_of_totals_is_not_a_student_even_where_there_is_one_paper(run, write, name):
    make(run, write(UMBRELLA))
    rows = [["S-1", "", "0.883"], ["Media", "V01", "0.883"], [name, "", "1.766"]]
    marks = mark(run, rows, header=["student", "variant", "filter 2"], folder="exam")
    assert ["looks like a total" in row["review"] for row in marks] == [False, False, True]
    assert "1 / 1" in text("marks-summary.txt")


def test_both_rows_of_a_repeated_student_are_marked_and_listed(run):
    assert totals(mark(run, [CLASS[0], ["S-1", *CLASS[1][1:]]])) == [("S-1", "10"), ("S-1", "9.5")]
    assert [entry["row"] for entry in table("marks-review.csv")] == ["2", "3"]
    assert len(contents("marks-feedback")) == 2


FORMS = {
    "semicolons and decimal commas": joined([HEADER, *CLASS], ";").replace(".", ","),
    "tabs in utf-16": joined([HEADER, *CLASS], "\t").encode("utf-16"),
    "bom and crlf": "\ufeff" + joined([HEADER, *CLASS], end="\r\n"),
    "title and empty rows": joined([["June exam"], [], HEADER, CLASS[0], [""] * 6, *CLASS[1:], []]),
    "upper-case header": joined([[name.upper() for name in HEADER], *CLASS]),
    "columns in another order": joined([row[::-1] for row in [HEADER, *CLASS]]),
    "short codes": joined([HEADER, *CLASS]).replace("V0", "v"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_is_read_as_people_save_it(run, write, form):
    assert totals(mark_file(run, write(FORMS[form], "class.csv"))) == TOTALS


def test_a_workbook_is_read_with_its_numbers_and_its_dates_are_listed(run):
    extra = [[12345, "V01", None, 0.799, None, 1.5], ["S-6", "V01", None, datetime.date(2027, 11, 9), None, 0]]
    with xlsxwriter.Workbook("class.xlsx", {"default_date_format": "d-mmm"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["June exam"], [], HEADER, *CLASS, *extra]):
            sheet.write_row(number, 0, row)
    assert totals(mark_file(run, "class.xlsx")) == [*TOTALS, ("12345", "5.5"), ("S-6", "0")]
    assert [(entry["row"], "date" in entry["reason"]) for entry in table("marks-review.csv")] == [("9", True)]


def test_a_misspelt_column_is_refused_with_a_suggestion(run, write):
    result = run("mark", STORED, write("student,variant,filtr 2\nS-1,V01,0.799\n", "class.csv"), "-o", "marks.csv")
    assert result.status == 2
    assert "'filter 2'" in result.err
    assert not Path("marks.csv").exists()


def test_names_stay_text_in_a_spreadsheet(run):
    names = ["=1+1", "+S-2", "-S-3", "@S-4", "007"]
    marks = mark(run, [[name, *CLASS[1][1:]] for name in names])
    assert [row["student"] for row in marks] == ["'=1+1", "'+S-2", "'-S-3", "'@S-4", "007"]
    assert run("mark", STORED, "class.csv", "-o", "marks.xlsx").status == 0
    rows = CalamineWorkbook.from_path("marks.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[:3] for row in rows[1:]] == [[name, "V02", 9.5] for name in names]


def test_the_summary_counts_mistakes_and_each_student_reads_only_their_own(run):
    mark(run, [CLASS[0], CLASS[2], ["S-5", *CLASS[2][1:]]], "--feedback", "text")
    lines = [line.split() for line in text("marks-summary.txt").splitlines()]
    assert ["Q1", "2.67", "/", "4"] in lines
    assert ["states", "swapped", "2"] in lines
    pages = [text(path) for path in sorted(Path("marks-feedback").iterdir())]
    assert ["wrong states" in page for page in pages] == [False, True, True]
    assert ["S-3" in page for page in pages] == [False, True, False]


@pytest.mark.parametrize(
    ("responses", "output"), [("c.csv", "c.csv"), ("m-review.csv", "m.csv"), ("c.csv", "exam/key.csv")]
)
def test_marks_overwrite_neither_the_responses_nor_the_exam(run, write, responses, output):
    make(run, write(UMBRELLA))
    write("student,variant,filter 2\nS-1,V01,0.883\n", responses)
    before = contents(".")
    assert run("mark", "exam", responses, "-o", output).status == 2
    assert contents(".") == before
