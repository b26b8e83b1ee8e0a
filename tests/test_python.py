"""The Python front, and the installed package."""

import dataclasses
import json
import subprocess
import sys
import zipfile
from fractions import Fraction

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from sympy import Matrix, Rational, Symbol

from derivhmm import HMM, InputError, MarkovChain, Network, load
from tests.benchmarks import problems
from tests.conftest import EXAMPLES, ROOT, UMBRELLA

TABLE = [["0.1", "0.9"], ["0.6", "0.4"]]


@pytest.mark.parametrize(
    "table",
    [
        np.array(TABLE, float),
        np.array(TABLE, np.float32),
        Matrix([[Rational(entry) for entry in row] for row in TABLE]),
        Matrix([[0.1, 0.9], [0.6, 0.4]]),
        [[Fraction(entry) for entry in row] for row in TABLE],
        {0: {0: 0.1, 1: "rest"}, 1: (0.6, 0.4)},
    ],
    ids=lambda table: type(table).__name__,
)
def test_any_kind_of_table_gives_the_same_rationals(table):
    assert MarkovChain(transition=table).transition == Matrix([[Rational(entry) for entry in row] for row in TABLE])


@pytest.mark.parametrize("entry", [float("nan"), None, 1j, True, Symbol("x") ** Rational(1, 2)], ids=str)
def test_what_is_no_probability_is_refused(entry):
    with pytest.raises(InputError, match="row '0'"):
        MarkovChain(transition=[[entry, "rest"], [1, 0]])


def test_an_hmmlearn_model_starts_at_time_one_and_takes_the_rows_option():
    peer = CategoricalHMM(2)
    peer.startprob_, peer.transmat_ = np.array([0.9, 0.1]), np.array(TABLE, float)
    peer.emissionprob_ = np.array([[0.333333333, 0.333333333, 0.333333333], [0.5, 0.2, 0.3]])
    with pytest.raises(InputError, match="rows: rescale"):
        HMM.from_hmmlearn(peer)
    chance = HMM.from_hmmlearn(peer, rows="rescale").likelihood(np.array([[0], [2], [1]]))
    assert float(chance) == pytest.approx(np.exp(peer.score([[0], [2], [1]])), rel=1e-6)


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.stem)
def test_any_model_is_written_back_as_a_problem_file(example, write):
    model = load(example).model
    again = load(write(model.to_yaml())).model
    assert again.render("json") == model.render("json")
    if isinstance(model, Network):
        assert (again.variables, again.render("text")) == (model.variables, model.render("text"))
        return
    assert (again.states, again.transition, again.prior, again.initial) == (
        model.states,
        model.transition,
        model.prior,
        model.initial,
    )
    if isinstance(model, HMM) and model.transition is not None:
        assert again.emission == model.emission


def test_the_trace_is_immutable_and_each_step_is_its_rule_on_its_inputs(write):
    solution = load(write(UMBRELLA)).solve("smooth 1")
    with pytest.raises(dataclasses.FrozenInstanceError):
        solution.trace["filter 1"].value = 0
    steps = {step["name"]: step for step in json.loads(solution.render("json"))["steps"]}
    assert steps["smooth 1"]["value"] == {state: str(chance) for state, chance in solution[0].items()}
    assert steps["updated 1"]["inputs"] == {"weights": "sensor", "vector": "predicted 1"}
    assert list(steps["filter 1"]["inputs"].values()) == ["updated 1", "normaliser 1"]


def test_an_answer_renders_only_its_own_working(write):
    assert "Step 2" not in load(write(UMBRELLA)).solve("filter 3", "filter 1")[1].render()


def test_huge_numbers_print_without_changing_pythons_limit(write):
    before = sys.get_int_max_str_digits()
    solution = load(write(UMBRELLA), evidence="u n " * 3000).solve("likelihood")
    assert len(json.loads(solution.render("json", detail="answers"))["answers"][0]["value"]) > 2 * 4300
    assert "×10⁻" in solution.render().replace(" ", "")
    assert sys.get_int_max_str_digits() == before


def test_a_numeric_sheet_does_not_import_sympy():
    code = "import sys, derivhmm; derivhmm.load('umbrella.yaml').solve().render('latex'); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], cwd=EXAMPLES, capture_output=True, text=True, check=True
    ).stdout.split()
    assert "jinja2" in modules
    assert not {"sympy", "matplotlib", "networkx"} & set(modules)


def test_the_wheel_built_from_the_sdist_works_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, ROOT], check=True, capture_output=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert "derivhmm/py.typed" in wheel.namelist()
        wheel.extractall(tmp_path)
    # The working directory comes first on the path, so this runs the unpacked wheel.
    code = "import derivhmm.cli.main as m; print(m.__file__); m.main(['new', 'baby']); m.main(['solve', 'baby.yaml'])"
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    assert run.stdout.startswith(str(tmp_path.resolve()))
    assert "≈ 0.00326" in run.stdout


def test_a_large_fundamental_matrix_inverts_its_complement():
    table = Matrix([[Rational(entry) for entry in row] for row in problems.dense_chain(37, absorbing=2)])
    fundamental = Matrix(
        [list(row.values()) for row in MarkovChain(transition=table).absorption()["fundamental"].values()]
    )
    assert fundamental - table[2:, 2:] * fundamental == Matrix.eye(35)
