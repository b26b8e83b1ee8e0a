"""The routes through a problem's working: normalising at every step, or once at the end, and so on."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from derivhmm import limits
from derivhmm.errors import InputError, quoted
from derivhmm.inference.finding import Finding
from derivhmm.inference.solve import answer
from derivhmm.inference.working import Working
from derivhmm.marking.names import Name, name_key, result_names, unknown_line
from derivhmm.marking.shapes import axes_of
from derivhmm.models.labels import Labels
from derivhmm.models.problem import Problem, Question
from derivhmm.trace.step import Step

_SCALED_OR_NOT = ("filter", "predict", "smooth", "pairwise", "fixed-lag", "decode", "expected-counts", "p")
_RESCALABLE = ("backward", "weighted", "combined", "trellis", "best")


def finding_of(work: Working, question: Question) -> Finding:
    key = (question.text, question.path, question.evidence)
    return work.once(key, lambda: answer(work, replace(question, path=())))


@dataclass(frozen=True)
class Found:
    """What a name means: a step on each route that has it, and the labels of the one entry that it names, if any."""

    question: Question
    finding: Finding
    steps: tuple[Step, ...]
    stem: str  # the name without those labels
    labels: tuple[str, ...] = ()


class Routes:
    """They share one notebook, so a line that is the same on two routes is one step."""

    def __init__(self, problem: Problem, scaled: bool, work: Working | None = None) -> None:
        self.problem, self.scaled = problem, scaled
        self.own = work or Working.begin(problem, scaled, stepwise=limits.CHECKED_OBSERVATIONS)
        self._long = replace(self.own, scaled=True, long_way=True)
        self._unscaled = replace(self.own, scaled=False)
        self._rescaled = [replace(work, rescaled=True) for work in (self._long, self._unscaled)]

    @property
    def marked(self) -> list[Working]:
        """Those that may have a mark scheme of their own, the course's first."""
        return [self.own, self._long, self._unscaled] if self.problem.model.sensors else [self.own, self._long]

    def _others(self, question: Question, wanted: str) -> list[Working]:
        """Those on which the line may be another step than on the course's own."""
        if question.kind in ("power", "baum-welch"):
            return [self._long]
        if not self.problem.model.sensors:
            return []
        if wanted.startswith(_RESCALABLE):
            return (
                [self._long, self._unscaled, *self._rescaled] if wanted.startswith("combined") else self._rescaled[:1]
            )
        if question.kind in ("likelihood", "viterbi") or wanted.startswith(f"smooth {len(question.evidence)}"):
            return [self._long, self._unscaled]
        if question.kind in _SCALED_OR_NOT:
            return [self._unscaled if self.own.scaled else self._long]
        return []

    def _findings(self, question: Question, wanted: str) -> list[Finding]:
        """On each route. One whose numbers grow past a limit is one that nobody takes."""
        findings = [finding_of(self.own, question)]
        for work in self._others(question, wanted):
            with suppress(InputError):
                findings.append(finding_of(work, question))
        return findings

    def find(self, name: Name) -> Found:
        wanted, parts = re.sub(r"^alpha", "normaliser", name.text), list[str]()
        for question in name.questions:
            observations = len(question.evidence)
            limits.at_most(limits.CHECKED_OBSERVATIONS, observations, "observations in a calculation to check")
            findings = self._findings(question, wanted)
            if found := [own for finding in findings if (own := _find_in(question, finding, wanted))]:
                return replace(found[0], steps=tuple(dict.fromkeys(own.steps[0] for own in found)))
            if name_key(wanted).startswith(name_key(question.text)):
                parts += [text for text, _ in result_names(question, findings[0])]
        if len(parts := list(dict.fromkeys(parts))) > 1:
            raise InputError(f"{quoted(name.typed)} has several parts. Name one: {', '.join(parts[:12])}")
        raise unknown_line(name.typed, self.problem)


def _find_in(question: Question, finding: Finding, wanted: str) -> Found | None:
    key, entry = name_key(wanted), None
    if key == "stationary":
        return Found(question, finding, (finding.results[0],), wanted)
    for text, step in _named_steps(question, finding):
        if name_key(text) == key:
            return Found(question, finding, (step,), text)
        if entry is None and key.startswith(name_key(text)) and (labels := _entry_labels(step, text, wanted)):
            entry = Found(question, finding, (step,), text, labels)
    return entry


def _named_steps(question: Question, finding: Finding) -> Iterator[tuple[str, Step]]:
    """The answer's parts, and then its working from the end back."""
    yield from result_names(question, finding)
    pending = deque(reversed(finding.steps))
    seen = set(pending)
    while pending:
        step = pending.popleft()
        if step.rule:
            yield step.name, step
        fresh = [source for source in step.inputs if source not in seen]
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
