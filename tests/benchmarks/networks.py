"""Networks beside other libraries: `python -m tests.benchmarks.networks [FILE.bif ...]`, with the `peers` extra.

Each network gets ten seeded questions, of one variable given up to five leaves. Without files, they are generated.
"""

import logging
import multiprocessing
import sys
import time
import warnings
from fractions import Fraction
from itertools import pairwise, product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from derivhmm import load
from tests.benchmarks.measure import print_header, print_row, seconds

RUNS, LEA_SECONDS = 5, 15
# Variables, and at most so many parents and values.
WARM_UP = (3, 1, 2)
GENERATED = {"tiny": (8, 2, 2), "small": (20, 2, 4), "dense": (27, 3, 4), "medium": (40, 3, 3), "large": (100, 2, 3)}


def generated(name, folder):
    """Each variable's parents are among the eight before it, and its rows have four decimals."""
    count, most_parents, most_values = GENERATED.get(name, WARM_UP)
    rng, sizes, blocks = Random(name), [], ["network generated {\n}"]
    for index in range(count):
        sizes.append(size := rng.randint(2, most_values))
        values = ", ".join(f"s{value}" for value in range(size))
        blocks.insert(index + 1, f"variable v{index} {{\n  type discrete [ {size} ] {{ {values} }};\n}}")
        parents = rng.sample(range(max(0, index - 8), index), min(index, rng.randint(1, most_parents)))
        rows = []
        for given in product(*(range(sizes[parent]) for parent in parents)):
            cuts = [0, *sorted(rng.sample(range(1, 10_000), size - 1)), 10_000]
            entries = ", ".join(f"0.{high - low:04}" for low, high in pairwise(cuts))
            rows.append(f"  ({', '.join(f's{value}' for value in given)}) {entries};" if parents else f"  table {entries};")
        head = " | ".join(filter(None, [f"v{index}", ", ".join(f"v{parent}" for parent in parents)]))
        blocks.append("\n".join([f"probability ( {head} ) {{", *rows, "}"]))
    (path := Path(folder, f"{name}.bif")).write_text("\n".join(blocks) + "\n")
    return path


def questions_on(path):
    """The evidence comes from one draw of the whole network, so that it is possible."""
    network, rng = load(path)._problem.model, Random(path.stem)
    nodes = range(len(network.variables))
    leaves = sorted(set(nodes) - {parent for node in nodes for parent in network.parents(node)})

    def value_of(node, drawn):
        if node not in drawn:
            row = 0
            for parent in network.parents(node):
                row = row * network.size(parent) + value_of(parent, drawn)
            weights = list(map(int, network.table_of(node).rows[row].nums))
            drawn[node] = rng.choices(range(len(weights)), weights)[0]
        return drawn[node]

    for _ in range(10):
        asked, drawn = rng.choice(nodes), {}
        others = [leaf for leaf in leaves if leaf != asked]
        seen = rng.sample(others, min(len(others), rng.randint(1, 5)))
        evidence = {network.name_of(own): network.variable_of(own).values[value_of(own, drawn)] for own in seen}
        yield network.name_of(asked), evidence


def ours(path):
    problem = load(path)

    def ask(name, evidence):
        given = ", ".join(f"{other}={value}" for other, value in evidence.items())
        return list(problem.ask(f"P({name} | {given})").value.values())

    return ask


def pgmpy(path):
    from pgmpy.inference import VariableElimination
    from pgmpy.readwrite import BIFReader

    inference = VariableElimination(BIFReader(str(path)).get_model())
    return lambda name, evidence: list(inference.query([name], evidence, show_progress=False).values)


def pyagrum(path):
    import pyagrum

    network = pyagrum.loadBN(str(path))

    def ask(name, evidence):
        inference = pyagrum.VariableElimination(network)
        inference.setEvidence(evidence)
        return inference.posterior(name).tolist()

    return ask


def lea(path):
    import lea

    network, variables = load(path)._problem.model, {}

    def variable(node):
        if node not in variables:
            values, parents = network.variable_of(node).values, network.parents(node)
            rows = network.table_of(node).rows
            rows = [lea.pmf({own: Fraction(int(x.num), int(x.den)) for own, x in zip(values, row)}, "x") for row in rows]
            given = product(*(network.variable_of(parent).values for parent in parents))
            variables[node] = lea.joint(*map(variable, parents)).switch(dict(zip(given, rows))) if parents else rows[0]
        return variables[node]

    by_name = {network.name_of(node): (variable(node), own.values) for node, own in enumerate(network.variables)}

    def ask(name, evidence):
        belief = by_name[name][0].given(*(by_name[other][0] == value for other, value in evidence.items())).calc()
        return [belief.p(value) for value in by_name[name][1]]

    return ask


def one_run(library, path, warm_up, questions):
    """CPU seconds for the file and for the questions. Another network has paid for the imports."""
    warnings.simplefilter("ignore")
    logging.disable()
    library(warm_up)("v1", {"v0": "s0"})
    begun = time.process_time()
    ask = library(path)
    read = time.process_time()
    answers = [ask(*question) for question in questions]
    return read - begun, time.process_time() - read, [list(map(float, answer)) for answer in answers]


def measured(library, *arguments, runs=RUNS, patience=None):
    """The least of several runs, each in a new process so that nothing is cached. None if it takes too long."""
    found = []
    for _ in range(runs):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            try:
                found.append(pool.apply_async(one_run, (library, *arguments)).get(patience))
            except multiprocessing.TimeoutError:
                return None
    return min(read + asked for read, asked, _ in found), min(asked for _, asked, _ in found), found[0][2]


def agree(first, second):
    return all(abs(a - b) < 1e-5 for one, other in zip(first, second, strict=True) for a, b in zip(one, other, strict=True))


def main(files):
    print_header("Network", "derivhmm, s", "questions alone, s", "pgmpy", "pgmpy, questions", "Lea", "pyAgrum, questions")
    ratios = []
    with TemporaryDirectory() as folder:
        warm_up = generated("warm-up", folder)
        for path in [*map(Path, files)] or [generated(name, folder) for name in GENERATED]:
            job = path, warm_up, list(questions_on(path))
            whole, asking, answers = measured(ours, *job)
            floats, compiled = measured(pgmpy, *job, runs=3), measured(pyagrum, *job, runs=3)
            exact = measured(lea, *job, runs=1, patience=LEA_SECONDS)
            assert all(agree(answers, peer[2]) for peer in (floats, compiled, exact) if peer)
            ratios.append((floats[0] / whole, floats[1] / asking))
            beside_lea = f"{exact[1] / asking:.0f}×" if exact else f"over {LEA_SECONDS} s"
            cells = (f"{ratio:.1f}×" for ratio in ratios[-1])
            print_row(path.stem, seconds(whole), seconds(asking), *cells, beside_lea, f"{compiled[1] / asking:.2f}×")
    print_row("Median", "", "", *(f"{median(own):.1f}×" for own in zip(*ratios)), "", "")


if __name__ == "__main__":
    main(sys.argv[1:])
