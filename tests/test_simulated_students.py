"""The checker's targets on a quick sample; tests/benchmarks/checker_rates.py runs the full one."""

from math import sqrt
from random import Random

import pytest

from derivhmm import HMM
from tests.students import Habit, script_for
from tests.students.cohorts import COLUMNS, work
from tests.students.exercises import KINDS, random_exercise
from tests.students.habits import exact, random_habit
from tests.students.page import as_text
from tests.students.rates import ROWS, model_of, posed, replay, tally, trials

STUDENTS = 4 * len(KINDS)


@pytest.mark.parametrize("cohort", ["near", "mistaken", "far", "honest"])
def test_targets_are_met(cohort):
    """Each bound is widened by two standard errors of a sample this small."""
    results = list(trials([cohort], STUDENTS, seed=0))
    for key, row in ROWS.items():
        for column in COLUMNS if row.target is not None else ():
            held, total = tally(results, key, column)
            bound = row.target * total + 2 * sqrt(total * row.target * (1 - row.target))
            examples = [replay(result) for result in results if result.column == column and result.held.get(key)]
            assert held <= bound, "\n".join([f"{row.label}: {held} of {total}", *examples[:3]])


@pytest.mark.parametrize("kind", KINDS)
def test_a_student_who_never_rounds_agrees_with_the_key(kind):
    """This guards the students' own arithmetic."""
    rng = Random(0)
    for _ in range(3):
        exercise = random_exercise(rng, kind)
        student, _ = work(exercise, exact(random_habit(rng))._replace(digits=8))
        report = model_of(exercise).problem(*posed(exercise)).check(as_text(student.lines))
        assert report.passed, [line for line in report.lines if line.verdict != "correct"]


def test_a_script_for_a_given_exercise():
    model = {
        "states": ["rain", "dry"],
        "alphabet": ["u", "n"],
        "prior": [0.5, 0.5],
        "transition": [[0.7, 0.3], [0.3, 0.7]],
        "emission": [[0.9, 0.1], [0.2, 0.8]],
    }
    questions = ["filter 2", "smooth 1", "likelihood", "viterbi"]
    script = script_for(model, "u u", questions, Habit(shortens="end"))
    assert [script[name] for name in questions] == ["0.883; 0.117", "0.883; 0.117", "0.352", "rain rain"]
    assert HMM(**model).check(script, evidence="u u").passed
    assert script_for(model, "u u", questions, mistake="filter-for-smooth")["smooth 1"] == "0.818; 0.182"
