"""Counting, Baum-Welch, particle filters and sampling."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import prod
from random import Random

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM

from derivhmm import HMM, InputError, MarkovChain
from tests.oracle import from_time_one, normalised, random_case


@pytest.mark.parametrize("add", [0, 1, Fraction(1, 2)])
def test_count_gives_smoothed_relative_frequencies(add):
    rng, data, counts = Random(1), [], Counter()
    for length in (1, 3, 4, 6, 7):
        states, evidence, times = rng.choices("abc", k=length), rng.choices("uv_", k=length), rng.randint(1, 3)
        data.append({"states": states, "evidence": evidence, "times": times})
        counts.update([("", states[0]), *pairwise(states), *zip(states, evidence)] * times)

    def row(given, labels):
        return normalised({label: counts[given, label] + add for label in labels})

    assert HMM(list("abc"), list("uv"), data=data).count(add=add) == {
        "initial": row("", "abc"),
        "transition": {s: row(s, "abc") for s in "abc"},
        "emission": {s: row(s, "uv") for s in "abc"},
    }


def test_count_does_not_make_up_a_row_without_data():
    found = HMM(list("abc"), list("uv"), data=[{"states": "a b", "evidence": "u v"}]).count()
    assert found["transition"]["a"] == {"a": 0, "b": 1, "c": 0}
    assert found["transition"]["b"] == dict.fromkeys("abc")
    assert found["emission"]["c"] == dict.fromkeys("uv")


def reestimated(case, sequences):
    """One round by enumeration. A row with no expected count stays as it was."""
    counts = defaultdict(Counter)
    for readings, times in sequences:
        for key, row in replace(case, readings=readings).expected_counts().items():
            counts[key].update({label: times * count for label, count in row.items()})

    def row(key, old):
        return normalised({label: counts[key][label] for label in old}) if counts[key] else old

    rows = {
        s: row(("transition", s), old | {"end": case.end[s] if case.end else 0}) for s, old in case.transition.items()
    }
    return replace(
        case,
        start=row(("start",), case.start),
        transition={a: {b: rows[a][b] for b in case.states} for a in case.states},
        end=case.end and {s: rows[s]["end"] for s in case.states},
        sensors={name: {s: row((name, s), old) for s, old in table.items()} for name, table in case.sensors.items()},
    )


def tables(case):
    found = {"initial" if case.origin else "prior": case.start, "transition": case.transition}
    return found | {"emission": case.sensors.get("E", case.sensors)} | ({"end": case.end} if case.end else {})


def likelihood(case, sequences):
    return prod(sum(replace(case, readings=readings).whole().values()) ** times for readings, times in sequences)


@pytest.mark.parametrize("options", [{}, {"end": True}, {"sensors": 2}], ids=str)
@pytest.mark.parametrize("seed", range(8))
def test_baum_welch_equals_enumeration(seed, options):
    case = random_case(seed, steps=3, **options)
    other = case.observed(Random(seed), 2)
    data = [{"evidence": case.evidence, "times": 2}, {"evidence": other.evidence}]
    for given, sequences, rounds in (
        ({"evidence": case.evidence}, [(case.readings, 1)], 2),
        ({"data": data}, [(case.readings, 2), (other.readings, 1)], 1),
    ):
        learnt = case
        for _ in range(rounds):
            learnt = reestimated(learnt, sequences)
        before, after = likelihood(case, sequences), likelihood(learnt, sequences)
        found = case.model().baum_welch(rounds=rounds, **given).value
        assert found == tables(learnt) | {"likelihood": {"before": before, "after": after}}


def floats(table):
    return np.array([floats(entry) if isinstance(entry, dict) else float(entry) for entry in table.values()])


@pytest.mark.parametrize(("rounds", "digits"), [(1, None), (6, 12)])
@pytest.mark.parametrize("seed", [1, 3, 5])
def test_baum_welch_agrees_with_hmmlearn(seed, rounds, digits):
    case, rng = random_case(seed, zeros=0), Random(seed)
    alphabet = list(case.sensors["E"]["a"])
    sequences = [rng.choices(alphabet, k=length) for length in (5, 12, 70)]
    peer = CategoricalHMM(len(case.states), n_features=len(alphabet), init_params="", n_iter=rounds, tol=-np.inf)
    peer.startprob_, peer.transmat_, peer.emissionprob_ = map(floats, tables(case).values())
    peer.fit([[alphabet.index(symbol)] for sequence in sequences for symbol in sequence], list(map(len, sequences)))
    found = case.model().baum_welch(rounds=rounds, data=[{"evidence": s} for s in sequences], round=digits)
    for name, table in {
        "initial": peer.startprob_,
        "transition": peer.transmat_,
        "emission": peer.emissionprob_,
    }.items():
        assert floats(found[name]) == pytest.approx(table, abs=1e-8)


@pytest.mark.parametrize("end", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_rounding_between_rounds_keeps_distributions_near_the_exact_ones(seed, end):
    case = random_case(seed, steps=4, end=end)
    exact, rounded = (case.model().baum_welch(case.evidence, 2, round=digits).value for digits in (None, 5))
    for name in tables(case):
        assert floats(rounded[name]) == pytest.approx(floats(exact[name]), abs=1e-3)
    for s in case.states:
        assert sum(rounded["transition"][s].values()) + (rounded["end"][s] if end else 0) == 1
        assert sum(rounded["emission"][s].values()) == 1


def test_baum_welch_is_refused_before_the_numbers_explode_and_rounding_lets_it_run():
    case = random_case(1, steps=8, zeros=0, missing=0)
    with pytest.raises(InputError, match="round: "):
        case.model().baum_welch(case.evidence, 30)
    found = case.model().baum_welch(case.evidence, 30, round=4)["likelihood"]
    assert found["after"] > found["before"]


def picked(row, number):
    return next(label for label, top in zip(row, accumulate(row.values())) if number < top)


@pytest.mark.parametrize("seed", range(0, 16, 2))
def test_particles_move_then_resample_with_the_numbers_in_order(seed):
    case, rng = random_case(seed, steps=3, zeros=0, top=3, missing=0), Random(seed)
    particles = rng.choices(case.states, k=4)
    # Twelfths often fall on the edge of an interval, which belongs to the interval on its right.
    numbers = [Fraction(rng.randrange(12), 12) for _ in range(24)]
    found, stream = case.model().particles(case.evidence, particles, numbers), iter(numbers)
    for t, reading in enumerate(case.readings, 1):
        moved = [picked(case.transition[s], next(stream)) for s in particles]
        weights = normalised({s: moved.count(s) * case.emits(s, reading) for s in case.states})
        particles = [picked(weights, next(stream)) for _ in moved]
        assert (found["moved"][str(t)], found["resampled"][str(t)]) == (moved, particles)
        assert found["estimate"][str(t)] == {s: Fraction(particles.count(s), 4) for s in case.states}
        assert found["exact"][str(t)] == normalised(case.marginal(case.so_far(t), t))


@pytest.mark.parametrize("numbers", [["0.5"] * 3, ["0.5"] * 3 + ["1.5"], ["0.5"] * 3 + ["-0.1"]])
def test_particles_refuse_too_few_numbers_and_numbers_out_of_range(numbers):
    with pytest.raises(InputError):
        random_case(0, zeros=0).model().particles("u", ["a", "b"], numbers)


def test_sampling_depends_on_the_seed_alone():
    first, second = (random_case(0, zeros=0).model() for _ in range(2))
    assert first.sample(50, 7) == second.sample(50, 7) != first.sample(50, 8)


@pytest.mark.parametrize("options", [{}, {"sensors": 2}, {"order": 2}, {"order": 2, "pairs": True}], ids=str)
@pytest.mark.parametrize("seed", [0, 1])
def test_samples_follow_the_model(seed, options):
    case, draws = random_case(seed, **options), 1500
    model = case.model()
    samples = [model.sample(3, draw) for draw in range(draws)]
    seen, expected = Counter("".join(sample.states) for sample in samples), from_time_one(case.paths(3), 3)
    assert set(seen) <= set(expected)
    assert all(abs(seen[path] / draws - chance) < 0.045 for path, chance in expected.items())
    for (state, text), count in Counter((sample.states[1], sample.evidence[1]) for sample in samples).items():
        chance = case.marginal(case.paths(2), 2)[state] * case.emits(state, text.split("+"))
        assert chance > 0 and abs(count / draws - chance) < 0.045


def test_a_sample_stops_at_the_end():
    chain = MarkovChain(["a", "b"], {"a": {"b": 1}, "b": [0, 0]}, initial="a", end=[0, 1])
    assert chain.sample(10, 0).states == ["a", "b"]
