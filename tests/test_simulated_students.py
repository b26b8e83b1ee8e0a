"""The checker's targets on a quick sample; tests/benchmarks/checker_rates.py runs the full one."""

from tests.students import TASKS_BY_MISTAKE, measure_rates


def test_no_honest_student_is_accused():
    accused, _ = measure_rates(honest=150, mistaken=0, garbage=0)["honest accused"]
    assert accused == 0


def test_mistakes_are_placed_and_named():
    """The bounds are 99% and 95%, less two standard errors of a sample this small."""
    students = 20 * len(TASKS_BY_MISTAKE)
    rates = measure_rates(honest=0, mistaken=students, garbage=0)
    assert rates["placed"][0] >= 0.978 * students, rates
    assert rates["named"][0] >= 0.924 * students, rates
