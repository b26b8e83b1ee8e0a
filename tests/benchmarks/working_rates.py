"""How well workings are read: `python -m tests.benchmarks.working_rates [SHEETS [FIRST SEED]]`."""

import sys
from collections import Counter
from multiprocessing import Pool
from random import Random

from derivhmm import load
from tests.benchmarks.measure import print_header, print_row, timed
from tests.conftest import EXAMPLES
from tests.workings.corpus import SETS, first_wrong
from tests.workings.falsified import first_digit, last_digit
from tests.workings.own_sheets import KINDS, checked, faults_in, is_caught_at, sheet_of

CHANGES = {"first digit": first_digit, "last digit, by 5": last_digit}
REPEATED = [
    "f2 = <0.883, 0.117>\n",
    "0.5 ",
    "(",
    "1*",
    "= 0.5\n",
    "| 0.5 | 0.5 |\n",
    r"\frac{",
    r"\def\a{\a\a}\a",
    "rain ",
]


def share(count, total):
    return f"{count:,} of {total:,} ({count / total:.1%})"


def print_corpus():
    print_header("Set", "Lines read", "Right workings accused", "Mistakes found at their line", "Mistakes passed")
    for name, workings in SETS.items():
        reports = [(own, own.checked()) for own in workings]
        right = [first_wrong(report) for own, report in reports if own.mistake is None]
        wrong = [(own.mistake, first_wrong(report)) for own, report in reports if own.mistake]
        print_row(
            name,
            share(sum(len(own.lines_read(it)) for own, it in reports), sum(len(own.calculations) for own in workings)),
            f"{len(right) - right.count(None)} of {len(right)}",
            f"{sum(line == found for line, found in wrong)} of {len(wrong)}",
            sum(found is None for _, found in wrong),
        )


def outcomes(kind, seed):
    problem, sheet = sheet_of(kind, seed)
    if faults := faults_in(checked(problem, sheet.text)):
        print(kind, seed, faults[0], file=sys.stderr)
    found, rng = Counter({"passes": not faults}), Random(seed)
    for name, change in CHANGES.items():
        text, number = sheet.falsified(rng.randrange(sheet.figures), change)
        report = checked(problem, text)
        found[name] += is_caught_at(report, number)
        found[f"{name}, unseen"] += not faults_in(report)
        if change is first_digit and not found[name]:
            print(kind, seed, "line", number, faults_in(report)[:1], file=sys.stderr)
    return found


def print_own_sheets(count, first):
    jobs = [(kind, seed) for kind in KINDS for seed in range(first, first + count // len(KINDS))]
    with Pool() as pool:
        found = sum(pool.starmap(outcomes, jobs, 4), Counter())
    print_header("Own sheets", "Share", "Not noticed at all")
    print_row("Pass, with nothing skipped", share(found["passes"], len(jobs)), "")
    for name in CHANGES:
        print_row(f"A false {name}: caught at its line", share(found[name], len(jobs)), found[f"{name}, unseen"])


def print_growth():
    problem = load(EXAMPLES / "umbrella.yaml")
    print_header("Repeated text", "Time for 40 KB over that for 4 KB")
    for piece in REPEATED:
        texts = ("Working:\n" + piece * (size // len(piece)) for size in (4_000, 40_000))
        short, long = (timed(lambda text=text: problem.check(text))[0] for text in texts)
        print_row(repr(piece).replace("|", r"\|"), f"{long / short:.1f}")


if __name__ == "__main__":
    count, first, *_ = map(int, [*sys.argv[1:], *(360, 1000)[len(sys.argv) - 1 :]])
    print_corpus()
    print_own_sheets(count, first)
    print_growth()
