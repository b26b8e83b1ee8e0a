"""Seeded problems of any size."""

import json
import tempfile
from fractions import Fraction
from pathlib import Path
from random import Random

from derivhmm import HMM, load

EXAMPLES = Path(__file__).parents[2] / "examples"
MAZE = "....#.....#...#.\n##..#.##.#.#.###\n#...#.##.....##.\n..#...#....#....\n"
_FOLDER = tempfile.TemporaryDirectory()


def row(random, size, den=100):
    cuts = sorted(random.sample(range(1, den), size - 1))
    return [str(Fraction(high - low, den)) for low, high in zip([0, *cuts], [*cuts, den])]


def hmm(states, steps, seed=1, den=10):
    """The tables and the evidence, as the peers take them."""
    random = Random(seed)
    tables = row(random, states, den), [row(random, states, den) for _ in range(states)]
    return *tables, [row(random, 2, den) for _ in range(states)], [random.randrange(2) for _ in range(steps)]


def keys_of(start, transition, emission, evidence):
    labels = {"states": [f"s{state}" for state in range(len(start))], "alphabet": ["u", "n"]}
    return labels | {
        "prior": start,
        "transition": transition,
        "emission": emission,
        "evidence": ["un"[e] for e in evidence],
    }


def robot(error, steps):
    """The file's keys, and the same as tables."""
    model = HMM(grid=MAZE, error=error)
    evidence = HMM(grid=MAZE, error="1/5").sample(steps, seed=1).evidence
    start, transition, emission = (
        [list(map(str, r)) for r in t.tolist()] for t in (model.prior.T, model.transition, model.emission)
    )
    return {"grid": MAZE, "error": error, "evidence": evidence}, (
        start[0],
        transition,
        emission,
        [int(e, 2) for e in evidence],
    )


def dense_chain(states, parameter=False, absorbing=0):
    random = Random(states)
    table = [row(random, states, 100 if states <= 50 else 10 * states) for _ in range(states)]
    for place, own in enumerate(table):
        if place < absorbing:
            own[:] = ["0"] * place + ["1"] + ["0"] * (states - place - 1)
        elif parameter:
            own[place], own[place - 1] = f"{own[place]} - eps/100", f"{own[place - 1]} + eps/100"
    return table


def written(keys, *questions):
    file = Path(_FOLDER.name, f"{len(list(Path(_FOLDER.name).iterdir()))}.yaml")
    file.write_text(json.dumps(keys | {"questions": questions}))
    return file


def answered(file):
    """The whole job, from the file to JSON."""
    return load(file).solve().render("json", detail="answers")


def values(text):
    return [answer["value"] for answer in json.loads(text)["answers"]]
