"""Prints the checker's rates on simulated students: python -m tests.benchmarks.checker_rates [N [SEED]] [--show ROW]"""

import sys
from argparse import ArgumentParser
from itertools import islice
from statistics import median, quantiles

from tests.students.cohorts import COHORTS, COLUMNS
from tests.students.exercises import KINDS
from tests.students.rates import ROWS, replay, tally, trials

SHOWN = 8
COHORT_OF = {"a": "near", "c": "far", "c0": "far", "d": "far", "e": "honest", "f": "honest", "fixed": "fixed-decimal"}


def print_table(heads, rows):
    for cells in heads, ["---"] * len(heads), *rows:
        print(f"| {' | '.join(cells)} |")
    print()


def print_rates(results):
    """Returns whether every target is met, in both columns."""
    table, all_met = [], True
    for key, row in ROWS.items():
        counts = [tally(results, key, column) for column in COLUMNS]
        met = row.target is None or all(held <= row.target * total for held, total in counts)
        target = "" if row.target is None else f"at most {row.target:.1%}" if row.target else "none"
        rates = [f"{held:,} of {total:,} ({held / total:.2%})" if total else "" for held, total in counts]
        table.append([key, row.label, *rates, target if met else f"{target}: **missed**"])
        all_met &= met
    print_table(["Row", "Simulated students", *COLUMNS, "Target"], table)
    return all_met


def print_kinds(results):
    keys, table = [key for key, row in ROWS.items() if row.target is not None], []
    for kind in KINDS:
        chosen = [result for result in results if result.case.exercise.kind == kind]
        counts = [[tally(chosen, key, column) for column in COLUMNS] for key in keys]
        table.append([kind, *(", ".join(f"{held}/{total}" for held, total in pair if total) for pair in counts)])
    print_table(["Question (answer only, with working)", *keys], table)


def print_times(results):
    table = []
    honest, wrong = ("honest", "fixed-decimal"), ("near", "mistaken", "far")
    for label, cohorts in ("Honest", honest), ("Wrong", wrong), ("Either", honest + wrong):
        for span, least in ("all", 0), ("8 to 10 steps", 8):
            chosen = [result for result in results if result.cohort in cohorts and result.case.exercise.steps >= least]
            times = [1000 * result.seconds for result in chosen if result.seconds is not None]
            if len(times) > 1:
                figures = median(times), quantiles(times, n=20, method="inclusive")[-1]
                table.append([f"{label}, {span}", f"{len(times):,}", *(f"{time:.1f} ms" for time in figures)])
    print_table(["Time of `check`", "Scripts", "Median", "95th percentile"], table)


def show(key, students, seed, kind):
    results = trials(COHORTS if key == "broken" else [COHORT_OF.get(key, "mistaken")], students, seed, kind)
    print("from derivhmm import HMM, MarkovChain\n")
    for result in islice((result for result in results if result.held.get(key) is (not ROWS[key].is_good)), SHOWN):
        print(replay(result))


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("students", nargs="?", type=int, default=2000, help="the size of each cohort")
    parser.add_argument("seed", nargs="?", type=int, default=0)
    parser.add_argument("--show", choices=ROWS, help="print the first failing cases of a row, as Python")
    parser.add_argument("--kind", choices=KINDS, help="check only the students with this kind of question")
    options = parser.parse_args()
    if options.show:
        show(options.show, options.students, options.seed, options.kind)
        return 0
    results = list(trials(COHORTS, options.students, options.seed, options.kind))
    all_met = print_rates(results)
    print_kinds(results)
    print_times(results)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
