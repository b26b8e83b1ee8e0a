"""A problem's questions, answered in one trace."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, overload

from derivhmm.errors import InputError, quoted, unknown, within
from derivhmm.exact.ring import Ring

# Importing a module registers its questions.
from derivhmm.inference import absorption, baum_welch, conditional, enumeration, filter_limit, particles  # noqa: F401
from derivhmm.inference.finding import KINDS, Finding, solves
from derivhmm.inference.working import Working
from derivhmm.models.data import as_text, keyword
from derivhmm.models.problem import Problem, Question
from derivhmm.trace.export import exact_texts, exported_steps, plain, sympy_values
from derivhmm.trace.step import Step, ancestry


@dataclass(frozen=True, eq=False)
class Trace(Sequence[Step]):
    """Every step behind some answers, each after its inputs."""

    steps: tuple[Step, ...]
    ring: Ring

    @overload
    def __getitem__(self, key: int | str) -> Step: ...
    @overload
    def __getitem__(self, key: slice) -> Sequence[Step]: ...
    def __getitem__(self, key: int | str | slice) -> Step | Sequence[Step]:
        """By position, or by name: `trace["predicted 2"]`."""
        if not isinstance(key, str):
            return self.steps[key]
        return {step.name: step for step in reversed(self.steps)}[key]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def result(self, step: Step | str) -> Any:
        """A step's exact result, in sympy values keyed by label."""
        return plain(self[step] if isinstance(step, str) else step, sympy_values(self.ring))

    def exported(self) -> list[dict[str, Any]]:
        """As JSON holds it."""
        return exported_steps(self.steps, exact_texts(self.ring))


@dataclass(frozen=True, eq=False)
class Solved:
    problem: Problem
    work: Working
    findings: tuple[Finding, ...]

    @property
    def answers(self) -> list[tuple[Question, Finding]]:
        return list(zip(self.problem.questions, self.findings))

    @cached_property
    def trace(self) -> Trace:
        steps = ancestry(step for finding in self.findings for step in finding.steps)
        return Trace(tuple(steps), self.problem.model.ring)


@solves("prose", options=("answer",))
def prose(work: Working, question: Question) -> Finding:
    """A question in words, with the author's model answer."""
    return Finding("prose", as_text(question.options.get("answer")).strip(), {"evidence": ()})


def answer(work: Working, question: Question) -> Finding:
    with within(*question.path):
        if (kind := KINDS.get(question.kind)) is None:
            raise unknown("question", question.kind, [name for name in sorted(KINDS) if name not in ("p", "prose")])
    with within(*question.path, called=f"question {quoted(question.text)}"):
        part = keyword(question.argument) if keyword(question.argument) in kind.parts else ""
        if not part and bool(question.argument) != bool(kind.argument):
            raise InputError(f"write it as `{f'{question.kind} {kind.argument}'.strip()}`")
        for option in question.options.keys() - set(kind.options):
            raise InputError(f"it takes no option `{option}`", option)
        if question.kind != "p" and enumeration.is_asked(question):
            finding = enumeration.by_enumeration(work, question)
        else:
            finding = kind.solver(work, question)
        return _part_of(finding, part) if part else finding


def _part_of(finding: Finding, part: str) -> Finding:
    if part not in finding.value:
        raise InputError(f"it changes with the parameter. Ask `{finding.method.partition('-')[0]}` for each range")
    step = finding.value[part]
    needed = set(ancestry([step]))
    outline = (replace(remark, steps=tuple(filter(needed.__contains__, remark.steps))) for remark in finding.outline)
    return Finding(f"{finding.method}-{part}", step, finding.facts, tuple(own for own in outline if own.steps))


def solve(problem: Problem, scaled: bool = True, **settings: Any) -> Solved:
    if not problem.questions:
        raise InputError('nothing is asked. Add `questions`, or give --ask, as in --ask "filter 2"')
    work = Working.begin(problem, scaled, **settings)
    return Solved(problem, work, tuple(answer(work, question) for question in problem.questions))
