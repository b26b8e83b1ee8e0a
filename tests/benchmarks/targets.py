"""derivhmm beside its fastest exact peer: `python -m tests.benchmarks.targets`.

It fails if they disagree, or if a target is missed.
"""

import re
import sys
from fractions import Fraction

from derivhmm import InputError
from tests.benchmarks import peers, problems
from tests.benchmarks.measure import apart, peak_megabytes, print_header, print_row, seconds, timed
from tests.benchmarks.problems import answered, keys_of, values, written


def at_a_point(formula):
    """Both sides print plain integer polynomials, so their terms can be read without a parser."""
    point = {"eps": Fraction(2, 7), "a": Fraction(1, 3), "b": Fraction(3, 8), "c": Fraction(5, 9), "p": Fraction(1, 6)}

    def polynomial(text):
        total = 0
        for sign, term in re.findall(r"([-+]?)\s*([^-+\s()]+)", text):
            product = -1 if sign == "-" else 1
            for base, power in re.findall(r"(\w+)(?:\*\*(\d+))?", term):
                product *= (point.get(base) or int(base)) ** int(power or 1)
            total += product
        return Fraction(total)

    top, _, bottom = formula.partition("/")
    return polynomial(top) / polynomial(bottom or "1")


def same_formulas(ours, theirs):
    return list(map(at_a_point, ours.values())) == list(map(at_a_point, theirs))


def likelihood(steps):
    tables = problems.hmm(2, steps)
    return (
        written(keys_of(*tables), "likelihood"),
        lambda: peers.likelihood(*tables),
        lambda ours, theirs: ours == [theirs],
    )


def viterbi(steps):
    tables = problems.hmm(2, steps)

    def agree(ours, theirs):
        path = [f"s{state}" for state in theirs[1]]
        return ours[0]["joint"] == theirs[0] and (path in ours[0]["paths"] or len(ours[0]["count"]) > 2)

    return written(keys_of(*tables), "viterbi"), lambda: peers.viterbi(*tables), agree


def robot_numbers(steps):
    keys, tables = problems.robot("1/5", steps)

    def agree(ours, theirs):
        return [[list(vector.values()) for vector in answer.values()] for answer in ours] == theirs

    return written(keys, "filter all", "smooth all"), lambda: peers.filter_and_smooth(*tables), agree


def robot_formula(steps):
    keys, tables = problems.robot("eps", steps)
    return (
        written(keys, f"filter {steps}"),
        peers.symbolic_filter("eps", *tables),
        lambda o, t: same_formulas(o[0], t),
    )


def five_symbols(steps):
    rows = [[f"1 - {name}", name] for name in ("p", "a", "b", "c", "eps")]
    tables = rows[0], [rows[1], rows[2][::-1]], [rows[3], rows[4][::-1]], problems.hmm(2, steps)[3]
    file = written(keys_of(*tables), f"filter {steps}")
    return (
        file,
        peers.symbolic_filter("p,a,b,c,eps", *tables),
        lambda ours, theirs: same_formulas(ours[0], theirs),
    )


def stationary(states):
    table = problems.dense_chain(states, parameter=True)
    file = written({"states": list(range(states)), "transition": table}, "stationary")
    return file, peers.stationary(table), lambda ours, theirs: same_formulas(ours[0][0], theirs)


JOBS = [
    ("Likelihood, 2 states, 10,000 steps", likelihood, 10_000, "gmpy2 loop", 200),
    ("Viterbi, the same", viterbi, 10_000, "gmpy2 loop", 5),
    ("Robot, ε = 1/5, filter and smooth all of 400 steps", robot_numbers, 400, "gmpy2 loop", 3),
    ("Robot, symbolic ε, filter at step 25", robot_formula, 25, "sympy ring", 4),
    ("The same at step 100", robot_formula, 100, "sympy ring", 8),
    ("2 states, 5 symbols, filter at step 10", five_symbols, 10, "sympy ring", 20),
    ("Stationary, 20 dense states, 1 symbol", stationary, 20, "sympy DomainMatrix", 5),
]


def side_by_side(job, size):
    file, peer, agree = job(size)
    ours, answers = timed(lambda: answered(file))
    megabytes = peak_megabytes()
    theirs, expected = timed(peer)
    return ours, megabytes, theirs, agree(values(answers), expected)


def alone(job, size):
    file = job(size)[0]
    try:
        return f"{seconds(timed(lambda: answered(file))[0])} s, {peak_megabytes()} MB"
    except InputError:
        return "refused"


def main(only=""):
    print_header("Job", "Peer", "Peer, s", "derivhmm, s", "Ratio", "Target", "Peak MB", "Ten times the size")
    failed = False
    for name, job, size, peer, target in JOBS:
        if only in name:
            ours, megabytes, theirs, agreed = apart(side_by_side, job, size)
            ratio = f"**{theirs / ours:.{int(theirs / ours < 10)}f}×**" if agreed else "DISAGREE"
            print_row(
                name, peer, seconds(theirs), seconds(ours), ratio, f"{target}×", megabytes, apart(alone, job, 10 * size)
            )
            failed |= not agreed or theirs / ours < target or megabytes > 1000
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
