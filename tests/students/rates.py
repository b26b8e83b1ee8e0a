"""Hands the students' scripts to the checker, and counts what it says."""

from collections import namedtuple
from time import process_time

from derivhmm import HMM, MarkovChain
from tests.students.cohorts import CLEARLY_OFF, draw, units_off
from tests.students.exercises import model_arguments
from tests.students.page import as_text

# A `target` is the greatest rate allowed. Where `is_good`, the row counts successes.
Row = namedtuple("Row", "label target is_good", defaults=(None, False))
ROWS = {
    "a": Row("Answers 5 to 20 units off, judged `correct`", 0.02),
    "b": Row("Standard mistakes at least 5 units off, judged `correct`", 0.005),
    "c": Row("Answers 80 to 300 units off, not judged `wrong`", 0.01),
    "c0": Row("The same, judged `correct`", 0),
    "d": Row("The same, given a cause", 0.01),
    "e": Row("Honest students with a line judged `wrong`", 0.001),
    "f": Row("Honest students of 3 or more digits with a line not `correct`", 0.02),
    "fixed": Row("Honest students of fixed decimals with a line judged `wrong`"),
    "placed": Row("Standard mistakes: first error placed", is_good=True),
    "named": Row("Standard mistakes: named rightly", is_good=True),
    "false": Row("Standard mistakes: given a false cause"),
    "slip": Row("A mistake made once costs just one `wrong` line", is_good=True),
    "broken": Row("Scripts that raise an error or have a line unread (in no other row)", 0),
}

# `held` maps each row that applies to whether it held. `verdicts` is the report's lines, or the error raised.
Trial = namedtuple("Trial", "cohort column case verdicts held seconds")


def posed(exercise):
    """The arguments of `problem`."""
    return " ".join(exercise.alphabet[symbol] for symbol in exercise.evidence) or None, []


def model_of(exercise):
    return (HMM if exercise.alphabet else MarkovChain)(**model_arguments(exercise))


def right_places(lines, twin, order):
    """The lines from the first that differs from the honest twin's to the first that is clearly off from it."""
    places = []
    for name in order:
        figures, honest = lines[name].figures, twin[name].figures if name in twin else None
        if places or figures != honest:
            places.append(name)
        if honest and figures != honest and (name == "viterbi" or units_off(figures, honest) >= CLEARLY_OFF):
            break
    return places


def outcomes(cohort, case, lines, report):
    off, wrong = [report[name] for name in case.off], [line for line in report.lines if line.verdict == "wrong"]
    passes = any(line.verdict == "correct" for line in off)
    if cohort == "near":
        return {"a": passes}
    if cohort == "far":
        return {"c": off[0].verdict != "wrong", "c0": passes, "d": bool(off[0].mistake)}
    if cohort == "fixed-decimal":
        return {"fixed": bool(wrong)}
    if cohort == "honest":
        doubted = any(line.verdict != "correct" for line in report.lines)
        return {"e": bool(wrong), **({"f": doubted} if case.habit.digits >= 3 else {})}
    name = case.mistake.name
    return {
        "b": passes,
        "placed": report.first_error in right_places(lines, case.twin, [line.name for line in report.lines]),
        "named": bool(wrong) and wrong[0].mistake == name,
        "false": any(line.mistake and name not in (line.mistake, *line.alternatives) for line in report.lines),
        **({"slip": len(wrong) == 1} if case.mistake.step else {}),
    }


def trial(cohort, column, case):
    lines, exercise = case.scripts[column], case.exercise
    model, answers = model_of(exercise), as_text(lines)
    started = process_time()
    try:
        report = model.problem(*posed(exercise)).check(answers)
    except Exception as error:  # A crash is a finding, and must not end the measurement.
        return Trial(cohort, column, case, [error], {"broken": True}, None)
    seconds = process_time() - started
    is_broken = {line.name for line in report.lines if line.verdict != "unreadable"} != set(lines)
    held = {} if is_broken else outcomes(cohort, case, lines, report)
    return Trial(cohort, column, case, report.lines, {**held, "broken": is_broken}, seconds)


def trials(cohorts, students, seed, kind=None):
    for cohort in cohorts:
        for number in range(students):
            case = draw(cohort, number, seed)
            if kind in (None, case.exercise.kind):
                yield from (trial(cohort, column, case) for column in case.scripts)


def tally(results, row, column=None):
    """The scripts for which the row held, and those to which it applies."""
    held = [result.held[row] for result in results if row in result.held and column in (None, result.column)]
    return sum(held), len(held)


def replay(result):
    """Python that repeats a trial, with the student and the verdicts in comments."""
    case, exercise = result.case, result.case.exercise
    answers = as_text(case.scripts[result.column])
    return "\n".join(
        [
            f"# {exercise.kind}, {result.cohort}, {result.column.lower()}; off: {', '.join(case.off) or 'nothing'}",
            f"# {case.habit}",
            f"# {case.mistake}",
            f"model = {'HMM' if exercise.alphabet else 'MarkovChain'}(**{model_arguments(exercise)})",
            f"report = model.problem{posed(exercise)}.check({answers})",
            *(f"# {verdict!r}" for verdict in result.verdicts if getattr(verdict, "verdict", None) != "correct"),
            "# Any other line is correct.\n",
        ]
    )
