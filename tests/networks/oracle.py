"""Random networks, and every answer from the whole joint, in Python's own fractions."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from math import prod
from random import Random

from derivhmm import Network

VALUES = [["true", "false"], ["yes", "no"], ["lo", "mid", "hi"], ["0", "1"], ["false", "true"], ["x", "y", "z", "w"]]


def distribution(rng, size, total, zeros=0.0):
    weights = [0 if rng.random() < zeros else rng.randint(1, total) for _ in range(size)]
    weights[rng.randrange(size)] += 1
    cuts = [0, *(round(total * sum(weights[: end + 1]) / sum(weights)) for end in range(size))]
    return [Fraction(high - low, total) for low, high in pairwise(cuts)]


@dataclass
class Case:
    values: dict
    parents: dict
    tables: dict  # by variable, and then by its parents' values

    def variables(self):
        def declared(name):
            rows = {" ".join(given): list(map(str, row)) for given, row in self.tables[name].items()}
            return {"values": self.values[name], "given": self.parents[name], "table": rows.get("", rows)}

        return {name: declared(name) for name in self.values}

    def network(self, **keys):
        return Network(self.variables(), **keys)

    @cached_property
    def joint(self):
        def chance(world, name):
            return self.tables[name][tuple(map(world.get, self.parents[name]))][self.values[name].index(world[name])]

        worlds = (dict(zip(self.values, own)) for own in product(*self.values.values()))
        return [(world, prod(chance(world, name) for name in world)) for world in worlds]

    def chance(self, events):
        return sum(chance for world, chance in self.joint if events.items() <= world.items())

    def conditional(self, asked, given):
        """A value of None leaves a variable open. Those given are outermost, and an impossible row is None."""
        for side in (given, asked):
            for name in (name for name, value in side.items() if value is None):
                cases = ((value, {**side, name: value}) for value in self.values[name])
                return {
                    value: self.conditional(*((asked, own) if side is given else (own, given))) for value, own in cases
                }
        return self.chance(asked | given) / total if (total := self.chance(given)) else None

    def best(self, names, given):
        """Every best assignment, and its probability jointly with what is given."""
        cases = [dict(zip(names, own)) for own in product(*map(self.values.get, names))]
        chances = [self.chance(case | given) for case in cases]
        return [case for case, chance in zip(cases, chances) if chance == max(chances)], max(chances)

    def some(self, rng, names, open_share=0.0):
        return {name: None if rng.random() < open_share else rng.choice(self.values[name]) for name in names}


def random_case(seed, size=5, total=20, zeros=0.0, kinds=VALUES):
    """The file lists its variables in no particular order."""
    rng = Random(seed)
    names = rng.sample("ABCDFGHK", size)
    values = {name: rng.choice(kinds) for name in sorted(names)}
    parents = {
        name: rng.sample(names[:place], min(place, rng.choice([0, 1, 1, 2, 2, 3]))) for place, name in enumerate(names)
    }
    rows = {name: product(*map(values.get, parents[name])) for name in names}
    tables = {
        name: {given: distribution(rng, len(values[name]), total, zeros) for given in rows[name]} for name in names
    }
    return Case(values, parents, tables)


def listed(events):
    return ", ".join(name if value is None else f"{name}={value}" for name, value in events.items())


def question(asked, given):
    return f"P({' | '.join(map(listed, filter(None, (asked, given))))})"


def unrolled(variables, last):
    """A dynamic network as a static case, whose actions are tossed with a fair coin."""
    case = Case({}, {}, {})
    for time, (name, own) in product(range(last + 1), variables.items()):
        key = "prior" if time == 0 else "initial" if time == 1 and "initial" in own else "table"
        if time or key in own:
            given = [parent for parent in own.get("given", ()) if key == "table" or (time and "(" not in parent)]
            node, table = f"{name}{time}", own.get(key, [Fraction(1, len(own["values"]))] * len(own["values"]))
            case.values[node] = own["values"]
            case.parents[node] = [f"{parent[0]}{time - ('(' in parent)}" for parent in given]
            case.tables[node] = {tuple(row.split()): table[row] for row in table} if given else {(): table}
    return case


def random_dynamic(seed):
    """An action, two state variables with arrows within and between the steps, and a sensor."""
    rng = Random(seed)
    values = {"U": ["go", "stay"], "X": ["a", "b"], "Y": ["c", "d"], "Z": ["u", "v"]}
    given = {
        "X": ["X(t-1)", *rng.sample(["U", "Y(t-1)"], rng.randint(0, 2))],
        "Y": rng.sample(["Y(t-1)", "X(t-1)", "X"], rng.randint(1, 3)),
        "Z": rng.sample(["X", "Y"], rng.randint(1, 2)),
    }

    def table(parents):
        rows = {" ".join(own): distribution(rng, 2, 20) for own in product(*(values[name[0]] for name in parents))}
        return rows.get("", rows)

    start, variables = rng.choice(["prior", "initial"]), {"U": {"values": values["U"]}}
    for name, parents in given.items():
        variables[name] = {"values": values[name], "given": parents, "table": table(parents)}
        if name != "Z":
            variables[name][start] = table([own for own in parents if "(" not in own and start == "initial"])
    return variables
