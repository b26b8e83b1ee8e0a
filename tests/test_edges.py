"""Inputs on which a sheet could mislead, fail or never end."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import sympy
from sympy import Rational

from derivhmm import HMM, InputError, MarkovChain, load

from .conftest import EXAMPLES, ROOT, UMBRELLA, needs

cases = pytest.mark.parametrize


def test_each_question_is_printed_as_it_was_asked(run, write):
    questions = ["P(X3=A | X1=B)", "P(X3=A | X0=A, X1=B)"]
    keys = {"states": ["A", "B"], "transition": [[0.9, 0.1], [0.4, 0.6]], "prior": "A", "questions": questions}
    file = write(json.dumps(keys))
    assert run("exam", file, "--variants", 1, "-o", "exam").status == 0
    asked = Path("exam/exam.tex").read_text(encoding="utf-8").split("X_{3}")[1:]
    assert ["X_{0}" in question for question in asked] == [False, True]
    headings = re.findall(r"(?m)^\d\. .*: (.*)", run("solve", file).out)
    assert headings == ["P(X₃ = A | X₁ = B)", "P(X₃ = A | X₀ = A, X₁ = B)"]


def excluded(transition, question):
    answer = MarkovChain(transition).ask(question)
    return json.loads(answer.render("json"))["answers"][0]["valid"]


def test_absorption_does_not_hold_where_the_transient_states_change():
    assert excluded({"a": ["1-p", "p", 0], "b": [1, 0, 0], "c": [0, 1, 0]}, "absorption")["except"] == ["0"]
    assert excluded({"a": [1, 0, 0], "b": ["1-p", 0, "p"], "c": [0, 0, 1]}, "absorption")["except"] == []
    assert "p" in excluded({"a": ["1-p", "p", 0], "b": [1, 0, 0], "c": [0, "q", "1-q"]}, "absorption")["nonzero"]


@cases("notation", ["aima", "rabiner"])
def test_the_stop_shows_wherever_it_counts(notation):
    problem = load(EXAMPLES / "ice-cream.yaml")

    def boxes(question):
        return "".join(re.findall("│.*│", problem.ask(question).render("text", notation=notation)))

    for question in ("likelihood", "viterbi joint", "viterbi posterior", "path H H C"):
        assert "end" in boxes(question), question
    for question in ("P(E1=3, E2=1, E3=3)", "filter 3", "forward 3", "predict 4", "fixed-lag 1", "P(X1 | E1=3, E2=1)"):
        assert "end" not in boxes(question), question
    assert re.search(
        r", end\) = Σ. P\(end \| .\)", " ".join(problem.ask("likelihood").render(notation=notation).split())
    )
    assert ("end" in boxes("smooth 1")) == (notation == "aima")


@cases("name", ["λ", "lambda"])
def test_an_eigenvalue_is_not_called_as_a_parameter_is(name):
    table = [[f"1-{name}", name], ["1/4", "3/4"]]
    answer = MarkovChain(table).power("n")
    assert "μ ∈" in answer.render() and "− μI" in answer.render()
    assert len(answer.trace.result("spectrum")["characteristic"].free_symbols) == 2
    limit = HMM(transition=table, emission=[[0.9, 0.1], [0.2, 0.8]], prior="uniform").filter_limit(0)
    assert len(limit.trace.result("dominant")["equation"].free_symbols) == 2 and "eigenvalue μ" in limit.render()


def test_nor_is_any_other_letter_of_the_sheet():
    model = HMM(transition=[["1-α1", "α1"], ["k", "1-k"]], emission=[[0.9, 0.1], [0.2, 0.8]], prior="uniform")
    assert "α₁(" not in model.forward("0").render(notation="rabiner")
    assert "k(0)" not in model.hitting(1).render()


def test_a_divisor_is_bracketed_in_text():
    model = HMM(transition=[[1, 0], [0, 1]], emission=[[1, 0], ["2p/3", "rest"]], prior=["1/2", "1/2"])
    assert "÷ ((3 + 2p) / 6)" in model.filter("0").render()
    assert (
        "÷ (5/6)"
        in HMM(transition=[[1, 0], [0, 1]], emission=[[1, 0], ["2/3", "1/3"]], prior="1/2 1/2").filter("0").render()
    )


@cases("name", ["pi", "E", "beta", "lambda", "S", "λ₀"])
def test_the_manuals_line_reads_json_back(name):
    line = re.search(r">>> (def read_back.*?)\n>>>", (ROOT / "docs/problem-file.md").read_text("utf-8"), re.DOTALL)[1]
    scope = {"re": re, "sympy": sympy}
    exec(line.replace("\n... ", "\n"), scope)
    answer = MarkovChain([[f"1-{name}", name], [0.4, 0.6]]).stationary()
    output = json.loads(answer.render("json"))
    read = scope["read_back"](output["answers"][0]["value"][0]["0"], output["parameters"])
    assert sympy.simplify(read - answer[0]["0"]) == 0 and len(read.free_symbols) == 1


@cases(("first", "second"), [("λ₀", "1/3"), ("α", "β"), ("p", "1/2 - q"), ("1 - a", "1 - b")])
def test_signs_are_as_a_person_writes_them(first, second):
    chain = MarkovChain([[f"1-({first})", first], [second, f"1-({second})"]], prior=["1/3", "2/3"])
    text = " ".join(chain.problem(questions=["predict n", "power n"]).solve().render().replace("│", "").split())
    assert not re.search(r"[+−] −|− \(−", text), text


@cases("question", ["filter 3", "smooth 1", "decode", "pairwise 2", "fixed-lag 1", "predict 5"])
@cases("keys", ["end: [0.1, 0.2]", "rows: as-given"])
def test_a_missing_observation_where_rows_do_not_sum_to_one(run, write, question, keys):
    text = UMBRELLA.replace("[0.7, 0.3]", "[0.6, 0.3]").replace("[0.3, 0.7]", "[0.3, 0.5]") + keys
    assert run("solve", write(text), "--evidence", "u _ n", "--ask", question).status == 0


def test_several_sensors_in_rabiners_notation():
    model = load(EXAMPLES / "sensors.yaml").model
    assert "γ₁" in model.smooth(model.sample(4, 0).evidence, 1).render(notation="rabiner")


@cases("question", ["power n", "predict n"])
def test_the_gambler_has_a_closed_form(question):
    model, p = load(EXAMPLES / "gambler.yaml").model, sympy.Symbol("p")
    chain = MarkovChain(model.states, model.transition, prior=model.states[2])
    closed = chain.ask(question)
    assert "√" in closed.render()
    for n in (1, 4, 7):
        at_n = sympy.Matrix(closed.subs({sympy.Symbol("n"): n, p: Rational(1, 3)})).expand()
        assert at_n == sympy.Matrix(chain.ask(question.replace(" n", f" {n}"))).subs(p, Rational(1, 3))


def test_long_learning_keeps_one_round_of_working():
    model = load(EXAMPLES / "coins.yaml").model
    evidence = model.sample(60, 0).evidence
    many, few = model.baum_welch(evidence, 10, round=6), model.baum_welch(evidence, 8, round=6)
    assert len(many.trace) < len(few.trace) / 2
    tables = {name: table for name, table in few.items() if name != "likelihood"}
    assert HMM(model.states, model.alphabet, **tables).baum_welch(evidence, 2, round=6)["emission"] == many["emission"]
    assert json.loads(many.render("json"))["steps"] and "L₁₀" in many.render(numbers="hand")


def test_a_long_fair_ruin_has_small_entries():
    size = 1000
    rows = {str(i): {str(i - 1): "1/2", str(i + 1): "1/2"} for i in range(1, size - 1)}
    ruin = MarkovChain({"0": {"0": 1}, **rows, str(size - 1): {str(size - 1): 1}})
    steps = ruin.absorption().trace.result("absorption-steps")
    assert steps == {str(i): i * (size - 1 - i) for i in range(1, size - 1)}
    biased = {state: dict(zip(row, ["0.4937", "0.5063"])) for state, row in rows.items()}
    with pytest.raises(InputError, match="digits in all"):
        MarkovChain({"0": {"0": 1}, **biased, str(size - 1): {str(size - 1): 1}}).absorption()


def test_solving_a_formula_of_high_degree():
    model = load(EXAMPLES / "epsilon.yaml").model
    formula = model.filter(("umbrella none none " * 20) + "umbrella " * 60).formula("rain")
    (span,) = json.loads(formula.studied(solve="> 9/10").render("json"))["formulas"][0]["solutions"]
    edge = Rational(str(sympy.N(sympy.sympify(span["to"]), 12)))
    assert formula.at(edge - Rational(1, 10**9)) > Rational(9, 10) > formula.at(edge + Rational(1, 10**9))


def test_enumeration_with_no_path():
    model = HMM(transition=[[0, 1], [0, 0]], end=[0, 1], emission=[[0.5, 0.5], [0.2, 0.8]], initial=[1, 0])
    for question in ("likelihood", "forward 4"):
        assert model.ask(question, "0 1 0 1", method="enumeration") == model.ask(question, "0 1 0 1")
    assert "= 0" in model.likelihood("0 1 0 1", method="enumeration").render()


def shell(command, **environment):
    return subprocess.run(
        ["sh", "-c", command.replace("derivhmm ", f"'{sys.executable}' -m derivhmm ")],
        capture_output=True,
        text=True,
        cwd=ROOT,
        env=os.environ | environment,
    )


@cases("redirect", ["> /dev/full", ">&-"])
@cases("command", ["solve examples/umbrella.yaml", "new", "--version", "--help", "schema"])
def test_output_that_cannot_be_written(command, redirect):
    result = shell(f"derivhmm {command} {redirect}")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and "standard output" in result.stderr


def test_a_closed_output_that_is_not_needed(tmp_path):
    assert shell(f"derivhmm solve examples/umbrella.yaml -o '{tmp_path}/sheet.txt' >&-").returncode == 0


def test_pyyaml_without_libyaml(run, tmp_path):
    program = "import sys; sys.modules['yaml._yaml'] = None; import yaml; assert not yaml.__with_libyaml__; "
    program += "from derivhmm.cli.main import main; sys.exit(main())"
    for arguments in (
        ["solve", EXAMPLES / "umbrella.yaml"],
        ["sample", EXAMPLES / "umbrella.yaml", "--steps", "3", "--seed", "1"],
    ):
        result = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, encoding="utf-8")
        assert result.stdout == run(*arguments).out != "", result.stderr


def test_json_with_an_escaped_emoji(run, write):
    keys = {"states": ["🌧", "🌞"], "transition": [[0.9, 0.1], [0.4, 0.6]], "questions": ["stationary"]}
    assert '"🌧":"4/5"' in run("solve", write(json.dumps(keys), "problem.json"), "--format", "json").out


@needs("pdflatex")
def test_primes_with_scripts(run, write):
    text = UMBRELLA + "typeset: {rain: x''^2, dry: \"y'_1^2\", u: u', n: \"v^2'\"}\n"
    assert run("solve", write(text), "-o", "sheet.pdf").status == 0


def test_the_repository_has_no_links():
    listed = subprocess.run(["git", "ls-files", "--stage"], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert listed and not re.search(r"(?m)^120000", listed)


def test_an_edited_language_table_is_read_again(tmp_path):
    (tmp_path / "languages").mkdir()
    answer = load(EXAMPLES / "umbrella.yaml").ask("filter 1")
    for title in ("First title", "Another title"):
        (tmp_path / "languages/en.yaml").write_text(f"titles: {{filter: {title}}}")
        assert title in answer.render(templates=str(tmp_path))


def test_markdown_maths_does_not_touch_a_digit():
    text = load(EXAMPLES / "umbrella.yaml").ask("viterbi").render("markdown")
    assert r" $\leftarrow" in text and not re.search(r"\d\$\\leftarrow", text)


def test_every_text_file_is_decoded_alike(run, write):
    assert "più" in run("solve", write((UMBRELLA + "title: più\n").encode("cp1252"))).out
    assert run("exam", write(UMBRELLA), "--variants", 1, "-o", "exam").status == 0
    foreign = "student,variant,filter 2\n佐藤　花,V01,0.883\n".encode("shift-jis")
    for arguments in (["mark", "exam", write(foreign, "class.csv"), "-o", "marks.csv"], ["solve", write(foreign)]):
        assert "encoding cannot be decoded" in run(*arguments).err
