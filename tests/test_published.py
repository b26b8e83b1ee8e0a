"""Figures printed in the lecture and in published exercises."""

from fractions import Fraction

import pytest

from derivhmm import HMM, MarkovChain

UMBRELLA = {
    "states": ["rain", "dry"],
    "alphabet": ["u", "n"],
    "transition": ["0.7; 0.3", "0.3; 0.7"],
    "emission": ["0.9; 0.1", "0.2; 0.8"],
}
umbrella = HMM(**UMBRELLA, prior="uniform")


def entries(value):
    return [x for entry in value.values() for x in entries(entry)] if hasattr(value, "values") else [value]


def assert_printed(value, printed):
    """Each figure is within half a unit of its last digit; a fraction is exact."""
    for exact, figure in zip(entries(value), printed.split(), strict=True):
        margin = Fraction(1, 2 * 10 ** len(figure.split(".")[1])) if "." in figure else 0
        assert abs(Fraction(exact) - Fraction(figure)) <= margin, f"{float(exact)} printed as {figure}"


@pytest.mark.parametrize(
    ("question", "evidence", "printed"),
    [
        ("predict 1", [], "1/2 1/2"),
        ("forward 1", "u", "0.45 0.10"),
        ("likelihood", "u", "0.55"),
        ("filter 1", "u", "0.818 0.182"),
        ("P(X1=rain | E1=u)", [], "0.818"),
        ("predict 2", "u", "0.627 0.373"),
        ("P(X2=rain, E2=u | E1=u)", [], "0.5645"),
        ("P(X2=dry, E2=u | E1=u)", [], "0.0745"),
        ("P(E2=u | E1=u)", [], "0.639"),
        ("filter 2", "u u", "0.883 0.117"),
        ("filter 1", "n", "0.111 0.889"),
        ("P(X2=rain | E1=n, E2=u)", [], "0.7028"),
        ("filter 2", "_ u", "0.818 0.182"),
        ("predict 3", "u u", "0.653 0.347"),
        ("predict 4", "u u", "0.561 0.439"),
        ("likelihood", "u u", "0.3515"),
        ("filter all", "u u n", "0.818 0.182 0.883 0.117 0.191 0.809"),
        ("backward all", "u u n", "0.2307 0.1663 0.31 0.59 1 1"),
        ("P(E2=u, E3=n | X2=rain)", [], "0.279"),
        ("P(E2=u, E3=n | X2=dry)", [], "0.118"),
        ("P(X2=rain, E3=n | E1=u, E2=u)", [], "0.2738"),
        ("P(X2=dry, E3=n | E1=u, E2=u)", [], "0.0688"),
        ("smooth all", "u u n", "0.862 0.138 0.799 0.201 0.191 0.809"),
        ("smooth 1", "u u", "0.883 0.117"),
        ("smooth 0", "u u", "0.653 0.347"),
        ("smooth 0", "u", "0.627 0.373"),
    ],
)
def test_the_lectures_umbrella_figures(question, evidence, printed):
    assert_printed(umbrella.ask(question, evidence).value, printed)


def test_the_lectures_umbrella_explanation_and_long_run():
    assert umbrella.viterbi("u u n")["paths"] == [["rain", "rain", "dry"]]
    assert umbrella.stationary() == [{"rain": Fraction(1, 2), "dry": Fraction(1, 2)}]


def test_the_lectures_grades():
    grades = MarkovChain(list("ABC"), ["0.6; 0.2; 0.2", "0.2; 0.6; 0.2", "0.2; 0.2; 0.6"])
    assert grades.probability("X3=A | X1=B") == Fraction("0.28")
    assert_printed(grades.probability("X3 | X1=B").value, "0.28 0.44 0.28")
    assert_printed(grades.power(2)["B"], "0.28 0.44 0.28")


def test_the_lectures_baby():
    baby = HMM(
        ["clean", "dirty"],
        ["mama", "papa", "poo-poo", "pee-pee"],
        prior="uniform",
        transition=["0.5; 0.5", "0.8; 0.2"],
        emission=["0.4; 0.4; 0.1; 0.1", "0.1; 0.1; 0.4; 0.4"],
    )
    assert_printed(baby.likelihood("mama mama pee-pee pee-pee").value, "0.00326")


def test_the_lectures_robot_sensor():
    robot = HMM(grid="...", error="0.2", initial="r1c2")
    assert_printed(robot.likelihood(["NSW"]).value, "0.102")
    assert_printed(1 - robot.likelihood(["NS"]).value, "0.59")


@pytest.mark.parametrize(("key", "rain"), [("prior", Fraction(297, 331)), ("initial", Fraction(81, 83))])
def test_a_transition_follows_a_prior_but_not_an_initial(key, rain):
    assert HMM(**UMBRELLA, **{key: ["0.9", "0.1"]}).filter("u")["rain"] == rain


def test_rabiners_weather():
    """Rabiner, A Tutorial on Hidden Markov Models (1989), section II."""
    weather = MarkovChain(list("RCS"), ["0.4; 0.3; 0.3", "0.2; 0.6; 0.2", "0.1; 0.1; 0.8"], initial="S")
    assert weather.path("S S S R R S C S") == Fraction("1.536e-4")


def test_the_land_of_oz_and_the_drunkards_walk():
    """Grinstead and Snell, Introduction to Probability, chapter 11."""
    oz = MarkovChain(list("RNS"), ["1/2; 1/4; 1/4", "1/2; 0; 1/2", "1/4; 1/4; 1/2"])
    assert_printed(oz.stationary()[0], "2/5 1/5 2/5")
    walk = MarkovChain(transition={i: {i: 1} if i in (0, 4) else {i - 1: "1/2", i + 1: "1/2"} for i in range(5)})
    found = walk.absorption()
    assert_printed(found["fundamental"], "3/2 1 1/2 1 2 1 1/2 1 3/2")
    assert_printed(found["probabilities"], "3/4 1/4 1/2 1/2 1/4 3/4")
    assert_printed(found["steps"], "3 4 3")


def test_wikipedias_fever():
    """The articles on the Viterbi and forward-backward algorithms."""
    keys = {"states": ["healthy", "fever"], "alphabet": ["normal", "cold", "dizzy"], "initial": "0.6; 0.4"}
    keys |= {"emission": ["0.5; 0.4; 0.1", "0.1; 0.3; 0.6"], "evidence": "normal cold dizzy"}
    best = HMM(**keys, transition=["0.7; 0.3", "0.4; 0.6"]).viterbi()
    assert (best["paths"], best["joint"]) == ([["healthy", "healthy", "fever"]], Fraction("0.01512"))
    ending = HMM(**keys, transition=["0.69; 0.3", "0.4; 0.59"], end="0.01; 0.01")
    assert_printed(ending.smooth().value, "0.877011 0.122989 0.623228 0.376772 0.210953 0.789047")


def test_harvards_forward_backward_in_fractions():
    """Harvard CS181, spring 2018, section 10."""
    keys = {"initial": "uniform", "transition": ["2/3; 1/3", "1/3; 2/3"], "emission": ["1/4; 3/4", "3/4; 1/4"]}
    model = HMM(["active", "inactive"], ["red", "green"], evidence="green red green", **keys)
    assert_printed(model.ask("forward all").value, "3/8 1/8 7/96 15/96 29/384 37/1152")
    assert_printed(model.ask("backward all").value, "29/144 37/144 7/12 5/12 1 1")
    assert_printed(model.ask("pairwise 1").value, "42/124 45/124 7/124 30/124")


def test_lieges_exam_with_a_missing_observation():
    """Gilles Louppe, INFO8006, University of Liège, January 2023."""
    keys = {"prior": "uniform", "transition": ["0.4; 0.6", "0.3; 0.7"], "emission": ["0.2; 0.2; 0.6", "0.5; 0.2; 0.3"]}
    model = HMM(["difficult", "easy"], ["happy", "neutral", "sad"], **keys)
    assert_printed(model.ask("filter all", "sad _ happy").value, "0.5185 0.4815 0.3519 0.6481 0.1678 0.8322")


def test_eisners_ice_creams():
    """Jason Eisner's spreadsheet for teaching the forward-backward algorithm."""
    keys = {"initial": "uniform", "transition": ["0.8; 0.1", "0.1; 0.8"], "end": "0.1; 0.1"}
    model = HMM(["C", "H"], [1, 2, 3], emission=["0.7; 0.2; 0.1", "0.1; 0.2; 0.7"], **keys)
    counts = model.expected_counts(list("233232322313311121113121112332322"))
    assert_printed(counts["transition"], "12.855 1.6 1.695 15.85")
