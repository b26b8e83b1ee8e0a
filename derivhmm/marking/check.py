"""Checking a calculation, along whichever route through the working fits it best."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, within
from derivhmm.inference.solve import answer
from derivhmm.inference.working import Working
from derivhmm.marking.judge import Judge, Judged
from derivhmm.marking.lines import Name, find_line, read_name
from derivhmm.models.data import as_list, as_mapping, is_blank
from derivhmm.models.problem import Problem

ACCEPTED = ("correct", "follows", "imprecise")
_IN_PARTS = ("viterbi", "decode", "absorption", "hitting", "count", "expected-counts", "baum-welch", "fixed-lag")
_AFTER_PATH = ("viterbi joint", "viterbi posterior")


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
    names = [part for each in names for part in _parts(problem, *each)]
    names = sorted((each for each in names if not _is_empty(each[2])), key=lambda each: each[1].rank)
    attempts: list[Judge] = []
    for work in _routes(problem, [name for _, name, _ in names], scaled):
        lines = []
        try:
            for key, name, raw in names:
                with within(key):
                    lines.append((name.rank[0], find_line(work, name, raw)))
        except InputError:
            if not attempts:
                raise
            continue
        ordered = sorted(
            lines, key=lambda pair: (pair[0], pair[1].step.role in _AFTER_PATH, pair[1].step.position, pair[1].is_alpha)
        )
        attempts.append(Judge(work, [line for _, line in ordered]))
        if not attempts[-1].faults:
            break
    best = min(attempts, key=lambda judge: judge.faults)
    return Checked(best.work, best.explained(), blank)


def _parts(problem: Problem, key: Any, name: Name, raw: Any) -> list[tuple[Any, Name, Any]]:
    """`absorption: {steps: ...}` is the line `absorption steps`, and so for any answer with several parts."""
    question = name.questions[0]
    several = question.kind in _IN_PARTS or question.argument == "all"
    if not (isinstance(raw, Mapping) and several and name.text.casefold() == question.text.casefold()):
        return [(key, name, raw)]
    stem = name.typed.removesuffix(" all")
    with within(key):
        return [
            (key, read_name(problem, stem if part == "paths" else f"{stem} {part}", own), own)
            for part, own in raw.items()
        ]


def _routes(problem: Problem, names: Sequence[Name], scaled: bool) -> Iterator[Working]:
    """The ways to go about it that the names of the lines leave open: normalising as one goes, or once at the end."""
    words = {name.text.split()[0] for name in names}
    normalising = bool(words & {"predicted", "updated", "normaliser", "alpha"})
    unnormalised = "forward" in words or not scaled or bool(problem.model.ring.names)

    def begin(scaled: bool) -> Working:
        return replace(Working.begin(problem, stepwise=limits.CHECKED_OBSERVATIONS), scaled=scaled)

    # When normalising as one goes, the last time needs no backward message, and so has no line `combined`.
    unnormalised |= any(name.text == f"combined {len(name.questions[0].evidence)}" for name in names)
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
