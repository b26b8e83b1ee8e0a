"""The lines that each question's working consists of, and what common mistakes make of its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from flint import fmpq

from derivhmm.exact.values import Vector
from derivhmm.inference import rules
from derivhmm.inference.finding import Finding
from derivhmm.inference.solve import Solved
from derivhmm.marking.follow_through import FollowThrough
from derivhmm.marking.mistakes import throughout
from derivhmm.marking.names import result_names
from derivhmm.marking.rivals import rivals_of
from derivhmm.marking.shapes import is_algebraic
from derivhmm.models.problem import Question
from derivhmm.trace.step import Step, ancestry, descendants, is_worked

_LINE_ROLES = ("predicted", "updated", "normaliser", "filter", "forward", "backward", "combined", "smooth", "trellis")
# Given on the sheet for interest, and not asked of a student.
_EXTRAS = {"joint", "posterior", "count", "exact", "estimate", "before", "after", "after-rounding", "return"}
Wrong = dict[str, dict[Step, Any]]  # by mistake, the values that it leads to


@dataclass(frozen=True)
class Scheme:
    """`steps` are the named lines that no earlier question has, ending with the `answers`; each has an equal share."""

    number: int
    question: Question
    finding: Finding
    steps: dict[Step, str]
    answers: dict[Step, str]  # what the paper asks for
    extras: dict[Step, str]

    @property
    def share(self) -> fmpq:
        return self.question.points / max(len(self.steps), 1)


def schemes_of(solved: Solved) -> list[Scheme]:
    schemes, seen, texts = [], set[Step](), set[str]()
    for number, (question, finding) in enumerate(solved.answers, 1):
        has_own_name = question.evidence != solved.problem.evidence or question.text in texts
        prefix = f"Q{number} " if has_own_name else ""
        answers, extras = dict[Step, str](), dict[Step, str]()
        for name, step in result_names(question, finding):
            is_extra = not _EXTRAS.isdisjoint(name[len(question.text) :].split())
            (extras if is_extra else answers)[step] = prefix + name
        working = ancestry(answers, seen)
        own = f"Q{number} " if question.kind == "p" else prefix
        lines = {step: own + step.name for step in _named_lines(question, finding, working, answers)}
        ordered = {step: (lines | answers)[step] for step in ancestry(answers) if step in lines or step in answers}
        schemes.append(Scheme(number, question, finding, ordered, answers, extras))
        seen.update(working)
        texts.add(question.text)
    return schemes


def _named_lines(question: Question, finding: Finding, working: Sequence[Step], answers: dict[Step, str]) -> list[Step]:
    """The steps that a student would write as lines of their own, under names that `check` reads."""
    if question.kind == "p":
        nameable = bool(finding.facts.get("evidence"))
    else:
        nameable = question.kind not in ("baum-welch", "fixed-lag", "particles") and "enumerated" not in finding.facts
    if not nameable:
        return []
    # A question in other words, such as P(X2 | ...), only renames the last line of its working.
    renamed = {step.inputs[0] for step in answers if step.rule in (rules.same, rules.pick)}
    worked = (step for step in working if is_worked(step) and step.rule is not rules.carry_over)
    return [step for step in worked if step.role in _LINE_ROLES and step not in renamed]


def wrong_methods(solved: Solved, targets: Sequence[Step]) -> Iterator[tuple[str, dict[Step, Any]]]:
    """For each mistake of method that can be made here, the values that it leads to when it is made throughout."""
    targets = [step for step in targets if not is_algebraic(step)]
    steps = ancestry(targets)
    for mistake in throughout(solved.work, steps):
        work, touched = FollowThrough(overrides=mistake.overrides), descendants(mistake.overrides, steps)
        yield mistake.name, {step: work.exact(step) for step in targets if step in touched}
    if vectors := [step for step in targets if isinstance(step.value, Vector) and len(step.value) == 2]:
        yield "swapped-states", {step: Vector(step.value.nums[::-1], step.value.den) for step in vectors}


def wrong_quantities(solved: Solved, schemes: Sequence[Scheme]) -> Wrong:
    """The other quantities that people give as the answers."""
    wrong: Wrong = {}
    for scheme in schemes:
        for step in scheme.answers:
            for name, rival in rivals_of(solved.work, scheme.question, step):
                wrong.setdefault(name, {}).setdefault(step, rival.value)
    return wrong
