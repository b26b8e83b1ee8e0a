"""A written line: the steps that it may be, and what it says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from flint import fmpq

from derivhmm.checking.names import Found, Name
from derivhmm.checking.written.figures import Typed, Written, as_written, exponentiated, inverted
from derivhmm.checking.written.reader import Reader
from derivhmm.errors import InputError, Message, quoted
from derivhmm.exact.decimals import logarithm
from derivhmm.exact.values import Ratio
from derivhmm.problems import Context, Question, Result
from derivhmm.reading.containers import as_list, labelled
from derivhmm.reading.labels import Labels
from derivhmm.trace import InLetter, Labelling, Path, Step, axes_of

Numbers = Mapping[int, Typed]  # by their index in a step's entries


class Skipped(NamedTuple):
    """Something in a working that looks like a calculation, and was not understood."""

    source: int
    text: str
    reason: Message


class Misplaced(NamedTuple):
    """A figure that was put into a calculation, where another number belongs."""

    typed: str
    right: Ratio


@dataclass(frozen=True)
class Place:
    """What is known of a line that comes from somebody's working, beyond its numbers."""

    called: str = ""  # its name there, if it has one
    span: tuple[int, ...] = ()  # its first and last line in the file
    by_value: bool = False  # its value settled what it is
    calculated: bool = False  # it shows its arithmetic
    misplaced: tuple[Misplaced, ...] = ()
    has_wrong_inputs: bool = False  # those are in its first calculation, and not in one that follows from that
    is_vouched_for: bool = False  # it is the step's own calculation, on the right numbers, and every link holds
    kind: Literal["value", "equation", "arithmetic"] = "value"  # the last two only hold, or do not
    causes: tuple[str, ...] = ()  # of an equation, the mistakes under which it would hold
    rests_on: "Line | None" = None  # an earlier line that it repeats, or that it follows from by its own equations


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
    source: int | None = None  # the line of the file; of a fault, where there is one
    place: Place = Place()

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


def read_line(work: Context, reader: Reader, name: Name, found: Found, raw: Any, source: int | None = None) -> Line:
    line = Line(name.typed, found.steps, found.question, found.result, raw, is_inverse=name.is_inverse, source=source)
    try:
        if isinstance(line.step.value, Labelling):
            read = work.problem.domain.tasks[line.question.kind].read_labels
            groups = read(work, line.step, raw) if read else _read_labels(line.step, raw)
            return replace(line, written=Written(labels=groups))
        if not (isinstance(line.step.value, Ratio) or axes_of(line.step)):
            raise InputError("line-not-checkable", name=quoted(line.name))
        return with_numbers(work, reader, line, *reader.numbers(raw, axes_of(line.step), line.steps), name.log)
    except InputError as error:
        return replace(line, problem=error.cause)


def with_numbers(work: Context, reader: Reader, line: Line, numbers: Numbers, written: Written, log: str) -> Line:
    """The line with what was written for it. `log` is the base, if that was its logarithm."""
    line = _on_its_scale(reader, line, numbers, written, log)
    nearest = work.problem.domain.tasks[line.question.kind].nearest
    if nearest and line.written and line.step in line.result.answer_steps:
        values = {index: entry.value for index, entry in line.written.entries.items()}
        if steps := nearest(work, line.result, values):
            return replace(line, steps=steps[:1], stands_for=steps[1:])
    return line


def _read_labels(step: Step, raw: Any) -> tuple[Path, ...]:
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
    return tuple(labels.indices_of(group) for group in groups)


def _on_its_scale(reader: Reader, line: Line, numbers: Numbers, written: Written, log: str) -> Line:
    step = line.step
    if log:
        if reader.model.ring.names or isinstance(step.quantity, InLetter):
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
