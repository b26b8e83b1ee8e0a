"""Checking, named mistakes and exams on networks."""

import csv
from fractions import Fraction
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from derivhmm import Network, load
from tests.conftest import EXAMPLES
from tests.networks.oracle import question, random_case

cases = pytest.mark.parametrize
RAIN, HOSE = Fraction(3, 10), Fraction(15, 100)
WET = {(1, 1): Fraction(97, 100), (1, 0): Fraction(83, 100), (0, 1): Fraction(62, 100), (0, 0): Fraction(4, 100)}
SLIP = {1: Fraction(35, 100), 0: Fraction(2, 100)}
GARDEN = {
    "R": {"table": RAIN},
    "H": {"table": HOSE},
    "W": {"given": ["R", "H"], "table": {f"{bool(r)} {bool(h)}".lower(): own for (r, h), own in WET.items()}},
    "S": {"given": "W", "table": {"true": SLIP[1], "false": SLIP[0]}},
}
EXERCISE = """\
variables:
  R: {table: p}
  H: {table: 0.15}
  W: {given: [R, H], table: {true true: 0.97, true false: q, false true: 0.62, false false: 0.04}}
  S: {given: W, table: {true: 0.35, false: 0.02}}
vary: {p: 0.1 .. 0.4 step 0.05, q: [0.75, 0.8, 0.85]}
questions:
  - {ask: P(R | s), points: 4}
  - independent R, H | W
  - blanket R
  - parameters
  - mpe | s
  - {ask: factors R | s, order: [H, W]}
"""


def chance(probability, holds):
    return probability if holds else 1 - probability


def with_wet(rain, table=WET, hoses=(1, 0)):
    """P(R = rain, w)."""
    return chance(RAIN, rain) * sum(chance(HOSE, hose) * table[rain, hose] for hose in hoses)


def normalised(first, second):
    return first / (first + second), second / (first + second)


TURNED = {(hose, rain): own for (rain, hose), own in WET.items()}
MISTAKES = [
    ("not-normalised", "P(R | w)", (with_wet(1), with_wet(0))),
    ("not-summed-out", "P(R | w)", normalised(with_wet(1, hoses=[0]), with_wet(0, hoses=[0]))),
    ("parents-mixed-up", "P(R | w)", normalised(with_wet(1, TURNED), with_wet(0, TURNED))),
    ("conditional-reversed", "P(r | w)", (with_wet(1) / RAIN,)),
    ("independence-assumed", "P(r, w)", (RAIN * (with_wet(1) + with_wet(0)),)),
    ("collider-as-chain", "P(R | w, h)", normalised(with_wet(1), with_wet(0))),
]


def rounded(values):
    return "; ".join(f"{float(own):#.4g}" for own in values)


@cases(("mistake", "asked", "values"), MISTAKES, ids=[own[0] for own in MISTAKES])
def test_a_mistake_made_by_separate_arithmetic_is_named(mistake, asked, values):
    line = Network(GARDEN).check({asked: rounded(values)})[asked]
    assert (line.verdict, line.mistake) == ("wrong", mistake)


def test_a_collider_taken_for_a_chain_is_named_only_where_it_explains_the_answer():
    report = Network(GARDEN).check({"independent R, H | W": "yes", "independent R, S | W": "no"})
    assert [(line.verdict, line.mistake) for line in report.lines] == [("wrong", "collider-as-chain"), ("wrong", None)]


def test_right_answers_pass_and_arbitrary_ones_neither_pass_nor_often_get_a_cause():
    named = 0
    for seed in range(40):
        case, rng = random_case(seed, size=4), Random(seed)
        first, second, *_ = case.values
        asked = question({first: case.values[first][0]}, {second: case.values[second][0]})
        network = Network(case.variables())
        right = network.ask(asked).value
        assert network.check({asked: rounded([right])}).passed
        line = network.check({asked: rounded([(right + Fraction(rng.randint(20, 980), 1000)) % 1])})[asked]
        assert line.verdict == "wrong"
        named += line.mistake is not None
    assert named <= 2


@cases(
    "typed",
    [
        "0.5985; 0.5922; 0.1831; 0.00113",
        "0.5985 0.5922 | 0.1831 0.00113",
        [["0.5985", "0.5922"], ["0.1831", "0.00113"]],
        {"true": {"true": "0.5985", "false": "0.5922"}, "false": {"true": "0.1831", "false": "0.00113"}},
    ],
)
def test_a_factor_is_typed_as_a_list_or_a_matrix(typed):
    assert load(EXAMPLES / "alarm.yaml").check({"Q3 factor 1": typed}).passed


def test_a_factor_of_three_variables_is_typed_by_either_end():
    network, asked = Network(GARDEN), "P(R, H, W)"
    nested = [[list(map(str, row.values())) for row in part.values()] for part in network.ask(asked).value.values()]
    rows = [row for part in nested for row in part]
    for typed in (nested, rows, [rows[0] + rows[1], rows[2] + rows[3]], " | ".join(map("; ".join, rows))):
        assert network.check({asked: typed}).passed
    assert network.check({asked: rows[::-1]}).first_error == asked


@cases(
    ("text", "says_yes"),
    [
        ("R ⊥ H | W? Yes", True),
        ("R _|_ H | W ? Not guaranteed", False),
        ("R ⊥ H | W is not true", False),
        ("R ⊥ H | W is false", False),
        ("It is false that R and H are independent given W", False),
        ("It is not true that R and H are dependent given W", True),
        ("No, R and H are not independent given W", False),
        ("Given W, R and H are independent", True),
        ("Non è vero che R e H sono indipendenti dato W", False),
    ],
)
def test_a_sentence_on_independence_keeps_its_sense(text, says_yes):
    (line,) = Network(GARDEN).problem(questions=["independent R, H | W", "independent R, H"]).check(text).lines
    assert (line.name, line.verdict) == ("independent R, H | W", "wrong" if says_yes else "correct")


@cases("typed", ["no", "N", "0", "FALSE", "not true", "not guaranteed", "dependent", "No, not independent"])
def test_ways_to_say_no(typed):
    report = Network(GARDEN).check({"independent R, H | W": typed, "independent R, H": typed})
    assert [line.verdict for line in report.lines] == ["correct", "wrong"]


@cases("name", ["P(D2=open | e1:2)", "P(D2=open | z1:2, u1:2)"])
def test_a_prediction_is_not_taken_for_the_belief_because_another_question_has_less_evidence(name):
    model, evidence = load(EXAMPLES / "door.yaml").model, {"U": ["wait", "push"], "Z": ["closed", "open"]}
    problem = model.problem(evidence, ["P(D2 | e1:2)", "P(D1 | e1)", "P(D2 | e1, U2=push)"])
    belief, _, prediction = (rounded([own["open"]]) for own in problem.solve())
    assert problem.check(f"{name} = {belief}").passed
    assert problem.check(f"{name} = {prediction}").first_error


@cases(
    ("text", "passes"),
    [
        ("free parameters in the network = 8", True),
        ("free parameters in the network = 15", False),
        ("parameters of the full joint = 15", True),
        ("parameters of the full joint = 8", False),
    ],
)
def test_a_count_is_held_to_what_it_is_called(text, passes):
    assert Network(GARDEN).problem(questions=["parameters"]).check(text).passed is passes


@cases(
    ("example", "text"),
    [
        ("alarm", "the chance of a burglary given both calls is 0.9"),
        ("umbrella", "the chance of rain after two umbrellas is 0.7"),
    ],
)
def test_a_wrong_answer_does_not_pass_for_being_an_entry_of_a_table(run, write, example, text):
    assert run("check", EXAMPLES / f"{example}.yaml", write(text, "mine.txt")).status != 0
    assert not load(EXAMPLES / f"{example}.yaml").check("mine.txt").passed


def test_a_count_cannot_be_rounded(run, write):
    write("variables: {" + ", ".join(f"V{own}: {{}}" for own in range(11)) + "}\nquestions: [parameters]")
    assert run("exam", "problem.yaml", "-o", "june", "--moodle").status == 0
    assert "NUMERICAL:=2047:0~%0%" in Path("june/moodle.xml").read_text(encoding="utf-8")
    rows = ["student,variant,parameters network,parameters joint", "a,V01,11,2047", "b,V01,10,2050", "c,V01,11,2048"]
    write("\n".join(rows), "class.csv")
    assert totals_of(run) == ["1", "0", "0.5"]


def test_two_wrong_choices_with_one_cause_both_cost_their_points(run, write):
    write(EXERCISE.replace("blanket R", "independent R, H"))
    assert run("exam", "problem.yaml", "-o", "june").status == 0
    write('student,variant,"independent R, H | W","independent R, H"\na,V01,yes,no\nb,V01,no,no', "class.csv")
    assert totals_of(run) == ["0", "1"]


def test_entries_may_be_named_as_the_sheet_names_them():
    right, wrong = rounded(normalised(with_wet(1), with_wet(0))).split("; ")
    assert Network(GARDEN).check({"P(R | w)": f"¬r: {wrong}, r: {right}"}).passed
    assert Network(GARDEN).check({"P(R | w)": f"¬r: {right}, r: {wrong}"}).first_error


def totals_of(run):
    assert run("mark", "june", "class.csv", "-o", "marks.csv").status == 0
    return [row["total"] for row in csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines())]


def test_an_exam_is_set_for_paper_and_moodle_and_marked(run, write):
    assert run("exam", write(EXERCISE), "--variants", 3, "--seed", 1, "-o", "june", "--moodle").status == 0
    assert len(ElementTree.parse("june/moodle.xml").findall("question[@type='cloze']")) == 3
    answers = load(next(Path("june/variants/V02").iterdir())).solve()
    right = {
        "P(R | s)": rounded(answers[0].value.values()),
        "independent R, H | W": "no",
        "blanket R": "W, H",
        "parameters network": "8",
        "parameters joint": "15",
        "mpe | s": ", ".join(f"{name}={value}" for name, value in answers[4]["best"][0].items()),
        "factors R | s": "f1(R, W), f2(R)",
    }
    wrong = dict(zip(right, ["0.123; 0.877", "yes", "W", "16", "16", "¬r, h, ¬w", "R | R"]))
    with open("class.csv", "w", encoding="utf-8", newline="") as file:
        rows = [["student", "variant", *right], ["a", "V02", *right.values()], ["b", "V02", *wrong.values()]]
        csv.writer(file).writerows(rows)
    assert totals_of(run) == ["9", "0"]
