"""Why a line is wrong: the mistakes under which the real recurrence gives what was written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from math import prod
from typing import Any

from flint import fmpq

from derivhmm.errors import InputError
from derivhmm.exact.decimals import leading_power, power_of_ten
from derivhmm.exact.values import Ratio, Vector, entries
from derivhmm.inference.solve import answer
from derivhmm.inference.working import Working
from derivhmm.marking.carrying import Carrying, admits, is_distribution
from derivhmm.marking.fit import distances, entry_fits, fits, span
from derivhmm.marking.lines import Line
from derivhmm.marking.miscopies import miscopies
from derivhmm.marking.mistakes import Mistake, mistakes_in, throughout
from derivhmm.marking.written import Entry
from derivhmm.trace.replay import Order
from derivhmm.trace.step import Paths, Step, ancestry

# A guess among many is named only if so close a fit would hardly come about by chance.
_BY_CHANCE = fmpq(1, 10)
_LONGEST_REGION = 150  # steps
_CONFUSED = {"likelihood": ("joint",), "viterbi joint": ("likelihood", "posterior"), "viterbi posterior": ("joint",)}


@dataclass(frozen=True)
class Explanation:
    mistake: Mistake
    chance: fmpq = fmpq(0)  # noqa: RUF009
    carrying: Carrying | None = None  # the work with that mistake in it
    misfit: int = 0  # how far it leaves the line, in whole units of the last digit

    @property
    def is_convincing(self) -> bool:
        return self.chance <= _BY_CHANCE


def region_of(step: Step, carrying: Carrying) -> list[Step]:
    """The steps from the lines before it that were written in full."""
    whole = {
        s
        for s, anchors in carrying.anchors.items()
        if len(anchors[-1].written.entries) >= len(entries(s.value)) - is_distribution(s) and s is not step
    }
    return ancestry([step], whole)


class Diagnosis:
    def __init__(self, work: Working, line: Line, own: Carrying) -> None:
        assert line.written is not None
        self.work, self.line, self.own, self.step, self.written = work, line, own, line.step, line.written
        self.region = region_of(line.step, own)
        self.exact = bool(work.model.ring.names) or self.written.precision is None

    def explanations(self) -> list[Explanation]:
        if self.written.labels:
            return list(self._of_path()) if isinstance(self.step.value, Paths) else []
        found = list(self._slips_of_the_pen())
        if len(self.region) > _LONGEST_REGION:
            return found
        candidates = list(mistakes_in(self.work, self.region, self.line.question.evidence, self.own.point))
        standard = len({mistake.name for mistake in candidates if mistake.standard})
        found += filter(None, (self.tried(each, standard if each.standard else len(candidates)) for each in candidates))
        # A miscopied entry can imitate most things, so it is sought only where nothing else fits closely.
        if not any(each.is_convincing and not each.misfit for each in found):
            guesses = miscopies(
                self.region, self.written, self.own.point(self.step), lambda m: self._under(m).point(self.step)
            )
            found += filter(None, (self.tried(guess.mistake, guess.guesses) for guess in guesses))
        return found

    def has_standard_explanation(self) -> bool:
        if self.written.labels:
            return any(each.mistake.standard for each in self._of_path())
        methods = throughout(self.work, self.region)
        return any(self._slips_of_the_pen()) or any(self.tried(mistake, 0) for mistake in methods)

    def _under(self, mistake: Mistake) -> Carrying:
        return self.own.with_changes(mistake.changes, list(mistake.reach(self.region)))

    def _units(self) -> dict[int, fmpq]:
        return {
            place: entry.window[1] - entry.window[0] for place, entry in self.written.entries.items() if entry.window
        }

    def _misfit(self, value: Any) -> int:
        apart = distances(self.written, value) or {}
        return max(
            (int((apart.get(place, fmpq(0)) / unit).floor()) for place, unit in self._units().items() if unit),
            default=0,
        )

    def tried(self, mistake: Mistake, guesses: int) -> Explanation | None:
        """`guesses` is how many others like it are being tried."""
        carrying = self._under(mistake)
        value = carrying.point(self.step)
        right, found = entries(self.own.point(self.step)), entries(value)
        moved = [place for place in self.written.entries if found[place] != right[place]]
        if not moved or not self._fits(carrying, value):
            return None
        apart, units = distances(self.written, value) or {}, self._units()
        scale = max(abs(entry.value.rational or 0) for entry in self.written.entries.values()) or 1
        # An entry that was right anyway is no evidence, and nor is the last of a distribution.
        odds = sorted(min(1, (2 * apart.get(p, 0) + units[p] * 2 / 3) / scale) for p in moved if p in units)
        free = len(odds) - (len(odds) == len(right) > 1 and is_distribution(self.step))
        misfit = self._misfit(value)
        if self.exact or (mistake.standard and misfit < 2) or (len(apart) > 1 and not any(apart.values())):
            return Explanation(mistake, fmpq(0), carrying, misfit)
        # One number is easily matched, so it must be matched more closely than two.
        return Explanation(mistake, guesses * prod(odds[:free], start=fmpq(2 if free < 2 else 1)), carrying, misfit)

    def _fits(self, carrying: Carrying, value: Any) -> bool:
        if fits(self.step, self.written, value):
            return True
        if self.exact or (apart := distances(self.written, value)) is None:
            return False
        # Tolerances are dear, so they are found only for a value that is near by the measure of the right one's.
        right, units, found = entries(self.own.blur(self.step)), self._units(), entries(value)
        for place, distance in apart.items():
            low, high = span(right[place]) or (0, 0)
            grown = max(1, found[place].rational / high) if high > 0 else 1
            if distance > units.get(place, 0) + 3 * (high - low) * grown + found[place].rational / 30:
                return False
        return fits(self.step, self.written, carrying.blur(self.step))

    def _value(self) -> Any:
        return self.own.point(self.step) if self.exact else self.own.blur(self.step)

    def _slips_of_the_pen(self) -> Iterator[Explanation]:
        value, written = self._value(), self.written
        if isinstance(value, Vector) and len(value) <= 5:
            point = self.own.point(self.step)
            for nums, unblurred in list(zip(permutations(value.nums), permutations(point.nums)))[1:]:
                if fits(self.step, written, Vector(nums, value.den)):
                    yield Explanation(Mistake("swapped-states"), misfit=self._misfit(Vector(unblurred, point.den)))
        found = entries(value)
        misses = {place: entry for place, entry in written.entries.items() if not entry_fits(entry, found[place])}
        exact = entries(self.own.point(self.step))
        shifts = {_shift(entry, exact[place], found[place]) for place, entry in misses.items()}
        # A lone digit that happens to match says little about where the point went.
        telling = len(written.entries) > 1 or not written.too_short
        if len(shifts - {0}) == 1 and None not in shifts and telling:
            yield Explanation(Mistake("decimal-slip"))
        if self.step.role in _CONFUSED and not self.work.model.ring.names:
            yield from [Explanation(Mistake("likelihood-for-path"))] * any(
                map(self._is_value_of, _CONFUSED[self.step.role])
            )

    def _aside(self, kind: str) -> Any:
        try:
            return answer(self.work, replace(self.line.question, text=kind, kind=kind, argument="", options={})).value
        except InputError:
            return None

    def _is_value_of(self, key: str) -> bool:
        found = self._aside("likelihood" if key == "likelihood" else "viterbi")
        if found is None:
            return False
        step = found if key == "likelihood" else found[key]
        precision = dict.fromkeys(ancestry([step]), self.written.precision)
        other = Carrying(
            precision, frozenset([step]), anchors={s: a for s, a in self.own.anchors.items() if s is not self.step}
        )
        return fits(step, self.written, other.point(step) if self.exact else other.blur(step))

    def _of_path(self) -> Iterator[Explanation]:
        path = self.written.labels[0]
        if self.step.role != "viterbi" or self.work.model.pairs or self.work.model.ring.names:
            return
        columns = [step for step in ancestry([self.step]) if step.role == "trellis"]
        for value_of, order in ((self.own.point, Order()), (self.own.blur, self.own.slack)):
            if len(columns) == len(path) and all(
                state in order.largest(value_of(c).nums)[1] for state, c in zip(path, columns)
            ):
                yield Explanation(Mistake("greedy-path"))
                break
        if (singly := self._aside("decode")) and admits(singly["paths"], path, lambda step: step.value):
            yield Explanation(Mistake("decode-for-viterbi"))
        # There are few paths, so one fits by luck too often for any but the mistakes of method to be tried.
        for mistake in throughout(self.work, self.region):
            if admits(self.step, path, (carrying := self._under(mistake)).point):
                yield Explanation(replace(mistake, standard=False), carrying=carrying)


def _shift(entry: Entry, exact: Ratio, blurred: Ratio) -> int | None:
    """The power of ten by which it is out; 0 if that has left no digit of it, and None if it is not just that."""
    theirs, right, ends = entry.value.rational, exact.rational, span(blurred)
    if theirs is None or not right or not ends or theirs < 0 or right < 0:
        return None
    if not theirs:
        return 0 if entry.window and right / 10 < entry.window[1] else None
    ratio = 3 * theirs / right
    power = leading_power(ratio.p, ratio.q)
    low, high = (end / power_of_ten(power) for end in entry.window or (theirs, theirs))
    return power if power and low <= min(ends[1], right * 51 / 50) and max(ends[0], right * 49 / 50) <= high else None


def ranked(explanations: Sequence[Sequence[Explanation]], preference: Sequence[str]) -> list[list[Explanation]]:
    """For each wrong line, its explanations, the one that explains the most lines first."""

    def identity(each: Explanation) -> tuple[str, str]:
        facts = each.mistake.facts
        return each.mistake.name, str([facts.get(key) for key in ("table", "row", "column", "value")])

    lines = [set(map(identity, found)) for found in explanations]

    def reach(each: Explanation) -> int:
        return sum(identity(each) in found for found in lines)

    return [
        sorted(
            (each for each in found if each.is_convincing or reach(each) > 1),
            key=lambda each: (
                -reach(each),
                each.misfit // 2,
                not each.mistake.standard,
                each.chance,
                preference.index(each.mistake.name),
            ),
        )
        for found in explanations
    ]
