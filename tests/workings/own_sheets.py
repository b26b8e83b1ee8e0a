"""Random problems, each with a style for its sheet, and what `check` makes of that sheet."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

from derivhmm import InputError, MarkovChain, Network
from derivhmm.api.problem import Problem
from tests.networks import oracle
from tests.test_combinations import FEATURES, case_with, model_of, questions_on
from tests.test_printed_lines import distribution, random_problem
from tests.workings.falsified import Sheets

_CHOICES = {
    "format": ["text", "markdown", "latex"],
    "lang": ["en", "it"],
    "notation": ["aima", "rabiner"],
    "numbers": ["exact", "decimal", "hand"],
}
STYLES = [dict(zip(_CHOICES, own)) for own in product(*_CHOICES.values())]


def _with_some(model, evidence, questions, count):
    """The first so many of the questions that the model can answer."""
    kept = []
    for question in questions:
        with suppress(InputError):
            if len(kept) < count and model.problem(evidence, [question]).solve():
                kept.append(question)
    return model.problem(evidence, kept)


def hmm(seed):
    """Of 2 to 5 states."""
    problem = random_problem(seed)
    return Problem(replace(problem._problem, questions=problem._problem.questions[:3]))


def with_features(seed):
    """With some of a stop state, missing readings, two sensors, a second order and a parameter."""
    features = (rng := Random(seed)).choice(FEATURES)
    questions = questions_on(case := case_with(features, seed))
    return _with_some(model_of(case, features), case.evidence, rng.sample(questions, len(questions)), 3)


def chain(seed):
    rng = Random(seed)
    size, totals = rng.choice([2, 3, 4]), rng.choice([[10], [10, 20], [6, 7, 12]])
    start, *rows = (distribution(rng, size, rng.choice(totals)) for _ in range(size + 1))
    for state in range(rng.choice([0, 0, size - 2])):
        rows[state] = [int(other == state) for other in range(size)]
    states = rng.choice([list("ABCD"), ["sun", "cloud", "rain", "snow"], list("1234")])[:size]
    questions = ["stationary", "absorption", f"hitting {states[0]}", "power 2", "power n", "predict 3", "classify"]
    model = MarkovChain(states=states, prior=start, transition=rows)
    return _with_some(model, (), rng.sample(questions, len(questions)), 3)


def network(seed):
    """Static with up to 5 variables and perhaps a parameter, or dynamic over two steps."""
    rng = Random(seed)
    if seed % 5 == 4:
        case = oracle.unrolled(variables := oracle.random_dynamic(seed), 2)
        always, names = case.some(rng, ["U1", "U2"]), [name for name in case.values if name[0] != "U"]
    else:
        case = oracle.random_case(seed, rng.randint(2, 5), rng.choice([10, 20, 100, 6]), 0.1, oracle.VALUES[:5])
        variables, always, names = case.variables(), {}, list(case.values)
        if seed % 5 == 3 and (root := next(own for own in variables.values() if not own["given"])):
            root["table"] = ["p", "1 - p", 0][: len(root["values"])]

    def any_question():
        first, second, *others = rng.sample(names, len(names))
        given = always | case.some(rng, [second, *others][: rng.randint(0, 2)])
        asked = case.some(rng, [first, *others[1:]][: rng.choice([1, 1, 1, 2])], 0.5)
        after = f" | {oracle.listed(given)}" if given else ""
        structure = [f"independent {first}, {second} | {' '.join(others[:1])}", f"blanket {first}", "parameters"]
        probability = oracle.question(asked, given)
        numbers = [probability] * 3 + [
            {"ask": probability, "method": "enumeration"},
            f"mpe{after}",
            f"map {first}{after}",
        ]
        return rng.choice([*numbers, rng.choice([*structure, f"factors {first}{after}"])])

    return _with_some(Network(variables), (), [any_question() for _ in range(12)], 3)


KINDS = {"hmm": hmm, "features": with_features, "chain": chain, "network": network}


def sheet_of(kind, seed):
    """The styles come in turn, so every run of 36 seeds has them all."""
    rng, problem = Random(f"{kind} {seed}"), KINDS[kind](seed)
    more = {"form": rng.choice(["vector", "matrix"]), "log": rng.choice(["none"] * 9 + ["2", "e", "10"])}
    return problem, Sheets(problem, **STYLES[seed % len(STYLES)], **more)


def checked(problem, text):
    return json.loads(problem.check(text).render("json"))


def faults_in(report):
    """All that keeps a report from being a clean pass."""
    faults = [(own["source"], own["name"], own["verdict"]) for own in report["lines"] if own["verdict"] != "correct"]
    return [*faults, *report["skipped"], *report["unanswered"]]


def is_caught_at(report, number):
    """Whether the first line that is not correct is that line of the file, or a formula that runs over it."""
    first = next((line for line in report["lines"] if line["verdict"] != "correct"), None)
    return first is not None and first["span"][0] <= number <= first["span"][1]
