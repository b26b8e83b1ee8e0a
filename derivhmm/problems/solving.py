"""A problem's questions, answered in one trace."""

from dataclasses import dataclass, replace
from functools import cached_property

from derivhmm.errors import InputError, Message, quoted, unknown, within
from derivhmm.problems.context import Context, Route
from derivhmm.problems.languages import notation_of
from derivhmm.problems.options import Options
from derivhmm.problems.problem import PROSE, Problem, Question
from derivhmm.problems.result import Result
from derivhmm.problems.task import Task
from derivhmm.reading.fields import keyword
from derivhmm.trace import ancestry
from derivhmm.trace.export import Trace


@dataclass(frozen=True, eq=False)
class Solved:
    problem: Problem
    work: Context
    results: tuple[Result, ...] = ()

    @property
    def answers(self) -> list[tuple[Question, Result]]:
        return list(zip(self.problem.questions, self.results))

    @cached_property
    def trace(self) -> Trace:
        steps = ancestry(step for result in self.results for step in result.steps)
        if details := [detail for step in steps for detail in step.quantity.details]:
            steps = ancestry([*steps, *details])
        return Trace(steps, self.problem.model.ring)


def begin(problem: Problem, scaled: bool = True, values_only: bool = False) -> Context:
    """Formulas are never normalised on the way, since each division would only lengthen them."""
    work = problem.domain.begin(problem, Route(scaled and not problem.model.ring.names))
    return replace(work, values_only=True) if values_only and problem.domain.can_abridge else work


def answer(work: Context, question: Question) -> Result:
    tasks = work.problem.domain.tasks
    if (task := tasks.get(question.kind)) is None:
        named = [name for name, own in sorted(tasks.items()) if own.example.startswith(name) and name != PROSE]
        raise unknown("question", question.kind, named, *question.path)
    with within(*question.path, called=Message("question", text=quoted(question.text))):
        part = keyword(question.argument) if task.parts else ""
        if part not in task.parts and bool(question.argument) != bool(task.argument) and not task.may_stand_alone:
            raise InputError("question-form", example=task.example)
        if others := question.options.keys() - {key.name for key in task.options}:
            raise InputError("no-such-option", min(others), option=min(others))
        result = task.solve(work, question)
        return _only(result, task, part) if part in task.parts else result


def _only(result: Result, task: Task[Context], name: str) -> Result:
    """One part of the answer, with just the working that it needs."""
    if (step := next((part.step for part in result.parts if part.keys == (name,)), None)) is None:
        raise InputError("part-changes", name=task.name)
    needed, title = set(ancestry([step])), f"{result.title}-{name}"
    outline = (replace(remark, steps=tuple(filter(needed.__contains__, remark.steps))) for remark in result.outline)
    return replace(result, title=title, ask=title, value=step, outline=tuple(own for own in outline if own.steps))


def cached_answer(work: Context, question: Question) -> Result:
    """The same as `answer`, for those who ask many times over."""
    key = (question.text, question.path, question.evidence, str(question.options) if question.options else "")
    return work.once(key, lambda: answer(work, replace(question, path=())))


def solve(problem: Problem, options: Options | None = None, values_only: bool = False) -> Solved:
    """On the route of the notation in `options`, by default the problem's own."""
    scaled = notation_of(options or problem.options).scaled
    if not problem.questions:
        raise InputError("nothing-asked", example=next(iter(problem.domain.tasks.values())).example)
    work = begin(problem, scaled, values_only)
    return Solved(problem, work, tuple(answer(work, question) for question in problem.questions))
