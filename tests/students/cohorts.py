"""Draws the students of each cohort, with the lines that they hand in."""

from collections import namedtuple
from contextlib import suppress
from fractions import Fraction
from random import Random

from tests.students.exercises import KINDS, random_exercise
from tests.students.habits import Habit, exact, random_habit, unit
from tests.students.hmm_student import HMMStudent
from tests.students.mistakes import MISTAKES, NO_MISTAKE, random_mistake

COHORTS = ("near", "mistaken", "far", "honest", "fixed-decimal")
COLUMNS = ("Answer only", "With working")
UNITS_MOVED = {"near": (5, 20), "far": (80, 300)}
CLEARLY_OFF = 5

# `scripts` has the lines for each column, `off` names the answer lines that are known to be off, and `twin` has the
# lines that the same student would have written without the mistake.
Case = namedtuple("Case", "exercise habit mistake scripts off twin", defaults=((), None))


def work(exercise, habit, mistake=NO_MISTAKE):
    """The student, and the names of the lines that are the answer."""
    student = HMMStudent(exercise, habit, mistake)
    return student, getattr(student, exercise.kind.replace("-", "_"))(*exercise.asked)


def scripts(rng, lines, answer, bare=None):
    """Half of those who show working show only the main lines. Some questions have no working to show."""
    shows_all = rng.random() < 0.5
    alone = {name: line for name, line in (bare or lines).items() if name in answer}
    working = {name: line for name, line in lines.items() if line.main or shows_all}
    return dict(zip(COLUMNS, [alone, working] if len(working) > len(alone) else [alone]))


def units_off(figures, values):
    return max(abs(Fraction(a) - Fraction(b)) / Fraction(unit(a)) for a, b in zip(figures, values))


def is_off(exercise, line, truth):
    if line.values is not None:
        return units_off(line.figures, truth.values) >= CLEARLY_OFF

    def chance(path):
        asked = [[exercise.states.index(state) for state in path.figures]]
        student, [name] = work(exercise._replace(kind="path", asked=asked), exact(Habit()))
        return student.lines[name].values

    return chance(line) < chance(truth)


def honest(rng, kind, significant):
    exercise, habit = random_exercise(rng, kind), random_habit(rng, significant)
    student, answer = work(exercise, habit)
    return Case(exercise, habit, NO_MISTAKE, scripts(rng, student.lines, answer))


def mistaken(rng, name):
    """A student whose mistake leaves the answer clearly off, or else None."""
    exercise, habit = random_exercise(rng, rng.choice(KINDS)), random_habit(rng)
    twin, _ = work(exercise, habit)
    if not twin.occasions[name]:
        return None
    mistake = random_mistake(rng, name, list(twin.occasions[name]))
    (student, answer), (truth, _) = work(exercise, habit, mistake), work(exercise, exact(habit))
    changed = [line for line in answer if student.lines[line].figures != twin.lines[line].figures]
    off = [line for line in changed if is_off(exercise, student.lines[line], truth.lines[line])]
    return Case(exercise, habit, mistake, scripts(rng, student.lines, answer), off, twin.lines) if off else None


def moved_line(rng, name, line, units):
    """The line with one entry moved, and another to keep any sum, or None if nobody could believe the result.

    Of two entries, the units are those of the one with more decimals, so that neither is further off than was asked.
    """
    figures, first = list(line.figures), rng.randrange(len(line.figures))
    mates = [i for i in range(len(figures)) if line.group and i != first and i // line.group == first // line.group]
    places = [first, rng.choice(mates)] if mates else [first]
    shift = rng.choice([-1, 1]) * units * min(unit(figures[i]) for i in places)
    for i, change in zip(places, (shift, -shift)):
        figures[i] = (figures[i] + change).quantize(figures[i])
        low = 1 if name.endswith("steps") else 0
        is_probability = not low and not name.startswith("expected-counts")
        if line.values[i] in (0, 1) or figures[i] <= low or (is_probability and figures[i] >= 1):
            return None
    return line._replace(figures=figures)


def moved(rng, kind, low, high):
    """The true answer with one entry moved, after an honest student's working, or else None."""
    exercise, habit = random_exercise(rng, kind), random_habit(rng)
    (student, answer), (truth, _) = work(exercise, habit), work(exercise, exact(habit))
    name = rng.choice(answer)
    line = None if name == "viterbi" else moved_line(rng, name, truth.lines[name], rng.randint(low, high))
    if not line:
        return None
    earlier = list(student.lines)[: list(student.lines).index(name)]
    lines, bare = ({**{key: page.lines[key] for key in earlier}, name: line} for page in (student, truth))
    return Case(exercise, habit, NO_MISTAKE, scripts(rng, lines, answer, bare), [name])


def draw(cohort, number, seed):
    """The kinds of question take turns, or in the mistaken cohort, the mistakes do."""
    rng, kind, case = Random(f"{seed} {cohort} {number}"), KINDS[number % len(KINDS)], None
    while not case:
        with suppress(ZeroDivisionError):  # Nobody hands in work that divides by a figure rounded to zero.
            if cohort == "mistaken":
                case = mistaken(rng, MISTAKES[number % len(MISTAKES)])
            elif cohort in UNITS_MOVED:
                case = moved(rng, kind, *UNITS_MOVED[cohort])
            else:
                case = honest(rng, kind, significant=cohort == "honest")
    return case
