"""A written line: the steps that it may be, and what it says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from flint import fmpq

from derivhmm.errors import InputError, quoted
from derivhmm.exact.decimals import logarithm
from derivhmm.exact.values import Ratio, Vector, entries
from derivhmm.inference import rules
from derivhmm.inference.classes import Classes
from derivhmm.inference.finding import Finding
from derivhmm.inference.particles import Particles
from derivhmm.inference.working import Working
from derivhmm.marking.figures import Written, as_written, exponentiated, inverted
from derivhmm.marking.names import Name
from derivhmm.marking.routes import Found
from derivhmm.marking.shapes import axes_of
from derivhmm.marking.written import Reader
from derivhmm.models.containers import as_list, labelled
from derivhmm.models.labels import Labels
from derivhmm.models.problem import Question
from derivhmm.trace.step import Paths, Step


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    steps: tuple[Step, ...]  # the same value on each route, the likeliest first
    question: Question
    finding: Finding
    raw: Any
    written: Written | None = None
    short: Written | None = None  # with just the digits that it has, where those are fewer than a paper asks for
    problem: str = ""  # why it cannot be read
    log: str = ""
    stands_for: tuple[Step, ...] = ()  # in a mark scheme, where those are not just its own steps

    @property
    def step(self) -> Step:
        return self.steps[0]

    @property
    def typed(self) -> str:
        """What was written, on one line."""
        return _on_one_line(self.raw)

    @property
    def is_alpha(self) -> bool:
        return self.step.role == "normaliser" and "normali" not in self.name.casefold()


def _on_one_line(raw: Any) -> str:
    raw = labelled(raw, (), ())
    parts = list(raw.values()) if isinstance(raw, Mapping) else as_list(raw)
    return str(raw) if parts is None else "; ".join(map(_on_one_line, parts))


def read_line(work: Working, reader: Reader, name: Name, found: Found, raw: Any) -> Line:
    line = Line(name.typed, found.steps, found.question, found.finding, raw)
    try:
        if isinstance(line.step.value, Paths | Particles | Classes):
            return replace(line, written=_read_labels(line.step, raw))
        line = _read_numbers(reader, line, name.log)
    except InputError as error:
        return replace(line, problem=error.message)
    is_stationary = line.question.kind == "stationary" and line.step in line.finding.results
    return _among_stationary(work, line) if is_stationary and len(line.finding.results) > 1 else line


def _read_labels(step: Step, raw: Any) -> Written:
    labels, items = Labels(step.axes[0], "state"), as_list(raw)
    if isinstance(raw, Mapping):
        raise InputError("a list of states is expected here")
    if items is not None:
        groups = items if items and as_list(items[0]) is not None else [items]
    else:
        text = str(raw)
        between = r"[;|]" if isinstance(step.value, Classes) and "|" not in text else r"\||\s+(?:or|oppure)\s+"
        # Brackets around a group are dropped, unless labels have brackets of their own.
        if any(set(label) & set("[](){}") for label in labels):
            groups = [part.strip() for part in re.split(between, text)]
        else:
            groups = [part.strip("[](){}⟨⟩ ") for part in re.split(between + r"|\}\s*,?\s*\{", text)]
    return Written(labels=tuple(labels.places(group) for group in groups))


def _read_numbers(reader: Reader, line: Line, log: str) -> Line:
    step = line.step
    if not (isinstance(step.value, Ratio) or axes_of(step)):
        raise InputError(f"{quoted(line.name)} is not a line that can be checked")
    numbers, written = reader.numbers(line.raw, axes_of(step), line.steps)
    if log:
        if reader.model.ring.names:
            raise InputError("logarithms can be checked only where every parameter has a value")
        base, terms = _base(log, written, step), 2 * (step.time or len(line.question.evidence)) + 2
        return replace(line, written=exponentiated(written, base, terms), log=base)
    if line.is_alpha:
        return replace(line, written=inverted(written))
    if reader.asked and any(entry.loose != entry.window for entry in written.entries.values() if entry.loose):
        trimmed = {place: replace(n, figure=n.figure and n.figure.trimmed()) for place, n in numbers.items()}
        return replace(line, written=written, short=as_written(trimmed))
    return replace(line, written=written)


def _base(base: str, written: Written, step: Step) -> str:
    """Where the name does not say, the base under which the figure is nearest to the truth."""
    if base != "any":
        return base
    pairs = [
        (entry.value.rational, key.rational)
        for place, entry in written.entries.items()
        if entry.value.den and (key := entries(step.value)[place])
    ]
    return min(
        ("e", "2", "10"), key=lambda own: sum(abs(theirs - logarithm(key, own, 6)[0].value) for theirs, key in pairs)
    )


def mixture(weights: Vector, *distributions: Vector) -> Vector:
    scaled = [
        rules.weigh(Vector((weight,) * len(own), weights.den), own) for weight, own in zip(weights.nums, distributions)
    ]
    return rules.weighted_sum((1,) * len(scaled), *scaled)


def _with_unwritten(shares: list[fmpq], shown: list[fmpq]) -> list[fmpq]:
    """Each class's whole share, where only so much of it is `shown`. Those that are not shown at all have the rest."""
    whole = [share / part if part else fmpq(0) for share, part in zip(shares, shown)]
    if 0 in shown:
        whole[shown.index(fmpq(0))] = max(1 - sum(whole), fmpq(0))
    return whole


def _among_stationary(work: Working, line: Line) -> Line:
    """Any mixture of a reducible chain's stationary distributions is stationary. The line is judged against the one
    that gives each closed class the share that was written, and stands for the class with the largest.
    """
    assert line.written is not None
    figures = {place: entry.value.rational for place, entry in line.written.entries.items()}
    if None in figures.values():
        figures = {place: fmpq(bool(entry.value)) for place, entry in line.written.entries.items()}
    results = line.finding.results
    shares = [sum((abs(figure) for place, figure in figures.items() if own.value[place]), fmpq(0)) for own in results]
    if len(figures) < len(line.step.value) and not work.model.ring.names:
        shares = _with_unwritten(shares, [sum(own.value[place].rational for place in figures) for own in results])
    heaviest = results[shares.index(max(shares))]
    if sum(map(bool, shares)) < 2 or work.model.ring.names:
        return replace(line, steps=(heaviest,)) if any(shares) else line
    weights = work.book.given("weights", tuple(shares), Vector.of([Ratio.of(own / sum(shares)) for own in shares]))
    step = work.write("stationary", None, mixture, weights, *results, axes=heaviest.axes)
    return replace(line, steps=(step,), stands_for=(heaviest,))
