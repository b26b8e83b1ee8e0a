"""Verdicts on somebody's lines: against the key first, and then against their own earlier values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from flint import fmpq

from derivhmm.exact.values import Ratio, entries, map_entries
from derivhmm.inference import rules
from derivhmm.inference.classes import Classes
from derivhmm.inference.paths import path_chance
from derivhmm.inference.working import Working
from derivhmm.marking.blur import Slack
from derivhmm.marking.carrying import Carrying, admits, is_distribution
from derivhmm.marking.diagnosis import Diagnosis, Explanation, ranked
from derivhmm.marking.fit import algebraic_fits, fits, is_near
from derivhmm.marking.lines import Line, is_algebraic
from derivhmm.marking.mistakes import PREFERENCE, Mistake
from derivhmm.marking.precision import carried_coarsely, habit_of, precisions
from derivhmm.marking.written import Written
from derivhmm.trace.step import Paths, Step, ancestry

_NOT_PROBABILITIES = ("fundamental", "steps", "expected", "counts", "added", "count", "weights")


@dataclass(frozen=True, eq=False)
class Judged:
    line: Line
    verdict: str
    mistakes: Sequence[Mistake] = ()  # the likeliest first
    impossible: bool = False  # it cannot be a probability
    given_theirs: Any = None  # the value from their own earlier lines, where that is not the key's

    @property
    def causes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(mistake.name for mistake in self.mistakes))

    @property
    def needs_review(self) -> bool:
        return self.impossible or self.verdict in ("unreadable", "imprecise")


@dataclass
class Judge:
    work: Working
    lines: Sequence[Line]
    judged: list[Judged] = field(default_factory=list)
    explanations: dict[int, list[Explanation]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        precision, steps = precisions(self.lines), frozenset(line.step for line in self.lines if line.written)
        self.key, self.own = Carrying(precision, steps), Carrying(precision, steps, literal=True)
        self.strayed: set[Step] = set()
        self.habit = habit_of(self.lines)
        self.exact = bool(self.work.model.ring.names)
        for line in self.lines:
            self.judged.append(self._judge(line) if line.written else Judged(line, "unreadable"))

    @property
    def faults(self) -> int:
        return sum(judged.verdict == "wrong" for judged in self.judged)

    def _judge(self, line: Line) -> Judged:
        step, written = line.step, line.written
        assert written is not None
        if is_algebraic(step):
            right = algebraic_fits(step, written, self.work.model.ring)
            return Judged(line, "wrong" if not right else "imprecise" if written.too_short else "correct")
        astray = bool(self.strayed) and not self.strayed.isdisjoint(ancestry([step]))
        verdict = self._against(self.key, line, is_key=True)
        if verdict != "correct" and (astray or (self.strayed and step.role == "viterbi joint")):
            theirs = self._against(self.own, line, is_key=False)
            # Too coarse to tell by the key, it is still wrong if their own lines rule it out.
            stands = verdict and (theirs or written.labels or fits(step, written, step.value, loosely=True))
            verdict = "follows" if theirs == "correct" else verdict if stands else theirs
        if verdict in ("correct", "imprecise") and not astray and self._hides_mistake(line):
            verdict = None
        judged = Judged(line, verdict or "wrong")
        if not verdict:
            judged = replace(
                judged, impossible=_is_impossible(line), given_theirs=self.own.point(step) if astray else None
            )
        if not verdict or (verdict == "imprecise" and written.too_short):
            found = self.explanations[len(self.judged)] = Diagnosis(self.work, line, self.own).explanations()
            if not verdict:
                self._adopt(ranked([found], PREFERENCE)[0])
        if verdict == "correct":
            self.key.anchor(step, written, True)
        else:
            self.strayed.add(step)
        if not judged.impossible or _can_be_carried(step, written):
            agrees = bool(verdict) and not written.too_short
            self.own.anchor(step, written, agrees and (not astray or self._against(self.own, line, False) == "correct"))
        return judged

    def _adopt(self, explanations: Sequence[Explanation]) -> None:
        """With a mistake of method known, so is what it did to the lines and entries that were not written."""
        for likeliest in explanations[:1]:
            if likeliest.carrying and all(step.rule for step in likeliest.mistake.changes):
                self.own = likeliest.carrying
                self.strayed.update(likeliest.mistake.changes)

    def _hides_mistake(self, line: Line) -> bool:
        """Whether it fits only by coarser rounding than is the writer's habit, while a standard mistake gives it."""
        needed_slack = line.step in self.key.blurs or (line.written and line.written.labels and self.key.blurs)
        if not needed_slack or not self.habit:
            return False
        strict = Carrying(
            dict.fromkeys(self.key.precision, self.habit),
            self.key.lines,
            literal=True,
            slack=Slack(strict=True),
            anchors=self.key.anchors,
        )
        return not self._against(strict, line, True) and Diagnosis(self.work, line, strict).has_standard_explanation()

    def _against(self, carrying: Carrying, line: Line, is_key: bool) -> str | None:
        """`correct` or `imprecise`; None if it does not fit."""
        step, written = line.step, line.written
        assert written is not None
        if written.labels:
            return self._labels_against(carrying, step, written, is_key)
        exact = step.value if is_key else carrying.point(step)
        for form in _forms(step, written):
            value = form(exact)
            if is_near(written, value, fmpq(0)):
                return "correct"
            if self.exact or (is_key and written.precision is None):
                continue
            if (
                fits(step, written, value)
                or fits(step, written, _settled(form(carrying.blur(step))))
                or (is_key and carried_coarsely(step, written))
            ):
                drifted = not line.log and not any(_is_roughly(written, own) for own in (value, self.own.point(step)))
                return "imprecise" if written.too_short or drifted else "correct"
            says_something = any(entry.value for entry in written.entries.values())
            if (
                written.precision
                and says_something
                and fits(step, written, _settled(form(carrying.blur(step))), loosely=True)
            ):
                return "imprecise"
        return self._as_their_path(line) if not is_key and step.role == "viterbi joint" else None

    def _labels_against(self, carrying: Carrying, step: Step, written: Written, is_key: bool) -> str | None:
        if isinstance(step.value, Classes):
            return (
                "correct"
                if set(map(frozenset, written.labels)) == {frozenset(c.states) for c in step.value.classes}
                else None
            )
        if not isinstance(step.value, Paths):
            return "correct" if written.labels == ((step.value if is_key else carrying.point(step)).states,) else None
        if all(
            admits(step, path, (lambda source: source.value) if is_key else carrying.point) for path in written.labels
        ):
            return "correct"
        if self.exact or self.work.model.pairs or not step.inputs or isinstance(step.inputs[-1].value, tuple):
            return None
        for source in step.inputs:
            carrying.blur(source)
        carrying.slack.precision = None
        return "imprecise" if all(admits(step, path, carrying.blur) for path in written.labels) else None

    def _as_their_path(self, line: Line) -> str | None:
        """The probability of the path that they gave, though that is not the best."""
        assert line.written is not None
        for other in self.lines:
            if (
                other.step.role == "viterbi"
                and other.written
                and len(other.written.labels[0]) == len(line.question.evidence)
            ):
                step = path_chance(self.work, line.question.evidence, other.written.labels[0])
                blurred = Carrying(dict.fromkeys(ancestry([step]), line.written.precision), frozenset([step])).blur(
                    step
                )
                if fits(step, line.written, blurred):
                    return "correct"
        return None

    def explained(self) -> list[Judged]:
        judged = list(self.judged)
        for place, found in zip(self.explanations, ranked(list(self.explanations.values()), PREFERENCE)):
            own = judged[place]
            # A figure as short as 0.6 is wrong only if a mistake gives just that, and the next lines go on from it.
            if own.verdict == "imprecise":
                found = [
                    each
                    for each in found
                    if each.carrying
                    and each.mistake.standard
                    and own.line.written
                    and is_near(own.line.written, each.carrying.point(own.line.step), fmpq(0))
                ]
                if not found or not any(
                    later.verdict in ("follows", "wrong") for later in judged[place + 1 : place + 2]
                ):
                    continue
            judged[place] = replace(own, verdict="wrong", mistakes=[each.mistake for each in found])
        return judged


def _forms(step: Step, written: Written) -> Iterator[Any]:
    """A backward message may be normalised."""
    yield lambda value: value
    theirs = [entry.value.rational for entry in written.entries.values()]
    if step.role == "backward" and (
        None in theirs or len(theirs) < len(step.value) or abs(sum(theirs) - 1) < fmpq(1, 20)
    ):
        yield lambda value: rules.divide(value, rules.total(value))


def _is_roughly(written: Written, value: Any) -> bool:
    return is_near(written, value, max(entry.rational or fmpq(0) for entry in entries(value)) / 10)


def _settled(value: Any) -> Any:
    def quotient(entry: Ratio) -> Ratio:
        if isinstance(entry.den, int):
            return entry
        return Ratio(
            entry.num * inverse
            if (inverse := entry.den.rounded().inverse())
            else entry.den.slack.between(fmpq(0), fmpq(1)),
            1,
        )

    return map_entries(value, quotient)


def _is_impossible(line: Line) -> bool:
    assert line.written is not None
    bounded = not any(word in line.step.role for word in _NOT_PROBABILITIES)
    values = [entry.value for entry in line.written.entries.values()]
    if len(values) > 1 and not any(values) and is_distribution(line.step):
        return True
    return any(
        not value.den or (value.rational is not None and (value.rational < 0 or (bounded and value.rational > 1)))
        for value in values
    )


def _can_be_carried(step: Step, written: Written) -> bool:
    """Whether later lines could have been worked from it, though it is no probability."""
    values = [entry.value.rational for entry in written.entries.values()]
    return len(values) == len(entries(step.value)) and all(value is not None and value >= 0 for value in values)
