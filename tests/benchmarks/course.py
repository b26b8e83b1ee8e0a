"""The other questions beside the same job on sympy's Matrix: `python -m tests.benchmarks.course`.

Both sides start from a model that is already built, and end with sympy values, which must be equal.
"""

import sys
from copy import copy
from itertools import pairwise, product
from random import Random

import sympy
from sympy import Matrix, Rational, diag, eye, ones
from sympy.stats import DiscreteMarkovChain

from derivhmm import HMM, MarkovChain
from tests.benchmarks import problems
from tests.benchmarks.measure import print_header, print_row, seconds, timed


def exact(table):
    return Matrix([[Rational(entry) for entry in row] for row in table])


def rows_of(answer):
    return [list(row.values()) for row in answer.values()]


class Textbook:
    """Forward and backward on Matrix, and the same model in derivhmm."""

    def __init__(self, states, steps):
        start, transition, emission, self.evidence = problems.hmm(states, steps, den=100)
        self.start, self.move, self.emit = exact([start]).T, exact(transition), exact(emission)
        self.model = HMM(initial=self.start, transition=self.move, emission=self.emit, evidence=self.evidence)

    def ask(self, question, **options):
        return self.model.ask(question, **options).value

    def sensor(self, time):
        return diag(*self.emit[:, self.evidence[time]])

    def forward(self):
        found = [self.sensor(0) * self.start]
        for time in range(1, len(self.evidence)):
            found.append(self.sensor(time) * (self.move.T * found[-1]))
        return found

    def backward(self, last, first=0):
        found = [ones(self.move.rows, 1)]
        for time in range(last, first, -1):
            found.append(self.move * (self.sensor(time) * found[-1]))
        return found[::-1]

    def posteriors(self):
        before, after = self.forward(), self.backward(len(self.evidence) - 1)
        total = sum(before[-1])
        gammas = [f.multiply_elementwise(b) / total for f, b in zip(before, after)]
        outer = (f * (self.sensor(t) * b).T for t, (f, b) in enumerate(zip(before, after[1:]), 1))
        return gammas, (each.multiply_elementwise(self.move) / total for each in outer)

    def counts(self):
        gammas, pairs = self.posteriors()
        nothing = 0 * gammas[0]
        emitted = [sum((g for g, e in zip(gammas, self.evidence) if e == seen), nothing) for seen in range(2)]
        return sum(pairs, 0 * self.move), Matrix.hstack(*emitted)


def by_row(counts):
    return Matrix.vstack(*(counts[row, :] / sum(counts[row, :]) for row in range(counts.rows)))


def pairwise_all(*size):
    own = Textbook(*size)
    return lambda: list(map(rows_of, own.ask("pairwise all").values())), lambda: [
        each.tolist() for each in own.posteriors()[1]
    ]


def decode(*size):
    own = Textbook(*size)
    return lambda: own.ask("decode")["paths"][0], lambda: [str(list(g).index(max(g))) for g in own.posteriors()[0]]


def fixed_lag(*size):
    own = Textbook(*size)

    def peer():
        weights = [f.multiply_elementwise(own.backward(t + 2, t)[0]) for t, f in enumerate(own.forward()[:-2])]
        return [list(each / sum(each)) for each in weights]

    return lambda: [list(vector.values()) for vector in own.ask("fixed-lag 2").values()], peer


def expected_counts(*size):
    own = Textbook(*size)
    return lambda: list(map(rows_of, own.ask("expected-counts").values())), lambda: [
        each.tolist() for each in own.counts()
    ]


def baum_welch(*size):
    own = Textbook(*size)

    def ours():
        found = own.ask("baum-welch 1")
        return rows_of(found["transition"]), found["likelihood"]["after"]

    def peer():
        new = copy(own)
        (new.move, new.emit), new.start = map(by_row, own.counts()), own.posteriors()[0][0]
        return new.move.tolist(), sum(new.forward()[-1])

    return ours, peer


def enumeration(*size):
    own = Textbook(*size)

    def chance(path):
        moves = sympy.prod(own.move[pair] for pair in pairwise(path))
        return own.start[path[0]] * moves * sympy.prod(own.emit[pair] for pair in zip(path, own.evidence))

    return lambda: own.ask("likelihood", method="enumeration"), lambda: sum(
        map(chance, product(range(size[0]), repeat=size[1]))
    )


def filter_limit(*size):
    own = Textbook(*size)

    def peer():
        matrix = diag(*own.emit[:, 0]) * own.move.T
        value = matrix.charpoly().real_roots()[-1]
        x = sympy.Dummy()
        column = (x * eye(matrix.rows) - matrix).adjugate(method="berkowitz")[:, 0].expand()
        return (column[0] / sum(column)).subs(x, value).round(12)

    return lambda: own.ask("filter-limit 0")["0"].round(12), peer


def particles(count, steps):
    own, random = Textbook(3, steps), Random(1)
    numbers = [Rational(random.randrange(1000), 1000) for _ in range(2 * count * steps)]

    def peer():
        cloud, supply = [0] * count, iter(numbers)

        def draw(row):
            number = next(supply)
            return next(state for state in range(3) if number < sum(row[: state + 1]))

        for time in range(steps):
            cloud = [draw(own.move[state, :]) for state in cloud] if time else cloud
            weights = own.sensor(time) * Matrix([cloud.count(state) for state in range(3)])
            weights /= sum(weights)
            cloud = [draw(weights) for _ in cloud]
        return list(map(str, cloud)), list(own.forward()[-1] / sum(own.forward()[-1]))

    def ours():
        found = own.ask("particles", start=[0] * count, random=numbers)
        return found["resampled"][str(steps)], list(found["exact"][str(steps)].values())

    return ours, peer


def count(states, length):
    path, chain = Random(1).choices(range(states), k=length), MarkovChain(range(states))

    def peer():
        counts = ones(states, states)
        for pair in pairwise(path):
            counts[pair] += 1
        return by_row(counts).tolist()

    return lambda: rows_of(chain.count([{"states": path}], add=1)["transition"]), peer


def absorption(states, absorbing):
    table = exact(problems.dense_chain(states, absorbing=absorbing))
    chain = MarkovChain(transition=table)

    def peer():
        fundamental = (eye(states - absorbing) - table[absorbing:, absorbing:]).inv()
        return (fundamental * table[absorbing:, :absorbing]).tolist(), list(fundamental * ones(states - absorbing, 1))

    def ours():
        found = chain.absorption()
        return rows_of(found["probabilities"]), list(found["steps"].values())

    return ours, peer


def hitting(states, _):
    table = exact(problems.dense_chain(states))
    chain = MarkovChain(transition=table)

    return lambda: list(chain.hitting(0)["steps"].values())[1:], lambda: list(
        (eye(states - 1) - table[1:, 1:]).solve(ones(states - 1, 1))
    )


def classify(states, absorbing):
    table = exact(problems.dense_chain(states, absorbing=absorbing))
    chain = MarkovChain(transition=table)

    def ours():
        return sorted((len(c["states"]), c["recurrent"]) for c in chain.classify()["classes"])

    def peer():
        classes = DiscreteMarkovChain("X", trans_probs=table).communication_classes()
        return sorted((len(members), bool(recurrent)) for members, recurrent, _ in classes)

    return ours, peer


STEPS, STATES = "{} states, {} steps", "{} states"
JOBS = [
    *((job, STEPS, (2, 4), (5, 60)) for job in (pairwise_all, decode, fixed_lag, expected_counts)),
    (baum_welch, STEPS, (2, 4), (3, 25)),
    (enumeration, STEPS, (2, 3), (3, 6)),
    (filter_limit, STATES, (2, 1), (5, 1)),
    (particles, "{} particles, {} steps", (10, 1), (100, 10)),
    (count, STEPS, (3, 20), (20, 20_000)),
    (absorption, STATES, (5, 2), (50, 2)),
    (hitting, STATES, (4, 0), (40, 0)),
    (classify, STATES, (5, 2), (100, 2)),
]


def main(only=""):
    print_header("Question", *(cell for size in ("Small", "Large") for cell in (size, "derivhmm, s", "Ratio")))
    for job, described, *sizes in JOBS:
        cells = []
        for size in sizes if only in job.__name__ else ():
            (ours, found), (theirs, expected) = map(timed, job(*size))
            assert found == expected, (job.__name__, size)
            cells += [described.format(*size), seconds(ours), f"{theirs / ours:.1f}×"]
        if cells:
            print_row(f"`{job.__name__.replace('_all', ' all').replace('_', '-')}`", *cells)


if __name__ == "__main__":
    main(*sys.argv[1:])
