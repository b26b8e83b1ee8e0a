"""NumPy, pandas, SciPy, sympy and hmmlearn, on the way in and on the way out."""

import copy
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import sympy
from hmmlearn.hmm import CategoricalHMM, MultinomialHMM
from sympy import Rational

from derivhmm import HMM, InputError, MarkovChain, load

from .conftest import EXAMPLES

cases = pytest.mark.parametrize
C = [[0.9, 0.1], [0.4, 0.6]]
EMISSION = [[0.7, 0.3], [0.2, 0.8]]
CHAIN = MarkovChain(["a", "b"], C, prior=[0.75, 0.25])
MODEL = HMM(["a", "b"], prior=[0.75, 0.25], transition=C, emission=EMISSION)
FRAME = pd.DataFrame(C, index=["a", "b"], columns=["a", "b"])


@cases(
    "prior",
    [
        pd.Series({"b": 0.25, "a": 0.75}),
        pd.Series([0.75, 0.25]),
        pd.DataFrame({"p": {"b": 0.25, "a": 0.75}}),
        pd.DataFrame([{"b": 0.25, "a": 0.75}]),
        np.matrix([0.75, 0.25]),
        CHAIN.predict(0),
        [CHAIN.probability("X0=a"), "rest"],
    ],
)
def test_a_start_is_read_by_its_labels(prior):
    assert MarkovChain(["a", "b"], C, prior=prior).predict(1)["a"] == Rational(31, 40)


def test_numbers_on_an_index_are_labels_too():
    for prior in (pd.Series({1: 0.25, 0: 0.75}), pd.Series([0.75, 0.25])):
        assert MarkovChain([1, 0], C, prior=prior).predict(0)[0] == Rational(3, 4)


@cases(
    "table",
    [
        FRAME,
        FRAME.iloc[::-1],
        FRAME.iloc[:, ::-1],
        pd.DataFrame(C),
        [FRAME.loc["a"][::-1], FRAME.loc["b"]],
        {"b": FRAME.loc["b"][::-1], "a": FRAME.loc["a"]},
        [FRAME.loc["b"], FRAME.loc["a"]],
        np.matrix(C),
        np.array(C, dtype="float32"),
        scipy.sparse.csr_matrix(C),
        scipy.sparse.coo_array(C),
        scipy.sparse.dok_matrix(C),
        scipy.sparse.lil_matrix(C),
        sympy.Matrix(C),
        CHAIN.power(1),
    ],
)
def test_a_table_in_any_container(table):
    assert MarkovChain(["a", "b"], table).transition == CHAIN.transition
    if not isinstance(table, list):
        assert sorted(MarkovChain(table).stationary()[0].values()) == [Rational(1, 5), Rational(4, 5)]


def test_labels_come_from_the_tables():
    emission = pd.DataFrame(EMISSION, index=["a", "b"], columns=["x", "y"]).iloc[::-1]
    model = HMM(transition=FRAME, emission=emission, prior=[0.75, 0.25])
    assert (model.states, model.alphabet, model.emission) == (("a", "b"), ("x", "y"), MODEL.emission)


@cases(
    "evidence",
    [
        pd.DataFrame([[1], [1], [0]]),
        pd.DataFrame({"seen": [1, 1, 0]}),
        pd.Series([1, 1, 0], index=[7, 8, 9]),
        pd.Series([1, 1, 0], dtype="category"),
        np.array([[1], [1], [0]]),
        np.matrix([[1], [1], [0]]),
        iter([1, 1, 0]),
    ],
)
def test_evidence_is_the_values_in_order(evidence):
    assert MODEL.likelihood(evidence) == MODEL.likelihood([1, 1, 0])


def test_a_masked_observation_is_missing():
    assert MODEL.likelihood(np.ma.array([1, 1, 0], mask=[0, 1, 0])) == MODEL.likelihood("1 _ 0")
    assert MODEL.likelihood(pd.Series([1, None, 0])) == MODEL.likelihood("1 _ 0")


def test_the_only_stationary_distribution_is_a_start():
    assert MarkovChain(["a", "b"], C, prior=CHAIN.stationary()).predict(3) == CHAIN.stationary()[0]


def test_subs_knows_a_symbol_by_its_name():
    n, e = sympy.Symbol("n", integer=True), sympy.Symbol("e", positive=True)
    assert CHAIN.power("n").subs(n, 2) == CHAIN.power(2).value
    assert CHAIN.power(n)["a"]["a"].subs(n, 1) == Rational(9, 10)
    assert MarkovChain([[1 - e, e], C[1]], prior=[1, 0]).probability("X1=0").subs({"e": 0}) == 1


def test_a_frame_has_a_column_for_each_sensor():
    model = load(EXAMPLES / "sensors.yaml").model
    by_sensor = {name: [labels[0], labels[1], labels[1]] for name, labels in reversed(model.alphabet.items())}
    assert model.likelihood(pd.DataFrame(by_sensor)) == model.likelihood(by_sensor)


def test_working_is_read_by_its_labels():
    answers = {"predict 1": pd.Series({"b": "0.225", "a": "0.775"}), "power 1": FRAME.iloc[::-1]}
    assert CHAIN.check(answers).passed and "0.775" in CHAIN.check(answers).render("json")
    assert CHAIN.check({"power 2": CHAIN.power(2), "predict 1": np.array([0.775, 0.225])}).passed
    assert not CHAIN.check({"predict 1": pd.Series({"b": "0.775", "a": "0.225"})}).passed


class Bag:
    def __iter__(self):
        return iter([0.75, 0.25])


@cases(
    ("prior", "cause"),
    [
        ({0.75, 0.25}, "a set has no order"),
        (Bag(), "a Bag cannot be read"),
        (pd.Series({"x": 0.75, "y": 0.25}), "unknown state 'x'"),
        (pd.Series([0.75, 0.25], index=["a", "a"]), "'a' is given twice"),
        (pd.Series([0.75, np.nan]), "nan"),
        (FRAME, "one row is expected"),
    ],
)
def test_what_is_not_understood_is_refused_by_name(prior, cause):
    with pytest.raises(InputError, match=cause):
        MarkovChain(["a", "b"], C, prior=prior)


def test_floats_beside_a_simple_fraction_are_that_fraction():
    p = 0.9
    chain = MarkovChain([[2 / 3, 1 / 3], [p, 1 - p]], prior=np.array([1 / 3, 2 / 3], dtype="float32"))
    assert chain.transition == sympy.Matrix([[20, 10], [27, 3]]) / 30
    assert list(chain.prior) == [Rational(1, 3), Rational(2, 3)]


def test_every_simple_fraction_is_found_and_no_other_float_is_changed():
    def read(number):
        return MarkovChain([[number, "rest"], [0, 1]]).transition[0]

    rng = random.Random(0)
    for fraction in (Fraction(rng.randint(1, 99), rng.randint(100, 9999)) for _ in range(200)):
        assert read(float(fraction)) == fraction == read(1 - float(1 - fraction))
    for number in [0.333333, 0.3333333333, 1e-17, *(rng.random() ** rng.randint(1, 30) for _ in range(500))]:
        assert read(number) == Rational(repr(number))


def test_one_trial_of_a_multinomial_is_categorical():
    models = CategoricalHMM(2), MultinomialHMM(2, n_trials=1)
    for model in models:
        model.startprob_, model.transmat_, model.emissionprob_ = map(np.array, ([0.75, 0.25], C, EMISSION))
    categorical, multinomial = map(HMM.from_hmmlearn, models)
    one_hot = np.eye(2, dtype=int)[[1, 1, 0]]
    assert multinomial.likelihood(one_hot) == categorical.likelihood([1, 1, 0]) == multinomial.likelihood([1, 1, 0])
    assert float(multinomial.likelihood(one_hot)) == pytest.approx(np.exp(models[1].score(one_hot)))
    assert multinomial.baum_welch(data=[one_hot]) == categorical.baum_welch(data=[[1, 1, 0]])
    assert HMM.from_hmmlearn(MultinomialHMM(2, random_state=0).fit(np.tile(one_hot, (4, 1))), rows="rescale").states
    with pytest.raises(InputError, match="one trial"):
        multinomial.likelihood([[1, 1]])
    with pytest.raises(InputError, match="one observation for each sensor"):
        categorical.likelihood(one_hot)


def test_a_number_behaves_as_its_value():
    answer, value, x = CHAIN.probability("X1=a"), Rational(31, 40), sympy.Symbol("x")
    for use in (
        *(lambda a: 1 - a, lambda a: a / 2, lambda a: 2 / a, lambda a: a * a + a, lambda a: a**2, lambda a: -abs(a)),
        *(lambda a: x * a, lambda a: a - x, lambda a: Fraction(1, 2) + a, lambda a: sum([a, a]), lambda a: max(a, 0.5)),
        *(lambda a: a < 1, lambda a: a >= 1, lambda a: Rational(1, 2) < a, lambda a: a.p, lambda a: round(a, 2)),
        *(sympy.latex, sympy.log, sympy.sympify, sympy.N, float, hash, copy.copy, lambda a: sympy.Matrix([a, a])),
        *(lambda a: np.array([a, a], dtype=float).tolist(), lambda a: np.array(a, dtype=float).tolist()),
    ):
        assert use(answer) == use(value)
    assert f"{answer:.3f}" == "0.775"


@cases(
    ("answer", "rows"),
    [
        (CHAIN.predict(1), ["31/40", "9/40"]),
        (CHAIN.power(1), [["9/10", "1/10"], ["2/5", "3/5"]]),
        (CHAIN.power(1)["b"], ["2/5", "3/5"]),
        (CHAIN.stationary(), [["4/5", "1/5"]]),
        (CHAIN.stationary()[0], ["4/5", "1/5"]),
        (MarkovChain([[0.5, 0.5], [0, 1]]).absorption()["fundamental"], [["2"]]),
    ],
)
def test_vectors_and_tables_give_their_values_and_never_their_labels(answer, rows):
    matrix = sympy.Matrix(sympy.sympify(rows))
    assert sympy.Matrix(answer) == matrix
    assert sympy.latex(answer) == sympy.latex(matrix)
    assert np.array(answer).tolist() == sympy.sympify(rows)
    assert np.array(answer, dtype=float).tolist() == np.array(sympy.sympify(rows), dtype=float).tolist()


def test_vectors_and_tables_in_arithmetic():
    assert CHAIN.transition.T * CHAIN.predict(1) == sympy.Matrix(CHAIN.predict(2))
    assert CHAIN.power(2) @ CHAIN.power(1) == CHAIN.power(1) ** 3 == sympy.Matrix(CHAIN.power(3))
    assert list(CHAIN.predict(1) - CHAIN.predict(0)) == [Rational(1, 40), Rational(-1, 40)]
    with pytest.raises(TypeError, match="labels"):
        CHAIN.predict(1) - MarkovChain(["b", "a"], C, prior="a").predict(1)
    with pytest.raises((TypeError, AttributeError)):
        sympy.Matrix([CHAIN.predict(1), CHAIN.predict(2)])


def test_an_answer_with_parts_says_which_to_take():
    for use in (np.array, sympy.Matrix, lambda answer: 1 - answer):
        with pytest.raises(TypeError, match="paths, joint"):
            use(MODEL.viterbi("1 0"))


def test_subs_keeps_the_shape():
    p = sympy.Symbol("p")
    symbolic = MarkovChain(["a", "b"], [[p, 1 - p], C[1]], prior=[0.75, 0.25])
    for question in ("predict 2", "power 2", "stationary", "P(X2=a)", "hitting b"):
        assert symbolic.ask(question).subs(p, Rational(9, 10)) == CHAIN.ask(question).value
