"""Cloze questions, parsed back by Moodle's grammar, and the marking of a responses export."""

import csv
import html
import json
import re
from collections import namedtuple
from decimal import Context, Decimal
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from tests.conftest import ROOT, UMBRELLA
from tests.test_exams import GUARD, KINDS, STICKY, exercise, make, table, text

Gap = namedtuple("Gap", "weight kind options")
Option = namedtuple("Option", "credit answer feedback")
NUMERIC = [kind for kind in KINDS if not re.match("symbolic|classify|particles|power n|filter-limit", kind)]


def restore(part):
    """As a student sees it: Moodle decodes entities on import, and the browser does so again after dropping tags."""
    imported = html.unescape(part.replace(r"\}", "}").replace(r"\#", "#"))
    return html.unescape(re.sub("<.*?>", "", imported))


def parse_option(source):
    prefix, rest = re.fullmatch(r"(=|%-?[\d.]+%|)(.*)", source, re.S).groups()
    answer, *feedback = re.split(r"(?<!\\)#", rest)
    assert len(feedback) <= 1
    return Option(100 if prefix == "=" else float(prefix.strip("%") or 0), restore(answer), restore("".join(feedback)))


def gaps(question):
    found = re.findall(r"\{(\d*):(NUMERICAL|NM|MC):(.*?)(?<!\\)\}", question.findtext("questiontext/text"), re.S)
    return [
        Gap(int(weight or 1), kind, [parse_option(option) for option in re.split(r"(?<!\\)~", body)])
        for weight, kind, body in found
    ]


def grade(gap, value):
    """The first option that a number matches."""
    for option in gap.options:
        centre, _, tolerance = option.answer.partition(":")
        if abs(Fraction(value) - Fraction(centre)) <= Fraction(tolerance or 0):
            return option
    return Option(0, "", "")


def right(gap):
    return [option.answer for option in gap.options if option.credit == 100]


def questions(folder="exam", kind="cloze"):
    return ElementTree.parse(f"{folder}/moodle.xml").findall(f"question[@type='{kind}']")


def attempt(question, label="part {}: ", answers=None):
    """The two cells of an export for one question; by default, every gap is answered rightly."""
    source = re.sub(r"\{\d*:[A-Z]+:.*?(?<!\\)\}", "_____", question.findtext("questiontext/text"))
    answers = answers or [right(gap)[0] if gap.kind == "MC" else right(gap)[0].split(":")[0] for gap in gaps(question)]
    response = "; ".join(label.format(number) + answer for number, answer in enumerate(answers, 1))
    return [html.unescape(re.sub("<.*?>", "", source)), response]


def mark_export(run, rows, header=("Question 1", "Response 1")):
    with open("export.csv", "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerow(["Surname", "First name", "State", "Grade/10.00", *header])
        csv.writer(file).writerows(["S", number, "Finished", "-", *row] for number, row in enumerate(rows, 1))
    result = run("mark", "exam", "export.csv", "-o", "marks.csv")
    assert result.status == 0, result.err
    return table("marks.csv")


def test_each_exercise_is_a_category_with_a_question_for_each_variant(run, write):
    result = make(run, write(GUARD, "a.yaml"), write(GUARD, "b.yaml"), "--variants", 2, "--moodle", "--course", "AI/ML")
    entries = ElementTree.parse("exam/moodle.xml").getroot()
    names = [entry.findtext("category/text") or entry.findtext("name/text") for entry in entries]
    exam = f"top/AI//ML/15 June {json.loads(text('exam/exam.json'))['id']}"
    assert names == [
        own.format(name) for name in "ab" for own in (exam + "/{}", "{} V01", "{} V02", exam + "/{} Q3", "{} Q3")
    ]
    for question, code in zip(questions(), ["V01", "V02"] * 2):
        assert code in question.findtext("questiontext/text")
        assert "Markov assumption" not in question.findtext("questiontext/text")
        assert r"\frac" in question.findtext("generalfeedback/text")
    assert "cannot grade question 3" in result.err


def test_a_prose_question_goes_out_as_an_essay_with_its_model_answer(run, write):
    make(run, write(GUARD), "--moodle")
    [essay] = questions(kind="essay")
    assert "State the Markov assumption." in essay.findtext("questiontext/text")
    assert "Only the present state" in essay.findtext("graderinfo/text")
    assert essay.findtext("defaultgrade") == "2"


def test_a_question_with_no_gap_is_an_essay_and_waits_to_be_marked_by_hand(run, write):
    make(run, write(GUARD.replace("ask: viterbi", "ask: classify")), "--moodle")
    assert [essay.findtext("name/text") for essay in questions(kind="essay")] == ["problem Q2", "problem Q3"]
    [row] = mark_export(run, [attempt(questions()[0])])
    assert (row["total"], row["Q2 reason"], row["review"]) == ("4", "to be marked by hand", "")


def test_the_weights_of_many_gaps_fit_moodles_five_digits(run, write):
    moves = {state: {state - 1: 0.4, state + 1: 0.6} for state in range(1, 6)} | {0: {0: 1}, 6: {6: 1}}
    asked = [{"ask": ask, "points": points} for ask, points in [("power 2", 10), ("absorption", 7), ("hitting 0 3", 5)]]
    make(run, write(json.dumps({"states": list(range(7)), "transition": moves, "questions": asked})), "--moodle")
    weights = [gap.weight for gap in gaps(questions()[0])]
    assert sum(weights) < 100_000
    assert abs(Fraction(sum(weights[:49]), sum(weights)) - Fraction(10, 22)) < Fraction(1, 1000)


@pytest.mark.parametrize("lang", ["en", "it"])
def test_the_text_has_ruled_tables_no_emoticons_and_no_one_decimal_mark(run, write, lang):
    make(run, write(GUARD.replace("where $X_t$", "yes (y) or no (n) :-) $f(n)$")), "--moodle", "--lang", lang)
    source = questions()[0].findtext("questiontext/text")
    assert source.count("<td") == source.count('<td style="border: 1px solid') > 0
    assert not re.search(r"\([yn]\)|:-\)|0\.25\.", source)
    assert "yes (y) or no (n) :-)" in html.unescape(source)


def test_every_box_has_the_same_width(run, write):
    make(run, write(exercise("filter all", {"emission": [[1, 0], [0.3, 0.7]]})), "--moodle")
    assert (
        len({max(len(option.answer.partition(":")[0]) for option in gap.options) for gap in gaps(questions()[0])}) == 1
    )


@pytest.mark.parametrize("kind", ["filter 2", "smooth 1", "likelihood", "stationary"])
def test_moodle_accepts_the_figures_that_mark_accepts(run, write, kind):
    make(run, write(exercise(kind, {})), "--moodle")
    [question] = questions()
    gap, *others = gaps(question)
    key = Context(prec=3).plus(Decimal(right(gap)[0].partition(":")[0]))
    figures = [key + units * Decimal(1).scaleb(key.as_tuple().exponent) for units in range(-25, 26)]
    figures = [f"{figure:f}" for figure in figures if figure.as_tuple().digits[-1]]
    marks = mark_export(run, [attempt(question, answers=[figure, *[""] * len(others)]) for figure in figures])
    accepted = [figure for figure in figures if grade(gap, figure).credit == 100]
    assert accepted == [figure for figure, row in zip(figures, marks) if row["total"] == "4"]
    assert 1 <= len(accepted) <= 12


def test_gaps_for_the_working_are_followed_through(run, write):
    make(run, write(UMBRELLA.replace("filter 2", "{ask: filter 2, points: 4}")), "--moodle-working")
    [question] = questions()
    assert len(gaps(question)) == 14
    slipped = ["0.5", "0.5", "0.45", "0.1", "0.55", "0.182", "0.818"]
    slipped += ["0.373", "0.627", "0.336", "0.125", "0.461", "0.728", "0.272"]
    assert [row["total"] for row in mark_export(run, [attempt(question), attempt(question, answers=slipped)])] == [
        "4",
        "3",
    ]


def test_gap_weights_are_in_proportion_to_the_points(run, write):
    make(run, write(GUARD.replace("filter 2, points: 4", "filter 2, points: 1.5")), "--moodle")
    rain, dry, path = (gap.weight for gap in gaps(questions()[0]))
    assert (rain, Fraction(rain + dry, path)) == (dry, Fraction(3, 8))


def test_a_gap_takes_the_rounded_answer_and_explains_a_known_wrong_one(run, write):
    make(run, write(exercise("filter 1", {})), "--moodle")
    gap = gaps(questions()[0])[0]
    # The prediction is (0.34, 0.66), the update (0.306, 0.198), and the belief 17/28.
    assert [grade(gap, value).credit for value in ("0.607", "0.6071", "0.65", "0.306")] == [100, 100, 0, 0]
    assert "not divided by its sum" in grade(gap, "0.306").feedback
    assert "wrong states" in grade(gap, "0.393").feedback


@pytest.mark.parametrize(
    "labels", [("a#b", "a~b"), ("{x}", "l'ombrello"), ("<s> & c", "50%"), ("(y)", "&amp"), ("=a", "%50%b")]
)
def test_awkward_labels_survive_and_every_tied_path_is_right(run, write, labels):
    write(exercise("viterbi", {**STICKY, "states": labels, "let": {"p": 0.9}, "evidence": "u n"}))
    make(run, "problem.yaml", "--moodle")
    [question] = questions()
    [gap] = gaps(question)
    assert sorted(option.answer for option in gap.options) == sorted(f"{x}, {y}" for x in labels for y in labels)
    assert sorted(right(gap)) == sorted(f"{x}, {x}" for x in labels)
    marks = mark_export(run, [attempt(question, answers=[option.answer]) for option in gap.options])
    assert [row["total"] == "4" for row in marks] == [option.credit == 100 for option in gap.options]


@pytest.mark.parametrize("kind", NUMERIC)
def test_gaps_hold_the_key_and_filling_them_all_rightly_earns_every_point(run, write, kind):
    make(run, write(exercise(*KINDS[kind])), "--moodle")
    [question] = questions()
    numbers = [gap for gap in gaps(question) if gap.kind != "MC"]
    key = [row["exact"] for row in table("exam/key.csv") if re.fullmatch(r"[\d/]+", row["exact"])]
    if kind != "viterbi":
        assert all(grade(gap, value).credit == 100 for gap, value in zip(numbers, key, strict=True))
    assert mark_export(run, [attempt(question)])[0]["total"] == "4"


@pytest.mark.parametrize(
    ("header", "label"),
    [(("Question 1", "Response 1"), "part {}: "), (("Question 1", "Réponse 1"), "partie {} : ")],
    ids=["english", "french"],
)
def test_an_export_is_marked_from_the_text_that_was_typed(run, write, header, label):
    make(run, write(exercise("filter 1", {})), "--moodle")
    [question] = questions()
    typed = [["0,607", "0,393"], ["17/28", ""], ["0.393", "0.607"], ["boh", ""]]
    rows = [attempt(question, label, answers) for answers in typed] + [[attempt(question)[0], "-"], ["-", "-"]]
    marks = mark_export(run, rows, header)
    assert [row["total"] for row in marks] == ["4", "4", "0", "0", "0", "0"]
    assert [bool(row["review"]) for row in marks] == [False, False, False, True, True, False]
    assert "states swapped" in marks[2]["Q1 reason"]


def test_each_question_of_an_attempt_is_marked_against_its_own_variant(run, write):
    make(
        run, write(GUARD, "a.yaml"), write(GUARD.replace("0.9, 0.1", "0.8, 0.2"), "b.yaml"), "--variants", 2, "--moodle"
    )
    a1, a2, b1, b2 = map(attempt, questions())
    marks = mark_export(run, [a1 + b2, b1 + a2], ["Question 1", "Response 1", "Question 2", "Response 2"])
    assert [row["total"] for row in marks] == ["16", "16"]


def test_a_points_column_added_to_an_export_settles_a_question(run, write):
    make(run, write(GUARD), "--moodle")
    [row] = mark_export(run, [[*attempt(questions()[0]), "2"]], ["Question 1", "Response 1", "Q3 points"])
    assert (row["total"], row["review"]) == ("10", "")


def test_an_export_without_the_question_text_is_refused_with_the_remedy(run, write):
    make(run, write(GUARD), "--moodle")
    result = run("mark", "exam", write("Surname,Response 1\nS-1,part 1: 0.5\n", "export.csv"), "-o", "marks.csv")
    assert result.status == 2
    assert "with the question text" in result.err


def export(run, header, rows, folder="exam"):
    with open("export.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return run("mark", folder, "export.csv", "-o", "marks.csv")


HEADER = [
    "Last name",
    "First name",
    "ID number",
    "Email address",
    "Status",
    "Started",
    "Completed",
    "Duration",
    "Grade/8.00",
]


def finished(number, grade="8.00"):
    return ["S", str(number), f"{number:06}", f"s{number}@example.com", "Finished", "today", "today", "1 sec", grade]


def test_two_sittings_of_one_exercise_are_told_apart(run, write):
    for folder, date in (("exam", "June"), ("july", "July")):
        make(run, write(GUARD), "--moodle", "--date", date, "--seed", date, folder=folder)
    june, july = (
        ElementTree.parse(f"{folder}/moodle.xml").findtext("question/category/text") for folder in ("exam", "july")
    )
    assert june != july
    own, foreign = attempt(questions()[0]), attempt(questions("july")[0])
    marks = mark_export(run, [own, foreign])
    assert [(row["total"], "not from this exam" in row["review"]) for row in marks] == [("8", False), ("0", True)]
    result = export(run, [*HEADER, "Question 1", "Response 1"], [[*finished(1), *foreign]])
    assert (result.status, "none of its questions" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("change", "is_own"),
    [
        (("", ""), True),
        (("Keep at least", "Please keep"), True),
        (("rain 0.75 0.25", "rain 0.7 0.3"), False),
        (("0.1,\\ 0.9", "0.2,\\ 0.8"), False),
        (("none, none.", "none, umbrella."), False),
        (("none, none.", "none, none, none."), False),
        (("X _ {2}=", "X _ {3}="), False),
    ],
)
def test_a_download_of_a_stored_exam_of_format_1_is_known_by_its_numbers(run, change, is_own):
    """The stored text is as Moodle flattens a question of release 0.1. Never remake it."""
    shown, response = (
        text(ROOT / "tests/stored/format-1-question-V02.txt"),
        "part 1: 0.116; part 2: 0.884; part 3: dry, dry, dry",
    )
    assert change[0] in shown
    rows = [[*finished(1), shown, response], [*finished(2), shown.replace(*change), response]]
    assert export(run, [*HEADER, "Question 1", "Response 1"], rows, ROOT / "tests/stored/format-1").status == 0
    assert [(row["total"], row["review"] == "") for row in table("marks.csv")] == [
        ("8", True),
        ("8" if is_own else "0", is_own),
    ]


@pytest.mark.parametrize("header", ["Right answer 1", "Risposta corretta 1", "Oikea vastaus 1"])
def test_right_answers_are_not_taken_for_responses(run, write, header):
    make(run, write(GUARD), "--moodle")
    rows = [[*finished(number, grade), *attempt(questions()[0])] for number, grade in enumerate(["8.00", "0.00"])]
    result = export(run, [*HEADER, "Question 1", header], rows)
    assert (result.status, '"response"' in result.err) == (2, True)


def test_a_mark_below_moodles_full_one_goes_to_review(run, write):
    make(run, write(GUARD), "--moodle")
    wrong = attempt(questions()[0], answers=["0.999", "0.001", ""])
    export(run, [*HEADER, "Question 1", "Response 1"], [[*finished(1), *wrong], [*finished(2, "0.00"), *wrong]])
    assert ["Moodle gave full marks" in row["review"] for row in table("marks.csv")] == [True, False]


def test_an_essay_is_never_taken_for_a_question(run, write):
    make(run, write(GUARD), "--moodle", "--variants", 2)
    first, second = map(attempt, questions())
    essays = ["As in my variant V02, only the last state matters.", second[0]]
    rows = [[*finished(number), *first, "State the Markov assumption.", essay] for number, essay in enumerate(essays)]
    export(run, [*HEADER, "Question 1", "Response 1", "Question 2", "Response 2"], rows)
    assert [(row["total"], row["variant"], row["review"]) for row in table("marks.csv")] == [("8", "V01", "")] * 2


def test_an_attempt_that_was_not_submitted_goes_to_review_and_a_blank_does_not(run, write):
    make(run, write(GUARD), "--moodle")
    shown, response = attempt(questions()[0])
    unfinished = [*finished(1)[:4], "In progress", "today", "-", "-", "-", shown]
    rows = [
        [*unfinished, "-"],
        [*finished(2, "0.00"), shown, "part 1: ; part 2: ; part 3:"],
        ["T", *unfinished[1:], response],
    ]
    export(run, [*HEADER, "Question 1", "Response 1"], rows)
    marks = table("marks.csv")
    assert [(row["total"], "not submitted" in row["review"]) for row in marks] == [
        ("0", True),
        ("0", False),
        ("8", True),
    ]
    assert [row["ID number"] for row in marks] == ["000001", "000002", "000001"]


def test_a_response_whose_parts_are_out_of_step_is_not_marked(run, write):
    make(run, write(GUARD), "--moodle")
    shown, response = attempt(questions()[0])
    [row] = mark_export(run, [[shown, response.replace("; part 2", "; or 2: 0.5; part 2")]])
    assert (row["total"], "one part for each gap" in row["review"]) == ("0", True)
