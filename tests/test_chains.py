"""Questions about the chain itself, against identities and sympy's Matrix."""

from math import gcd
from random import Random

import numpy as np
import pytest
from sympy import Matrix, Rational, Symbol, cancel, expand, eye, ones, oo, sqrt

from derivhmm import HMM, InputError, MarkovChain
from tests.oracle import distribution, random_case

p, q = Symbol("p"), Symbol("q")
half, third = Rational(1, 2), Rational(1, 3)


def random_chain(seed):
    """Sparse, so that most are reducible or periodic."""
    rng = Random(seed)
    states = range(rng.randint(2, 6))
    return Matrix([list(distribution(rng, states, zeros=0.7).values()) for _ in states])


CHAINS = [random_chain(seed) for seed in range(40)]


def ask(matrix, question, **keys):
    return MarkovChain(transition=matrix, **keys).ask(question).value


def as_matrix(table):
    return Matrix([list(row.values()) for row in table.values()])


def reachable(matrix):
    closure = (eye(matrix.rows) + matrix) ** matrix.rows
    return [{j for j in range(matrix.rows) if closure[i, j]} for i in range(matrix.rows)]


def classes_of(matrix):
    """Whether each communicating class is closed."""
    reach = reachable(matrix)
    members = [{j for j in reach[i] if i in reach[j]} for i in range(matrix.rows)]
    return {tuple(sorted(found)): found == onward for found, onward in zip(members, reach)}


def at_time(expression, time):
    return expression.subs({symbol: time for symbol in expression.free_symbols if symbol.name == "n"})


def is_zero(matrix):
    return matrix.applyfunc(lambda entry: cancel(expand(entry))).is_zero_matrix


@pytest.mark.parametrize("exponent", [0, 1, 2, 7, 70])
def test_power_and_predict_are_matrix_powers(exponent):
    for seed, matrix in enumerate(CHAINS[:10]):
        start = list(distribution(Random(seed), range(matrix.rows)).values())
        power = matrix**exponent
        assert as_matrix(ask(matrix, f"power {exponent}")) == power
        assert list(ask(matrix, f"predict {exponent}", prior=start).values()) == list(Matrix([start]) * power)
        assert list(ask(matrix, f"predict {exponent + 1}", initial=start).values()) == list(Matrix([start]) * power)


@pytest.mark.parametrize("question", ["power 99999999999999", "predict 99999999999999"])
def test_a_power_that_cannot_fit_is_refused(question):
    with pytest.raises(InputError, match="limit"):
        ask([["0.7", "0.3"], ["0.2", "0.8"]], question, prior="uniform")


EIGENVALUES = {
    "distinct": [[third, 2 * third], [half, half]],
    "repeated": [[half, half, 0], [0, half, half], [0, 0, 1]],
    "thrice": [[third, 2 * third, 0, 0], [0, third, 2 * third, 0], [0, 0, third, 2 * third], [0, 0, 0, 1]],
    "zero": [[third, 2 * third], [third, 2 * third]],
    "nilpotent": [[0, 1, 0], [0, 0, 1], [0, 0, 1]],
    "negative": [[0, 1], [1, 0]],
    "irrational": [[half, half, 0], [half, 0, half], [0, 0, 1]],
    "complex": [[0, 1, 0], [0, half, half], [half, 0, half]],
    "one-symbol": [[1 - p, p], [third, 2 * third]],
    "two-symbols": [[1 - p, p], [q, 1 - q]],
    "repeated-symbol": [[1 - p, p, 0], [0, 1 - p, p], [0, 0, 1]],
}


@pytest.mark.parametrize("kind", EIGENVALUES)
def test_closed_forms_equal_each_power(kind):
    matrix = Matrix(EIGENVALUES[kind])
    start = [third, 2 * third] + [0] * (matrix.rows - 2)
    power = as_matrix(ask(matrix, "power n"))
    from_zero, from_one = (
        Matrix([list(ask(matrix, "predict n", **{key: start}).values())]) for key in ("prior", "initial")
    )
    for n in range(5):
        assert is_zero(at_time(power, n) - matrix**n)
        assert is_zero(at_time(from_zero, n) - Matrix([start]) * matrix**n)
        assert is_zero(at_time(from_one, n + 1) - Matrix([start]) * matrix**n)


@pytest.mark.parametrize("kind", ["distinct", "zero", "negative", "one-symbol"])
def test_a_closed_form_prediction_starts_from_the_evidence(kind):
    model = HMM(transition=EIGENVALUES[kind], emission=[["0.9", "0.1"], ["0.2", "0.8"]], prior=["0.4", "0.6"])
    form = Matrix(list(model.ask("predict n", "0 1").values()))
    for n in (3, 4, 6):
        assert is_zero(at_time(form, n) - Matrix(list(model.ask(f"predict {n}", "0 1").values())))


def test_stationary_has_one_distribution_on_each_closed_class():
    for matrix in [*CHAINS, Matrix(EIGENVALUES["negative"]), eye(3)]:
        found = [Matrix([list(vector.values())]) for vector in ask(matrix, "stationary")]
        supports = [tuple(i for i, entry in enumerate(vector) if entry) for vector in found]
        assert sorted(supports) == sorted(members for members, closed in classes_of(matrix).items() if closed)
        assert all(vector * matrix == vector and sum(vector) == 1 for vector in found)


def test_stationary_in_symbols():
    assert ask(EIGENVALUES["two-symbols"], "stationary") == [{"0": q / (p + q), "1": p / (p + q)}]


def test_classify_finds_classes_recurrence_and_periods():
    cycles_of_four_and_six = Matrix(6, 6, lambda i, j: int(j == (i + 1) % 6))
    cycles_of_four_and_six[3, 0] = cycles_of_four_and_six[3, 4] = half
    for matrix in [*CHAINS, cycles_of_four_and_six]:
        powers = {n: matrix**n for n in range(1, matrix.rows + 1)}
        expected = {
            members: (closed, gcd(*(n for n, power in powers.items() if any(power[i, i] for i in members))) or None)
            for members, closed in classes_of(matrix).items()
        }
        found = ask(matrix, "classify")
        assert {tuple(map(int, c["states"])): (c["recurrent"], c["period"]) for c in found["classes"]} == expected
        assert found["irreducible"] == (len(expected) == 1)


def test_absorption_comes_from_the_fundamental_matrix():
    for matrix in CHAINS:
        transient = sorted(i for members, closed in classes_of(matrix).items() if not closed for i in members)
        if not transient:
            with pytest.raises(InputError, match="transient"):
                ask(matrix, "absorption")
            continue
        found, recurrent = ask(matrix, "absorption"), [i for i in range(matrix.rows) if i not in transient]
        fundamental = (eye(len(transient)) - matrix[transient, transient]).inv()

        def keyed(table, columns, rows=transient):
            return {str(i): dict(zip(map(str, columns), row)) for i, row in zip(rows, table.tolist())}

        assert found["fundamental"] == keyed(fundamental, transient)
        assert found["probabilities"] == keyed(fundamental * matrix[transient, recurrent], recurrent)
        assert found["steps"] == dict(zip(map(str, transient), fundamental * ones(len(transient), 1)))


@pytest.mark.parametrize("targets", [[0], [1], [0, 1]])
def test_hitting_is_the_least_solution_of_the_first_step_equations(targets):
    for matrix in CHAINS:
        found, states = MarkovChain(transition=matrix).hitting(targets), range(matrix.rows)
        chance, steps = ([found[key][str(i)] for i in states] for key in ("probability", "steps"))
        for i, reach in enumerate(reachable(matrix)):
            next_chance = sum(matrix[i, j] * chance[j] for j in states)
            next_steps = 1 + sum(matrix[i, j] * steps[j] for j in states if matrix[i, j])
            if i in targets:
                assert (chance[i], steps[i]) == (1, 0)
            else:
                assert (chance[i], steps[i]) == (next_chance, next_steps)
                assert (chance[i] == 0) == reach.isdisjoint(targets)
                assert (steps[i] == oo) == (chance[i] != 1)
            if [i] == targets:
                assert found["return"] == {"probability": next_chance, "steps": next_steps}


def test_gamblers_ruin_has_its_textbook_formulas():
    goal, ratio = 5, (1 - p) / p
    chain = MarkovChain(transition={i: {i: 1} if i in (0, goal) else {i - 1: 1 - p, i + 1: p} for i in range(goal + 1)})
    absorbed, top, either = chain.absorption(), chain.hitting(goal), chain.hitting([0, goal])
    for i in range(1, goal):
        win = (1 - ratio**i) / (1 - ratio**goal)
        duration = (i - goal * win) / (1 - 2 * p)
        assert cancel(absorbed["probabilities"][str(i)][str(goal)] - win) == 0
        assert cancel(top["probability"][str(i)] - win) == 0
        assert cancel(absorbed["steps"][str(i)] - duration) == 0
        assert either["steps"][str(i)].subs(p, half) == i * (goal - i)


def filter_limit(transition, chances, prior):
    model = HMM(transition=transition, emission=[[chance, "rest"] for chance in chances], prior=prior)
    return list(model.filter_limit(0).values())


def test_the_umbrella_filter_limit_is_an_exact_surd():
    rain, dry = filter_limit([["0.7", "0.3"], ["0.3", "0.7"]], ["0.9", "0.2"], "uniform")
    assert (rain, dry) == (expand((sqrt(3049) - 5) / 56), 1 - rain)


@pytest.mark.parametrize(
    ("transition", "chances", "prior", "expected"),
    [
        (eye(2), ["0.9", "0.2"], ["0.3", "0.7"], [1, 0]),
        (eye(2), ["0.9", "0.2"], [0, 1], [0, 1]),
        (eye(2), ["0.5", "0.5"], [third, 2 * third], [third, 2 * third]),
        ([[half, half], [0, 1]], ["0.9", "0.2"], "uniform", [Rational(5, 7), Rational(2, 7)]),
        ([[half, half], [0, 1]], ["0.8", "0.4"], "uniform", [0, 1]),  # a repeated leading eigenvalue
        ([[0, 1], [1, 0]], ["0.5", "0.5"], "uniform", [half, half]),
        ([[0, 1, 0], [half, 0, half], [0, 0, 1]], ["0.5"] * 3, [1, 0, 0], [0, 0, 1]),
    ],
)
def test_filter_limits_of_reducible_and_periodic_chains(transition, chances, prior, expected):
    assert filter_limit(transition, chances, prior) == expected


def test_a_belief_that_cycles_has_no_limit():
    with pytest.raises(InputError, match="no limit"):
        filter_limit([[0, 1], [1, 0]], ["0.9", "0.2"], "uniform")


@pytest.mark.parametrize("seed", range(24))
def test_filter_limit_is_where_the_filter_settles(seed):
    case = random_case(seed, zeros=0.35)
    chances = np.array([float(case.emits(s, "u")) for s in case.states])
    moves = np.array([[float(entry) for entry in case.transition[s].values()] for s in case.states])
    start = np.array([float(entry) for entry in case.start.values()])
    beliefs = [(start if case.origin else start @ moves) * chances]
    while len(beliefs) < 2000 and beliefs[-1].any():
        beliefs.append(beliefs[-1] / beliefs[-1].sum() @ moves * chances)
    if beliefs[-1].any() and np.allclose(beliefs[-1], beliefs[-2], atol=1e-5):
        found = [float(entry) for entry in case.model().filter_limit("u").values()]
        assert found == pytest.approx(beliefs[-1] / beliefs[-1].sum(), abs=1e-6)
    else:
        with pytest.raises(InputError):
            case.model().filter_limit("u")
