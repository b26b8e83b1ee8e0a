"""The rounding rule: how well a written line fits the value that the lines before it lead to."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any

from flint import fmpq

from derivhmm.exact.values import entries
from derivhmm.inference.classes import Classes
from derivhmm.marking import policy
from derivhmm.marking.figures import Entry, Written
from derivhmm.marking.follow_through import FollowThrough, complements, habits_giving, is_distribution
from derivhmm.marking.habits import COARSE, PLAIN
from derivhmm.trace.replay import Order, evaluate
from derivhmm.trace.step import Paths, Step, is_worked


class Fit(IntEnum):
    MISSES = 0
    DOUBTFUL = 1  # rounding may explain it
    FITS = 2


def fit(work: FollowThrough, step: Step, written: Written, by_hand: bool = True) -> Fit:
    """Without `by_hand`, no habit is replayed."""
    if written.labels:
        return _labels_fit(work, step, written, by_hand)
    exact = work.exact(step)
    if is_rounding_of(step, written, exact):
        return Fit.FITS
    if not _has_figures_for(written, exact):
        return Fit.MISSES
    if by_hand and any(entry.window for entry in written.entries.values()) and work.is_hand_work(step):
        outcomes = work.by_hand(step)
        if _a_habit_gives(work, step, written, outcomes) or _lies_among(step, written, exact, outcomes):
            return Fit.FITS
        if habits_giving(step, written, outcomes) or _lies_close_to(step, written, exact, outcomes):
            return Fit.DOUBTFUL
    return Fit.DOUBTFUL if is_rounding_of(step, written, exact, loosely=True) else Fit.MISSES


def _each_entry(step: Step, written: Written, holds: Callable[[int, Entry], bool]) -> bool:
    """Whether it holds of every entry, except any that is 1 less the others."""
    misses = {place for place, entry in written.entries.items() if not holds(place, entry)}
    if misses and written.precision:
        for group in complements(step, written):
            if len(own := misses.intersection(group)) == 1 and own <= {group[0], group[-1]}:
                misses -= own
    return not misses


def is_rounding_of(step: Step, written: Written, value: Any, loosely: bool = False) -> bool:
    """Whether the figures are the value, rounded or cut."""
    found = entries(value)
    return _each_entry(step, written, lambda place, entry: entry.holds(found[place], loosely))


def _has_figures_for(written: Written, value: Any) -> bool:
    """Whether the line has rounded figures, and is exactly right wherever it has none."""
    found = entries(value)
    return all(
        found[place].rational is not None if entry.unit else entry.value == found[place]
        for place, entry in written.entries.items()
    )


def units_off(written: Written, value: Any) -> fmpq | None:
    """The greatest distance of a figure from the value, in units; None where that has no meaning."""
    if not _has_figures_for(written, value):
        return None
    found = entries(value)
    distances = [
        abs(entry.value.rational - found[place].rational) / entry.unit
        for place, entry in written.entries.items()
        if entry.unit
    ]
    return max(distances, default=fmpq(0))


def has_drifted(step: Step, written: Written, value: Any) -> bool:
    """Whether a figure is too far from the value to be called right, however it came about."""
    found = entries(value)

    def is_close(place: int, entry: Entry) -> bool:
        theirs, right = entry.value.rational, found[place].rational
        if theirs is None or right is None:
            return entry.value == found[place]
        allowed = max(policy.DRIFT_SHARE * abs(right), policy.DRIFT_UNITS * (entry.unit or 0))
        return abs(theirs - right) <= allowed or entry.holds(found[place])

    return not _each_entry(step, written, is_close)


def fits_a_mistake_better(step: Step, written: Written, value: Any, mistaken: Iterable[Any]) -> bool:
    """Whether the figures are one of the `mistaken` values, rounded or cut, and not close to the right `value`."""
    if (units_off(written, value) or 0) <= policy.CLOSE_UNITS:
        return False
    return any(is_rounding_of(step, written, own) for own in mistaken)


def _a_habit_gives(work: FollowThrough, step: Step, written: Written, outcomes: Any) -> bool:
    """Over a long stretch of unwritten working the habits scatter, and each that counts is one more figure that a
    wrong answer could hit by chance. So there only the plain ones do.
    """
    habits = habits_giving(step, written, outcomes)
    if written.precision and written.precision.digits > policy.USUAL_DIGITS + 1 and habits & COARSE:
        return True
    return bool(habits & PLAIN) or (
        bool(habits - COARSE) and sum(map(is_worked, work.region(step))) <= policy.SHORT_STRETCH
    )


def _lies_among(step: Step, written: Written, exact: Any, outcomes: Any) -> bool:
    return _in_range(step, written, exact, outcomes, fmpq(0), policy.NEAR_UNITS) and adds_up(step, written, outcomes)


def _lies_close_to(step: Step, written: Written, exact: Any, outcomes: Any) -> bool:
    return _in_range(step, written, exact, outcomes, policy.RANGE_MARGIN, policy.FURTHEST_UNITS)


def _in_range(step: Step, written: Written, exact: Any, outcomes: Any, margin: fmpq, units: int) -> bool:
    """Whether each figure is within so many units, and in the habits' range widened by `margin` times its width."""
    right, results = entries(exact), entries(outcomes)

    def is_inside(place: int, entry: Entry) -> bool:
        if not (entry.window and entry.unit and results[place].den):
            return entry.holds(right[place])
        low, high = results[place].num.span(right[place].rational)
        extra = margin * (high - low)
        overlaps = entry.window[0] <= high + extra and low - extra < entry.window[1]
        return overlaps and abs(entry.value.rational - right[place].rational) <= units * entry.unit

    return _each_entry(step, written, is_inside)


def adds_up(step: Step, written: Written, outcomes: Any = None) -> bool:
    """Whether a whole distribution sums to 1 within its rounding, or is no further off than some habit's `outcomes`."""
    if not is_distribution(step) or len(written.entries) < len(step.value) or written.total is None:
        return True
    allowed = sum((entry.unit or 0 for entry in written.entries.values()), fmpq(0))
    if abs(written.total - 1) < allowed or written.total == 1:
        return True
    if outcomes is None:
        return False
    low, high = outcomes.nums[0].hands.total(outcomes.nums).span(fmpq(1))
    return low - allowed < written.total < high + allowed


def _labels_fit(work: FollowThrough, step: Step, written: Written, by_hand: bool) -> Fit:
    if isinstance(step.value, Classes):
        same = set(map(frozenset, written.labels)) == {frozenset(found.states) for found in step.value.classes}
        return Fit.FITS if same else Fit.MISSES
    if not isinstance(step.value, Paths):
        return Fit.FITS if written.labels == (work.exact(step).states,) else Fit.MISSES
    if all(is_best(step, path, work.carried) for path in written.labels):
        return Fit.FITS
    if not by_hand or not step.inputs or isinstance(step.inputs[-1].value, tuple) or not work.is_hand_work(step):
        return Fit.MISSES
    return Fit.DOUBTFUL if all(is_best(step, path, work.carried_by_hand) for path in written.labels) else Fit.MISSES


def is_best(step: Step, path: tuple[int, ...], value_of: Callable[[Step], Any]) -> bool:
    """Whether a path is among the best, given the values of the step's inputs. It need not be among those listed."""
    inputs = [value_of(source) for source in step.inputs]
    order = next((value for value in inputs if isinstance(value, Order)), None)
    if order is None or len(path) != len(step.value.listed[0]):
        return path in step.value.listed
    if step.role == "decode":
        return all(state in order.largest(belief.nums)[1] for state, belief in zip(path, inputs[1:]))
    if inputs[2] is not None:
        return path in evaluate(step, inputs).listed
    winners = [each for choice in inputs[3:] for each in choice.winners]
    ends_best = path[-1] in order.largest(inputs[0].nums)[1]
    return ends_best and all(before in won[after] for before, after, won in zip(path, path[1:], winners))
