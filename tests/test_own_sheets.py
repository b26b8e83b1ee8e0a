"""Whatever a sheet prints can be checked, and can be asked."""

import re
from random import Random

import pytest

from derivhmm import load
from tests.conftest import EXAMPLES
from tests.workings.falsified import first_digit
from tests.workings.own_sheets import KINDS, STYLES, checked, faults_in, is_caught_at, sheet_of

PROBLEM_FILES = [file for file in sorted(EXAMPLES.glob("*.yaml")) if "vary:" not in file.read_text(encoding="utf-8")]


@pytest.mark.parametrize("seed", range(len(STYLES)))
@pytest.mark.parametrize("kind", KINDS)
def test_a_sheet_passes_its_own_check_and_a_false_figure_is_caught_at_its_line(kind, seed):
    problem, sheet = sheet_of(kind, seed)
    report = checked(problem, sheet.text)
    assert report["lines"]
    assert faults_in(report) == []
    text, number = sheet.falsified(Random(seed).randrange(sheet.figures), first_digit)
    assert is_caught_at(checked(problem, text), number), text.splitlines()[number - 1]


@pytest.mark.parametrize(("index", "file"), list(enumerate(PROBLEM_FILES)), ids=[file.stem for file in PROBLEM_FILES])
def test_an_examples_sheet_passes_its_own_check(index, file):
    problem = load(file)
    text = problem.solve().render(["latex", "text", "markdown"][index % 3])
    assert faults_in(checked(problem, text)) == []


@pytest.mark.parametrize("notation", ["aima", "rabiner"])
def test_each_symbol_that_a_sheet_works_out_can_be_asked(notation):
    questions = ["smooth 1", "likelihood", "viterbi", "pairwise 1", "predict 4"]
    problem = load(EXAMPLES / "umbrella.yaml").model.problem("umbrella none umbrella", questions)
    text = problem.solve().render(notation=notation, numbers="decimal")
    symbol = r"(?:[^ (\n]|\([^()\n]*\)| (?![=≈ ]))+"
    lines = re.findall(rf"(?m)^  (?:[a-z]+ )? +(?![=≈])({symbol}) [=≈] .*?([\d.]+)⟩?$", text)
    assert len(lines) > 15
    for symbol, last in lines:
        if symbol == "1/α":  # it has no time, so it could be the sum of any line
            continue
        answer = problem.solve(symbol).render(notation=notation, numbers="decimal")
        assert last in answer, symbol
