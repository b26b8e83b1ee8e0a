"""Pen and calculator: what gets written down, and which figure the next line is worked from."""

from collections import defaultdict, namedtuple
from fractions import Fraction
from math import prod
from random import Random

from tests.students.exercises import transposed
from tests.students.habits import shortened
from tests.students.mistakes import NO_MISTAKE, digits_exchanged, miscopied

# `figures` are Decimals, or a path's states, and `values` are the same before shortening. A matrix lies flat, `width`
# entries to a row. Each run of `group` entries is a distribution. A line that is not `main` is intermediate working.
Line = namedtuple("Line", "figures values main width group")


def rows_of(entries, width):
    return [list(entries[i : i + width]) for i in range(0, len(entries), width)]


def as_text(lines):
    def text(line):
        if line.values is None:
            return " ".join(line.figures)
        rows = rows_of(line.figures, line.width or len(line.figures))
        return " | ".join("; ".join(f"{figure:f}" for figure in row) for row in rows)

    return {name: text(line) for name, line in lines.items()}


class Page:
    """`lines` holds what was written, in order, and `occasions` the steps at which each mistake could be made."""

    def __init__(self, exercise, habit, mistake=NO_MISTAKE):
        self.exercise, self.habit, self.mistake, self.size = exercise, habit, mistake, len(exercise.states)
        self.lines, self.occasions, self.step = {}, defaultdict(dict), None

    def makes(self, name):
        self.occasions[name][self.step] = True
        return self.mistake.name == name and self.mistake.step in (None, self.step)

    def table(self, name):
        tables = self.exercise.tables
        return (miscopied(tables, Random(self.mistake.seed)) if self.makes("miscopied-entry") else tables)[name]

    def transition(self):
        table = self.table("transition")
        return transposed(table) if self.makes("transposed-transition") else table

    def manner(self, name):
        """Whether this line is cut, and whether it is carried on. An honest twin gets the same draws."""
        rng = Random(f"{self.habit.seed} {self.step} {name}")
        return rng.random() < self.habit.cutting, rng.random() < self.habit.carrying

    def products(self, *vectors):
        terms = [prod(factors) for factors in zip(*vectors)]
        if self.habit.shortens != "product":
            return terms
        cut, _ = self.manner(self.step)
        return [Fraction(shortened(term, self.habit, cut)) for term in terms]

    def write(self, name, values, main=False, width=0, group=0):
        """Writes a line, and returns the values to go on from. A name that starts with `scrap` is not handed in."""
        cut, carry = self.manner(name)
        carry = carry and self.habit.shortens != "end" and (main or self.habit.shortens != "vector")
        figures = [shortened(value, self.habit, cut) for value in values]
        for end in range(group, len(values) + 1, group) if group and "complement" in self.habit.ways else ():
            others = sum(figures[end - group : end - 1])
            # Nobody does this to a row that is plainly not a distribution, or to an entry that is plainly 0.
            if abs(sum(values[end - group : end]) - 1) < Fraction(1, 10) and others < 1 and values[end - 1]:
                # 1 - 0.0123 has a digit too many, which half of the students take off.
                trims = self.habit.seed % 2 and len((1 - others).as_tuple().digits) > self.habit.digits
                figures[end - 1] = shortened(Fraction(1 - others), self.habit, cut) if trims else 1 - others
        onward = [Fraction(figure) for figure in figures] if carry else list(values)
        if main:
            self.slip(figures, onward, is_vector=not width and len(values) > 1)
        if self.mistake[:2] == ("swapped-states", None) and not width and len(values) == self.size:
            self.swap(figures)  # The states are listed in the wrong order from the start, and the sums are sound.
        if not name.startswith("scrap"):
            self.lines[name] = Line(figures, list(values), main, width, group)
        return onward

    def result(self, name, values, group=0):
        """Writes a step's main line."""
        self.step = name
        return self.write(name, values, main=True, group=group)

    def matrix(self, name, rows, group=0):
        self.step, width = name, len(rows[0])
        return rows_of(self.write(name, [entry for row in rows for entry in row], True, width, group), width)

    def swap(self, entries):
        place = self.mistake.seed % len(entries)
        entries[place - 1], entries[place] = entries[place], entries[place - 1]

    def slip(self, figures, onward, is_vector):
        """Slips of the pen, which the student then goes on from."""
        rng = Random(self.mistake.seed)
        place = rng.randrange(len(figures))
        if is_vector and self.makes("swapped-states") and self.mistake.step:
            self.swap(figures)
            self.swap(onward)
        if self.makes("decimal-slip"):
            power = rng.choice([-1, 1])
            for i in range(len(figures)) if rng.random() < 0.4 else [place]:
                figures[i], onward[i] = figures[i].scaleb(power), onward[i] * Fraction(10) ** power
        if self.makes("digits-exchanged"):
            figures[place] = digits_exchanged(figures[place], rng)
            onward[place] = Fraction(figures[place])

    def divided(self, values, total, alpha_name="scrap alpha"):
        if "alpha" not in self.habit.ways:
            return [value / total for value in values]
        [alpha] = self.write(alpha_name, [1 / total])
        return [alpha * value for value in values]

    def normalised(self, values):
        return self.divided(values, *self.write("scrap total", [sum(values)]))

    def distribution(self, values):
        return values if self.makes("not-normalised") else self.normalised(values)

    def running_product(self, factors):
        total = factors[0]
        for i, factor in enumerate(factors[1:-1]):
            [total] = self.write(f"scrap product {i}", self.products([total], [factor]))
        return total * factors[-1] if len(factors) > 1 else total
