"""Random asymmetric exercises with decimal tables."""

from collections import namedtuple
from fractions import Fraction
from itertools import pairwise

HMM_KINDS = (
    *("filter", "forward", "likelihood", "backward", "smooth", "pairwise", "predict", "viterbi", "path"),
    *("expected-counts", "baum-welch", "count"),
)
CHAIN_KINDS = ("chain-predict", "chain-path", "power", "conditional", "stationary", "absorption", "hitting")
KINDS = HMM_KINDS + CHAIN_KINDS

# States and symbols are numbered from 0 in `evidence` and in `asked`, which holds the arguments of the question.
Exercise = namedtuple("Exercise", "kind states alphabet start_key tables evidence steps asked")


def transposed(table):
    return [list(column) for column in zip(*table)]


def identity(size):
    return [[Fraction(i == j) for j in range(size)] for i in range(size)]


def random_row(rng, size):
    grain = rng.choice([10, 20, 100])
    cuts = [0, *sorted(rng.sample(range(1, grain), size - 1)), grain]
    return [Fraction(high - low, grain) for low, high in pairwise(cuts)]


def random_table(rng, height, width):
    while True:
        table = [random_row(rng, width) for _ in range(height)]
        if len(set(map(tuple, table))) == height and table != transposed(table):
            return table


def labelled_data(rng, size, symbols):
    """Sequences of (state, symbol) in which every state is left at least once."""
    while True:
        lengths = [rng.randint(3, 10) for _ in range(rng.randint(2, 4))]
        data = [[(rng.randrange(size), rng.randrange(symbols)) for _ in range(length)] for length in lengths]
        if len({state for sequence in data for state, _ in sequence[:-1]}) == size:
            return data


def random_exercise(rng, kind):
    """For `absorption` and `hitting`, the 2 or 3 states are the unknowns, and the states to be reached come on top."""
    unknowns, symbols = rng.randint(2, 3), rng.randint(2, 3)
    steps = rng.randint(2, 5 if kind in ("expected-counts", "baum-welch") else 10)
    absorbing = 2 if kind == "absorption" or (kind == "hitting" and rng.random() < 0.5) else 0
    size = unknowns + (absorbing or kind == "hitting")
    transition = random_table(rng, size, size)[: size - absorbing] + identity(size)[size - absorbing :]
    tables, alphabet, evidence = {"start": [random_row(rng, size)], "transition": transition}, [], []
    if kind in HMM_KINDS:
        tables["emission"], alphabet = random_table(rng, size, symbols), list("xyz"[:symbols])
        evidence = [rng.randrange(symbols) for _ in range(steps)]
    if kind in ("filter", "forward", "chain-predict", "power"):
        asked = [steps]
    elif kind in ("backward", "smooth", "pairwise"):
        asked = [rng.randint(1, steps - 1)]
    elif kind == "predict":
        asked = [steps + rng.randint(1, 3)]
    elif kind in ("path", "chain-path"):
        asked = [[rng.randrange(size) for _ in range(steps)]]
    elif kind == "conditional":
        asked = [max(steps, 3), rng.randrange(size), rng.randrange(size)]
    elif kind in ("absorption", "hitting"):
        asked, steps = [unknowns], 0
    elif kind == "count":
        asked, evidence, steps = [labelled_data(rng, size, symbols)], [], 0
    else:
        asked, steps = [], 0 if kind == "stationary" else steps
    start_key = rng.choice(["prior", "initial"])
    return Exercise(kind, list("abcde"[:size]), alphabet, start_key, tables, evidence, steps, asked)


def given_exercise(model, evidence):
    start_key = "prior" if "prior" in model else "initial"
    tables = {"start": [model[start_key]], "transition": model["transition"], "emission": model["emission"]}
    tables = {name: [[Fraction(str(entry)) for entry in row] for row in table] for name, table in tables.items()}
    alphabet = list(model["alphabet"])
    seen = [alphabet.index(symbol) for symbol in (evidence.split() if isinstance(evidence, str) else evidence)]
    return Exercise(None, list(model["states"]), alphabet, start_key, tables, seen, len(seen), [])


def model_arguments(exercise):
    """The arguments of `HMM` or `MarkovChain`, as text."""
    states, alphabet = exercise.states, exercise.alphabet
    labels = {"states": states, "alphabet": alphabet} if alphabet else {"states": states}
    if exercise.kind == "count":
        data = [
            {"states": [states[i] for i, _ in sequence], "evidence": [alphabet[k] for _, k in sequence]}
            for sequence in exercise.asked[0]
        ]
        return {**labels, "data": data}
    tables = {name: [[str(float(entry)) for entry in row] for row in table] for name, table in exercise.tables.items()}
    return {**labels, exercise.start_key: tables.pop("start")[0], **tables}
