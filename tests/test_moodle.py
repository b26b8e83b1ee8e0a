"""Cloze questions, parsed back by Moodle's grammar, and the marking of a responses export."""

import csv
import html
import re
from collections import namedtuple
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from tests.test_exams import GUARD, KINDS, STICKY, exercise, make, table

Gap = namedtuple("Gap", "weight kind options")
Option = namedtuple("Option", "credit answer feedback")
NUMERIC = [kind for kind in KINDS if not re.match("symbolic|classify|particles|power n|filter-limit", kind)]


def restore(part):
    return html.unescape(part.replace(r"\}", "}").replace(r"\#", "#"))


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


def questions():
    return ElementTree.parse("exam/moodle.xml").findall("question[@type='cloze']")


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
    assert names == ["$course$/AI//ML/a", "a V01", "a V02", "$course$/AI//ML/b", "b V01", "b V02"]
    for question, code in zip(questions(), ["V01", "V02"] * 2):
        assert code in question.findtext("questiontext/text")
        assert "Markov assumption" not in question.findtext("questiontext/text")
        assert r"\frac" in question.findtext("generalfeedback/text")
    assert "cannot grade question 3" in result.err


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


@pytest.mark.parametrize("labels", [("a#b", "a~b"), ("{x}", "l'ombrello"), ("<b> & c", "50%"), ("=a", "%50%b")])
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
    assert [bool(row["review"]) for row in marks] == [False, False, False, True, False, False]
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
