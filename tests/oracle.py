"""Seeded random models, and their answers by summing over every path. Nothing here shares code with the product."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

from derivhmm import HMM


def distribution(rng, labels, zeros=0.2, top=9):
    weights = [0 if rng.random() < zeros else rng.randint(1, top) for _ in labels]
    if not any(weights):
        weights[rng.randrange(len(weights))] = 1
    return normalised(dict(zip(labels, weights)))


def normalised(vector):
    total = sum(vector.values())
    return {key: Fraction(value) / total for key, value in vector.items()}


def winners(weights):
    best = max(weights.values())
    return sorted(key for key, weight in weights.items() if weight == best)


@dataclass(frozen=True)
class Case:
    """States are single letters, so that a path is a string. A reading has a symbol or `_` for each sensor."""

    states: str
    origin: int  # 0 under `prior`, 1 under `initial`
    start: dict  # by state, or by pair
    transition: dict  # by the last `order` states
    sensors: dict
    order: int = 1
    first_step: dict | None = None
    end: dict | None = None
    readings: tuple = ()

    @property
    def evidence(self):
        return ["+".join(reading) for reading in self.readings]

    @property
    def times(self):
        return range(1, len(self.readings) + 1)

    def model(self):
        keys = {
            "initial" if self.origin else "prior": {" ".join(key): p for key, p in self.start.items()},
            "transition": {" ".join(key): row for key, row in self.transition.items()},
        }
        sensors = {name: {"alphabet": list(rows["a"]), "emission": rows} for name, rows in self.sensors.items()}
        keys |= {"sensors": sensors} if len(sensors) > 1 else sensors["E"]
        optional = {"order": self.order == 2 and 2, "first_step": self.first_step, "end": self.end}
        return HMM(list(self.states), **keys, **{key: value for key, value in optional.items() if value})

    def moves(self, path):
        return self.first_step[path] if len(path) < self.order else self.transition[path[-self.order :]]

    def emits(self, state, reading):
        return prod(rows[state][symbol] for rows, symbol in zip(self.sensors.values(), reading) if symbol != "_")

    def paths(self, last, readings=(), stop=False):
        """P(x, readings) for each possible path up to `last`. path[t] is the state at time t."""
        found = {key: p for key, p in self.start.items() if p}
        for _ in range(last + 1 - self.origin - len(next(iter(found)))):
            found = {path + s: p * q for path, p in found.items() for s, q in self.moves(path).items() if q}
        found = {" " * self.origin + path: p for path, p in found.items()}
        return {
            path: weight
            for path, p in found.items()
            if (
                weight := p
                * prod(self.emits(path[t], reading) for t, reading in enumerate(readings, 1))
                * (self.end[path[last]] if stop and self.end else 1)
            )
        }

    def whole(self):
        return self.paths(len(self.readings), self.readings, stop=True)

    def so_far(self, t):
        return self.paths(t, self.readings[:t])

    def marginal(self, paths, t):
        return {s: sum(p for path, p in paths.items() if path[t] == s) for s in self.states}

    def pairwise(self, paths, t):
        total = sum(paths.values())
        return {
            a: {b: sum(p for path, p in paths.items() if path[t : t + 2] == a + b) / total for b in self.states}
            for a in self.states
        }

    def backward(self, t):
        """First order only."""
        rest = self.readings[t:]
        return {
            s: sum(replace(self, origin=0, start={s: 1}).paths(len(rest), rest, stop=True).values())
            for s in self.states
        }

    def decodings(self, paths):
        return ["".join(path) for path in product(*(winners(self.marginal(paths, t)) for t in self.times))]

    def expected_counts(self):
        """First order only. Keys are ("start",), ("transition", state) and (sensor, state); stopping is "end"."""
        counts = defaultdict(lambda: defaultdict(Fraction))
        for path, p in normalised(self.whole()).items():
            counts["start",][path[self.origin]] += p
            for a, b in zip(path[self.origin :], [*path[self.origin + 1 :], *["end"] * bool(self.end)]):
                counts["transition", a][b] += p
            for state, reading in zip(path[1:], self.readings):
                for name, symbol in zip(self.sensors, reading):
                    if symbol != "_":
                        counts[name, state][symbol] += p
        return counts

    def observed(self, rng, steps, missing=0.2):
        """With evidence drawn from the model, so that it is possible."""

        def draw(row):
            return rng.choices(list(row), list(row.values()))[0]

        path = draw(self.start)
        while len(path) < steps + 1 - self.origin:
            path += draw(self.moves(path))
        readings = tuple(
            tuple("_" if rng.random() < missing else draw(rows[state]) for rows in self.sensors.values())
            for state in path[1 - self.origin :][:steps]
        )
        return replace(self, readings=readings)


def from_time_one(paths, last):
    """Weights of x_1:last, with the other states summed out."""
    found = defaultdict(Fraction)
    for path, p in paths.items():
        found[path[1 : last + 1]] += p
    return found


def random_case(seed, *, steps=None, end=False, sensors=1, order=1, pairs=False, zeros=0.2, top=9, missing=0.2):
    """Even seeds have a `prior`, odd ones an `initial`. A small `top` makes ties common."""
    rng = Random(seed)
    states = "abc"[: rng.choice([2, 3, 3])]

    def row(labels):
        return distribution(rng, labels, zeros, top)

    def tuples(length):
        return ["".join(key) for key in product(states, repeat=length)]

    stops = {s: Fraction(rng.randint(1, top), top + 2) for s in states} if end else None
    transition = {
        key: {s: p * (1 - stops[key[-1]] if end else 1) for s, p in row(states).items()} for key in tuples(order)
    }
    alphabets = {"E": "uvw"[: rng.randint(2, 3)]} if sensors == 1 else {"S": "uv", "R": "xyz"}
    case = Case(
        states,
        seed % 2,
        row(tuples(2 if pairs else 1)),
        transition,
        {name: {s: row(alphabet) for s in states} for name, alphabet in alphabets.items()},
        order,
        {s: row(states) for s in states} if order == 2 and not pairs else None,
        stops,
    )
    return case.observed(rng, steps or rng.choice([1, 2, 3, 3, 4, 4]), missing)
