"""Prints the checker's rates on simulated students: python -m tests.benchmarks.checker_rates [N [SEED]]"""

import sys
from itertools import cycle, islice
from random import Random
from statistics import median, quantiles
from time import perf_counter

from derivhmm import HMM
from tests.students import TASKS_BY_MISTAKE, draw_student, measure_rates

TIMED_CHECKS = 140


def check_milliseconds(rng, mistake_name):
    student, _ = draw_student(rng, mistake_name, steps=3)
    model, answers, evidence = student.question()
    hmm = HMM(**model)
    started = perf_counter()
    hmm.check(answers, evidence=evidence)
    return 1000 * (perf_counter() - started)


def main(students=2000, seed=0):
    print("| Simulated students | Count | Rate |\n|---|---|---|")
    for measure, (held, total) in measure_rates(
        honest=students, mistaken=students, garbage=students // 10, seed=seed
    ).items():
        print(f"| {measure.capitalize()} | {held:,} of {total:,} | {held / total:.1%} |")
    print("\n| One three-step check | Median | 95th percentile |\n|---|---|---|")
    rng = Random(0)
    for label, mistake_names in ("Honest", [None]), ("Mistaken", TASKS_BY_MISTAKE):
        times = [check_milliseconds(rng, name) for name in islice(cycle(mistake_names), TIMED_CHECKS)]
        print(f"| {label} | {median(times):.1f} ms | {quantiles(times, n=20)[-1]:.1f} ms |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
