"""Why one line is wrong: the mistakes under which the real working gives what was written, and how well."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import starmap
from math import prod
from typing import Any

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.lines import Line
from derivhmm.checking.mistakes.candidates import Mistake, mistakes_in, throughout
from derivhmm.checking.mistakes.miscopies import miscopies
from derivhmm.checking.mistakes.slips import slips_undone
from derivhmm.checking.rounding.distributions import is_distribution
from derivhmm.checking.rounding.fit import Fit, fit, has_drifted, is_best, units_off
from derivhmm.checking.rounding.follow_through import FollowThrough
from derivhmm.checking.written.figures import Entry, Written, unit_at
from derivhmm.exact.decimals import power_of_ten
from derivhmm.exact.values import entries
from derivhmm.problems import Context
from derivhmm.trace import Kind, Step

_SLIPS_TRIED = 3


@dataclass(frozen=True)
class Explanation:
    mistake: Mistake
    chance: fmpq  # that an arbitrary line would match it so closely
    tried: int  # how many others like it were tried
    units: fmpq  # how far it leaves the line


class Diagnosis:
    def __init__(self, work: Context, line: Line, own: FollowThrough) -> None:
        assert line.written is not None
        self.work, self.line, self.own, self.step, self.written = work, line, own, line.step, line.written
        self.region = own.region(line.step)

    @cached_property
    def _candidates(self) -> list[Mistake]:
        if len(self.region) > policy.DIAGNOSED_STEPS:
            return []
        return list(mistakes_in(self.work, self.line.question, self.region, self.own))

    def standard_explanations(self) -> list[Explanation]:
        if self.written.labels:
            return [Explanation(mistake, fmpq(0), 1, fmpq(0)) for mistake in self._path_mistakes()]
        standard = [mistake for mistake in self._candidates if mistake.standard]
        tried = len({mistake.name for mistake in standard}) + _SLIPS_TRIED
        found = [self.explained_by(mistake, tried) for mistake in standard]
        right = self.own.exact(self.step)
        for name, undone in slips_undone(self.step, self.written, right):
            moved = [index for index, entry in undone.entries.items() if entry != self.written.entries.get(index)]
            if _gives(self.own, self.step, undone):
                found.append(self._explanation(Mistake(name), undone, right, moved, tried))
        return list(filter(None, found))

    def _path_mistakes(self) -> Iterator[Mistake]:
        """There are few paths, so one fits by luck too often for any but the mistakes of method to be tried."""
        for task in self.work.problem.domain.tasks.values():
            if task.path_mistakes:
                yield from map(Mistake, task.path_mistakes(self.work, self))
        path = self.written.labels[0]
        are_many = len(self.step.axes[0]) ** len(path) * policy.BY_CHANCE >= 1
        if are_many and self.step.role.kind is Kind.MAXIMUM and not self.work.problem.model.ring.names:
            for mistake in throughout(self.work, self.region):
                if is_best(self.step, path, mistake.made_in(self.own, self.region)[0].carried):
                    yield replace(mistake, standard=False)

    def guesses(self) -> Iterator[Explanation]:
        """Mistakes made just once in unwritten working, and miscopied tables. They can imitate most things."""
        if self.written.labels or len(self.region) > policy.GUESSED_STEPS:
            return
        once = [mistake for mistake in self._candidates if not mistake.standard]
        yield from filter(None, (self.explained_by(mistake, len(once)) for mistake in once))
        yield from filter(None, starmap(self.explained_by, miscopies(self.own, self.region, self.written)))

    def explained_by(self, mistake: Mistake, tried: int) -> Explanation | None:
        if self.written.labels:
            return None
        work, step = mistake.made_in(self.own, self.region)
        value = work.exact(step)
        right, found = entries(self.own.exact(self.step)), entries(value)
        moved = [index for index in self.written.entries if found[index] != right[index]]
        if not moved or not _gives(work, step, self.written):
            return None
        return self._explanation(mistake, self.written, value, moved, tried)

    def _explanation(self, mistake: Mistake, written: Written, value: Any, moved: list[int], tried: int) -> Explanation:
        """Only the entries that the mistake has `moved` are evidence, and the last of a distribution is none."""
        found = entries(value)
        chances = sorted(_entry_chance(written.entries[index], found[index].rational) for index in moved)
        if len(chances) == len(found) and is_distribution(self.step) and written.total == 1:
            chances.pop()
        return Explanation(mistake, prod(chances, start=fmpq(1)), tried, units_off(written, value) or fmpq(0))


def _gives(work: FollowThrough, step: Step, written: Written) -> bool:
    """The habits are replayed only where the figures are near enough for that to matter."""
    value = work.exact(step)
    if (units := units_off(written, value)) is None or has_drifted(step, written, value):
        return False
    return units <= policy.CLOSE_UNITS or fit(work, step, written) is Fit.FITS


def _entry_chance(entry: Entry, value: fmpq | None) -> fmpq:
    """The share of figures with as many digits that are as close to the value."""
    if entry.unit is None or value is None:
        return power_of_ten(-policy.MOST_DIGITS)
    if not (theirs := entry.value.number):
        return fmpq(1)
    scale = unit_at(theirs, 0) if theirs != 1 else fmpq(1)
    unit = min(entry.unit, unit_at(theirs, policy.USUAL_DIGITS)) if theirs == value else entry.unit
    return min(fmpq(1), max(unit, 2 * abs(theirs - value)) / scale)
