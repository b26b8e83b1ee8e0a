"""The laws that marks obey, each on random scripts from the simulated students."""

import csv
import json
import re
from collections import Counter
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
import xlsxwriter

from derivhmm import load
from derivhmm.cli.main import main
from tests.conftest import UMBRELLA
from tests.students import Habit, Mistake, random_habit, script_for
from tests.test_exams import KINDS, exercise, make, papers, table, text
from tests.test_moodle import attempt, questions

SCRIPTS = 40
PENALTY, POINTS = 1, 4
QUESTIONS = ["filter 2", "smooth 1", "likelihood", "viterbi"]
EXERCISE = f"""\
states: [a, b]
alphabet: [u, n]
prior: [r, rest]
transition: [[p, rest], [q, rest]]
emission: [[s, rest], [0.3, 0.7]]
vary: {{p: 0.55 .. 0.85 step 0.05, q: [0.1, 0.2, 0.25], r: [0.1, 0.2, 0.9], s: [0.8, 0.9]}}
evidence: random 3
questions: {json.dumps([{"ask": question, "points": POINTS} for question in QUESTIONS])}
"""
FULL = POINTS * len(QUESTIONS)
METHODS = ["transposed-transition", "prior-at-wrong-time", "skipped-prediction", "wrong-observation"]
SLIPS = [
    Mistake(name, step, seed)
    for name in ("swapped-states", "decimal-slip", "transposed-transition")
    for seed, step in enumerate(["filter 1", "filter 2", "backward 2", "forward 2", "trellis 2"])
]


class Exam:
    def __init__(self, folder):
        self.folder = folder
        self.codes = json.loads(text(folder / "exam.json"))["variants"]

    def script(self, code, habit=None, mistake=None):
        problem = load(self.folder / "variants" / code / "problem.yaml")
        model, evidence = (
            problem.model,
            re.search(r"evidence: \[(.*)\]", text(self.folder / f"variants/{code}/problem.yaml")),
        )
        tables = {
            name: [[float(entry) for entry in row] for row in getattr(model, name).tolist()]
            for name in ("transition", "emission")
        }
        arguments = {
            "states": ["a", "b"],
            "alphabet": ["u", "n"],
            "prior": [float(entry) for entry in model.prior],
            **tables,
        }
        return script_for(arguments, evidence[1].replace(",", ""), QUESTIONS, habit, mistake)

    def key(self, code):
        """Every line, right to three digits."""
        routes = (Habit(shortens="end", ways=ways) for ways in [(), ("normalisers",)])
        return {
            name: line for habit in routes for name, line in self.script(code, habit).items() if "alpha" not in name
        }

    def mark(self, run, scripts, name="class.csv"):
        """`scripts` are pairs of a code and the lines."""
        header = list(dict.fromkeys(line for _, script in scripts for line in script))
        rows = [
            [f"S-{n}", code, *(script.get(line, "") for line in header)] for n, (code, script) in enumerate(scripts)
        ]
        with open(name, "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["student", "variant", *header], *rows])
        return self.mark_file(run, name)

    def mark_file(self, run, name):
        result = run("mark", self.folder, name, "-o", "marks.csv", "--feedback", "text")
        assert result.status == 0, result.err
        return table("marks.csv")


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("laws")
    (folder / "problem.yaml").write_text(EXERCISE)
    assert main(["exam", str(folder / "problem.yaml"), "--variants", "12", "--moodle", "-o", str(folder / "exam")]) == 0
    return Exam(folder / "exam")


def points(row):
    return [Fraction(row[f"Q{number}"]) for number in range(1, len(QUESTIONS) + 1)]


def answers_of(script):
    return {name: script[name] for name in QUESTIONS}


def random_script(exam, rng):
    code, habit = rng.choice(exam.codes), random_habit(rng)._replace(digits=rng.choice([3, 3, 4]))
    script = exam.script(code, habit, rng.choice([None, *METHODS, *SLIPS]))
    kept = rng.choice([0.3, 0.6, 0.9])
    return code, {name: line for name, line in script.items() if rng.random() < (0.8 if name in QUESTIONS else kept)}


def shortened(script, digits):
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    return {
        name: re.sub(r"[\d.]+", lambda match: f"{context.plus(Decimal(match[0])):f}", line)
        for name, line in script.items()
    }


# What each paper asks for, in its own words, and the lines that are then marked.
ASKED = {
    "viterbi": ("most likely sequence of states.", ["viterbi"]),
    "viterbi joint": ("probability of the most likely sequence", ["viterbi joint"]),
    "classify": ("communicating classes.", ["classify"]),
    "hitting d": (
        "probability of ever reaching d, and the expected number",
        ["hitting d probability", "hitting d steps"],
    ),
    "particles": ("after each move and each resampling", ["particles moved 1", "particles resampled 1"]),
}


@pytest.mark.parametrize("kind", ASKED)
def test_what_the_paper_asks_is_what_is_marked(run, write, kind):
    make(run, write(exercise(*KINDS[kind])))
    wording, lines = ASKED[kind]
    assert wording in papers()[0]
    assert list(dict.fromkeys(row["line"] for row in table("exam/key.csv"))) == lines


def test_particles_that_start_at_the_first_step_are_not_told_to_move_there(run, write):
    question, keys = KINDS["particles"]
    make(run, write(exercise(question, {**keys, "prior": None, "initial": [0.2, 0.8]})))
    assert "already at step 1, so there only resample" in papers()[0]


def test_adding_a_correct_line_never_lowers_a_mark(run, exam):
    rng, scripts = Random(1), []
    for _ in range(SCRIPTS):
        code, script = random_script(exam, rng)
        missing = [(name, line) for name, line in exam.key(code).items() if name not in script]
        for name, line in rng.sample(missing, min(2, len(missing))):
            scripts += [(code, script), (code, {**script, name: line})]
    marks = exam.mark(run, scripts)
    for before, after, script in zip(marks[::2], marks[1::2], scripts[1::2]):
        assert all(map(Fraction.__le__, points(before), points(after))), (script, before, after)
    assert any(points(before) != points(after) for before, after in zip(marks[::2], marks[1::2]))


def test_a_correct_line_does_not_hide_that_two_wrong_ones_have_one_cause(run, write):
    questions = "[{ask: filter 2, points: 4}, {ask: smooth 1, points: 4}]"
    assert run("exam", write(UMBRELLA.partition("questions")[0] + f"questions: {questions}"), "-o", "one").status == 0
    script = {"normaliser 1": "0.388", "normaliser 2": "0.618", "filter 2": "0.869; 0.130", "smooth 1": "0.800; 0.200"}
    script |= {"backward 1": "0.231; 0.166", "combined 1": "0.171; 0.0428"}
    scripts = [("V01", script), ("V01", script | {"predicted 1": "0.500; 0.500"})]
    without, with_line = (Fraction(row["total"]) for row in Exam(Path("one")).mark(run, scripts))
    assert with_line >= without > 0


def test_fewer_digits_never_earn_more(run, exam):
    rng, scripts = Random(2), []
    for _ in range(SCRIPTS):
        code, mistake, part = rng.choice(exam.codes), rng.choice(METHODS), rng.choice([answers_of, dict])
        habit = Habit(shortens=rng.choice(["end", "line"]))
        script = part(exam.script(code, habit, mistake))
        scripts += [
            (code, script),
            (code, shortened(script, 2)),
            (code, part(exam.script(code, habit._replace(digits=2), mistake))),
        ]
    totals = [Fraction(row["total"]) for row in exam.mark(run, scripts)]
    for place in range(0, len(totals), 3):
        assert max(totals[place + 1 : place + 3]) <= totals[place], scripts[place : place + 3]


def test_with_fewer_digits_than_asked_only_the_truth_so_rounded_is_right(run, exam):
    truths = [(code, answers_of(exam.script(code, Habit(digits=2, shortens="end")))) for code in exam.codes]
    assert [row["total"] for row in exam.mark(run, truths)] == [str(FULL)] * len(truths)
    moved = [
        (code, {"likelihood": f"{Decimal(own['likelihood']).next_plus(Context(prec=2)):f}"}) for code, own in truths
    ]
    assert {row["total"] for row in exam.mark(run, moved)} == {"0"}


def test_a_short_figure_that_is_only_one_less_the_truth_cut_is_not_right(run, exam):
    scripts = []
    for code in exam.codes:
        truth = load(exam.folder / f"variants/{code}/problem.yaml").solve()["filter 2"]["b"]
        cut = int(truth * 100)
        if cut >= 10 and Fraction(1, 2) < truth * 100 - cut < Fraction(9, 10):
            scripts.append((code, {"filter 2": f"0.{100 - cut:02}; 0.{cut:02}"}))
    marks = exam.mark(run, scripts)
    assert len(marks) > 2 and {row["total"] for row in marks} == {"0"}


def test_a_path_read_off_an_invented_column_earns_only_its_own_line(run, exam):
    scripts = [
        (code, {"trellis 3": column, "viterbi": f"{first} {second} {last}"})
        for code in exam.codes[:5]
        for column, last in (("0.456; 0.123", "a"), ("0.123; 0.456", "b"))
        for first, second in ("aa", "ab", "ba", "bb")
    ]
    assert {row["total"] for row in exam.mark(run, scripts)} == {"0", "1", str(POINTS)}


def test_a_mistake_is_paid_for_exactly_once(run, exam):
    rng, scripts = Random(3), []
    for _ in range(SCRIPTS):
        code, mistake = rng.choice(exam.codes), rng.choice(["transposed-transition", "prior-at-wrong-time", *SLIPS])
        scripts.append((code, exam.script(code, Habit(shortens=rng.choice(["end", "line"])), mistake)))
    for row, script in zip(exam.mark(run, scripts), scripts):
        reasons = [row[f"Q{number} reason"] for number in range(1, len(QUESTIONS) + 1)]
        assert sum("is wrong" in reason for reason in reasons) == (set(reasons) != {"correct"}), (script, row)
        assert sum(own < POINTS for own in points(row)) == (set(reasons) != {"correct"}), (script, row)


def test_only_a_slip_that_was_paid_for_is_followed_through(run, exam):
    scripts = []
    for code in exam.codes:
        slipped, right = exam.script(code, mistake=Mistake("swapped-states", "filter 1")), exam.key(code)
        lines = {name: slipped[name] for name in ("filter 1", "backward 1", "smooth 1")}
        scripts += [(code, {**lines, "filter 2": right["filter 2"]})]
        scripts += [(code, {"filter 1": "1.000; 0.000", "smooth 1": "1.000; 0.000", "filter 2": right["filter 2"]})]
    marks = exam.mark(run, scripts)
    assert {tuple(points(row)[:2]) for row in marks[::2]} == {(POINTS, POINTS - PENALTY)}
    assert {tuple(points(row)[:2]) for row in marks[1::2]} == {(POINTS, 0)}


def test_a_script_with_no_work_in_it_earns_nothing(run, exam):
    rng, scripts = Random(4), []
    for code in exam.codes:
        sizes = {name: line.count(";") + 1 for name, line in exam.key(code).items() if name != "viterbi"}
        model = load(exam.folder / "variants" / code / "problem.yaml").model
        rows = [
            [str(float(entry)) for entry in row]
            for row in (*model.transition.tolist(), *model.emission.T.tolist(), model.prior)
        ]
        for constant in ("0", "0.000", "0.5", "1", f"0.{rng.randint(100, 999)}"):
            scripts.append((code, {name: "; ".join([constant] * size) for name, size in sizes.items()}))
        scripts.append((code, {name: "; ".join(rng.choice(rows)[:size]) for name, size in sizes.items()}))
    for row, (code, script) in zip(exam.mark(run, scripts), scripts):
        is_lucky = any(
            load(exam.folder / f"variants/{code}/problem.yaml").check({name: script[name]}).passed
            for name in QUESTIONS[:3]
        )
        assert row["total"] == "0" or is_lucky, (script, row)


def test_a_script_that_fits_another_variant_goes_to_review_with_that_one_named(run, exam):
    pairs = list(zip(exam.codes, exam.codes[1:]))
    for part in (answers_of, dict):
        marks = exam.mark(run, [(own, part(exam.script(other))) for own, other in pairs])
        assert [f"variant {other} better" in row["review"] for row, (_, other) in zip(marks, pairs)] == [True] * len(
            pairs
        )


def test_a_script_with_a_mistake_of_its_own_is_not_taken_for_another_variants(run, exam):
    marks = exam.mark(
        run, [(code, answers_of(exam.script(code, None, name))) for code in exam.codes for name in METHODS]
    )
    assert sum("better than this one" in row["review"] for row in marks) <= 1


def test_variants_differ_in_their_answers(exam):
    answers = {}
    for row in table(exam.folder / "key.csv"):
        answers.setdefault(row["line"], {}).setdefault(row["variant"], []).append(row["exact"])
    most = {line: max(Counter(map(tuple, own.values())).values()) for line, own in answers.items()}
    assert [most[line] for line in QUESTIONS[:3]] == [1, 1, 1]
    assert most["viterbi"] <= 3


def test_the_exam_says_where_answers_cannot_differ(run, write):
    keys = {"transition": [["p", "rest"], [0.2, 0.8]], "evidence": "n n", "vary": {"p": [0.5, 0.6, 0.7]}}
    result = make(run, write(exercise("viterbi", keys)), "--variants", 3)
    assert "question 1 has the same answer on 3 of the 3 papers" in result.err


def test_review_is_for_what_needs_a_person(run, exam):
    rng, scripts = Random(5), []
    for _ in range(SCRIPTS):
        code, habit = rng.choice(exam.codes), random_habit(rng)._replace(digits=3, cutting=0)
        scripts.append((code, exam.script(code, habit, rng.choice([None, "transposed-transition"]))))
    assert sum(bool(row["review"]) for row in exam.mark(run, scripts)) <= SCRIPTS // 20


def test_the_same_script_earns_the_same_from_csv_a_workbook_and_moodle(run, exam):
    rng, scripts = Random(6), []
    for _ in range(SCRIPTS):
        code, habit = rng.choice(exam.codes), random_habit(rng)
        scripts.append((code, answers_of(exam.script(code, habit, rng.choice([None, None, *METHODS, *SLIPS])))))
    from_csv = list(map(points, exam.mark(run, scripts)))
    gaps = json.loads(text(exam.folder / "exam.json"))["gaps"]["V01"]["problem"]
    cells = [[part for line in script.values() for part in line.split("; ")] for _, script in scripts]
    with xlsxwriter.Workbook("class.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["student", "variant", *gaps])
        for number, ((code, _), own) in enumerate(zip(scripts, cells), 1):
            sheet.write_row(number, 0, [f"S-{number}", code, *map(float, own[:-1]), own[-1]])
    assert list(map(points, exam.mark_file(run, "class.xlsx"))) == from_csv
    cloze = dict(zip(exam.codes, questions(exam.folder)))
    with open("moodle.csv", "w", encoding="utf-8", newline="") as file:
        rows = [
            ["S", number, *attempt(cloze[code], answers=own)]
            for number, ((code, _), own) in enumerate(zip(scripts, cells))
        ]
        csv.writer(file).writerows([["Last name", "First name", "Question 1", "Response 1"], *rows])
    assert list(map(points, exam.mark_file(run, "moodle.csv"))) == from_csv
