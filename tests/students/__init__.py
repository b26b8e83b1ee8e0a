"""Seeded simulated students. Their arithmetic shares no code with the checker that marks them."""

from tests.students.exercises import given_exercise
from tests.students.habits import Habit, random_habit
from tests.students.hmm_student import HMMStudent
from tests.students.mistakes import MISTAKES, NO_MISTAKE, Mistake
from tests.students.page import as_text

__all__ = ["MISTAKES", "Habit", "Mistake", "random_habit", "script_for"]


def script_for(model, evidence, questions, habit=None, mistake=NO_MISTAKE):
    """One student's script with all its working, as a dict of line name to text.

    `model` holds the arguments of `HMM`, with the tables as lists of numbers. The questions are such as `filter 2`,
    `smooth 1`, `likelihood` and `viterbi`. A mistake's bare name means that it is made throughout.
    """
    mistake = Mistake(mistake) if isinstance(mistake, str) else mistake or NO_MISTAKE
    student = HMMStudent(given_exercise(model, evidence), habit or Habit(), mistake)
    for kind, *times in map(str.split, questions):
        getattr(student, kind)(*map(int, times))
    return as_text(student.lines)
