"""Seeded simulated students. Their arithmetic shares no code with the checker that marks them."""

from collections import defaultdict, namedtuple
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import floor, log10
from random import Random

from derivhmm import HMM

GARBAGE = "garbage"
TASKS = ("filter", "forward", "smooth", "viterbi")
TASKS_BY_MISTAKE = {
    "transposed-transition": TASKS,
    "skipped-prediction": TASKS,
    "not-normalised": ("filter", "smooth"),
    "wrong-observation": TASKS,
    "prior-at-wrong-time": TASKS,
    "swapped-states": TASKS,
    "filter-for-smooth": ("smooth",),
    "sum-for-max": ("forward", "viterbi"),
    "greedy-path": ("viterbi",),
    "miscopied-entry": TASKS,
    "decimal-slip": TASKS,
    "emission-as-message": ("smooth",),
    "wrong-last-message": ("smooth",),
    "likelihood-for-path": ("forward", "viterbi"),
}
INTERMEDIATE_LINES = ("predicted", "updated", "normaliser", "alpha", "combined")
STATES, ALPHABET = "abc", "xyz"
ENVELOPE_RUNS = 24
MARGIN_IN_LAST_PLACES = 2

Exercise = namedtuple("Exercise", "task start_key tables evidence smooth_time")
# `truncating` and `carrying` are chances per line, so one half gives a mix.
Habit = namedtuple(
    "Habit", "digits significant truncating carrying rounds_products uses_alpha shows_steps complements seed"
)
# `step` is a pass and a time, or None for a mistake made throughout.
Mistake = namedtuple("Mistake", "name step seed")
NO_MISTAKE = Mistake(None, None, 0)


def random_row(rng, size):
    grain = rng.choice([10, 20, 100])
    cuts = [0, *sorted(rng.sample(range(1, grain), size - 1)), grain]
    return [Fraction(high - low, grain) for low, high in pairwise(cuts)]


def transposed(table):
    return [list(column) for column in zip(*table)]


def random_exercise(rng, task, steps=None):
    states, symbols, steps = rng.randint(2, 3), rng.randint(2, 3), steps or rng.randint(2, 4)
    while True:
        shapes = {"start": (1, states), "transition": (states, states), "emission": (states, symbols)}
        tables = {name: [random_row(rng, width) for _ in range(height)] for name, (height, width) in shapes.items()}
        rows_differ = all(len(set(map(tuple, table))) == len(table) for table in tables.values())
        if rows_differ and tables["transition"] != transposed(tables["transition"]):
            evidence = [rng.randrange(symbols) for _ in range(steps)]
            return Exercise(task, rng.choice(["prior", "initial"]), tables, evidence, rng.randint(1, steps - 1))


def random_habit(rng):
    digits = rng.choice([2, 3, 3, 3, 3, 4, 4, 4])
    truncating, carrying = rng.choice([0, 0, 0.5, 1]), rng.choice([0, 0.5, 1])
    significant, rounds_products, uses_alpha, shows_steps = (rng.random() < 0.5 for _ in range(4))
    return Habit(
        digits,
        significant,
        truncating,
        carrying,
        rounds_products,
        uses_alpha,
        shows_steps,
        rng.random() < 0.25,
        rng.random(),
    )


def decimal_places(value, habit):
    return habit.digits - 1 - floor(log10(value)) if habit.significant and value else habit.digits


def shortened(value, habit, truncate):
    places = decimal_places(value, habit)
    return Decimal(floor(value * Fraction(10) ** places + (0 if truncate else Fraction(1, 2)))).scaleb(-places)


def miscopied(tables, rng):
    name = rng.choice(["start", "transition", "transition", "emission", "emission"])
    table = [list(row) for row in tables[name]]
    row = rng.choice(table)
    if rng.random() < 0.3:
        row[:] = random_row(rng, len(row))
    else:
        row[rng.randrange(len(row))] = Fraction(rng.randint(1, 19), 20)
    return {**tables, name: table}


class Student:
    """Works one exercise. `lines` maps each line's name, in the order written, to its figures or its path."""

    def __init__(self, exercise, habit, mistake=NO_MISTAKE):
        self.exercise, self.habit, self.mistake = exercise, habit, mistake
        self.lines, self.step, self.last = {}, None, len(exercise.evidence)
        # The same draws with and without the mistake, so that an honest twin differs only where the mistake reaches.
        rng = Random(habit.seed)
        self.manners = defaultdict(lambda: (rng.random() < habit.truncating, rng.random() < habit.carrying))
        {"filter": self.filter, "forward": self.forward, "smooth": self.smooth, "viterbi": self.viterbi}[
            exercise.task
        ]()

    def makes(self, name):
        return self.mistake.name == name and self.mistake.step in (None, self.step)

    def slips(self):
        return any(map(self.makes, ("decimal-slip", "not-normalised", GARBAGE)))

    def table(self, name):
        tables = self.exercise.tables
        if self.makes("miscopied-entry"):
            tables = miscopied(tables, Random(self.mistake.seed))
        return (
            transposed(tables[name]) if name == "transition" and self.makes("transposed-transition") else tables[name]
        )

    def emission(self, time):
        columns, symbol = transposed(self.table("emission")), self.exercise.evidence[time - 1]
        if self.makes("wrong-observation"):
            uses_previous_day = self.mistake.seed % 2 and time > 1
            symbol = self.exercise.evidence[time - 2] if uses_previous_day else (symbol + 1) % len(columns)
        return columns[symbol]

    def write(self, name, values):
        """Writes a line down and returns the values that the next line is worked from."""
        truncate, carry = self.manners[name]
        figures = [shortened(value, self.habit, truncate) for value in values]
        # Some find a distribution's last entry as 1 less the others. A slip in this very line would be undone by that.
        is_distribution = name.startswith(("filter", "smooth")) and abs(sum(values) - 1) < Fraction(1, 10)
        if self.habit.complements and is_distribution and sum(figures[:-1]) < 1 and not self.slips():
            figures[-1] = 1 - sum(figures[:-1])
        if not name.startswith("scrap") and (self.habit.shows_steps or not name.startswith(INTERMEDIATE_LINES)):
            self.lines[name] = figures
        return [Fraction(figure) for figure in figures] if carry else values

    def write_main(self, name, values):
        """Writes a step's result, which is where slips of the pen happen."""
        values, place = list(values), self.mistake.seed % len(values)
        if self.makes("swapped-states"):
            values[place - 1], values[place] = values[place], values[place - 1]
        if self.makes("decimal-slip"):
            factor, whole_line = Fraction(10) ** Random(self.mistake.seed).choice([-1, 1]), self.mistake.seed % 5 < 2
            values = [value * factor if whole_line or i == place else value for i, value in enumerate(values)]
        if self.makes(GARBAGE):
            values[place] = Fraction(Random(self.mistake.seed).uniform(0.01, 0.99))
        return self.write(name, values)

    def products(self, name, *vectors):
        terms = [Fraction(1)] * len(vectors[0])
        for vector in vectors:
            terms = [term * entry for term, entry in zip(terms, vector)]
        truncate, _ = self.manners[name]
        return (
            [Fraction(shortened(term, self.habit, truncate)) for term in terms] if self.habit.rounds_products else terms
        )

    def predict(self, time, previous, combine=sum):
        self.step = ("forward", time)
        if time == 1:
            previous, combine = self.table("start")[0], sum
            if (self.exercise.start_key == "initial") != self.makes("prior-at-wrong-time"):
                return previous
        # Skipping only the first prediction is the same calculation as `prior-at-wrong-time`.
        if self.makes("skipped-prediction") and (time > 1 or self.mistake.step is None):
            return previous
        if time > 1 and self.makes("sum-for-max"):
            combine = max if combine is sum else sum
        columns = transposed(self.table("transition"))
        return [combine(self.products(f"predicted {time}", previous, column)) for column in columns]

    def update(self, time, predicted):
        return [chance * emitted for chance, emitted in zip(predicted, self.emission(time))]

    def filter(self):
        beliefs = [None]
        for time in range(1, self.last + 1):
            predicted = self.write(f"predicted {time}", self.predict(time, beliefs[-1]))
            updated = self.write(f"updated {time}", self.update(time, predicted))
            if self.makes("not-normalised"):
                alpha = 1
            elif self.habit.uses_alpha:
                alpha = self.write(f"alpha {time}", [1 / sum(updated)])[0]
            else:
                alpha = 1 / self.write(f"normaliser {time}", [sum(updated)])[0]
            beliefs.append(self.write_main(f"filter {time}", [alpha * value for value in updated]))
        return beliefs

    def columns(self, name, combine):
        columns = [None]
        for time in range(1, self.last + 1):
            predicted = self.predict(time, columns[-1], combine)
            columns.append(self.write_main(f"{name} {time}", self.update(time, predicted)))
        return columns

    def total(self, name, value, task_confused_with, line_confused_with):
        if self.makes("likelihood-for-path"):
            other = Student(self.exercise._replace(task=task_confused_with), self.habit)
            value = Fraction(other.lines[line_confused_with][0])
        self.write(name, [value])

    def forward(self):
        self.total("likelihood", sum(self.columns("forward", sum)[-1]), "viterbi", "viterbi joint")

    def viterbi(self):
        columns, path = self.columns("trellis", max), []
        for time in range(self.last, 0, -1):
            self.step, scores = ("forward", time + 1), columns[time]
            if path and not self.makes("greedy-path"):
                scores = self.products(f"predicted {time + 1}", scores, transposed(self.table("transition"))[path[0]])
            # Rounding makes ties, which a student may break either way.
            tied = [state for state, score in enumerate(scores) if score == max(scores)]
            path.insert(0, Random(self.habit.seed + time).choice(tied))
        self.lines["viterbi"] = [STATES[state] for state in path]
        self.total("viterbi joint", max(columns[-1]), "forward", "likelihood")

    def smooth(self):
        beliefs, asked = self.filter(), self.exercise.smooth_time
        message = [Fraction(1)] * len(beliefs[asked])
        if self.makes("wrong-last-message"):
            wrong = beliefs[-1] if self.mistake.seed % 2 else self.table("start")[0]
            # Equal entries are the right message, normalised.
            message = wrong if len(set(wrong)) > 1 else message
        if self.habit.shows_steps:
            message = self.write(f"backward {self.last}", message)
        for time in range(self.last - 1, asked - 1, -1):
            self.step, name = ("backward", time), f"backward {time}"
            emitted = self.emission(time + 1)
            summed = [sum(self.products(name, row, emitted, message)) for row in self.table("transition")]
            message = self.write_main(name, emitted if self.makes("emission-as-message") else summed)
        if self.makes("filter-for-smooth"):
            self.write(f"smooth {asked}", beliefs[asked])
        else:
            combined = self.write(f"combined {asked}", [f * b for f, b in zip(beliefs[asked], message)])
            total = self.write("scrap total", [sum(combined)])[0]
            self.write(f"smooth {asked}", [value / total for value in combined])

    def question(self):
        """The model's arguments, the answers and the evidence, all as text."""
        tables = self.exercise.tables
        model = {name: [[str(float(entry)) for entry in row] for row in table] for name, table in tables.items()}
        model[self.exercise.start_key] = model.pop("start")[0]
        model.update(
            states=list(STATES[: len(tables["emission"])]), alphabet=list(ALPHABET[: len(tables["emission"][0])])
        )
        texts = {name: line if name == "viterbi" else [f"{x:f}" for x in line] for name, line in self.lines.items()}
        answers = {name: line if len(line) > 1 else line[0] for name, line in texts.items()}
        return model, answers, [ALPHABET[symbol] for symbol in self.exercise.evidence]

    def report(self):
        model, answers, evidence = self.question()
        return HMM(**model).check(answers, evidence=evidence)


def rounding_explains(name, line, honest_lines, habit):
    if name == "viterbi":
        return line in honest_lines
    for figure, honest in zip(line, zip(*honest_lines)):
        margin = Decimal(MARGIN_IN_LAST_PLACES).scaleb(-decimal_places(max(honest), habit))
        if not min(honest) - margin <= figure <= max(honest) + margin:
            return False
    return True


def right_places(student, rng):
    """The first line that rounding cannot explain, and earlier ones that the mistake changed; else nothing."""
    habit, twin = student.habit, Student(student.exercise, student.habit).lines
    changed = [name for name, line in student.lines.items() if line != twin[name]]
    runs = [twin]
    for _ in range(ENVELOPE_RUNS if changed else 0):
        other = random_habit(rng)._replace(digits=habit.digits, significant=habit.significant, shows_steps=True)
        with suppress(ZeroDivisionError):
            runs.append(Student(student.exercise, other).lines)
    for count, name in enumerate(changed, 1):
        if not rounding_explains(name, student.lines[name], [run[name] for run in runs if name in run], habit):
            return changed[:count]
    return []


def draw_student(rng, mistake_name=None, steps=None):
    """An honest student, or one whose mistake rounding cannot explain, with the lines where it may be placed."""
    while True:
        exercise = random_exercise(rng, rng.choice(TASKS_BY_MISTAKE.get(mistake_name, TASKS)), steps)
        passes = [("forward", time) for time in range(1, len(exercise.evidence) + 1)]
        if exercise.task == "smooth":
            passes += [("backward", time) for time in range(exercise.smooth_time, len(exercise.evidence))]
        whole = mistake_name in ("filter-for-smooth", "greedy-path", "wrong-last-message", "likelihood-for-path")
        once = mistake_name in (GARBAGE, "decimal-slip") or (not whole and rng.random() < 0.5)
        mistake = Mistake(mistake_name, rng.choice(passes) if once else None, rng.randrange(10**9))
        with suppress(ZeroDivisionError):  # Nobody hands in work whose normaliser has rounded to zero.
            student = Student(exercise, random_habit(rng), mistake)
            places = right_places(student, rng) if mistake_name else []
            if places or not mistake_name:
                return student, places


def outcomes(student, places):
    report, mistake = student.report(), student.mistake
    wrong = [line for line in report.lines if line.verdict == "wrong"]
    if not mistake.name:
        return {"honest accused": bool(wrong)}
    if mistake.name == GARBAGE:
        return {"cause invented": any(line.mistake for line in wrong)}
    causes = [wrong[0].mistake, *wrong[0].alternatives] if wrong else [None]
    found = {
        "placed": report.first_error in places,
        "named": causes[0] == mistake.name,
        "named or listed": mistake.name in causes,
    }
    return {**found, "one slip costs one line": len(wrong) == 1} if mistake.step else found


def measure_rates(honest, mistaken, garbage, seed=0):
    """Maps each measure to (students for whom it held, students to whom it applies)."""
    names = list(TASKS_BY_MISTAKE)
    cohort = [None] * honest + [names[i % len(names)] for i in range(mistaken)] + [GARBAGE] * garbage
    results = defaultdict(list)
    for number, name in enumerate(cohort):
        for measure, held in outcomes(*draw_student(Random(f"{seed} {number}"), name)).items():
            results[measure].append(held)
    return {measure: (sum(held), len(held)) for measure, held in results.items()}
