"""The rounding rule: how well a written line fits the value that the lines before it lead to."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, IntEnum, auto
from functools import partial
from typing import Any

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.rounding.distributions import complements, distributions_in, is_distribution
from derivhmm.checking.rounding.follow_through import FollowThrough, habits_giving
from derivhmm.checking.rounding.habits import COARSE, CUTTING, DIVIDING, PEOPLE, PLAIN, PROBES, SIGNIFICANT
from derivhmm.checking.rounding.outcomes import Outcomes
from derivhmm.checking.written.figures import Entry, Window, Written
from derivhmm.exact.decimals import power_of_ten
from derivhmm.exact.values import entries
from derivhmm.trace import Labelling, Path, Paths, Step, is_worked
from derivhmm.trace.replay import evaluate

_Reach = Callable[[Outcomes, fmpq, fmpq, fmpq], Window]  # from the habits' results, the exact value, the key and a unit


class Fit(IntEnum):
    MISSES = 0
    DOUBTFUL = 1  # rounding may explain it
    FITS = 2


class Stretch(Enum):
    """The unwritten working behind a line."""

    SHORT = auto()  # the habits cover the ways to do it
    LONG = auto()  # they are a sample of those
    UNORDERED = auto()  # and people also do its operations in other orders


def fit(work: FollowThrough, step: Step, written: Written, by_hand: bool = True) -> Fit:
    """Without `by_hand`, no habit is replayed."""
    if written.labels:
        return _labels_fit(work, step, written, by_hand)
    exact = work.exact(step)
    if is_rounding_of(step, written, exact):
        return Fit.FITS
    if not _has_figures_for(written, exact):
        return Fit.MISSES
    loose = written.loosely
    if by_hand and _is_within_reach(work, step, loose, exact) and work.is_hand_work(step):
        outcomes, stretch = work.by_hand(step), _stretch_of(work.region(step))
        habits = habits_giving(step, written, outcomes)
        if _a_habit_counts(habits, written, outcomes, stretch) or _lies_among(step, written, exact, outcomes, stretch):
            return Fit.DOUBTFUL if written.too_short else Fit.FITS
        if _lies_close_to(step, loose, exact, outcomes, stretch):
            return Fit.DOUBTFUL
    return Fit.DOUBTFUL if is_rounding_of(step, loose, exact) else Fit.MISSES


def _is_within_reach(work: FollowThrough, step: Step, written: Written, exact: object) -> bool:
    """Whether any habit could get there. Far off, only fixed decimals can, by eating most digits of a small number."""
    if not any(entry.window for entry in written.entries.values()):
        return False
    found = entries(exact)
    if _each_entry(step, written, lambda index, entry: entry.units_from(found[index]) <= policy.FURTHEST_UNITS):
        return True
    if (precision := work.precision.get(step)) is None or precision.decimals is None:
        return False
    small = policy.FURTHEST_UNITS * power_of_ten(-precision.decimals)
    largest = (_largest(each.value) for each in work.region(step) if is_worked(each))
    return any(number < small for number in largest)


def _largest(value: object) -> fmpq:
    return max((entry.rational or fmpq(0) for entry in entries(value)), default=fmpq(1))


def _each_entry(step: Step, written: Written, holds: Callable[[int, Entry], bool]) -> bool:
    """Whether it holds of every entry, except any that is 1 less the others."""
    misses = {index for index, entry in written.entries.items() if not holds(index, entry)}
    if misses and len(written.entries) > 1:
        for run, ends in complements(step, written):
            if len(own := misses.intersection(run)) == 1 and own.issubset(ends):
                misses -= own
    return not misses


def is_rounding_of(step: Step, written: Written, value: object) -> bool:
    """Whether the figures are the value, rounded or cut."""
    found = entries(value)
    return _each_entry(step, written, lambda index, entry: entry.holds(found[index]))


def _has_figures_for(written: Written, value: object) -> bool:
    """Whether the line has rounded figures, and is exactly right wherever it has none."""
    pairs = written.beside(value)
    return all(right.rational is not None if entry.unit else entry.value == right for entry, right in pairs)


def units_off(written: Written, value: object) -> fmpq | None:
    """The greatest distance of a figure from the value, in units; None where that has no meaning."""
    if not _has_figures_for(written, value):
        return None
    return max((entry.units_from(right) for entry, right in written.beside(value)), default=fmpq(0))


def has_drifted(step: Step, written: Written, value: object) -> bool:
    """Whether a figure is too far from the value to be called right, however it came about."""
    found = entries(value)

    def is_close(index: int, entry: Entry) -> bool:
        theirs, right = entry.value.rational, found[index].rational
        if theirs is None or right is None:
            return entry.value == found[index]
        allowed = max(policy.DRIFT_SHARE * abs(right), policy.DRIFT_UNITS * (entry.unit or 0))
        return abs(theirs - right) <= allowed or entry.holds(found[index])

    return not _each_entry(step, written, is_close)


def fits_a_mistake_better(step: Step, written: Written, value: object, mistaken: Iterable[object]) -> bool:
    """Whether the figures are one of the `mistaken` values, rounded or cut, and not close to the right `value`."""
    if (units_off(written, value) or 0) <= policy.CLOSE_UNITS:
        return False
    return any(could_be(step, written, own) for own in mistaken)


def could_be(step: Step, written: Written, value: object) -> bool:
    """Whether the figures are the value, rounded or cut, or within a unit of it."""
    return is_rounding_of(step, written, value) or ((off := units_off(written, value)) is not None and off <= 1)


def _stretch_of(region: Sequence[Step]) -> Stretch:
    worked = list(filter(is_worked, region))
    if any(step.traits.opaque or step.traits.any_order for step in worked):
        return Stretch.UNORDERED
    return Stretch.SHORT if len(worked) <= policy.SHORT_STRETCH else Stretch.LONG


def _one_rounding(written: Written, value: fmpq) -> fmpq:
    """How far the value moves if one of its factors starts with a 1, and is rounded as badly as can be."""
    return abs(value) * 5 * power_of_ten(-written.precision.digits) if written.precision else fmpq(0)


def _a_habit_counts(habits: set[int], written: Written, outcomes: Any, stretch: Stretch) -> bool:
    """Over a long stretch the habits scatter, and each that counts is one more figure that a wrong answer could hit
    by chance. So there only the plain ones do, and only if they keep to their habit in the last figure too.
    """
    if habits & COARSE and written.precision and written.precision.digits > policy.USUAL_DIGITS + 1:
        return True
    if stretch is Stretch.SHORT:
        return bool(habits & PEOPLE)
    index, entry = next(iter(written.entries.items()))
    if len(written.entries) > 2 or not entry.unit:
        return bool(habits & PLAIN)
    figure, results = entry.value.number, entries(outcomes)[index].num
    rounding = results.within(figure - entry.unit / 2, figure + entry.unit / 2) - CUTTING
    return bool(habits & PLAIN & (rounding | results.within(figure, figure + entry.unit) & CUTTING))


def _lies_among(step: Step, written: Written, exact: object, outcomes: Any, stretch: Stretch) -> bool:
    """Whether each figure is no further off than the habits get, and only a few units off.

    After a long stretch the habits are only a sample, so within those units their reach counts on both sides.
    """
    is_blurred = stretch is not Stretch.SHORT and _entries_off(step, written, exact) >= policy.ENTRIES_FOR_A_BLUR
    is_coarse = written.precision and written.precision.digits <= policy.FEWEST_DIGITS
    near = policy.DRIFT_UNITS if is_coarse else policy.NEAR_UNITS

    def reach(results: Outcomes, own: fmpq, key: fmpq, unit: fmpq) -> Window:
        low, high = results.span(own, PEOPLE)
        if stretch is not Stretch.SHORT:
            to_key = abs(own - key) if abs(own - key) <= policy.NEAR_UNITS * unit else 0
            furthest = max(to_key, *(abs(end - own) for end in results.span(own, DIVIDING)))
            if stretch is Stretch.UNORDERED:
                furthest = max(furthest, min(policy.OTHER_ORDERS * furthest, _one_rounding(written, own)))
            low, high = min(low, own - furthest), max(high, own + furthest)
        least, most = results.span(own, PROBES)
        close = policy.CLOSE_UNITS * unit
        return min(low, max(least, own - close)), max(high, min(most, own + close))

    def blur(results: Outcomes, own: fmpq, *_: fmpq) -> Window:
        return results.span(own, SIGNIFICANT)

    def is_inside(index: int, entry: Entry) -> bool:
        within = partial(_in_range, step, exact, outcomes, index, entry)
        return within(reach, near) or (is_blurred and within(blur, policy.FURTHEST_UNITS))

    return _each_entry(step, written, is_inside) and adds_up(step, written, outcomes)


def _entries_off(step: Step, written: Written, exact: object) -> int:
    """How many figures are not the exact value rounded or cut. In a distribution, one only makes up for the others."""
    found = entries(exact)
    off = {index for index, entry in written.entries.items() if not entry.holds(found[index])}
    return len(off) - sum(not off.isdisjoint(run) for run in distributions_in(step))


def _lies_close_to(step: Step, written: Written, exact: object, outcomes: Any, stretch: Stretch) -> bool:
    """Whether some habit gives the figures, or they are in or just outside the habits' range."""
    # An α that is rounded badly enough to spoil a distribution also shows in its sum.
    is_summed = is_distribution(step) and len(written.entries) > 1 and written.total == 1
    habits = DIVIDING if is_summed and has_drifted(step, written, exact) else PEOPLE
    if habits_giving(step, written, outcomes) & (habits | COARSE):
        return True

    def reach(results: Outcomes, own: fmpq, *_: fmpq) -> Window:
        low, high = results.span(own, DIVIDING)
        margin = policy.RANGE_MARGIN * (high - low)
        if stretch is not Stretch.SHORT:
            margin = max(margin, min(2 * _one_rounding(written, own), policy.DRIFT_SHARE * own / 2))
        least, most = results.span(own, habits | PROBES)
        return min(low - margin, least), max(high + margin, most)

    is_inside = partial(_in_range, step, exact, outcomes, reach=reach, units=policy.FURTHEST_UNITS)
    return _each_entry(step, written, is_inside)


def _in_range(step: Step, exact: object, outcomes: Any, index: int, entry: Entry, reach: _Reach, units: int) -> bool:
    """Whether a figure is within so many units of the exact value, and a rounding of something within `reach`."""
    right, results = entries(exact)[index], entries(outcomes)[index]
    if not (entry.window and entry.unit and results.den):
        return entry.holds(right)
    own = right.number
    if entry.units_from(right) > units:
        return False
    low, high = reach(results.num, own, entries(step.value)[index].rational or own, entry.unit)
    return entry.window[0] <= high and low < entry.window[1]


def adds_up(step: Step, written: Written, outcomes: Any = None) -> bool:
    """Whether a whole distribution sums to 1 within its rounding, or is no further off than some habit's `outcomes`."""
    if not is_distribution(step) or len(written.entries) < len(step.value) or written.total is None:
        return True
    allowed = sum((entry.unit or 0 for entry in written.entries.values()), fmpq(0))
    if abs(written.total - 1) <= allowed:
        return True
    if outcomes is None:
        return False
    low, high = outcomes.nums[0].hands.total(outcomes.nums).span(fmpq(1), PEOPLE)
    return bool(low - allowed < written.total < high + allowed)


def _labels_fit(work: FollowThrough, step: Step[Labelling], written: Written, by_hand: bool) -> Fit:
    if step.value.is_partition:
        return Fit.FITS if set(map(frozenset, written.labels)) == set(map(frozenset, step.value.groups)) else Fit.MISSES
    if not isinstance(step.value, Paths):
        return Fit.FITS if written.labels == work.exact(step).groups else Fit.MISSES
    if all(is_best(step, path, work.carried) for path in written.labels):
        return Fit.FITS
    if not (by_hand and step.traits.admits and work.is_hand_work(step)):
        return Fit.MISSES
    return Fit.DOUBTFUL if all(is_best(step, path, work.carried_by_hand) for path in written.labels) else Fit.MISSES


def is_best(step: Step, path: Path, value_of: Callable[[Step], Any]) -> bool:
    """Whether a path is among the best, given the values of the step's inputs. It need not be among those listed."""
    if len(path) != len(step.value.listed[0]):
        return False
    inputs = [value_of(source) for source in step.inputs]
    return step.traits.admits(path, *inputs) if step.traits.admits else path in evaluate(step, inputs).listed
