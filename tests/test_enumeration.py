"""Every question about a hidden Markov model, against a sum over all paths or a plain loop on Fractions."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from derivhmm import HMM, InputError
from tests.oracle import from_time_one, normalised, random_case, winners

FIRST_ORDER = {
    "plain": {},
    "ties": {"top": 1},
    "end": {"end": True},
    "sensors": {"sensors": 2},
    "sensors-end": {"sensors": 2, "end": True},
}
SECOND_ORDER = {
    "first-step": {"order": 2},
    "pairs": {"order": 2, "pairs": True},
    "pairs-ties": {"order": 2, "pairs": True, "top": 1},
}
KINDS = FIRST_ORDER | SECOND_ORDER
SEEDS = range(10)
every_kind = pytest.mark.parametrize("kind", KINDS)
first_order = pytest.mark.parametrize("kind", FIRST_ORDER)


def cases(kind, seeds=SEEDS, **options):
    for seed in seeds:
        case = random_case(seed, **KINDS[kind], **options)
        model = case.model()
        yield case, lambda question, m=model, e=case.evidence, **given: m.ask(question, e, **given).value


def joined(answer):
    return sorted("".join(path) for path in answer["paths"])


@every_kind
def test_forward_and_filter_use_the_evidence_so_far(kind):
    for case, ask in cases(kind):
        forward = {str(t): case.marginal(case.so_far(t), t) for t in case.times}
        assert ask("forward all") == forward
        assert ask("filter all") == {t: normalised(vector) for t, vector in forward.items()}
        for t, vector in forward.items():
            assert ask(f"forward {t}") == vector
            assert ask(f"filter {t}") == normalised(vector)


@every_kind
def test_predict_looks_past_the_evidence(kind):
    for case, ask in cases(kind):
        last = case.times[-1]
        total = sum(case.so_far(last).values())
        # With `end`, the entries fall short of 1 by the chance of having stopped.
        for t in (last + 1, last + 2):
            joint = case.marginal(case.paths(t, case.readings), t)
            assert ask(f"predict {t}") == {s: p / total for s, p in joint.items()}


@every_kind
def test_likelihood_smooth_and_pairwise_use_the_whole_sequence(kind):
    for case, ask in cases(kind):
        paths, last = case.whole(), case.times[-1]
        assert ask("likelihood") == sum(paths.values())
        assert ask("smooth all") == {str(t): normalised(case.marginal(paths, t)) for t in case.times}
        for t in range(case.origin, last + 1):
            assert ask(f"smooth {t}") == normalised(case.marginal(paths, t))
        for t in range(case.origin, last):
            assert ask(f"pairwise {t}") == case.pairwise(paths, t)


@first_order
def test_backward_is_the_chance_of_the_later_evidence(kind):
    for case, ask in cases(kind):
        assert ask("backward all") == {str(t): case.backward(t) for t in case.times}
        assert ask(f"backward {case.origin}") == case.backward(case.origin)


@every_kind
def test_viterbi_gives_every_best_path(kind):
    for case, ask in cases(kind):
        paths, found = from_time_one(case.whole(), case.times[-1]), ask("viterbi")
        assert joined(found) == winners(paths)
        assert found["count"] == len(winners(paths))
        assert found["joint"] == max(paths.values())
        assert found["posterior"] == max(paths.values()) / sum(paths.values())


@every_kind
def test_trellis_holds_the_best_path_into_each_state(kind):
    for case, ask in cases(kind):
        for t in case.times:
            paths = from_time_one(case.so_far(t), t)
            best = {s: max((p for path, p in paths.items() if path[-1] == s), default=0) for s in case.states}
            assert ask(f"trellis {t}") == best


@every_kind
def test_path_is_the_joint_probability(kind):
    for case, ask in cases(kind):
        paths = from_time_one(case.whole(), case.times[-1])
        for path in (min(paths), max(paths), (case.states * 2)[: case.times[-1]]):
            assert ask(f"path {' '.join(path)}") == paths[path]


@every_kind
def test_decode_takes_each_time_singly(kind):
    for case, ask in cases(kind):
        expected, found = case.decodings(case.whole()), ask("decode")
        paths = from_time_one(case.whole(), case.times[-1])
        assert (joined(found), found["count"]) == (expected, len(expected))
        if len(expected) == 1:
            assert found["possible"] == (expected[0] in paths)
            assert found["is_viterbi"] == (expected[0] in winners(paths))


def test_decode_notes_an_impossible_path():
    transition = {"a": {"a": 1}, "b": {"b": 1}, "c": {"b": 1}}
    model = HMM(list("abc"), ["u"], initial=["0.4", "0.3", "0.3"], transition=transition, emission=[[1]] * 3)
    assert model.decode("u u") == {"paths": [["a", "b"]], "count": 1, "possible": False, "is_viterbi": False}


@every_kind
def test_fixed_lag_ignores_evidence_beyond_the_lag(kind):
    for case, ask in cases(kind):
        for lag in range(case.times[-1]):
            expected = {str(t - lag): normalised(case.marginal(case.so_far(t), t - lag)) for t in case.times[lag:]}
            assert ask(f"fixed-lag {lag}") == expected


@first_order
def test_expected_counts_weigh_each_path_by_its_posterior(kind):
    for case, ask in cases(kind):
        counts, found = case.expected_counts(), ask("expected-counts")
        for a in case.states:
            assert found["transition"][a] == {b: counts["transition", a][b] for b in case.states}
            assert found.get("end", {a: 0})[a] == counts["transition", a]["end"]
            for name, rows in case.sensors.items():
                table = found["emission"][name] if len(case.sensors) > 1 else found["emission"]
                assert table[a] == {symbol: counts[name, a][symbol] for symbol in rows[a]}


@every_kind
def test_the_enumeration_method_agrees_with_the_recurrences(kind):
    for case, ask in cases(kind, range(6)):
        last = case.times[-1]
        timed = ["filter 1", f"forward {last}", f"smooth {case.origin}", f"smooth {last}", f"predict {last + 1}"]
        for question in [*timed, "likelihood"]:
            assert ask(question, method="enumeration") == ask(question), question
        listed, worked = ask("viterbi", method="enumeration"), ask("viterbi")
        assert listed | {"paths": joined(listed)} == worked | {"paths": joined(worked)}


def chance(case, facts):
    """Of (variable, time, value) facts. With `end`, they imply that the chain lasts until the latest of them."""
    last = max((t for _, t, _ in facts), default=0)
    readings = [
        [next((value for *key, value in facts if key == [name, t]), "_") for name in case.sensors]
        for t in range(1, last + 1)
    ]
    fixed = [(t, value) for name, t, value in facts if name == "X"]
    return sum(p for path, p in case.paths(last, readings).items() if all(path[t] == value for t, value in fixed))


def values_of(case, name):
    return list(case.states if name == "X" else case.sensors[name]["a"])


def assert_conditional(case, ask, targets, given):
    def text(facts):
        return ", ".join(f"{name}{t}={value}" for name, t, value in facts)

    condition, total = f" | {text(given)}" if given else "", chance(case, given)
    question = f"P({text(targets)}{condition})"
    if not total:
        with pytest.raises(InputError):
            ask(question)
        return
    assert ask(question) == chance(case, targets + given) / total, question
    assert ask(question, method="enumeration") == ask(question), question
    if len(targets) == 1:
        name, t, _ = targets[0]
        expected = {v: chance(case, [(name, t, v), *given]) / total for v in values_of(case, name)}
        assert ask(f"P({name}{t}{condition})") == expected, question


@every_kind
def test_a_state_given_observations_is_filtering_smoothing_or_prediction(kind):
    for case, ask in cases(kind, range(4), steps=2):
        given = [(name, t, v) for t in case.times for name, v in zip(case.sensors, case.readings[t - 1]) if v != "_"]
        for t in range(case.origin, 4):
            assert_conditional(case, ask, [("X", t, "b")], given)


@every_kind
def test_a_state_given_another_sums_over_those_between(kind):
    for case, ask in cases(kind, range(4)):
        for t, earlier in ((2, 1), (3, 1), (4, 2), (3, case.origin)):
            assert_conditional(case, ask, [("X", t, "a")], [("X", earlier, "b")])


@every_kind
def test_any_event_given_any_other_is_a_ratio_of_likelihoods(kind):
    rng = Random(kind)
    for case, ask in cases(kind, range(6)):
        variables = [*product("X", range(case.origin, 4)), *product(case.sensors, range(1, 4))]
        for _ in range(4):
            facts = [(name, t, rng.choice(values_of(case, name))) for name, t in rng.sample(variables, 4)]
            split = rng.randint(1, 2)
            assert_conditional(case, ask, facts[:split], facts[split : rng.randint(split, 4)])


@pytest.mark.parametrize("before", [1, 100])
def test_impossible_evidence_has_likelihood_zero_and_no_posterior(before):
    same = [[1, 0], [0, 1]]
    model = HMM(["rain", "dry"], ["u", "n"], prior="rain", transition=same, emission=same)
    evidence = ["u"] * before + ["n"] + ["u"] * before
    assert model.likelihood(evidence) == 0
    assert model.ask(f"filter {before}", evidence) == {"rain": 1, "dry": 0}
    for question in (f"filter {len(evidence)}", "smooth 1", "viterbi", "decode", "pairwise 1", "expected-counts"):
        with pytest.raises(InputError, match=rf"\b{before + 1}\b"):
            model.ask(question, evidence)


def moved(case, vector):
    return {b: sum(vector[a] * case.transition[a][b] for a in case.states) for b in case.states}


def forward_loop(case):
    vector, found = case.start if case.origin else moved(case, case.start), {}
    for t, reading in enumerate(case.readings, 1):
        found[t] = {s: p * case.emits(s, reading) for s, p in vector.items()}
        vector = moved(case, found[t])
    return found


def backward_loop(case):
    found = {case.times[-1]: case.end or dict.fromkeys(case.states, 1)}
    for t in reversed(case.times):
        later = {b: case.emits(b, case.readings[t - 1]) * found[t][b] for b in case.states}
        found[t - 1] = {a: sum(case.transition[a][b] * later[b] for b in case.states) for a in case.states}
    return found


def best_of(candidates):
    """The greatest weight among (weight, number of paths) pairs, and how many paths have it."""
    best = max(weight for weight, _ in candidates)
    return best, sum(count for weight, count in candidates if weight == best)


def trellis_loop(case):
    found = {1: {s: (p, 1) for s, p in forward_loop(replace(case, readings=case.readings[:1]))[1].items()}}
    for t, reading in enumerate(case.readings[1:], 2):
        found[t] = {
            b: best_of([(p * case.transition[a][b] * case.emits(b, reading), n) for a, (p, n) in found[t - 1].items()])
            for b in case.states
        }
    return found


@first_order
@pytest.mark.parametrize("steps", [64, 65, 66, 201])
def test_long_evidence_sums_equal_a_plain_loop(kind, steps):
    for case, ask in cases(kind, range(steps, steps + 2), steps=steps):
        forward, backward = forward_loop(case), backward_loop(case)
        assert ask("likelihood") == sum(forward[steps][s] * backward[steps][s] for s in case.states)
        assert ask(f"predict {steps + 2}") == moved(case, moved(case, normalised(forward[steps])))
        assert ask(f"backward {case.origin}") == backward[case.origin]
        for t in (1, steps // 2, steps - 1, steps):
            assert ask(f"forward {t}") == forward[t]
            assert ask(f"filter {t}") == normalised(forward[t])
            assert ask(f"backward {t}") == backward[t]
            assert ask(f"smooth {t}") == normalised({s: forward[t][s] * backward[t][s] for s in case.states})


@first_order
@pytest.mark.parametrize("steps", [64, 65, 66, 201])
def test_long_evidence_maxima_and_ties_equal_a_plain_loop(kind, steps):
    for case, ask in cases(kind, range(steps, steps + 4), steps=steps):
        trellis, found = trellis_loop(case), ask("viterbi")
        for t in (steps - 1, steps):
            assert ask(f"trellis {t}") == {s: p for s, (p, _) in trellis[t].items()}
        joint, count = best_of([(p * (case.end[s] if case.end else 1), n) for s, (p, n) in trellis[steps].items()])
        assert (found["joint"], found["count"]) == (joint, count)
        assert found["posterior"] == joint / ask("likelihood")
        paths = joined(found)
        assert len(set(paths)) == len(paths) == min(count, 100)
        for path in {paths[0], paths[-1]}:
            weight = trellis[1][path[0]][0] * (case.end[path[-1]] if case.end else 1)
            for a, b, reading in zip(path, path[1:], case.readings[1:]):
                weight *= case.transition[a][b] * case.emits(b, reading)
            assert weight == joint == ask(f"path {' '.join(path)}")


@pytest.mark.parametrize("seed", range(4))
def test_a_long_second_order_run_that_ignores_the_older_state_is_first_order(seed):
    case = random_case(seed, steps=90)
    rows = {a + b: case.transition[b] for a, b in product(case.states, repeat=2)}
    first, second = case.model(), replace(case, order=2, transition=rows, first_step=case.transition).model()
    for question in ("filter 90", "smooth 3", "smooth 80", "pairwise 70", "likelihood", "trellis 90", "predict 92"):
        assert second.ask(question, case.evidence) == first.ask(question, case.evidence), question
    for key in ("joint", "count"):
        assert second.viterbi(case.evidence)[key] == first.viterbi(case.evidence)[key]


@pytest.mark.parametrize("steps", [5, 100])
def test_viterbi_separates_paths_closer_than_a_float_can(steps):
    half, tiny = Fraction(1, 2), Fraction(1, 10**40)
    emission = [[half, half], [half + tiny, half - tiny]]
    model = HMM(["a", "b"], ["u", "v"], initial="uniform", transition=[[half, half]] * 2, emission=emission)
    evidence = Random(0).choices("uv", k=steps)
    assert model.viterbi(evidence)["paths"] == [["b" if symbol == "u" else "a" for symbol in evidence]]


def test_viterbi_passes_through_a_missing_observation():
    tables = {"transition": ["0.7; 0.3", "0.3; 0.7"], "emission": ["0.9; 0.1", "0.2; 0.8"]}
    found = HMM(["rain", "dry"], ["u", "n"], prior="uniform", **tables).viterbi("u _")
    assert (found["paths"], found["joint"]) == ([["rain", "rain"]], Fraction(63, 200))
