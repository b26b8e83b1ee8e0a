"""`correct` means right: the rounding rule, chains of equalities, and the mistakes that people make with chains."""

from decimal import Decimal

import pytest

from derivhmm import HMM, MarkovChain, load

from .conftest import EXAMPLES
from .students import Habit, script_for

cases = pytest.mark.parametrize
UMBRELLA = EXAMPLES / "umbrella.yaml"
CHAIN = MarkovChain(
    ["a", "b", "c"], prior=[0.2, 0.5, 0.3], transition=[[0.7, 0.2, 0.1], [0.25, 0.6, 0.15], [0.1, 0.45, 0.45]]
)
RUIN = MarkovChain(list("abcd"), transition=[[1, 0, 0, 0], [0.7, 0, 0.3, 0], [0, 0.4, 0, 0.6], [0, 0, 0, 1]])
SKEWED = HMM(
    ["a", "b"],
    ["x", "y"],
    prior=[0.25, 0.75],
    transition=[[0.85, 0.15], [0.35, 0.65]],
    emission=[[0.7, 0.3], [0.2, 0.8]],
)


def verdicts(report):
    return " ".join(line.verdict for line in report.lines)


def on_umbrella(answers, evidence=None, **options):
    return load(UMBRELLA, evidence=evidence).with_options(**options).check(answers)


@cases(
    ("name", "written", "verdict"),
    [
        ("filter 2", "0.82; 0.18", "wrong"),
        ("filter 2", "0.93; 0.13", "wrong"),
        ("filter 2", "0.888; 0.112", "imprecise"),
        ("filter 2", "0.884; 0.116", "correct"),
        ("filter 2", "0.880", "correct"),
        ("filter 2", "0.88", "correct"),
        ("filter 2", "0.895", "wrong"),
        ("filter 2", "0.9", "imprecise"),
        ("filter 2", "1", "imprecise"),
        ("filter 2", "0; 0", "wrong"),
        ("filter 2", "565/639", "correct"),
        ("filter 2", "0.565/0.639", "correct"),
        ("filter 2", "575/639", "wrong"),
        ("filter 2", "622/703", "wrong"),
        ("filter 2", "8/9", "wrong"),
        ("likelihood", "0.00", "wrong"),
        ("predicted 2 rain", "0.1*0.1 + 5 = 0.627", "wrong"),
        ("predicted 2 rain", "0.7*0.818 + 0.3*0.182 = 0.5726 + 0.0546 = 0.627", "correct"),
        ("predicted 2 rain", "0.7*0.818 + 0.3*0.182 = 0.5726 + 0.0646 = 0.627", "wrong"),
        ("predicted 2 rain", "0.7*0.182 + 0.3*0.818 = 0.627", "wrong"),
        ("predicted 2 rain", "P(r2 | u1) = 69/110 ≈ 0.627", "correct"),
        ("predicted 2 rain", "68/110 ≈ 0.627", "wrong"),
        ("predicted 2 rain", "x + 5 = 0.627", "unreadable"),
        ("predicted 2", "0.7*9/11 + 0.3*2/11 = 0.627; 1 - 0.627 = 0.373", "correct"),
        ("predicted 2", "0.7*9/11 + 0.3*2/11 = 0.627; 1 - 0.527 = 0.373", "wrong"),
        ("filter 1", "9/11 ≈ 0.818", "correct"),
        ("filter 1", "α<0.45, 0.1> = <0.818, 0.182>", "correct"),
        ("filter 1", "f1 = ⟨0.45, 0.1⟩ / 0.55 = ⟨0.818, 0.182⟩", "correct"),
        ("filter 1", "α<0.45, 0.2> = <0.818, 0.182>", "wrong"),
        ("filter 1", "{rain: 0.45/0.65 = 0.818}", "wrong"),
        ("filter 1", "rain = 0.45/0.55 = 0.818", "correct"),
        ("filter 2", "0.3 = 0.4 = 0.5 = 0.6 = 0.7 = 0.8 = 0.883", "wrong"),
        ("filter 2", "0.88336 ≈ 0.883 = 88.3%", "correct"),
        ("filter 2", "P(dry) = 0.883; P(rain) = 0.117", "wrong"),
        ("filter 2", "P(dry) = 0.883", "wrong"),
        ("filter 2", "P(d2 | u1, u2) = 0.883", "wrong"),
        ("filter 2", "P(¬rain) = 0.883", "wrong"),
        ("filter 2", "P(¬rain) = 0.117", "correct"),
        ("filter 2", "P(X2=dry|u,u) = 0.117; P(X2=rain|u,u) = 0.883", "correct"),
        ("filter 2", "P(X2=dry | u, u) = 0.117, P(X2=rain | u, u) = 0.565/0.639 = 0.883", "correct"),
        ("filter 2", "f_dry = 0,117  f_rain = 0,883", "correct"),
        ("filter 2", "P(R2 | u1, u2) = 0.883; 0.117", "correct"),
        ("filter 2", "P(rain_2 | u1, u2) = <0.883, 0.117>", "correct"),
        ("filter 2", "P(dry) = 0.883; P(sun) = 0.117", "unreadable"),
        ("log2 viterbi joint", "-3.9", "correct"),
        ("log2 viterbi joint", "-4", "imprecise"),
        ("log2 viterbi joint", "-4.1", "imprecise"),
        ("log2 viterbi joint", "-5", "wrong"),
    ],
)
def test_a_lone_line(name, written, verdict):
    report = on_umbrella({name: written})
    assert (verdicts(report), report.passed) == (verdict, verdict == "correct")


def test_a_model_with_a_stop():
    ice_cream = load(EXAMPLES / "ice-cream.yaml")
    assert ice_cream.check({"backward 3": "1; 1"}).lines[0].mistake == "wrong-last-message"
    judged = [verdicts(ice_cream.check({"log2 likelihood": figure})) for figure in ("-8.8", "-9", "-10")]
    assert judged == ["correct", "imprecise", "wrong"]


def test_long_working_does_not_excuse_a_figure_that_is_far_off():
    assert verdicts(on_umbrella({"smooth 1": "0.940; 0.060"}, "umbrella umbrella none umbrella umbrella")) == "wrong"


def test_the_starting_tables_are_not_the_learnt_ones():
    coins = load(EXAMPLES / "coins.yaml")
    table = [[f"{float(entry):.2f}" for entry in row] for row in coins.model.transition.tolist()]
    assert verdicts(coins.check({"baum-welch 1 transition": table})) == "wrong"


def test_a_line_is_held_to_the_lines_before_it():
    working = {"updated 2": "0.5645; 0.0745", "normaliser 2": "0.639"}
    assert verdicts(on_umbrella({"filter 2": "0.881"})) == "correct"
    assert on_umbrella({**working, "filter 2": "0.887"})["filter 2"].verdict == "wrong"


def test_cutting_throughout_is_replayed_and_the_figures_beside_it_are_not_passed():
    """The likelihood is 0.008359."""
    model = {"states": ["a", "b"], "alphabet": ["x", "y"], "prior": [0.25, 0.75]}
    model |= {"transition": [[0.85, 0.15], [0.35, 0.65]], "emission": [[0.7, 0.3], [0.2, 0.8]]}
    cut = Decimal(script_for(model, "x y x y x y", ["likelihood"], Habit(cutting=1))["likelihood"])
    assert cut < Decimal("0.00830")
    figures = [cut, cut + Decimal("0.00003"), cut + Decimal("0.00100")]
    judged = [verdicts(SKEWED.check({"likelihood": str(figure)}, "x y x y x y")) for figure in figures]
    assert judged == ["correct", "imprecise", "wrong"]


def test_fixed_decimals_that_have_eaten_the_answer_are_imprecise():
    report = SKEWED.check(
        {"forward 6": "0.003; 0.004", "forward 7": "0.002; 0.000", "likelihood": "0.002"}, "x y x y x y x"
    )
    assert (verdicts(report), report.passed) == ("imprecise imprecise imprecise", False)


def test_a_figure_that_a_mistake_fits_better_is_not_correct():
    late = HMM(["a", "b"], ["x", "y"], initial=SKEWED.prior, transition=SKEWED.transition, emission=SKEWED.emission)
    right, mistaken = (float(model.filter("x y x y x y y")["a"]) for model in (SKEWED, late))
    assert 0.0015 < abs(right - mistaken) < 0.003
    assert verdicts(SKEWED.check({"filter 7": f"{mistaken:.3f}"}, "x y x y x y y")) == "imprecise"


@cases("lang", ["en", "it"])
def test_the_report_says_which_equality_and_which_sum_fail(lang):
    report = on_umbrella({"predicted 2 rain": "0.1*0.1 + 5 = 0.627", "smooth 1": "0.93; 0.13"})
    text = report.render(lang=lang).replace(",", ".")
    assert "0.1*0.1 + 5" in text and "1.06" in text
    assert '"unequal":["0.1*0.1 + 5","0.627"]' in report.render("json")
    assert '"sum":"53/50"' in report.render("json")


def test_a_false_link_between_formulas_counts():
    epsilon = load(EXAMPLES / "epsilon.yaml")
    assert verdicts(epsilon.check({"filter 1 rain": "(1-ε)/2 / (1/2) = 1 - ε"})) == "correct"
    assert verdicts(epsilon.check({"filter 1 rain": "ε = 1 - ε"})) == "wrong"


@cases(
    ("written", "verdict"),
    [
        ("0.3; 0; 0; 0.7", "correct"),
        ("1/2 0 0 1/2", "correct"),
        ("0 0 0 1", "correct"),
        ("0.37 0 0 -", "correct"),
        ({"d": "0.63"}, "correct"),
        ({"a": "0.3", "b": "0.2"}, "wrong"),
        ("0.3; 0.1; 0; 0.6", "wrong"),
        ("0.3; 0; 0; 0.3", "wrong"),
    ],
)
def test_any_stationary_vector_of_a_reducible_chain_is_right(written, verdict):
    assert verdicts(RUIN.check({"stationary": written})) == verdict


def test_the_textbooks_trellis_is_accepted_and_its_largest_entry_is_not_the_joint_probability():
    """Russell and Norvig start from the normalised f₁."""
    trellis = {"trellis 1": "0.8182; 0.1818", "trellis 2": "0.5155; 0.0491", "trellis 3": "0.0361; 0.1237"}
    for answers in (trellis, *({name: line} for name, line in trellis.items())):
        assert on_umbrella({**answers, "viterbi": "rain rain dry", "viterbi joint": "0.0680"}).passed
    assert on_umbrella({**trellis, "viterbi joint": "0.1237"})["viterbi joint"][1:3] == ("wrong", "scaled-trellis")
    slipped = {**trellis, "trellis 2": "0.4155; 0.0491", "trellis 3": "0.0291; 0.0997"}
    assert verdicts(on_umbrella(slipped)) == "correct wrong follows"


@cases("line", [{"alpha 1": "0.45"}, {"alpha 1": "0.45 0.1"}, {"alpha 1 dry": "0.1"}, {"α_1": "0.45; 0.1"}])
def test_under_rabiners_notation_alpha_is_the_forward_message(line):
    assert on_umbrella(line, notation="rabiner").passed
    assert not on_umbrella({"alpha 1": "1.82"}, notation="rabiner").passed
    assert on_umbrella({"alpha 1": "1.82"}).passed


def test_alpha_follows_from_a_wrong_normaliser():
    lines = {"normaliser 1": "0.65", "alpha 1": "1.54", "filter 1": "0.693; 0.154"}
    assert verdicts(on_umbrella(lines)) == "wrong follows follows"


def test_entries_that_are_left_out_need_no_semicolons():
    assert RUIN.check({"hitting d probability": "- 9/44 - -"}).passed
    assert RUIN.check({"absorption steps": "65/44 -"}).passed


@cases(
    ("model", "name", "written", "mistake"),
    [
        (CHAIN, "power 2", "0.49 0.04 0.01 | 0.0625 0.36 0.0225 | 0.01 0.2025 0.2025", "entrywise-power"),
        (CHAIN, "P(X3=a | X1=b)", "0.0625", "entrywise-power"),
        (CHAIN, "stationary", "1/3 1/3 1/3", "balance-from-rows"),
        (CHAIN, "stationary", "2.18; 2.21; 1", "not-normalised"),
        (RUIN, "absorption fundamental", "1 -0.3 | -0.4 1", "not-inverted"),
        (CHAIN, "P(X1=a, X2=b)", "0.132", "independence-assumed"),
        (CHAIN, "P(X2=a | X1=b)", "0.1188", "conditioning-multiplied"),
        (CHAIN, "P(X3=a, X2=b | X1=c, X0=a)", "0.01125", "conditioning-multiplied"),
        (MarkovChain(["a", "b"], transition=[[0.9, 0.1], [0.4, 0.6]]), "stationary", "4; 1", "not-normalised"),
    ],
)
def test_mistakes_with_chains_are_named(model, name, written, mistake):
    assert model.check({name: written})[name][1:3] == ("wrong", mistake)


@cases(
    ("name", "written", "mistake"),
    [
        ("likelihood", "0.1933", "forward-sums-multiplied"),
        ("likelihood", "0.3025", "independence-assumed"),
        ("viterbi", "dry rain rain", "path-backwards"),
        ("filter 2", "0.838; 0.162", "digits-exchanged"),
    ],
)
def test_mistakes_with_observations_are_named(name, written, mistake):
    assert on_umbrella({name: written})[name][1:3] == ("wrong", mistake)


def test_a_guess_needs_several_lines_and_is_worded_as_a_possibility():
    """The sensor's 0.2 was copied as 0.3."""
    lines = {"filter 1": "0.6786; 0.3214", "filter 2": "0.4541; 0.5459", "filter 3": "0.7610; 0.2390"}
    assert SKEWED.check({"filter 1": lines["filter 1"]}, "x y x")["filter 1"].mistake is None
    assert "One possibility: The probability of observing x in b" in SKEWED.check(lines, "x y x").render()
