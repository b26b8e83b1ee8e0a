"""Input that trips other tools gives the right result; bad input gives one message and writes nothing."""

import json
from pathlib import Path

import pytest

from tests.conftest import UMBRELLA

ROW, SENSOR, EVIDENCE = "[0.7, 0.3]", "[0.9, 0.1]", "[u, u, n]"


def edited(old, new, text=UMBRELLA):
    assert old in text
    return text.replace(old, new)


def model(transition, emission, start="prior: uniform"):
    return f"states: [rain, dry]\nalphabet: [u, n]\n{start}\ntransition: {transition}\nemission: {emission}\n"


NOISY = edited(SENSOR, "[1 - eps, eps]")
STUCK = model("[[1, 0], [0, 1]]", "[[1-eps, eps], [eps, 1-eps]]", "prior: rain") + "evidence: u n\n"


@pytest.fixture
def answer(run, write):
    def first_answer(text, question, *options):
        status, out, err = run("solve", write(text), "--ask", question, "--format", "json", *options)
        assert (status, err) == (0, "")
        return json.loads(out)["answers"][0]

    return first_answer


@pytest.fixture
def refusal(run, write):
    """The message of a command that must fail and leave the folder as it was."""

    def message(*arguments):
        write("earlier work", "out.tex")
        before = {path: path.read_bytes() for path in Path().iterdir()}
        status, out, err = run(*arguments)
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert {path: path.read_bytes() for path in Path().iterdir()} == before
        return err

    return message


@pytest.mark.parametrize(("key", "rain", "said"), [("prior", "297/331", "for X₀"), ("initial", "81/83", "start P(X₁)")])
def test_the_start_is_at_the_time_that_its_key_says(answer, run, key, rain, said):
    text = edited("prior: [0.5, 0.5]", f"{key}: [0.9, 0.1]")
    assert answer(text, "filter 1", "--evidence", "u")["value"]["rain"] == rain
    assert said in " ".join(run("solve", "problem.yaml").out.split())


def test_impossible_evidence_has_likelihood_zero(answer):
    assert answer(STUCK, "likelihood", "--set", "eps=0")["value"] == "0"


@pytest.mark.parametrize("question", ["filter 2", "smooth 1", "viterbi"])
def test_dividing_by_impossible_evidence_is_refused_with_its_time(refusal, write, question):
    assert "'n' at time 2" in refusal("solve", write(STUCK), "--ask", question, "--set", "eps=0", "-o", "out.tex")


def test_a_formula_excludes_impossible_evidence_that_cancelling_hides(answer):
    belief = answer(STUCK, "filter 2")
    assert belief["value"] == {"rain": "1", "dry": "0"}
    assert belief["valid"]["except"] == ["0", "1"]


def test_the_best_path_is_not_the_best_states(answer):
    best = answer(UMBRELLA, "viterbi", "--evidence", "n u n")["value"]
    assert (best["paths"], best["joint"]) == ([["dry", "dry", "dry"]], "98/3125")
    assert answer(UMBRELLA, "decode", "--evidence", "n u n")["value"]["paths"] == [["dry", "rain", "dry"]]


def test_tied_paths_are_all_listed(answer):
    best = answer(model("[[.9, .1], [.1, .9]]", "[[.8, .2], [.2, .8]]"), "viterbi", "--evidence", "u n")["value"]
    assert (sorted(best["paths"]), best["joint"]) == ([["dry", "dry"], ["rain", "rain"]], "9/125")


def test_likelihood_joint_and_posterior_are_labelled_apart(answer):
    best = answer(UMBRELLA, "viterbi", "--evidence", "u u")["value"]
    assert (best["joint"], best["posterior"]) == ("567/2000", "567/703")
    assert answer(UMBRELLA, "likelihood", "--evidence", "u u")["value"] == "703/2000"


@pytest.mark.parametrize("name", ["E", "I", "S", "N", "lambda", "beta", "gamma"])
def test_names_that_sympy_reserves_are_ordinary_parameters(answer, name):
    text = edited(ROW, f"[1-{name}, {name}]")
    assert answer(text, "power 1")["value"]["rain"]["dry"] == name
    assert answer(text, "filter 2", "--set", f"{name}=0.3")["value"]["rain"] == "621/703"


@pytest.mark.parametrize(
    ("label", "escaped"), [("no_rain", r"no\_rain"), ("50% & più", r"50\% \& "), (r"\input{x}", r"input\{x\}")]
)
def test_labels_are_escaped_in_latex(run, write, label, escaped):
    sheet = run("solve", write(edited("rain", f"'{label}'")), "--format", "latex").out
    assert escaped in sheet
    assert label not in sheet


def test_yamls_own_types_do_not_apply(answer):
    text = "states: [no, on, 0110, 0000]\ntransition: [[1e-3, rest, 0, 0], uniform, uniform, uniform]\n"
    assert answer(text, "power 1")["value"]["no"] == {"no": "1/1000", "on": "999/1000", "0110": "0", "0000": "0"}


def test_a_half_rounds_up(run, write):
    assert "≈ 0.352" in run("solve", write(UMBRELLA), "--ask=likelihood", "--evidence=u u", "--numbers=decimal").out


def test_a_condition_may_lie_in_the_future(answer):
    text = "states: [a, b]\ntransition: [[1/2, 1/2], [4/5, 1/5]]\n"
    assert answer(text, "P(X1=a | X0=a, X2=b)")["value"] == "5/7"


REFUSED = {
    "negative entry": (edited(ROW, "[1.2, -0.2]"), 5, "transition, row 'rain'", "between 0 and 1", "sums to 1"),
    "short sum": (edited(SENSOR, "[0.3, 0.6]"), 8, "emission, row 'rain'", "sums to 0.9"),
    "symbolic sum": (edited(ROW, "[1-eps, 2eps]"), 5, "transition, row 'rain'", "sums to 1 + eps"),
    "rounded row": (
        "states: [a, b, c]\nprior: [0.333, 0.333, 0.333]\ntransition: [uniform, uniform, uniform]",
        2,
        "1/3",
        "rows: rescale",
    ),
    "transposed": (model("[[0.5, 0.8], [0.5, 0.2]]", "[uniform, uniform]"), 4, "columns sum to 1", "transposed"),
    "repeated row": (edited("dry: [0.3", "rain: [0.3"), 6, "'rain' is given twice"),
    "split commas in a list": (edited(ROW, "[0,7, 0,3]"), 5, "decimal comma", "0,7; 0,3"),
    "split commas by name": (edited(ROW, "{rain: 0,7, dry: 0,3}"), 5, "decimal comma", "0,7; 0,3"),
    "long row": (edited(ROW, "[0.7, 0.3, 0]"), 5, "3 entries, where 2"),
    "two rests": (edited(ROW, "[rest, rest]"), 5, "only one entry"),
    "zero denominator": (edited(ROW, "[1/0, 1]"), 5, "division by zero"),
    "two points": (edited(ROW, "[0.7.1, rest]"), 5, "'0.7.1'"),
    "function call": (edited(ROW, "[sqrt(2)/2, rest]"), 5, "sqrt"),
    "recurring decimal": (edited(ROW, "[0.1(6), rest]"), 5, "0.1(6)"),
    "raised decimal point": (edited(ROW, "[0·7, rest]"), 5, "0·7"),
    "missing row": (edited("  dry: [0.3, 0.7]\n", ""), 4, "no row for 'dry'"),
    "misspelt state": (edited(ROW, "{rian: 1}"), 5, "Did you mean 'rain'"),
    "misspelt key": (edited("emission", "emissions"), 7, "Did you mean 'emission'"),
    "misspelt question": (edited("filter", "filtr"), 12, "Did you mean 'filter'"),
    "misspelt parameter": (NOISY + "let: {esp: 0.1}", 13, "Did you mean 'eps'"),
    "repeated label": (edited("[rain, dry]", "[rain, rain]"), 1, "listed twice"),
    "two starts": (UMBRELLA + "initial: uniform", 13, "not both"),
    "no start": (edited("prior: [0.5, 0.5]\n", ""), 11, "Add `prior`"),
    "unknown observation": (edited(EVIDENCE, "[u, x]"), 10, "observation 2", "'x'", "u, n"),
    "gap in the evidence": (edited(EVIDENCE, "u,,n"), 10, "Write _"),
    "empty evidence": (edited(EVIDENCE, "[]"), 12, "Add `evidence`"),
    "time past the evidence": (edited("filter 2", "filter 9"), 12, "predict 9"),
    "negative time": (edited("filter 2", "filter -1"), 12, "whole number"),
    "contradiction": (edited("filter 2", "P(X2 | E1=u, E1=n)"), 12, "contradict"),
    "unclosed bracket": (edited(ROW, "[0.7, 0.3"), 5, "bracket"),
    "tab": (edited("  rain", "\train"), 5, "tabs"),
    "no space after a colon": (edited("prior: ", "prior:"), 3, "space after the colon"),
    "colon in a title": (UMBRELLA + "title: Ex 1: rain", 13, "quotes"),
    "second document": (UMBRELLA + "---\n" + UMBRELLA, 13, "second document"),
    "unknown language": (UMBRELLA + "lang: fr", 13, "en, it"),
}
OVERSIZED = {
    "time": (edited("filter 2", "predict 99999999999999"), 12, "limit is 30,000,000"),
    "power": (edited("filter 2", "power 99999999999"), 12, "limit is 30,000,000"),
    "time in a probability": (edited("filter 2", "P(X99999999999=rain)"), 12, "limit is 30,000,000"),
    "kept numbers": (edited("filter 2", "smooth all", edited(EVIDENCE, "u n " * 50_000)), 12, "limit is 500,000,000"),
    "states": (edited("rain, dry", ", ".join(map(str, range(2001)))), 1, "limit is 2,000"),
    "observations": (edited(EVIDENCE, "u " * 2_000_001), 10, "limit is 2,000,000"),
    "cells": ("grid: |\n" + f"  {'.' * 50}\n" * 50 + "error: 0.1", 1, "limit is 2,000"),
    "label": (edited("rain", "r" * 201), 1, "200"),
    "exponent": (edited(ROW, "[1e-999999999, rest]"), 5, "limit is 100,000"),
    "polynomial": (edited(ROW, "[(1-p)^99999, rest]"), 5, "limit is 100,000"),
    "paths": (edited("filter 2", f"{{ask: likelihood, method: enumeration, evidence: {'u ' * 40}}}"), 12, "1,024"),
    "rounds": (edited("filter 2", "baum-welch 200"), 12, "limit is 1,000,000", "round: 4"),
    "nesting": ("states: " + "[" * 25 + "]" * 25, 1, "limit of 20"),
    "endless nesting": ("states: " + "[" * 5000, 1, "nest"),
}


@pytest.mark.parametrize("case", [*REFUSED.values(), *OVERSIZED.values()], ids=[*REFUSED, *OVERSIZED])
def test_a_refusal_names_the_file_the_line_and_the_cause(refusal, write, case):
    text, line, *causes = case
    message = refusal("solve", write(text), "-o", "out.tex")
    assert message.startswith(f"derivhmm: problem.yaml, line {line}: ")
    assert [cause for cause in causes if cause not in message] == []


def test_a_symmetric_table_is_not_called_transposed(refusal, write):
    message = refusal("solve", write(UMBRELLA + "end: [0.1, 0.1]"))
    assert "1.1" in message
    assert "transposed" not in message


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve absent.yaml -o out.tex", "absent.yaml: No such file"),
        ("solve problem.yaml --set eps -o out.tex", "--set eps=1/5"),
        ("solve problem.yaml --set eps=2 -o out.tex", "line 8"),
        ("solve problem.yaml --evidence z -o out.tex", "--evidence: observation 1"),
        ("solve problem.yaml --digits 0 -o new.html", "1 to 50"),
        ("solve problem.yaml -o absent/out.tex", "folder"),
        ("solve problem.yaml -o problem.yaml", "overwritten"),
        ("formula problem.yaml --set eps=0.1 -o out.tex", "no free parameter"),
        ("formula problem.yaml --at 2 --plot new.svg -o out.tex", "not valid at eps = 2"),
        ("formula problem.yaml --entry z -o out.tex", "rain, dry"),
        ("formula problem.yaml --series 99999999 -o out.tex", "0 to 30"),
        ("formula problem.yaml --plot new.gif -o out.tex", "png, svg, pdf"),
        ("formula problem.yaml --plot absent/new.svg -o out.tex", "folder"),
        ("formula problem.yaml --plot new.svg -o absent/out.tex", "folder"),
        ("sample problem.yaml", "Give eps a value"),
        ("sample problem.yaml --set eps=0.1 --steps 99999999999", "2,000,000"),
        ("new umbrela", "Did you mean 'umbrella'"),
        ("new umbrella -o problem.yaml", "exists already"),
    ],
)
def test_a_bad_command_line_is_refused_and_writes_nothing(refusal, write, command, cause):
    write(NOISY)
    assert cause in refusal(*command.split())


def test_a_missing_tex_engine_says_what_to_install(refusal, write, monkeypatch):
    monkeypatch.setenv("PATH", "")
    write("an earlier sheet", "out.pdf")
    assert "texlive" in refusal("solve", write(UMBRELLA), "-o", "out.pdf")
