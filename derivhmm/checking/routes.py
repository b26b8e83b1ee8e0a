"""The routes through a problem's working: normalising at every step, or once at the end, and so on."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from derivhmm import limits
from derivhmm.checking.names import Name, name_key, name_of_part, read_name, unknown_line
from derivhmm.errors import InputError, quoted
from derivhmm.problems.context import Context
from derivhmm.problems.languages import notation_of
from derivhmm.problems.problem import Problem, Question
from derivhmm.problems.result import Result
from derivhmm.problems.solve import begin, result_of
from derivhmm.reading.labels import Labels
from derivhmm.trace.shapes import axes_of
from derivhmm.trace.step import Step


@dataclass(frozen=True)
class Found:
    """What a name means: a step on each route that has it, and the labels of the one entry that it names, if any."""

    question: Question
    result: Result
    steps: tuple[Step, ...]
    stem: str  # the name without those labels
    labels: tuple[str, ...] = ()


class Routes:
    """They share one trace, so a line that is the same on two routes is one step. `work` is on the course's own."""

    def __init__(self, problem: Problem, work: Context | None = None) -> None:
        self.problem = problem
        self.scaled = work.route.scaled if work else notation_of(problem.options).scaled
        self.own = work or replace(begin(problem, self.scaled), stepwise=limits.CHECKED_OBSERVATIONS)

    @property
    def marked(self) -> list[Context]:
        """Those that may have a mark scheme of their own, the course's first."""
        return [self.own, *map(self.own.on, self.problem.domain.marked_routes(self.problem))]

    def name(self, typed: object, raw: object = None) -> Name:
        return read_name(self.problem, typed, raw, self.scaled)

    def result(self, question: Question) -> Result:
        limits.at_most(limits.CHECKED_OBSERVATIONS, len(question.evidence), "observations in a calculation to check")
        return result_of(self.own, question)

    def _results(self, question: Question, wanted: str) -> list[Result]:
        """On each route that may have the line. One whose numbers grow past a limit is one that nobody takes."""
        results, routes = [self.result(question)], self.problem.domain.tasks[question.kind].routes
        for route in routes(self.own, question, wanted) if routes else ():
            with suppress(InputError):
                results.append(result_of(self.own.on(route), question))
        return results

    def find(self, name: Name) -> Found:
        parts: dict[str, None] = {}
        for question in name.questions:
            results = self._results(question, name.text)
            if found := [own for result in results if (own := _find_in(question, result, name.text))]:
                return replace(found[0], steps=tuple(dict.fromkeys(own.steps[0] for own in found)))
            if name_key(name.text).startswith(name_key(question.text)):
                parts |= dict.fromkeys(name_of_part(question, part) for part in results[0].parts)
        if len(parts) > 1:
            listed = ", ".join(list(parts)[:12])
            raise InputError("name-a-part", typed=quoted(name.typed), listed=listed)
        raise unknown_line(name.typed, self.problem)


def _find_in(question: Question, result: Result, wanted: str) -> Found | None:
    key, entry = name_key(wanted), None
    if isinstance(result.value, list) and key == name_key(question.text):
        return Found(question, result, (result.answer_steps[0],), wanted)  # any of its answers will do
    for text, step in _named_steps(question, result):
        if name_key(text) == key:
            return Found(question, result, (step,), text)
        if entry is None and key.startswith(name_key(text)) and (labels := _entry_labels(step, text, wanted)):
            entry = Found(question, result, (step,), text, labels)
    return entry


def _named_steps(question: Question, result: Result) -> Iterator[tuple[str, Step]]:
    """The answer's parts, and then its working from the end back."""
    yield from ((name_of_part(question, part), part.step) for part in result.parts)
    pending = deque(reversed(result.steps))
    seen = set(pending)
    while pending:
        step = pending.popleft()
        if step.rule:
            yield step.name, step
        fresh = [source for source in (*step.inputs, *step.quantity.details) if source not in seen]
        seen.update(fresh)
        pending.extend(fresh)


def _entry_labels(step: Step, text: str, wanted: str) -> tuple[str, ...]:
    """`filter 2 rain` is one entry of `filter 2`, and `power 2 B` one row of `power 2`."""
    match = re.fullmatch(rf"(?i){re.escape(text)}(?: |(?=[\[(]))[\[(]?(.+?)[\])]?", wanted)
    if not match or not (axes := axes_of(step)):
        return ()
    rows = Labels(axes[0])
    if rows.find(match[1]) is not None:
        return (match[1],)
    row, *rest = rows.words(match[1])
    return (row, rest[0]) if len(axes) == 2 and len(rest) == 1 and rows.find(row) is not None else ()
