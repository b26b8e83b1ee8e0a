"""Why one line is wrong: the mistakes under which the real working gives what was written, and how well."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import Any

from flint import fmpq

from derivhmm.errors import InputError
from derivhmm.exact.decimals import power_of_ten
from derivhmm.exact.values import entries
from derivhmm.inference.working import Working
from derivhmm.marking import policy
from derivhmm.marking.distributions import is_distribution
from derivhmm.marking.figures import Entry, Written, unit_at
from derivhmm.marking.fit import Fit, fit, has_drifted, is_best, units_off
from derivhmm.marking.follow_through import FollowThrough
from derivhmm.marking.lines import Line
from derivhmm.marking.miscopies import miscopies
from derivhmm.marking.mistakes import Mistake, mistakes_in, throughout
from derivhmm.marking.routes import finding_of
from derivhmm.marking.slips import slips_undone
from derivhmm.trace.replay import Order
from derivhmm.trace.step import Paths, Step, ancestry

_SLIPS_TRIED = 3


@dataclass(frozen=True)
class Explanation:
    mistake: Mistake
    chance: fmpq  # that an arbitrary line would match it so closely
    tried: int  # how many others like it were tried
    units: fmpq  # how far it leaves the line


class Diagnosis:
    def __init__(self, work: Working, line: Line, own: FollowThrough) -> None:
        assert line.written is not None
        self.work, self.line, self.own, self.step, self.written = work, line, own, line.step, line.written
        self.region = own.region(line.step)

    @cached_property
    def _candidates(self) -> list[Mistake]:
        if len(self.region) > policy.DIAGNOSED_STEPS:
            return []
        return list(mistakes_in(self.work, self.line.question, self.region, self.own.carried))

    def standard_explanations(self) -> list[Explanation]:
        if self.written.labels:
            paths = self._of_path() if isinstance(self.step.value, Paths) else ()
            return [Explanation(mistake, fmpq(0), 1, fmpq(0)) for mistake in paths]
        standard = [mistake for mistake in self._candidates if mistake.standard]
        tried = len({mistake.name for mistake in standard}) + _SLIPS_TRIED
        found = [self.explained_by(mistake, tried) for mistake in standard]
        right = self.own.exact(self.step)
        for name, undone in slips_undone(self.step, self.written, right):
            moved = [place for place, entry in undone.entries.items() if entry != self.written.entries.get(place)]
            if _gives(self.own, self.step, undone):
                found.append(
                    Explanation(Mistake(name), self._chance(undone, right, moved), tried, units_off(undone, right))
                )
        return list(filter(None, found))

    def guesses(self) -> Iterator[Explanation]:
        """Mistakes made just once in unwritten working, and miscopied tables. They can imitate most things."""
        if self.written.labels or len(self.region) > policy.GUESSED_STEPS:
            return
        once = [mistake for mistake in self._candidates if not mistake.standard]
        yield from filter(None, (self.explained_by(mistake, len(once)) for mistake in once))
        right = self.own.exact(self.step)
        for guess in miscopies(self.region, self.written, right, lambda m: m.value_in(self.own, self.region)):
            if explanation := self.explained_by(guess.mistake, guess.guesses):
                yield explanation

    def explained_by(self, mistake: Mistake, tried: int) -> Explanation | None:
        if self.written.labels:
            return None
        work, step = mistake.made_in(self.own, self.region)
        value = work.exact(step)
        right, found = entries(self.own.exact(self.step)), entries(value)
        moved = [place for place in self.written.entries if found[place] != right[place]]
        if not moved or not _gives(work, step, self.written):
            return None
        return Explanation(mistake, self._chance(self.written, value, moved), tried, units_off(self.written, value))

    def _chance(self, written: Written, value: Any, moved: list[int]) -> fmpq:
        """An entry that was right anyway is no evidence, and nor is the last of a distribution."""
        found = entries(value)
        chances = sorted(_entry_chance(written.entries[place], found[place].rational) for place in moved)
        if len(chances) == len(found) and is_distribution(self.step) and written.total == 1:
            chances.pop()
        return prod(chances, start=fmpq(1))

    def _of_path(self) -> Iterator[Mistake]:
        """There are few paths, so one fits by luck too often for any but the mistakes of method to be tried."""
        path, model = self.written.labels[0], self.work.model
        if self.step.role != "viterbi" or model.pairs or model.ring.names:
            return
        columns = [self.own.carried(step) for step in ancestry([self.step]) if step.role == "trellis"]
        if len(columns) == len(path) and all(s in Order().largest(c.nums)[1] for s, c in zip(path, columns)):
            yield Mistake("greedy-path")
        if (singly := self._decoded()) and is_best(singly, path, lambda step: step.value):
            yield Mistake("decode-for-viterbi")
        if is_best(self.step, path[::-1], self.own.carried):
            yield Mistake("path-backwards")
        if len(model.states) ** len(path) * policy.BY_CHANCE >= 1:
            for mistake in throughout(self.work, self.region):
                if is_best(self.step, path, mistake.made_in(self.own, self.region)[0].carried):
                    yield replace(mistake, standard=False)

    def _decoded(self) -> Step | None:
        question = replace(self.line.question, text="decode", kind="decode", argument="", options={})
        try:
            return finding_of(self.work, question).value["paths"]
        except InputError:
            return None


def _gives(work: FollowThrough, step: Step, written: Written) -> bool:
    """The habits are replayed only where the figures are near enough for that to matter."""
    value = work.exact(step)
    if (units := units_off(written, value)) is None or has_drifted(step, written, value):
        return False
    return units <= policy.CLOSE_UNITS or fit(work, step, written) is Fit.FITS


def _entry_chance(entry: Entry, value: fmpq | None) -> fmpq:
    """The share of figures with as many digits that are as close to the value."""
    theirs = entry.value.rational
    if entry.unit is None or value is None:
        return power_of_ten(-policy.MOST_DIGITS)
    if not theirs:
        return fmpq(1)
    scale = unit_at(theirs, 0) if theirs != 1 else fmpq(1)
    unit = min(entry.unit, unit_at(theirs, policy.USUAL_DIGITS)) if theirs == value else entry.unit
    return min(fmpq(1), max(unit, 2 * abs(theirs - value)) / scale)
