"""Questions on a hidden Markov model. Each question's method returns the names of the lines that answer it."""

from fractions import Fraction
from itertools import pairwise
from random import Random

from tests.students.chain_student import ChainStudent
from tests.students.exercises import transposed
from tests.students.page import Line, rows_of


class HMMStudent(ChainStudent):
    @property
    def last(self):
        return len(self.exercise.evidence)

    def emission(self, time):
        columns, symbol = transposed(self.table("emission")), self.exercise.evidence[time - 1]
        if self.makes("wrong-observation"):
            uses_previous_day = self.mistake.seed % 2 and time > 1
            symbol = self.exercise.evidence[time - 2] if uses_previous_day else (symbol + 1) % len(columns)
        return columns[symbol]

    def updated(self, kind, time, previous):
        """One step of `filter`, `forward` or `trellis`, up to any normalising."""
        self.step = f"{kind} {time}"
        # Skipping only the first prediction is the same calculation as `prior-at-wrong-time`.
        if time == 1 and self.mistake[:2] != ("skipped-prediction", None):
            predicted = self.first_state("predicted 1")
        elif self.makes("skipped-prediction"):
            predicted = previous
        else:
            takes_max = kind != "filter" and (kind == "trellis") != self.makes("sum-for-max")
            terms = [self.products(previous, column) for column in transposed(self.transition())]
            name, group = (f"predicted {time}", self.size) if kind == "filter" else ("scrap", 0)
            predicted = self.write(name, list(map(max if takes_max else sum, terms)), group=group)
        return [chance * emitted for chance, emitted in zip(predicted, self.emission(time))]

    def beliefs(self, until, totals=None):
        """The filtered beliefs by time, after the start. A list given as `totals` gains the normalisers."""
        beliefs = [self.table("start")[0]]
        for time in range(1, until + 1):
            values = self.updated("filter", time, beliefs[-1])
            values = self.write(f"updated {time}", values)
            if totals is not None or not self.makes("not-normalised"):
                [total] = self.write(f"normaliser {time}", [sum(values)])
                values = self.divided(values, total, f"alpha {time}")
                if totals is not None:
                    totals.append(total)
            beliefs.append(self.result(f"filter {time}", values, self.size))
        return beliefs

    def columns(self, kind, until):
        columns = [self.table("start")[0]]
        for time in range(1, until + 1):
            values = self.updated(kind, time, columns[-1])
            if (kind, time) == ("trellis", 1) and "textbook-trellis" in self.habit.ways:
                values = self.normalised(self.write("scrap", values))
            columns.append(self.result(f"{kind} {time}", values))
        return columns

    def forwards(self, until):
        return self.columns("forward", until) if "raw-forward" in self.habit.ways else self.beliefs(until)

    def backwards(self, until):
        self.step, message = f"backward {self.last}", [Fraction(1)] * self.size
        if self.makes("wrong-last-message"):
            message = self.emission(self.last) if self.mistake.seed % 2 else self.table("start")[0]
        messages = {self.last: self.write(self.step, message)}
        for time in range(self.last - 1, until - 1, -1):
            self.step = f"backward {time}"
            emitted = self.emission(time + 1)
            values = [sum(self.products(row, emitted, messages[time + 1])) for row in self.transition()]
            values = emitted if self.makes("emission-as-message") else values
            is_scaled = "scaled-backward" in self.habit.ways
            values = self.normalised(self.write("scrap", values)) if is_scaled else values
            messages[time] = self.result(f"backward {time}", values, self.size if is_scaled else 0)
        return messages

    def smoothed(self, time, forwards, backwards):
        self.step = f"smooth {time}"
        combined = self.write(f"combined {time}", [f * b for f, b in zip(forwards[time], backwards[time])])
        return self.result(f"smooth {time}", self.distribution(combined), self.size)

    def paired(self, time, forwards, backwards):
        self.step = f"pairwise {time}"
        table, emitted, terms = self.transition(), self.emission(time + 1), []
        for chance, row in zip(forwards[time], table):
            terms += self.products([chance] * self.size, row, emitted, backwards[time + 1])
        values = self.distribution(self.write("scrap", terms))
        return self.matrix(f"pairwise {time}", rows_of(values, self.size), self.size**2)

    def filter(self, time):
        self.beliefs(time)
        return [f"filter {time}"]

    def forward(self, time):
        self.columns("forward", time)
        return [f"forward {time}"]

    def backward(self, time):
        self.backwards(time)
        return [f"backward {time}"]

    def predict(self, time):
        self.moved_on(self.beliefs(self.last)[-1], [f"predict {t}" for t in range(self.last + 1, time + 1)])
        return [f"predict {time}"]

    def smooth(self, time):
        name = self.step = f"smooth {time}"
        if self.makes("filter-for-smooth"):
            self.result(name, self.beliefs(time)[time], self.size)
        else:
            self.smoothed(time, self.forwards(time), self.backwards(time))
        return [name]

    def pairwise(self, time):
        name = self.step = f"pairwise {time}"
        if self.makes("independence-assumed"):
            messages = self.forwards(time + 1), self.backwards(time)
            now, later = self.smoothed(time, *messages), self.smoothed(time + 1, *messages)
            self.matrix(name, [[a * b for b in later] for a in now], self.size**2)
        else:
            self.paired(time, self.forwards(time), self.backwards(time + 1))
        return [name]

    def likelihood(self):
        self.step, factors = "likelihood", []
        if self.makes("independence-assumed"):
            belief = self.first_state("predicted 1")
            for time in range(1, self.last + 1):
                factors += self.write(f"scrap chance {time}", [sum(self.products(belief, self.emission(time)))])
                belief = self.write(f"scrap {time}", self.times(belief, self.transition()))
        elif "normalisers" in self.habit.ways:
            self.beliefs(self.last, factors)
        else:
            columns = self.columns("forward", self.last)
            self.step, factors = "likelihood", [sum(columns[-1])]
            if self.makes("forward-sums-multiplied"):
                factors = self.write("scrap", [sum(column) for column in columns[1:]])
            if self.makes("likelihood-for-path"):
                factors = [max(self.aside().columns("trellis", self.last)[-1])]
        self.result("likelihood", [self.running_product(factors)])
        return ["likelihood"]

    def aside(self):
        """A fresh page, for a pass that belongs to another question."""
        return HMMStudent(self.exercise, self.habit._replace(ways=()))

    def viterbi(self):
        columns, path, labels = self.columns("trellis", self.last), [], list(self.exercise.states)
        self.step = "viterbi"
        is_greedy, is_backwards = self.makes("greedy-path"), self.makes("path-backwards")
        for time in range(self.last, 0, -1):
            self.step, scores = f"trellis {time + 1}", columns[time]
            if path and not is_greedy and not self.makes("skipped-prediction"):
                scores = self.products(scores, transposed(self.transition())[path[0]])
            # Rounding makes ties, which a student may break either way.
            tied = [state for state, score in enumerate(scores) if score == max(scores)]
            path.insert(0, Random(self.habit.seed + time).choice(tied))
        if self.mistake[:2] == ("swapped-states", None):
            self.swap(labels)
        self.lines["viterbi"] = Line([labels[i] for i in (path[::-1] if is_backwards else path)], None, True, 0, 0)
        if "textbook-trellis" in self.habit.ways:
            return ["viterbi"]
        self.step, joint = "viterbi joint", max(columns[-1])
        if self.makes("likelihood-for-path"):
            joint = sum(self.aside().columns("forward", self.last)[-1])
        self.result("viterbi joint", [joint])
        return ["viterbi", "viterbi joint"]

    def expectations(self):
        """The first smoothed belief, and the expected transitions and emissions."""
        first = 0 if self.exercise.start_key == "prior" else 1
        messages = self.forwards(self.last), self.backwards(first)
        singles = {time: self.smoothed(time, *messages) for time in range(first, self.last + 1)}
        pairs = [self.paired(time, *messages) for time in range(first, self.last)]
        moves = [[sum(entries) for entries in zip(*rows)] for rows in zip(*pairs)]
        emissions = [[0] * len(self.exercise.alphabet) for _ in range(self.size)]
        for time, symbol in enumerate(self.exercise.evidence, 1):
            for row, chance in zip(emissions, singles[time]):
                row[symbol] += chance
        moves = self.matrix("expected-counts transition", moves)
        return singles[first], moves, self.matrix("expected-counts emission", emissions)

    def expected_counts(self):
        self.expectations()
        return ["expected-counts transition", "expected-counts emission"]

    def estimates(self, question, start_key, start, moves, emissions):
        names = [f"{question} {part}" for part in (start_key, "transition", "emission")]
        self.result(names[0], start, self.size)
        for name, counts in zip(names[1:], (moves, emissions)):
            self.step = name
            self.matrix(name, [self.distribution(row) for row in counts], len(counts[0]))
        return names

    def baum_welch(self):
        return self.estimates("baum-welch 1", self.exercise.start_key, *self.expectations())

    def count(self, data):
        self.step, states, symbols = "count transition", range(self.size), range(len(self.exercise.alphabet))
        seen = [pair for sequence in data for pair in sequence]
        moved = [(i, j) for sequence in data for (i, _), (j, _) in pairwise(sequence)]
        moves = [[Fraction(moved.count((i, j))) for j in states] for i in states]
        moves = transposed(moves) if self.makes("transposed-transition") else moves
        start = [Fraction(sum(sequence[0][0] == i for sequence in data), len(data)) for i in states]
        emissions = [[Fraction(seen.count((i, k))) for k in symbols] for i in states]
        return self.estimates("count", "initial", start, moves, emissions)
