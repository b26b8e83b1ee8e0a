"""The lines that each question's working consists of, and what common mistakes make of its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from flint import fmpq

from derivhmm.exact.values import Vector
from derivhmm.inference import rules
from derivhmm.inference.finding import Finding
from derivhmm.inference.solve import Solved
from derivhmm.marking.blur import Precision
from derivhmm.marking.carrying import Carrying
from derivhmm.marking.lines import is_algebraic, result_names
from derivhmm.marking.mistakes import throughout
from derivhmm.models.problem import Question
from derivhmm.trace.step import Step, ancestry, is_worked

_LINE_ROLES = ("predicted", "updated", "normaliser", "filter", "forward", "backward", "combined", "smooth", "trellis")
# Given on the sheet for interest, and not asked of a student.
_EXTRAS = ("posterior", "count", "exact", "estimate", "before", "after", "after-rounding", "return")


@dataclass(frozen=True)
class Scheme:
    """`steps` are the named lines that no earlier question has, ending with the `answers`; each has an equal share."""

    number: int
    question: Question
    finding: Finding
    steps: dict[Step, str]
    answers: dict[Step, str]

    @property
    def finals(self) -> list[Step]:
        """What earns all the points by itself: for Viterbi, the path."""
        return [step for step in self.answers if step.role not in ("viterbi joint", "piece joint")]

    @property
    def share(self) -> fmpq:
        return self.question.points / max(len(self.steps), 1)


def schemes_of(solved: Solved) -> list[Scheme]:
    schemes, seen, texts = [], set[Step](), set[str]()
    for number, (question, finding) in enumerate(solved.answers, 1):
        prefix = f"Q{number} " * (question.evidence != solved.problem.evidence or question.text in texts)
        named = result_names(question, finding)
        answers = {
            step: prefix + name for name, step in named if not set(name[len(question.text) :].split()) & set(_EXTRAS)
        }
        working = ancestry(answers, seen)
        # A question in other words, such as P(X2 | ...), only renames the last line of its working.
        renamed = {step.inputs[0] for step in answers if step.rule in (rules.same, rules.pick)}
        nameable = question.kind not in ("p", "baum-welch", "fixed-lag", "particles") and not finding.facts.get(
            "enumerated"
        )
        nameable |= "evidence" in finding.facts and bool(finding.facts["evidence"]) and question.kind == "p"
        own = f"Q{number} " if question.kind == "p" else prefix
        steps = {
            step: own + step.name
            for step in working
            if nameable
            and step.role in _LINE_ROLES
            and is_worked(step)
            and step.rule is not rules.carry_over
            and step not in renamed
        }
        ordered = dict(sorted((steps | answers).items(), key=lambda pair: pair[0].position))
        schemes.append(Scheme(number, question, finding, ordered, answers))
        seen.update(working)
        texts.add(question.text)
    return schemes


def wrong_answers(solved: Solved, answers: Sequence[Step]) -> Iterator[tuple[str, dict[Step, Any]]]:
    """For each standard mistake that can be made here, the answers that it leads to when it is made throughout."""
    answers = [step for step in answers if not is_algebraic(step)]
    steps = ancestry(answers)
    for mistake in throughout(solved.work, steps):
        carrying = Carrying({}, frozenset(), changes=mistake.changes)
        touched = mistake.reach(steps)
        yield mistake.name, {step: carrying.point(step) for step in answers if step in touched}
    vectors = [step for step in answers if isinstance(step.value, Vector) and len(step.value) == 2]
    if vectors:
        yield "swapped-states", {step: Vector(step.value.nums[::-1], step.value.den) for step in vectors}


def tolerances(answers: Sequence[Step], digits: int) -> Carrying:
    """What the checker accepts for answers given alone, worked to so many significant digits."""
    precision = Precision(10**6, digits)
    return Carrying(dict.fromkeys(ancestry(answers), precision), frozenset())
