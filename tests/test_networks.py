"""Every answer on a network, against the whole joint."""

import json
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
import sympy

from derivhmm import HMM, ImpossibleEvidence, InputError, Network, load
from tests.conftest import EXAMPLES
from tests.networks.oracle import distribution, listed, question, random_case, random_dynamic, unrolled

cases = pytest.mark.parametrize


def with_working(answer):
    """The value that the whole trace ends with, where `value` may have come by a short cut."""
    return json.loads(answer.render("json"))["answers"][0]["value"]


def as_text(value):
    return (
        {key: as_text(own) for key, own in value.items()}
        if isinstance(value, dict)
        else value
        if value is None
        else str(value)
    )


def has_gaps(value):
    return any(map(has_gaps, value.values())) if isinstance(value, dict) else value is None


def test_the_alarm_gives_the_lectures_figures_by_both_methods():
    solution = load(EXAMPLES / "alarm.yaml").solve()
    assert solution[0] == {"network": 10, "joint": 31}
    for answer in solution[1:3]:
        assert [f"{float(own):.3f}" for own in answer.values()] == ["0.284", "0.716"]
        assert "≈ ⟨0.284, 0.716⟩" in answer.render()
    assert "f₂(B) = Σ_E P(E) f₁(B, E)" in solution[2].render()


@cases("seed", range(60))
def test_probabilities_equal_sums_over_the_joint(seed):
    rng, case = Random(seed), random_case(seed, 3 + seed % 4, zeros=0.25 * (seed % 2))
    network = case.network()
    for _ in range(8):
        names = rng.sample(list(case.values), len(case.values))
        count = rng.choice([1, 1, 2, 3])
        last = count + rng.randint(0, 3)
        asked, given = case.some(rng, names[:count], 0.5), case.some(rng, names[count:last])
        truth, order = case.conditional(asked, given), rng.sample(names[last:], len(names[last:]) // 2)
        for options in ({}, {"method": "enumeration"}, {"order": order or None}):
            if has_gaps(truth):
                with pytest.raises(ImpossibleEvidence):
                    network.ask(question(asked, given), **options)
            else:
                answer = network.ask(question(asked, given), **options)
                assert answer == truth and with_working(answer) == as_text(truth)


@cases("seed", range(25))
def test_a_conditional_table_has_a_row_for_each_condition(seed):
    rng, case = Random(seed), random_case(seed, total=1000)
    first, second, third, fourth = rng.sample(list(case.values), 4)
    asked, given = (
        case.some(rng, [first, second][: rng.randint(1, 2)], 0.6),
        {third: None, **case.some(rng, [fourth], 0.3)},
    )
    if not has_gaps(truth := case.conditional(asked, given)):
        answer = case.network().ask(question(asked, given))
        assert answer == truth and with_working(answer) == as_text(truth)


@cases("seed", range(40))
def test_mpe_and_map_list_every_tie(seed):
    rng, case = Random(seed), random_case(seed, total=[2, 4, 20][seed % 3])
    names = rng.sample(list(case.values), 5)
    world = rng.choice([world for world, chance in case.joint if chance])
    given, some = {name: world[name] for name in names[: seed % 3]}, sorted(names[-rng.randint(1, 3) :])
    for text, asked in (("mpe", sorted(set(names) - set(given))), (f"map {', '.join(some)}", some)):
        answer = case.network().ask(f"{text} | {listed(given)}" if given else text)
        best, joint = case.best(asked, given)
        assert (answer["best"], answer["count"]) == (best, len(best))
        assert (answer["joint"], answer["posterior"]) == (joint, joint / case.chance(given))


def test_ties_past_the_list_are_counted():
    variables = {
        "A": {"table": "1/2"},
        "B": {"given": "A", "values": "x y z", "table": [["1/2", "1/2", 0], [0, "1/2", "1/2"]]},
    }
    variables |= {f"C{place}": {"given": "B", "table": ["1/2"] * 3} for place in range(70)}
    answer = Network(variables).ask("mpe")
    assert (len(answer["best"]), answer["count"]) == (100, 4 * 2**70)


def test_a_note_says_where_the_map_is_not_part_of_the_mpe():
    network = Network({"A": {"table": 0.6}, "B": {"given": "A", "table": [0.5, 0.9]}})
    assert "most probable explanation, which has ¬a" in " ".join(network.ask("map A").render().split())
    assert "which has" not in network.ask("map B").render()


@cases("seed", range(30))
def test_d_separation_is_exactly_independence_in_a_generic_joint(seed):
    rng, case = Random(seed), random_case(seed, 6, total=10**6, kinds=[["true", "false"]])
    network = case.network()
    for first, second in combinations(case.values, 2):
        others = rng.sample([name for name in case.values if name not in (first, second)], rng.randint(0, 3))
        given, seen = case.some(rng, others), {first: "true"}
        is_independent = case.conditional(seen, given) == case.conditional(seen, given | {second: "true"})
        answer = network.ask(f"independent {first}, {second} | {', '.join(others)}")
        assert answer.value is is_independent
        assert ("This path is open" in answer.render()) != is_independent


@cases("seed", range(10))
def test_the_blanket_is_the_least_that_separates_a_variable_from_the_rest(seed):
    case = random_case(seed, 7, kinds=[["true", "false"]])
    network = case.network()
    for name in case.values:
        others = [own for own in case.values if own != name]
        rest = {own: ", ".join(other for other in others if other != own) for own in others}
        assert network.ask(f"blanket {name}") == [
            own for own in others if not network.ask(f"independent {name}, {own} | {rest[own]}")
        ]


def test_structure_needs_no_numbers_and_a_probability_says_which_it_lacks():
    network = Network(
        {"A": {}, "B": {"values": "x y z"}, "C": {"given": "A B"}, "D": {"given": "C", "table": [0.9, 0.2]}}
    )
    assert network.ask("independent A, B").value is True
    assert network.ask("independent A B, D | C").value is True
    assert network.ask("factors D", order="C A B") == [
        {"eliminated": "C", "scope": ["A", "B", "D"], "rows": 12},
        {"eliminated": "A", "scope": ["B", "D"], "rows": 6},
        {"eliminated": "B", "scope": ["D"], "rows": 2},
    ]
    assert network.ask("P(d | c)") == Fraction(9, 10)
    with pytest.raises(InputError, match="C has no table"):
        network.ask("P(d | a, B=x)")
    assert Network({"A": {}, "B": {"values": "x y z"}, "C": {"given": "A B"}}).ask("parameters") == {
        "network": 9,
        "joint": 11,
    }


@cases("seed", range(12))
def test_a_formula_has_the_values_of_the_networks_in_numbers(seed):
    rng, case = Random(seed), random_case(seed, 4, kinds=[["true", "false"]])
    name, first, second, _ = rng.sample(list(case.values), 4)
    row = rng.choice(list(case.tables[name]))
    case.tables[name][row] = ["eps", "1 - eps"]
    network, case.tables[name][row] = case.network(), [Fraction(2, 7), Fraction(5, 7)]
    asked, given = {first: None}, case.some(rng, [second, name][: rng.randint(1, 2)])
    if not has_gaps(truth := case.conditional(asked, given)):
        assert network.ask(question(asked, given)).subs("eps", sympy.Rational(2, 7)) == truth


def test_a_formula_is_undefined_where_evidence_that_cancels_is_impossible():
    network = Network({"A": {"table": "p"}, "B": {"given": "A", "table": ["p/2", 0.3]}})
    assert network.ask("P(b | a)").formula().valid == sympy.Interval.Lopen(0, 1)


def test_the_best_explanation_changes_with_a_parameter():
    network = Network({"A": {"table": "p"}, "B": {"given": "A", "table": [0.8, 0.4]}})
    low, high = network.ask("mpe | b")["pieces"]
    assert (low["best"], low["to"], high["best"]) == ([{"A": "false"}], sympy.Rational(1, 3), [{"A": "true"}])


@cases("seed", range(30))
def test_a_dynamic_network_is_its_unrolled_one(seed):
    rng, variables = Random(seed), random_dynamic(seed)
    case, network = unrolled(variables, 2), Network(variables)
    actions = case.some(rng, ["U1", "U2"])
    names = rng.sample([name for name in case.values if name[0] != "U"], 4)
    asked, given = case.some(rng, names[: 1 + seed % 2], 0.6), actions | case.some(rng, names[2 : 2 + seed % 3])
    if not has_gaps(truth := case.conditional(asked, given)):
        assert network.ask(question(asked, given)) == truth
        hidden = [name for name in case.values if name not in given]
        assert network.ask(f"mpe | {listed(given)}")["best"] == case.best(hidden, given)[0]


@cases("seed", range(16))
def test_a_long_run_gives_what_a_step_at_a_time_does(seed):
    rng, network, steps = Random(seed), Network(random_dynamic(seed)), 70 + 5 * seed
    evidence = {"U": rng.choices(["go", "stay"], k=steps), "Z": rng.choices(["u", "v", "_"], k=steps)}
    evidence |= {"Y": [*rng.choices(["c", "_", "_", "_"], k=steps - 1), "_"]} if seed % 4 == 1 else {}
    asked = rng.choice([f"X{steps}", "X1", f"X30=a, X{steps - 20}", f"X35=b, Y{steps}=c"])
    text = f"P({asked} | e1:{steps})"
    try:
        stepwise = network.ask(text, evidence, order="X2")
    except ImpossibleEvidence:
        with pytest.raises(ImpossibleEvidence):
            network.ask(text, evidence)
    else:
        answer = network.ask(text, evidence)
        assert answer == stepwise and with_working(answer) == as_text(stepwise.value)
        assert len(answer.trace) < len(stepwise.trace)


@cases(("seed", "steps"), product(range(4), [4, 300]))
def test_an_hmm_written_as_a_network_gives_the_same_answers(seed, steps):
    rng, states, alphabet = Random(seed), ["a", "b", "c"], ["u", "v"]
    start = {["prior", "initial"][seed % 2]: distribution(rng, 3, 1000)}
    transition, emission = ([distribution(rng, size, 1000) for _ in states] for size in (3, 2))
    hmm, seen = HMM(states, alphabet, transition=transition, emission=emission, **start), rng.choices(alphabet, k=steps)
    state = {"values": states, "given": "X(t-1)", "table": transition, **start}
    problem = Network({"X": state, "Z": {"values": alphabet, "given": "X", "table": emission}}).problem(seen)
    assert problem.ask(f"P(X{steps} | e1:{steps})") == hmm.filter(seen)
    assert problem.ask(f"P(X2 | e1:{steps})") == hmm.smooth(seen, 2)
    assert problem.ask(f"P(X{steps + 90} | e1:{steps})") == hmm.predict(seen, steps + 90)
    assert problem.ask(f"P(e1:{steps})") == hmm.likelihood(seen)
    best, viterbi = problem.ask(f"map X1:{steps} | e1:{steps}"), hmm.viterbi(seen)
    assert [best[key] for key in ("joint", "posterior", "count")] == [
        viterbi[key] for key in ("joint", "posterior", "count")
    ]
    assert best["count"] > 100 or [list(own.values()) for own in best["best"]] == viterbi["paths"]


@cases(
    "text",
    [
        "P(B=true | J=true, M=false)",
        "P(b | j, ¬m)",
        "P(+b | +j, -m)",
        "P(b|j,~m)",
        "P(B=T | J=yes, M=0)",
        "P(b | j and not m)",
        r"\mathbf P(b \mid j, \neg m)",
        "Pr[b | j ∧ ¬m]",
    ],
)
def test_events_are_read_as_people_write_them(text):
    assert load(EXAMPLES / "alarm.yaml").ask(text) == Fraction(28530490, 5561652829)


def test_a_name_in_lower_case_is_true_wherever_true_is_listed():
    network = Network({"Rain": {"values": "false true", "table": 0.8}, "Size": {"values": "big small", "table": 0.7}})
    assert [network.ask(f"P({text})") for text in ("rain", "¬r", "size", "small")] == [
        Fraction(own, 10) for own in (2, 8, 7, 3)
    ]


def test_a_factor_whose_digits_cannot_fit_is_named_too():
    chance = Fraction(10**200 // 3, 10**200)
    network = Network({f"V{own}": {"table": chance} for own in range(20)})
    with pytest.raises(InputError, match=r"digits in all.*largest factor would have 1,048,576 rows, over V0, V1, "):
        network.ask(f"P({', '.join(network.variables)})")


def test_a_factor_that_cannot_fit_is_refused_by_its_variables():
    names = {(row, column): f"G{row}x{column}" for row, column in product(range(40), repeat=2)}
    given = {at: [names[own] for own in ((at[0] - 1, at[1]), (at[0], at[1] - 1)) if own in names] for at in names}
    network = Network(
        {names[at]: {"given": own, "table": [0.3] * 2 ** len(own) if own else 0.3} for at, own in given.items()}
    )
    with pytest.raises(InputError, match=r"largest factor would have .* rows.* variables are G\d+x\d+, "):
        network.ask("P(G39x39)")
    assert network.ask("P(G3x3=true)") == Fraction(3, 10)
