"""What somebody has written so far, and how near a value comes to a step: by the key, or from their own errors."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.lines import Line
from derivhmm.checking.matching.known.catalogue import Meaning
from derivhmm.checking.matching.operands import Calculations
from derivhmm.checking.rounding.distributions import distributions_in
from derivhmm.checking.rounding.follow_through import FollowThrough
from derivhmm.checking.written.figures import Entry
from derivhmm.checking.written.typed import read_typed
from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Ratio, entries, map_entries
from derivhmm.trace import Step

_FOLLOWED_ERRORS = 20  # each makes every later value be worked out again
_QUOTIENT_SHARE = fmpq(1, 500)  # how far a fraction of rounded figures may be off


class Grade(IntEnum):
    HOLDS = 0  # the figures are the value, rounded or cut
    NEAR = 1
    FAR = 2


class Nearness(NamedTuple):
    grade: Grade
    share: fmpq  # the greatest difference, as a share of the value


class Stated(NamedTuple):
    entry: Entry
    line: Line
    is_result: bool  # and not a calculation that was left standing

    @property
    def value(self) -> Ratio:
        """As it was written: a logarithm, if it was one."""
        return read_typed(self.entry.typed, Ring(), None).value if self.line.log else self.entry.value


def nearness(figures: Sequence[Entry], values: Sequence[Ratio]) -> Nearness:
    grade, worst = Grade.HOLDS, fmpq(0)
    for figure, value in zip(figures, values):
        theirs, right = figure.value.rational, value.rational
        if theirs is None or right is None:
            grade, worst = (grade, worst) if figure.value == value else (Grade.FAR, max(worst, fmpq(1)))
            continue
        gap = abs(theirs - right)
        share = gap / max(abs(theirs), abs(right)) if gap else gap
        worst = max(worst, share)
        if gap and not figure.holds(value):
            if figure.unit:
                is_near = gap <= figure.unit or (gap <= policy.NEAR_UNITS * figure.unit and share <= policy.MATCH_SHARE)
            else:
                is_near = share <= _QUOTIENT_SHARE
            grade = max(grade, Grade.NEAR if is_near else Grade.FAR)
    return Nearness(grade, worst)


class Progress:
    def __init__(self) -> None:
        self.stated: dict[Step, dict[int, Stated]] = {}  # the latest step last
        self.astray = FollowThrough()  # from those of their lines that are far from what they should be
        self.calculations = Calculations(self.astray.carried)
        self.errors = 0
        self.said: dict[fmpq | None, set[fmpq | None]] = {}  # for an exact value, each figure that was written for it
        self._astray_lines: set[Line] = set()
        self._errors_by_value: dict[tuple[fmpq | None, fmpq | None], Line] = {}  # by the right value and theirs
        self._entries: dict[Step, list[Ratio]] = {}

    def entries(self, step: Step) -> list[Ratio]:
        if step not in self._entries:
            self._entries[step] = entries(step.value)
        return self._entries[step]

    def by_key(self, meaning: Meaning) -> list[Ratio]:
        return _of(meaning, self.entries(meaning.step))

    def after_errors(self, meaning: Meaning) -> list[Ratio]:
        return _of(meaning, entries(self.astray.carried(meaning.step)))

    def nearness(self, figures: Sequence[Entry], meaning: Meaning) -> Nearness:
        found = nearness(figures, self.by_key(meaning))
        if found.grade is Grade.HOLDS or not self.errors:
            return found
        return min(found, nearness(figures, self.after_errors(meaning)))

    def is_written(self, meaning: Meaning) -> bool:
        stated = self.stated.get(meaning.step, ())
        return all(cell in stated for cell in meaning.cells)

    def theirs(self, step: Step) -> Any:
        """Its value, with whatever they wrote for it."""
        value, stated = self.astray.carried(step) if self.errors else step.value, self.stated.get(step)
        if not stated or not all(own.den for own in [*entries(value), *(own.entry.value for own in stated.values())]):
            return value
        cells = iter(range(len(entries(value))))
        return map_entries(value, lambda own: stated[cell].entry.value if (cell := next(cells)) in stated else own)

    def repeated(self, meaning: Meaning, figures: Sequence[Entry]) -> Line | None:
        """The earlier line whose figures these only copy or shorten; or a wrong one, if all the others are right."""
        stated, lines, has_new = self.stated.get(meaning.step, {}), [], False
        for figure, cell, right in zip(figures, meaning.cells, self.by_key(meaning)):
            earlier = stated[cell] if cell in stated and stated[cell].is_result else None
            is_right_again = earlier and earlier.line not in self._astray_lines and figure.holds(right)
            if earlier and (is_right_again or figure.holds(earlier.entry.value)):
                lines.append(earlier.line)
            elif figure.holds(right):
                has_new = True
            else:
                return None
        return next((line for line in lines if line in self._astray_lines), None if has_new else lines[0])

    def carried_over(self, meaning: Meaning, figures: Sequence[Entry]) -> Line | None:
        """The wrong line that a wrong number is taken from: under another name, or as 1 less the other entries."""
        if meaning.shape or meaning.is_inverse or (value := figures[0].value.rational) is None:
            return None
        if nearness(figures, self.by_key(meaning)).grade < Grade.FAR:
            return None
        (cell,), stated = meaning.cells, self.stated.get(meaning.step, {})
        run = next((run for run in distributions_in(meaning.step) if cell in run), ())
        others = [stated[own] for own in run if own != cell and own in stated]
        total = sum((own.entry.value.rational or 0 for own in others), value)
        if len(others) == len(run) - 1 and total == 1:
            return next((own.line for own in others if own.line in self._astray_lines), None)
        return self._errors_by_value.get((self.by_key(meaning)[0].rational, value))

    def record(self, line: Line, is_result: bool, is_astray: bool) -> None:
        assert line.written is not None
        for step in line.steps:
            stated = self.stated[step] = self.stated.pop(step, {})
            stated |= {cell: Stated(entry, line, is_result) for cell, entry in line.written.entries.items()}
        for cell, entry in line.written.entries.items():
            right = self.entries(line.step)[cell]
            for key in (right.rational, None):
                self.said.setdefault(key, set()).add(entry.value.rational)
            if is_astray and right.rational != entry.value.rational:
                self._errors_by_value.setdefault((right.rational, entry.value.rational), line)
        if is_astray:
            self._astray_lines.add(line)
        if is_astray and self.errors < _FOLLOWED_ERRORS:
            self.errors += 1
            for step in line.steps:
                self.astray.carry_on_from(step, line.written)
            self.calculations = Calculations(self.astray.carried)


def _of(meaning: Meaning, values: Sequence[Ratio]) -> list[Ratio]:
    return [values[cell].inverse if meaning.is_inverse else values[cell] for cell in meaning.cells]
