"""`check` on workings as people write them. The figures come from the umbrella, or from the small tables here."""

import io
import json
from pathlib import Path

import pytest
import sympy

from derivhmm import MarkovChain, load
from tests.conftest import EXAMPLES, UMBRELLA

cases = pytest.mark.parametrize
# α₁ = (0.35, 0.10), α₂ = (0.096, 0.104), β₁ = (0.40, 0.60), and the likelihood is 0.2.
SKEWED = """\
states: [a, b]
alphabet: [x, y]
initial: [0.5, 0.5]
transition: [[0.8, 0.2], [0.4, 0.6]]
emission: [[0.7, 0.3], [0.2, 0.8]]
evidence: x y
questions: [likelihood, smooth 1, pairwise 1, viterbi]
"""
# π = (2/3, 1/3)
CHAIN = "states: [A, B]\ntransition: [[0.8, 0.2], [0.4, 0.6]]\nquestions: [stationary, power 2]\n"
# h₁ = 4/19 and h₂ = 10/19
RUIN = """\
states: [0, 1, 2, 3]
transition: [[1, 0, 0, 0], [0.6, 0, 0.4, 0], [0, 0.6, 0, 0.4], [0, 0, 0, 1]]
questions: [hitting 3, absorption]
"""


@pytest.fixture
def check(run, write):
    def report_on(text, problem=UMBRELLA, name="working.txt", *options):
        result = run("check", write(problem), write(text, name), "--format", "json", *options)
        assert result.status != 2, result.err
        return json.loads(result.out) | {"status": result.status}

    return report_on


def read(report):
    return [(line["name"], line["verdict"]) for line in report["lines"]]


def verdicts(report):
    return [(line["source"], line["verdict"]) for line in report["lines"]]


# The problem, the line with a hole for one figure, its name, and a right and a wrong figure.
NAMES = [
    *((UMBRELLA, f"{name} = <%s, 0.117>", "filter 2", "0.883", "0.783") for name in ("f2", "f_2", "f₂", "f_{1:2}")),
    (UMBRELLA, r"$\mathbf f_2=\langle%s;\ 0{,}117\rangle$", "filter 2", "0{,}883", "0{,}783"),
    (UMBRELLA, "P(R2|u1,u2) = (%s, 0.117)", "filter 2", "0.883", "0.783"),
    (UMBRELLA, "P(X₂ | u₁, u₂) ≈ ⟨%s, 0.117⟩", "filter 2", "0.883", "0.783"),
    (UMBRELLA, "P(r2 | u1, u2) = %s", "filter 2 rain", "88.3%", "78.3%"),
    (UMBRELLA, r"$P(\neg r_2\mid u_1) = %s$", "predicted 2 dry", "0.373", "0.473"),
    (UMBRELLA, "b3:3 = [%s, 0.59]", "backward 2", "0.31", "0.41"),
    (UMBRELLA, "Day 2\nupdate: <%s, 0.0745>", "updated 2", "0.565", "0.665"),
    (UMBRELLA, "Giorno 2\npredizione: (%s; 0,373)", "predicted 2", "0,627", "0,727"),
    (UMBRELLA, r"\[ f_1 = \begin{pmatrix} %s \\ 0.182 \end{pmatrix} \]", "filter 1", "0.818", "0.718"),
    (UMBRELLA, "f1 = α<%s, 0.1>", "filter 1", "0.45", "0.35"),
    (SKEWED, "m2 = (%s, 0.056)", "trellis 2", "0.084", "0.094"),
    (SKEWED, "alpha_2(a) = %s", "forward 2 a", "0.096", "0.076"),
    (SKEWED, "γ₁ = (%s, 0.3)", "smooth 1", "0.7", "0.5"),
    (SKEWED, "ξ₁(a,b) = %s", "pairwise 1 a b", "0.28", "0.38"),
    (SKEWED, "a11 = %s", "transition a a", "0.8", "0.3"),
    (SKEWED, "path: %s a", "viterbi", "a", "b"),
    (CHAIN, "pi = (%s, 1/3)", "stationary", "2/3", "3/4"),
    (CHAIN, "T^2 = [%s 0.28; 0.56 0.44]", "power 2", "0.72", "0.64"),
    (RUIN, "h1 = %s", "hitting 3 probability 1", "4/19", "5/19"),
    (RUIN, "I - Q = [1 -0.4; %s 1]", "complement", "-0.6", "-0.4"),
]


@cases(("problem", "line", "name", "right", "wrong"), NAMES, ids=[row[1] for row in NAMES])
def test_a_name_is_read_as_written_and_its_value_is_judged(check, problem, line, name, right, wrong):
    assert read(check(line % right, problem)) == [(name, "correct")]
    assert read(check(line % wrong, problem)) == [(name, "wrong")]


@cases(
    "text",
    [
        "f2: rain 0.883, dry 0.117",
        "f1 = <0.818, 0.182>\nf2 = α O2 T' f1 = <0.883, 0.117>",
        "f1 = <0.818, 0.182>\nf2 = the usual step on f1 = <0.883, 0.117>",
        "path: R R D",
    ],
)
def test_labelled_values_earlier_names_and_initials_are_read(check, text):
    report = check(text, UMBRELLA + "  - viterbi\n")
    assert (report["status"], report["skipped"]) == (0, [])
    assert report["lines"][-1]["name"].startswith(("filter 2", "viterbi"))


IN_THE_LECTURES_STYLE = r"""
Giorno 1. Predizione: $\mathbf T^\top\mathbf f_0=\langle0{,}5;\ 0{,}5\rangle$. Si vede l'ombrello, quindi
$\mathbf f_1=\langle0{,}45;\ 0{,}10\rangle/0{,}55=\langle0{,}818;\ 0{,}182\rangle$ e $\alpha_1=1/0{,}55$.

Partiamo da $\mathbf b_{4:3}=\mathbf 1$; poi $\mathbf b_{3:3}=\mathbf T\mathbf O^{\neg u}\mathbf 1=
\begin{pmatrix}0{,}7&0{,}3\\0{,}3&0{,}7\end{pmatrix}\begin{pmatrix}0{,}1\\0{,}8\end{pmatrix}=
\langle0{,}31;\ 0{,}59\rangle$.

• giorno 2: $\mathbf f_2\times\mathbf b_{3:3}=\langle0{,}883\cdot0{,}31;\ 0{,}117\cdot0{,}59\rangle=
\langle0{,}2738;\ 0{,}0688\rangle\to\langle0{,}799;\ 0{,}201\rangle$
"""


def test_several_statements_in_a_sentence_with_hidden_digits(check):
    report = check(IN_THE_LECTURES_STYLE, (EXAMPLES / "ombrello.yaml").read_text(encoding="utf-8"))
    names = ["predicted 1", "filter 1", "alpha 1", "backward 3", "backward 2", "combined 2", "smooth 2"]
    assert (read(report), report["skipped"]) == ([(name, "correct") for name in names], [])


@cases(
    ("line", "fault"),
    [
        ("P(r2|u1) = 0.7*0.818 + 0.3*0.182 = 0.672", "arithmetic"),
        ("P(r2|u1) = 0.7*0.818 + 0.7*0.182 = 0.700", "method"),
    ],
)
def test_wrong_numbers_are_told_from_wrong_arithmetic(check, line, fault):
    report = check(f"Some words first.\n\nf1 = <0.818, 0.182>\n{line}\n")
    assert [(own["source"], own.get("fault")) for own in report["lines"]] == [(3, None), (4, fault)]
    assert (report["first_error"], report["status"]) == ("predicted 2 rain", 1)


def test_a_sum_of_short_products_is_not_excused_by_rounding_them(check):
    assert verdicts(check("T^2(B,A) = .4*.8 + .6*.4 = .58", CHAIN)) == [(1, "wrong")]


def test_every_error_is_marked_and_what_is_worked_from_one_follows(check):
    text = "f1 = <0.7, 0.3>\nf2 = <0.861, 0.139>\nb3:3 = <0.31, 0.95>\n"
    assert verdicts(check(text)) == [(1, "wrong"), (2, "follows"), (3, "wrong")]


def test_the_other_entry_of_a_wrong_belief_follows(check):
    assert verdicts(check("f1(rain) = 0.750\nf1(dry) = 1 - 0.750 = 0.250\n")) == [(1, "wrong"), (2, "follows")]


def test_a_wrong_step_is_reworked_from_the_writers_own_numbers(run, write):
    out = run("check", write(UMBRELLA), write("f1 = <0.7, 0.3>\nP(X2|u1) = <0.2, 0.8>\n", "mine.txt")).out
    assert "worked from the earlier lines as written" in out
    assert "0.7·0.7 + 0.3·0.3" in out


@cases(("questions", "verdict"), [("[likelihood]", "correct"), ("[filter 2]", "wrong")])
def test_f_may_stay_unnormalised_unless_that_leaves_a_question_unanswered(check, questions, verdict):
    report = check("f2 = <0.096, 0.104>", SKEWED.replace("[likelihood, smooth 1, pairwise 1, viterbi]", questions))
    assert verdicts(report) == [(1, verdict)]


def test_a_value_settles_what_alpha_is_and_the_report_says_so(check):
    report = check("α1 = <0.35, 0.10>\nα1 = 1/0.45\nmystery = <0.096, 0.104>", SKEWED)
    assert [(own["name"], own["by_value"]) for own in report["lines"]][1:] == [("alpha 1", False), ("forward 2", True)]
    assert report["lines"][0]["name"] in ("forward 1", "updated 1")


@cases("equation", ["πA = 0.8 πA + 0.4 πB", "0.2 pi_A = 0.4 pi_B", "π1 = 2 π2", "x = 0.8x + 0.4y", "πA + πB = 1"])
def test_a_balance_equation_is_right_in_any_form(check, equation):
    assert read(check(equation, CHAIN)) == [("stationary equation", "correct")]


def test_what_is_solved_from_a_wrong_equation_follows(check):
    report = check("πA = 0.8 πA + 0.2 πB\nπA + πB = 1\nπA = 1/2\n", CHAIN)
    assert verdicts(report) == [(1, "wrong"), (2, "correct"), (3, "follows")]
    assert report["lines"][0]["mistake"] == "balance-from-rows"


@cases("wrong", ["h2 = 0.4 h1 + 0.6", "h2 = 0.6 h1 + 0.4 h2", "h1 = 0.6 + 0.4 h2"])
def test_a_first_step_equation_is_not_right_for_holding_of_other_unknowns(check, wrong):
    assert verdicts(check(f"h1 = 0.4 h2\n{wrong}\n", RUIN)) == [(1, "correct"), (2, "wrong")]


def test_prose_is_passed_over_and_a_calculation_that_is_not_understood_is_listed(check):
    report = check("There are 2 states, as on page 14.\nf1 = <0.818, 0.182>\nzeta = 3.7 * wombat = 12.4\n")
    assert (verdicts(report), report["status"]) == ([(2, "correct")], 0)
    assert [own["source"] for own in report["skipped"]] == [3]
    assert report["unanswered"] == [1]


@cases(("text", "status"), [("I did not get to this one.\n", 2), ("q = 17.3 * 2 = 34.6\n", 1)])
def test_a_file_in_which_nothing_is_understood_does_not_pass(run, write, text, status):
    assert run("check", write(UMBRELLA), write(text, "mine.txt")).status == status


def test_nothing_in_a_working_is_run_and_it_stays_text(run, write):
    text = "f1 = __import__('os').mkdir('made') * 0.5 = <0.8, 0.1>\n<b>x</b> \\input{y}: 0.123 + 0.2 = 0.9\n"
    problem, working = write(UMBRELLA), write(text, "mine.txt")
    assert "<b>" not in run("check", problem, working, "--format", "html").out
    assert r"\input{y}" not in run("check", problem, working, "--format", "latex").out
    assert not Path("made").exists()


def test_a_documents_own_macros_and_comments(check):
    text = "\\newcommand{\\vv}[2]{\\langle #1, #2\\rangle}\n% $f_1 = \\vv{0.1}{0.9}$\n$f_1 = \\vv{0.818}{0.182}$\n"
    assert verdicts(check(text, UMBRELLA, "notes.tex")) == [(3, "correct")]


def test_each_cell_of_a_table_is_judged(check):
    text = "| t | α(a) | α(b) |\n|---|---|---|\n| 1 | 0.35 | 0.10 |\n| 2 | 0.096 | 0.140 |\n"
    assert verdicts(check(text, SKEWED, "notes.md")) == [(3, "correct"), (3, "correct"), (4, "correct"), (4, "wrong")]


def test_standard_input_and_python_agree(run, write, monkeypatch):
    text = "f1 = <0.818, 0.182>\nf2 = <0.783, 0.217>\nq = 0.3 * wombat\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(text))
    report = load(write(UMBRELLA)).check(text)
    assert run("check", "problem.yaml", "-").out == report.render()
    assert (report.first_error, report.sources, [own.source for own in report.skipped]) == ("filter 2", [1, 2], [3])


def test_an_answers_file_may_use_the_sheets_symbols(check):
    report = check("f₂: [0.883, 0.117]\nb3:3: 0.31; 0.95\n", UMBRELLA, "answers.yaml")
    assert sorted(read(report)) == [("backward 2", "wrong"), ("filter 2", "correct")]


@cases(("lang", "words"), [("en", "before its observation"), ("it", "osservazione")])
def test_the_blank_file_says_what_each_line_means_and_can_be_filled_in(run, write, lang, words):
    blank = run("check", write(UMBRELLA), "--blank", "--lang", lang).out
    assert words in next(line for line in blank.splitlines() if line.startswith("predicted 2:") and "Tᵀ f₁" in line)
    filled = write(blank.replace("filter 2: ", "filter 2: 0.883; 0.117 "), "answers.yaml")
    assert run("check", "problem.yaml", filled).status == 0


def test_each_typed_line_is_judged_at_once_and_an_unreadable_one_is_asked_again(run, write, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("half and half\n0.5 0.5\n0.1 0.45\n"))
    result = run("check", write(UMBRELLA))
    before, _, after = result.err.partition("updated 1: ")
    assert (before.count("predicted 1: "), "cannot be read" in before, "correct" in before) == (2, True, True)
    assert after.lstrip().startswith("wrong")


@cases("question", ["P(r2 | u1, u2)", "f₂(rain)", r"P(r_2 \mid u_{1:2})", "P(X2=rain | e1:2)", "line filter 2 rain"])
def test_a_question_may_be_asked_in_the_sheets_symbols(write, question):
    assert load(write(UMBRELLA)).ask(question).value == sympy.Rational(621, 703)


def test_a_closed_form_keeps_the_signs_of_its_exponent():
    keys = {"states": "a b", "prior": [1, 0], "transition": [["2/3", "1/3"], ["1/3", "2/3"]]}
    problem = MarkovChain(**keys).problem(questions=["predict n"])
    assert problem.check(problem.solve().render()).passed
    assert not problem.check("P(X_n = a) = 1/2 + 3^n/2\n").passed
