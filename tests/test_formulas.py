"""Answers in symbols, against the numeric answers and plain sympy."""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest
import sympy
from flint import fmpz_poly
from sympy import FiniteSet, Interval, Rational, S, Symbol, cancel, limit, series, solveset, sympify

from derivhmm import HMM, InputError, MarkovChain
from derivhmm.exact.roots import real_roots, roots_inside
from tests.oracle import distribution, from_time_one, normalised, random_case, winners

eps, p, q = Symbol("eps"), Symbol("p"), Symbol("q")
SAME = [[1, 0], [0, 1]]
# Russell and Norvig, Artificial Intelligence: A Modern Approach, figure 15.7.
MAZE = "....#.....#...#.\n##..#.##.#.#.###\n#...#.##.....##.\n..#...#....#...."


def mixed(seed, x, y, z, **options):
    """A random model blended with another: by x in the sensors, y in the transitions and z in the start."""
    case, rng = random_case(seed, steps=3, **options), Random(seed)

    def blend(row, weight):
        other = [sum(row.values()) * share for share in distribution(rng, row).values()]
        return {
            label: (1 - weight) * entry + weight * alternative
            for (label, entry), alternative in zip(row.items(), other)
        }

    return replace(
        case,
        start=blend(case.start, z),
        transition={key: blend(row, y) for key, row in case.transition.items()},
        sensors={name: {s: blend(row, x) for s, row in rows.items()} for name, rows in case.sensors.items()},
    )


def evaluated(value, point):
    if isinstance(value, dict):
        return {key: evaluated(entry, point) for key, entry in value.items()}
    if isinstance(value, list):
        return [evaluated(entry, point) for entry in value]
    return value.xreplace(point) if hasattr(value, "xreplace") else value


@pytest.mark.parametrize("symbols", [(eps, eps, 0), (eps, p, q)], ids=["one", "three"])
@pytest.mark.parametrize("options", [{}, {"end": True}, {"sensors": 2}, {"order": 2}], ids=str)
@pytest.mark.parametrize("seed", [1, 2])
def test_formulas_at_random_points_equal_the_numeric_answers(seed, options, symbols):
    rng, case = Random(seed), mixed(seed, *symbols, **options)
    point = {symbol: Rational(rng.randint(1, 96), 97) for symbol in (eps, p, q)}
    symbolic, numeric = case.model(), mixed(seed, *(point.get(symbol, 0) for symbol in symbols), **options).model()
    questions = ["filter 3", "forward 2", "backward 1", f"smooth {case.origin}", "likelihood", "predict 4"]
    questions += ["pairwise 1", "fixed-lag 2", "path a b a", "power 2", "P(X1=a | X3=b)"]
    if not options:
        questions += ["stationary", "hitting a", "expected-counts", "P(E2 | E1=u)"]
    for question in questions:
        found = symbolic.ask(question, case.evidence).value
        assert evaluated(found, point) == numeric.ask(question, case.evidence).value, question


def guard(error=eps, **keys):
    keys = {"prior": "uniform", "transition": [["0.7", "0.3"], ["0.3", "0.7"]]} | keys
    return HMM(["rain", "dry"], ["u", "n"], emission=[[1 - error, error], [error, 1 - error]], **keys)


@pytest.mark.parametrize("question", ["likelihood", "filter 66", "smooth 2"])
def test_formulas_for_long_evidence_equal_the_numeric_answers(question):
    evidence, point = Random(0).choices("un____", k=66), Rational(2, 7)
    assert evaluated(guard().ask(question, evidence).value, {eps: point}) == guard(point).ask(question, evidence).value


def test_baum_welch_in_symbols_equals_the_numeric_answer():
    point = Rational(2, 7)
    assert evaluated(guard().baum_welch("u n").value, {eps: point}) == guard(point).baum_welch("u n").value


def inside(piece):
    low, high = (Rational(piece[end].evalf(30)) for end in ("from", "to"))
    return [(low + (high - low) * Rational(share, 1000)).limit_denominator(10**12) for share in (3, 417, 997)]


@pytest.mark.parametrize("options", [{}, {"end": True}, {"order": 2}, {"top": 2}], ids=str)
@pytest.mark.parametrize("seed", range(6))
def test_pieces_cover_the_range_and_hold_inside_it(seed, options):
    case = mixed(seed, eps, eps, eps, **options)
    for question in ("viterbi", "trellis 3", "decode"):
        pieces = case.model().ask(question, case.evidence)["pieces"]
        assert pieces[0]["from"] == 0 and pieces[-1]["to"] == 1
        assert all(left["to"] == right["from"] for left, right in pairwise(pieces))
        for piece in pieces:
            for point in inside(piece):
                numeric, found = mixed(seed, *[Fraction(point)] * 3, **options), evaluated(piece, {eps: point})
                paths = from_time_one(numeric.whole(), 3)
                if question == "viterbi":
                    assert sorted(map("".join, found["paths"])) == winners(paths)
                    assert found["joint"] == max(paths.values())
                elif question == "decode":
                    assert sorted(map("".join, found["paths"])) == numeric.decodings(numeric.whole())
                else:
                    assert found["value"] == numeric.model().ask(question, case.evidence).value


@pytest.mark.parametrize("evidence", ["u n", "u u n", "u n n u", "u u n u n n"])
def test_neighbouring_viterbi_pieces_tie_at_their_breakpoint(evidence):
    pieces = guard().viterbi(evidence)["pieces"]
    assert len(pieces) > 1
    for left, right in pairwise(pieces):
        point = left["to"]
        assert left["paths"] != right["paths"]
        assert abs((left["joint"] - right["joint"]).subs(eps, point.evalf(50))) < 1e-40
        if point.is_Rational:
            tied = guard(point).viterbi(evidence)["paths"]
            assert all(path in tied for path in left["paths"] + right["paths"])


def test_viterbi_in_two_parameters_says_to_set_one():
    with pytest.raises(InputError, match="--set"):
        guard(p, prior=[q, 1 - q]).viterbi("u n")


def validity(answer):
    return json.loads(answer.render("json", detail="answers"))["answers"][0]["valid"]


def test_a_formula_is_valid_where_the_tables_are_probabilities():
    answer = guard(3 * eps - 1).filter("u u")
    assert answer.formula("rain").valid == Interval(Rational(1, 3), Rational(2, 3))
    assert validity(answer) == {"parameter": "eps", "intervals": [["1/3", "2/3"]], "except": []}
    with pytest.raises(InputError, match="not valid"):
        answer.formula("rain").at("0.9")


@pytest.mark.parametrize(("error", "excluded"), [(eps, [0, 1]), ((1 - 2 * eps) ** 2, [0, S.Half, 1])])
@pytest.mark.parametrize("question", ["filter 2", "smooth 1", "predict 3", "P(X1 | E1=u, E2=n)"])
def test_impossible_points_stay_excluded_after_cancelling(question, error, excluded):
    answer = guard(error, prior="rain", transition=SAME).ask(question, "u n")
    assert answer == {"rain": 1, "dry": 0}
    assert answer.formula("rain").valid == Interval(0, 1) - FiniteSet(*excluded)
    assert validity(answer)["except"] == list(map(str, excluded))
    for point in excluded:
        with pytest.raises(InputError):
            answer.formula("rain").at(point)
        with pytest.raises(InputError):
            guard(error, prior="rain", transition=SAME, let={"eps": point}).ask(question, "u n")


def test_a_likelihood_is_valid_where_it_is_zero():
    assert guard(prior="rain", transition=SAME).likelihood("u n").formula().at(0) == 0


def test_impossible_points_are_excluded_with_several_parameters():
    formula = guard(p * q, prior="rain", transition=SAME).filter("u n").formula("rain")
    assert formula.at({p: "1/2", q: "1/3"}) == 1
    with pytest.raises(InputError):
        formula.at({p: "1/2", q: 0})


@pytest.mark.parametrize("question", ["stationary", "hitting 1", "absorption"])
def test_a_chain_formula_excludes_the_point_at_which_the_chain_falls_apart(question):
    answer = MarkovChain(transition=[[1 - p, p], [0, 1] if question == "absorption" else [p, 1 - p]]).ask(question)
    assert "0" in validity(answer)["except"]


@pytest.mark.parametrize(("question", "entry"), [("filter 2", "rain"), ("smooth 1", "dry"), ("likelihood", None)])
def test_values_limits_derivative_and_series_equal_sympy(question, entry):
    answer = guard(prior=["0.9", "0.1"]).ask(question, "u u n")
    formula, expression = answer.formula(entry), answer[entry] if entry else answer.value
    assert formula.expression == expression
    assert formula.at("0.15") == expression.subs(eps, Rational(3, 20))
    assert formula.limits() == {0: limit(expression, eps, 0, "+"), 1: limit(expression, eps, 1, "-")}
    assert cancel(formula.derivative() - expression.diff(eps)) == 0
    assert formula.series(2).removeO() == series(expression, eps, 0, 3).removeO()


def test_a_limit_exists_where_the_value_does_not():
    formula = guard(prior=["0.9", "0.1"], transition=SAME).filter("u n").formula("rain")
    assert formula.limits() == {0: Rational(9, 10), 1: Rational(9, 10)}


def test_a_partial_derivative_names_its_parameter():
    formula = guard(p, prior=[q, 1 - q]).filter("u n").formula("rain")
    assert cancel(formula.derivative(q) - formula.expression.diff(q)) == 0
    with pytest.raises(InputError):
        formula.derivative()


@pytest.mark.parametrize("condition", ["= 9/10", "> 1/2", "<= 1/4", ">= 1", "< 0", "> 9/10"])
def test_solve_equals_sympy(condition):
    formula, (sign, bound) = guard().filter("u u").formula("rain"), condition.split()
    relation = sympify(f"Eq(x, {bound})" if sign == "=" else f"x {condition}").subs("x", formula.expression)
    found, expected = formula.solve(condition), solveset(relation, eps, S.Reals) & Interval(0, 1)
    assert sorted(map(float, found.boundary)) == pytest.approx(sorted(map(float, expected.boundary)), abs=1e-14)
    for point in (Rational(i, 8) for i in range(9)):
        assert (point in found) == bool(relation.subs(eps, point))


def test_solve_finds_a_root_at_which_the_curve_only_touches():
    formula = guard(transition=SAME).likelihood("u n").formula()
    assert formula.solve(">= 1/4") == FiniteSet(S.Half)
    assert formula.solve("< 1/4") == Interval(0, 1) - FiniteSet(S.Half)


@pytest.mark.parametrize("name", ["epsilon", "ε", "E", "I", "S", "N", "lambda", "beta", "gamma"])
def test_answers_use_the_callers_own_symbols(name):
    x = Symbol(name, positive=True)
    answer = guard(x).filter("u")
    assert answer == {"rain": 1 - x, "dry": x}
    assert answer.formula("dry").series(1) == x
    assert answer.formula("dry").at({x: "1/5"}) == Rational(1, 5)


def robot(error, **keys):
    return HMM(grid=MAZE, error=error, **keys)


def peaks(belief):
    return winners(belief.value)


def test_the_robot_localises_as_in_the_textbook():
    model = robot("0.2", initial="uniform")
    assert len(model.states) == 42
    assert peaks(model.filter("NSW")) == ["r1c1", "r1c12", "r4c1", "r4c8"]
    assert peaks(model.filter("NSW NS")) == ["r1c2"]


def test_the_robot_moves_to_a_free_neighbour_or_stays_when_it_has_none():
    moves = robot("0.2", initial="uniform").power(1)
    assert {cell: x for cell, x in moves["r1c16"].items() if x} == {"r1c16": 1}
    assert {cell: x for cell, x in moves["r1c3"].items() if x} == normalised({"r1c2": 1, "r1c4": 1, "r2c3": 1})


@pytest.mark.parametrize(
    ("reading", "wrong"), [("NS", 0), ("1010", 0), ("NSO", 1), ("NESW", 2), ("0001", 3), ("EW", 4)]
)
def test_each_sensor_bit_is_wrong_independently(reading, wrong):
    assert robot(eps, initial="r1c2").likelihood([reading]) == (1 - eps) ** (4 - wrong) * eps**wrong


def test_the_robots_formulas_equal_its_numeric_answers():
    numeric = robot("3/17", prior="uniform")
    evidence = numeric.sample(8, 0).evidence
    found = robot(eps, prior="uniform").filter(evidence).value
    assert evaluated(found, {eps: Rational(3, 17)}) == numeric.filter(evidence).value


@pytest.mark.parametrize("seed", range(20))
def test_real_roots_are_those_that_sympy_finds(seed):
    rng, x = Random(seed), sympy.Symbol("x")
    coefficients = [rng.randint(-(10 ** rng.randint(1, 5)), 10 ** rng.randint(1, 5)) or 1 for _ in range(3 + seed % 7)]
    # The second factor has two roots that are very close together.
    polynomial = fmpz_poly(coefficients) * (fmpz_poly([-1, 100]) ** 2 * 2 - fmpz_poly([0, 1]) ** 7)
    expected = sympy.Poly([int(c) for c in polynomial.coeffs()[::-1]], x).real_roots()
    found = sorted(real_roots(polynomial))
    for root, other in zip(found, expected, strict=True):
        low, high = (sympy.Rational(str(end)) for end in root.enclosure())
        assert low <= other.evalf(50) <= high and high - low <= abs(low) / 2**64
    assert roots_inside([polynomial]) == {root for root, other in zip(found, expected) if 0 < other < 1}


@pytest.mark.parametrize(
    "table",
    [
        [["1/2", "1/2", 0, 0], [0, "1/2", "1/2", 0], [0, 0, "1/2", "1/2"], [0, 0, 0, 1]],
        [[0, "p", "1 - p"], ["1 - p", 0, "p"], ["p", "1 - p", 0]],
        [[0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 0, 1]],
        [["p/(1 + p)", "rest", 0], ["q", 0, "rest"], [0, 0, 1]],
        [
            [0, "1/2", "1/2", 0, 0],
            ["1/4", 0, 0, "3/4", 0],
            [0, 0, 0, "1/2", "1/2"],
            [0, 0, "1/4", 0, "3/4"],
            [0] * 4 + [1],
        ],
    ],
    ids=["repeated", "complex", "nilpotent", "fractions", "repeated square roots"],
)
def test_closed_forms_are_the_powers(table):
    chain, point = MarkovChain(table), {"p": sympy.Rational(2, 7), "q": sympy.Rational(3, 11)}
    closed = sympy.Matrix(chain.power("n")).subs(point)
    for n in range(5):
        assert closed.subs("n", n).expand() == chain.transition.subs(point) ** n
