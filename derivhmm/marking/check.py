"""Verdicts on somebody's lines: against the key first, and then against their own earlier values."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from flint import fmpq

from derivhmm import limits
from derivhmm.errors import InputError, within
from derivhmm.exact.decimals import power_of_ten, rounded
from derivhmm.exact.values import Ratio, entries, map_entries
from derivhmm.inference import rules
from derivhmm.inference.classes import Classes
from derivhmm.inference.paths import path_chance
from derivhmm.inference.solve import answer
from derivhmm.inference.working import Working
from derivhmm.marking.blur import Precision
from derivhmm.marking.carrying import Carrying, admits
from derivhmm.marking.diagnosis import Diagnosis, Explanation, ranked
from derivhmm.marking.fit import algebraic_fits, fits, is_near
from derivhmm.marking.lines import Line, Name, find_line, is_algebraic, read_name
from derivhmm.marking.mistakes import PREFERENCE, Mistake
from derivhmm.marking.written import Written
from derivhmm.models.data import as_list, as_mapping, is_blank
from derivhmm.models.problem import Problem
from derivhmm.trace.replay import evaluate, replay
from derivhmm.trace.step import Paths, Step, ancestry, is_worked

ACCEPTED = ("correct", "follows", "imprecise")
_AFTER_PATH = ("viterbi joint", "viterbi posterior")
_FOR_PATHS = Precision(limits.ENTRY_DIGITS, 3)
_NOT_PROBABILITIES = ("fundamental", "steps", "expected", "counts", "added", "count", "weights")


@dataclass(frozen=True, eq=False)
class Judged:
    line: Line
    verdict: str
    mistakes: Sequence[Mistake] = ()  # the likeliest first
    impossible: bool = False  # it cannot be a probability, so nothing was carried on from it
    given_theirs: Any = None  # the value from their own earlier lines, where that is not the key's

    @property
    def causes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(mistake.name for mistake in self.mistakes))

    @property
    def needs_review(self) -> bool:
        return self.impossible or self.verdict in ("unreadable", "imprecise")


@dataclass(frozen=True)
class Checked:
    work: Working
    lines: Sequence[Judged]  # in the order of the derivation
    blank: Sequence[str] = ()

    @property
    def first_error(self) -> Judged | None:
        return next((judged for judged in self.lines if judged.verdict == "wrong"), None)

    @property
    def passed(self) -> bool:
        return all(judged.verdict in ACCEPTED for judged in self.lines)


def _is_empty(raw: Any) -> bool:
    parts = list(raw.values()) if isinstance(raw, Mapping) else as_list(raw)
    return is_blank(raw) if parts is None else all(map(_is_empty, parts))


def check(problem: Problem, answers: Any, scaled: bool = True) -> Checked:
    """`scaled` is False where the course works without normalising."""
    written = as_mapping(answers, "filter 1: [0.818, 0.182]")
    limits.at_most(10 * limits.CHECKED_OBSERVATIONS, len(written), "lines to check")
    names: list[tuple[Any, Name, Any]] = []
    for key, raw in written.items():
        with within(key):
            names.append((key, read_name(problem, key, raw), raw))
    blank = [name.typed for _, name, raw in names if _is_empty(raw)]
    names = sorted((each for each in names if not _is_empty(each[2])), key=lambda each: each[1].rank)
    attempts: list[_Judge] = []
    for work in _routes(problem, [name for _, name, _ in names], scaled):
        lines = []
        for key, name, raw in names:
            with within(key):
                lines.append((name.rank[0], find_line(work, name, raw)))
        ordered = sorted(
            lines, key=lambda pair: (pair[0], pair[1].step.role in _AFTER_PATH, pair[1].step.position, pair[1].is_alpha)
        )
        attempts.append(_Judge(work, [line for _, line in ordered]))
        if not attempts[-1].faults:
            break
    best = min(attempts, key=lambda judge: judge.faults)
    return Checked(best.work, best.explained(), blank)


def _routes(problem: Problem, names: Sequence[Name], scaled: bool) -> Iterator[Working]:
    """The ways to go about it that the names of the lines leave open: normalising as one goes, or once at the end."""
    words = {name.text.split()[0] for name in names}
    normalising = bool(words & {"predicted", "updated", "normaliser", "alpha"})
    unnormalised = "forward" in words or not scaled or bool(problem.model.ring.names)

    def begin(scaled: bool) -> Working:
        return replace(Working.begin(problem, stepwise=limits.CHECKED_OBSERVATIONS), scaled=scaled)

    if unnormalised and not normalising:
        yield begin(False)
        if not words & {"filter", "smooth", "predict", "pairwise"} and "forward" in words:
            return
    totals = [name.questions[0] for name in names if name.text in ("likelihood", "viterbi posterior")]
    work = begin(True)
    with suppress(InputError):
        for question in totals:
            answer(work, replace(question, kind="filter", argument=str(len(question.evidence)), options={}))
    yield work
    if totals:
        yield replace(begin(True), by_normalisers=False)


def _precisions(lines: Sequence[Line]) -> dict[Step, Precision | None]:
    """For each step, the coarsest precision of the nearest written lines after it and rounded lines before it."""
    steps = ancestry(line.step for line in lines)
    own = {line.step: line.written for line in lines if line.written}
    after: dict[Step, Precision | None] = {}
    for step in reversed(steps):
        written = own.get(step)
        precision = after[step] = (written.precision if written.entries else _FOR_PATHS) if written else after.get(step)
        for source in step.inputs if precision else ():
            after[source] = precision and precision.coarser(after.get(source))
    before: dict[Step, Precision | None] = {}
    for step in steps:
        for source in step.inputs:
            if earlier := before.get(source):
                before[step] = earlier.coarser(before.get(step))
        if (needed := after[step]) and step not in own:
            after[step] = needed.coarser(before.get(step))
        if written := own.get(step):
            was_rounded = (
                written.precision
                and not written.too_short
                and not is_algebraic(step)
                and not is_near(written, step.value, fmpq(0))
            )
            before[step] = (
                written.precision
                if was_rounded
                and written.precision
                and is_near(written, step.value, 5 * power_of_ten(-written.precision.decimals))
                else None
            )
    return after


@dataclass
class _Judge:
    work: Working
    lines: Sequence[Line]
    judged: list[Judged] = field(default_factory=list)
    explanations: dict[int, list[Explanation]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        precision, steps = _precisions(self.lines), frozenset(line.step for line in self.lines if line.written)
        self.key, self.own = Carrying(precision, steps), Carrying(precision, steps)
        self.strayed: set[Step] = set()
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
            verdict = {"correct": "follows"}.get(theirs or "", verdict or theirs)
        judged = Judged(line, verdict or "wrong", impossible=not verdict and _is_impossible(line))
        if not verdict:
            judged = replace(judged, given_theirs=self.own.point(step) if astray else None)
        if not verdict or (verdict == "imprecise" and written.too_short):
            found = self.explanations[len(self.judged)] = Diagnosis(self.work, line, self.own).explanations()
            # With the mistake known, what it did to the lines and entries that were not written is known too.
            if not verdict and (likeliest := ranked([found], PREFERENCE)[0]) and (under := likeliest[0].carrying):
                changed = [each for each in likeliest[0].mistake.changes if each.rule]
                if len(changed) == len(likeliest[0].mistake.changes):
                    self.own = under
                    self.strayed.update(changed)
        if verdict == "correct":
            self.key.anchor(step, written, True)
        else:
            self.strayed.add(step)
        if not judged.impossible:
            agrees = (
                verdict is not None
                and not written.too_short
                and (not astray or self._against(self.own, line, False) == "correct")
            )
            self.own.anchor(step, written, agrees)
        return judged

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
                or (is_key and _carried_coarsely(step, written))
            ):
                largest = max(entry.rational or 0 for entry in entries(value))
                return (
                    "imprecise"
                    if written.too_short or not (line.log or is_near(written, value, largest / 10))
                    else "correct"
                )
            if written.precision and fits(step, written, _settled(form(carrying.blur(step))), loosely=True):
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


def _carried_coarsely(step: Step, written: Written) -> bool:
    """Whether it is the full result of lines that were rounded to fewer digits, as 0.55 · 0.639 = 0.35145 is."""
    steps = ancestry([step])
    for digits in range(3, min(written.precision.digits, 6)) if written.precision else ():
        for cut in (
            lambda entry, digits=digits: Ratio.of(rounded(entry.num, entry.den, digits).value),
            lambda entry, digits=digits: Ratio.of(
                fmpq((2 * entry.num * 10**digits + entry.den) // (2 * entry.den), 10**digits)
            ),
        ):

            def pen(own: Step, inputs: Sequence[Any], cut: Any = cut) -> Any:
                value = evaluate(own, inputs)
                return map_entries(value, cut) if is_worked(own) and own is not step else value

            with suppress(ArithmeticError, StopIteration, ValueError):
                if fits(step, written, replay(steps, pen)[step]):
                    return True
    return False


def _is_impossible(line: Line) -> bool:
    assert line.written is not None
    bounded = not any(word in line.step.role for word in _NOT_PROBABILITIES)
    values = [entry.value for entry in line.written.entries.values()]
    return any(
        not value.den or (value.rational is not None and (value.rational < 0 or (bounded and value.rational > 1)))
        for value in values
    )
