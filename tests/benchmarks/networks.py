"""Networks beside other libraries: `python -m tests.benchmarks.networks [NAME ...]`, with the `peers` extra.

The networks are the public ones that pgmpy ships. Each gets ten seeded questions: a variable, given up to five leaves.
"""

import gc
import gzip
import logging
import multiprocessing
import sys
import time
import warnings
from fractions import Fraction
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from derivhmm import load
from tests.benchmarks.measure import print_header, print_row, seconds

RUNS, LEA_SECONDS = 5, 15
NETWORKS = ("asia", "sachs", "child", "insurance", "alarm", "hailfinder", "hepar2", "win95pts")
WARM_UP = "survey"


def unpacked(name, folder):
    shipped = Path(find_spec("pgmpy").origin).parent / "utils" / "example_models" / f"{name}.bif.gz"
    (path := Path(folder, f"{name}.bif")).write_bytes(gzip.decompress(shipped.read_bytes()))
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
    """Its own reader refuses some of these files, so it is given our tables."""
    import pyagrum

    source, network = load(path)._problem.model, pyagrum.BayesNet()
    for own in source.variables:
        network.add(pyagrum.LabelizedVariable(own.name, "", list(own.values)))
    for node in range(len(source.variables)):
        for parent in reversed(source.parents(node)):
            network.addArc(parent, node)
        network.cpt(node).fillWith([int(x.num) / int(x.den) for row in source.table_of(node).rows for x in row])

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
            rows = [
                lea.pmf({own: Fraction(int(x.num), int(x.den)) for own, x in zip(values, row)}, "x") for row in rows
            ]
            given = product(*(network.variable_of(parent).values for parent in parents))
            variables[node] = lea.joint(*map(variable, parents)).switch(dict(zip(given, rows))) if parents else rows[0]
        return variables[node]

    by_name = {network.name_of(node): (variable(node), own.values) for node, own in enumerate(network.variables)}

    def ask(name, evidence):
        belief = by_name[name][0].given(*(by_name[other][0] == value for other, value in evidence.items())).calc()
        return [belief.p(value) for value in by_name[name][1]]

    return ask


def one_run(library, path, warm_up, questions):
    """CPU seconds for the file and for the questions. The same job on another network has paid for the first calls."""
    warnings.simplefilter("ignore")
    logging.disable()
    ask = library(warm_up[0])
    for question in warm_up[1]:
        ask(*question)
    gc.collect()  # or else what the imports left may be collected in the middle of a question
    begun = time.process_time()
    ask = library(path)
    read = time.process_time()
    answers = [ask(*question) for question in questions]
    return read - begun, time.process_time() - read, [list(map(float, answer)) for answer in answers]


def apart(library, *arguments, patience=None):
    """In a new process, so that nothing is cached. None if it takes too long."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            return pool.apply_async(one_run, (library, *arguments)).get(patience)
        except multiprocessing.TimeoutError:
            return None


def least(runs):
    """For the whole job and for the questions alone, and the answers."""
    return min(read + asked for read, asked, _ in runs), min(asked for _, asked, _ in runs), runs[0][2]


def agree(first, second):
    return all(
        abs(a - b) < 1e-5 for one, other in zip(first, second, strict=True) for a, b in zip(one, other, strict=True)
    )


def main(names):
    print_header(
        "Network", "derivhmm, s", "questions alone, s", "pgmpy", "pgmpy, questions", "Lea", "pyAgrum, questions"
    )
    ratios = []
    with TemporaryDirectory() as folder:
        other = unpacked(WARM_UP, folder)
        for path in (unpacked(name, folder) for name in names or NETWORKS):
            job = path, (other, list(questions_on(other))), list(questions_on(path))
            # The libraries take turns, so that a busy moment on the machine does not fall on just one.
            rounds = [[apart(library, *job) for library in (ours, pgmpy, pyagrum)] for _ in range(RUNS)]
            (whole, asking, answers), floats, compiled = map(least, zip(*rounds))
            exact = apart(lea, *job, patience=LEA_SECONDS)
            assert all(agree(answers, peer[2]) for peer in (floats, compiled, exact) if peer)
            ratios.append((floats[0] / whole, floats[1] / asking))
            beside_lea = f"{exact[1] / asking:.0f}×" if exact else f"over {LEA_SECONDS} s"
            cells = (f"{ratio:.1f}×" for ratio in ratios[-1])
            print_row(path.stem, seconds(whole), seconds(asking), *cells, beside_lea, f"{compiled[1] / asking:.2f}×")
    print_row("Median", "", "", *(f"{median(own):.1f}×" for own in zip(*ratios)), "", "")


if __name__ == "__main__":
    main(sys.argv[1:])
