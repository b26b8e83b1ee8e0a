"""A written line: the steps that it may be, and what it says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from flint import fmpq

from derivhmm.checking.names import Found, Name
from derivhmm.checking.written.figures import Written, as_written, exponentiated, inverted
from derivhmm.checking.written.reader import Reader
from derivhmm.errors import InputError, Message, quoted
from derivhmm.exact.decimals import logarithm
from derivhmm.exact.values import Ratio
from derivhmm.problems import Context, Question, Result
from derivhmm.reading.containers import as_list, labelled
from derivhmm.reading.labels import Labels
from derivhmm.trace import Labelling, Step, axes_of


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    steps: tuple[Step, ...]  # the same value on each route, the likeliest first
    question: Question
    result: Result
    raw: Any
    written: Written | None = None
    short: Written | None = None  # with just the digits that it has, where those are fewer than a paper asks for
    problem: Message | None = None  # why it cannot be read
    log: str = ""
    is_inverse: bool = False  # 1 over the step was written, as α is for a normaliser
    stands_for: tuple[Step, ...] = ()  # in a mark scheme, where those are not just its own steps

    @property
    def step(self) -> Step:
        return self.steps[0]

    @property
    def typed(self) -> str:
        """What was written, on one line."""
        return _on_one_line(self.raw)


def _on_one_line(raw: Any) -> str:
    raw = labelled(raw, (), ())
    parts = list(raw.values()) if isinstance(raw, Mapping) else as_list(raw)
    return str(raw) if parts is None else "; ".join(map(_on_one_line, parts))


def read_line(work: Context, reader: Reader, name: Name, found: Found, raw: Any) -> Line:
    line = Line(name.typed, found.steps, found.question, found.result, raw, is_inverse=name.is_inverse)
    try:
        if isinstance(line.step.value, Labelling):
            return replace(line, written=_read_labels(line.step, raw))
        line = _read_numbers(reader, line, name.log)
    except InputError as error:
        return replace(line, problem=error.cause)
    nearest = work.problem.domain.tasks[found.question.kind].nearest
    if nearest and line.written and line.step in found.result.answer_steps:
        values = {index: entry.value for index, entry in line.written.entries.items()}
        if steps := nearest(work, found.result, values):
            return replace(line, steps=steps[:1], stands_for=steps[1:])
    return line


def _read_labels(step: Step, raw: Any) -> Written:
    labels, items = Labels(step.axes[0], "state"), as_list(raw)
    if isinstance(raw, Mapping):
        raise InputError("states-expected")
    if items is not None:
        groups = items if items and as_list(items[0]) is not None else [items]
    else:
        text = str(raw)
        between = r"[;|]" if step.value.is_partition and "|" not in text else r"\||\s+(?:or|oppure)\s+"
        # Brackets around a group are dropped, unless labels have brackets of their own.
        if any(set(label) & set("[](){}") for label in labels):
            groups = [part.strip() for part in re.split(between, text)]
        else:
            groups = [part.strip("[](){}⟨⟩ ") for part in re.split(between + r"|\}\s*,?\s*\{", text)]
    return Written(labels=tuple(labels.indices_of(group) for group in groups))


def _read_numbers(reader: Reader, line: Line, log: str) -> Line:
    step = line.step
    if not (isinstance(step.value, Ratio) or axes_of(step)):
        raise InputError("line-not-checkable", name=quoted(line.name))
    numbers, written = reader.numbers(line.raw, axes_of(step), line.steps)
    if log:
        if reader.model.ring.names:
            raise InputError("logarithms-need-numbers")
        base, terms = _base(log, written, step), 2 * (step.time or len(line.question.evidence)) + 2
        return replace(line, written=exponentiated(written, base, terms), log=base)
    if line.is_inverse:
        return replace(line, written=inverted(written))
    if reader.asked and any(entry.loose != entry.window for entry in written.entries.values() if entry.loose):
        trimmed = {index: replace(n, figure=n.figure and n.figure.trimmed()) for index, n in numbers.items()}
        return replace(line, written=written, short=as_written(trimmed))
    return replace(line, written=written)


def _base(base: str, written: Written, step: Step) -> str:
    """Where the name does not say, the base under which the figure is nearest to the truth."""
    if base != "any":
        return base
    pairs = [(own.value.number, right.number) for own, right in written.beside(step.value) if own.value.den and right]

    def distance(base: str) -> fmpq:
        return sum((abs(theirs - logarithm(key, base, 6).value) for theirs, key in pairs), fmpq(0))

    return min(("e", "2", "10"), key=distance)
