"""Questions on a plain Markov chain. Each question's method returns the names of the lines that answer it."""

from itertools import pairwise

from tests.students.exercises import identity, transposed
from tests.students.page import Page


def determinant(rows):
    return sum(entry * cofactor(rows, 0, j) for j, entry in enumerate(rows[0])) if rows else 1


def cofactor(rows, i, j):
    return (-1) ** (i + j) * determinant([row[:j] + row[j + 1 :] for row in rows[:i] + rows[i + 1 :]])


def identity_less(rows):
    return [[one - entry for one, entry in zip(ones, row)] for ones, row in zip(identity(len(rows)), rows)]


class ChainStudent(Page):
    def times(self, vector, matrix):
        return [sum(self.products(vector, column)) for column in transposed(matrix)]

    def first_state(self, name):
        """P(X1), which takes a line of working only if the start is moved on a step."""
        [start] = self.table("start")
        if (self.exercise.start_key == "initial") != self.makes("prior-at-wrong-time"):
            return start
        return self.write(name, self.times(start, self.transition()), group=self.size)

    def moved_on(self, vector, names):
        for name in names:
            self.step = name
            vector = self.result(name, self.times(vector, self.transition()), self.size)
        return vector

    def chain_predict(self, time):
        self.step = "predict 1"
        self.moved_on(self.first_state("predict 1"), [f"predict {t}" for t in range(2, time + 1)])
        return [f"predict {time}"]

    def path(self, states):
        name = self.step = "path " + " ".join(self.exercise.states[state] for state in states)
        belief, table = self.first_state("predicted 1" if self.exercise.evidence else "predict 1"), self.transition()
        factors = [belief[states[0]], *(table[i][j] for i, j in pairwise(states))]
        if self.makes("independence-assumed"):
            for time in range(1, len(states)):
                belief = self.write(f"scrap {time}", self.times(belief, table))
                factors[time] = belief[states[time]]
        factors += [self.emission(time)[state] for time, state in enumerate(states, 1) if self.exercise.evidence]
        self.result(name, [self.running_product(factors)])
        return [name]

    chain_path = path

    def raised(self, n):
        if n == 1:
            return self.transition()
        name, squares = f"power {n}", "squaring" in self.habit.ways and n % 2 == 0
        self.step = name
        left = self.raised(n // 2 if squares else n - 1)
        self.step = name
        right = left if squares else self.transition()
        if self.makes("entrywise-power"):
            return self.matrix(name, [self.products(*rows) for rows in zip(left, right)])
        return self.matrix(name, [self.times(row, right) for row in left], self.size)

    def power(self, n):
        self.raised(n)
        return [f"power {n}"]

    def conditional(self, time, state, given):
        condition = f"X1={self.exercise.states[given]}"
        name = self.step = f"P(X{time}={self.exercise.states[state]} | {condition})"
        if self.makes("independence-assumed"):
            row = self.moved_on(self.first_state("predict 1"), [f"predict {t}" for t in range(2, time)])
        elif "squaring" in self.habit.ways:
            row = self.raised(time - 2)[given]
        else:
            row = self.moved_on(self.transition()[given], [f"P(X{t} | {condition})" for t in range(3, time)])
        self.step = name
        value = self.times(row, self.transition())[state]
        if self.makes("conditioning-multiplied"):
            value = self.write("scrap", [value])[0] * self.first_state("scrap start")[given]
        self.result(name, [value])
        return [name]

    def adjugate(self, rows):
        """The transposed cofactors, and the determinant."""
        span = range(len(rows))
        cofactors = [self.write(f"scrap cofactors {i}", [cofactor(rows, i, j) for j in span]) for i in span]
        return transposed(cofactors), *self.write("scrap determinant", [sum(self.products(rows[0], cofactors[0]))])

    def substituted(self, equations):
        """Expresses the first unknown by the others, and puts that into the other equations."""
        (pivot, *head), *others = equations
        head = self.write(f"scrap unknown {len(others)}", [entry / pivot for entry in head])
        reduced = []
        for i, (lead, *rest) in enumerate(others):
            taken = self.products([lead] * len(head), head)
            reduced.append(self.write(f"scrap equation {len(others)} {i}", [a - b for a, b in zip(rest, taken)]))
        later = self.substituted(reduced) if reduced else []
        return [*self.write(f"scrap value {len(others)}", [head[-1] - sum(self.products(head, later))]), *later]

    def solved(self, rows, constants):
        if "determinant" not in self.habit.ways:
            return self.substituted([[*row, constant] for row, constant in zip(rows, constants)])
        adjugate, total = self.adjugate(rows)
        return [value / total for value in self.write("scrap", self.times(constants, transposed(adjugate)))]

    def stationary(self):
        self.step, table = "stationary", self.table("transition")
        into = (table if self.makes("balance-from-rows") else transposed(table))[:-1]
        constants = [row[-1] for row in into]
        if "ratios" in self.habit.ways:
            ratios = self.solved(identity_less([row[:-1] for row in into]), constants)
            values = self.distribution([*self.write("scrap ratios", ratios), 1])
        else:
            values = self.solved(identity_less([[entry - row[-1] for entry in row[:-1]] for row in into]), constants)
            values.append(1 - sum(values))
        self.result("stationary", values, self.size)
        return ["stationary"]

    def system(self, unknowns):
        """I - Q and R."""
        rows = self.table("transition")[:unknowns]
        inner = [row[:unknowns] for row in rows]
        inner = transposed(inner) if self.makes("transposed-transition") else inner
        return identity_less(inner), [row[unknowns:] for row in rows]

    def absorption(self, unknowns):
        self.step = "absorption fundamental"
        rows, exits = self.system(unknowns)
        if self.makes("not-inverted"):
            inverse = rows
        elif "determinant" in self.habit.ways:
            adjugate, total = self.adjugate(rows)
            inverse = [self.divided(row, total) for row in adjugate]
        else:
            inverse = transposed([self.solved(rows, column) for column in identity(unknowns)])
        inverse = self.matrix("absorption fundamental", inverse)
        self.matrix("absorption probabilities", [self.times(row, exits) for row in inverse], len(exits[0]))
        self.result("absorption steps", [sum(row) for row in inverse])
        return ["absorption probabilities", "absorption steps"]

    def hitting(self, unknowns):
        """The steps to the last state, or where two states absorb, the chance of ending in the first of them."""
        is_certain = self.size == unknowns + 1
        name = self.step = f"hitting {self.exercise.states[unknowns]} {'steps' if is_certain else 'probability'}"
        rows, exits = self.system(unknowns)
        constants = [1 if is_certain else row[0] for row in exits]
        values = self.times(constants, transposed(rows)) if self.makes("not-inverted") else self.solved(rows, constants)
        self.result(name, values + ([0] if is_certain else [1, 0]))
        return [name]
