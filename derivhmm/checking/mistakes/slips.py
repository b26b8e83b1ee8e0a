"""Slips of the pen. Each is found by undoing it, which leaves a line that should then fit."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.mistakes.candidates import DECIMAL_SLIP, EXCHANGED_DIGITS, SWAPPED
from derivhmm.checking.rounding.distributions import is_distribution
from derivhmm.checking.rounding.fit import adds_up
from derivhmm.checking.written.figures import Entry, Written, unit_at
from derivhmm.exact.decimals import leading_power, power_of_ten
from derivhmm.exact.values import Ratio, Vector, numbers_in
from derivhmm.trace import Step

_MOST_SWAPPED = 4  # states, for every order of them to be tried


def slips_undone(step: Step, written: Written, value: object) -> Iterator[tuple[str, Written]]:
    """The name of each slip, and the line without it. `value` is what the line should have been."""
    if isinstance(value, Vector) and len(value) <= _MOST_SWAPPED:
        for order in list(permutations(range(len(value))))[1:]:
            yield SWAPPED, replace(written, entries={order[index]: entry for index, entry in written.entries.items()})
    if written.total is None or (right := numbers_in(value)) is None:
        return
    far = {index: entry for index, entry in written.entries.items() if _is_far(entry, right[index])}
    powers = {_power_out(entry, right[index]) for index, entry in far.items() if entry.value}
    if len(powers) == 1 and (power := powers.pop()):
        shifted = {index: _scaled(entry, power_of_ten(-power)) for index, entry in far.items()}
        yield DECIMAL_SLIP, replace(written, entries={**written.entries, **shifted})
    if is_distribution(step) and not adds_up(step, written) and written.total > 0 and len(far) > 1:
        yield "not-normalised", written.mapped(partial(_scaled, factor=1 / written.total))
    for index, entry in written.entries.items():
        for undone in _digits_unexchanged(entry):
            changed = {**written.entries, index: undone}
            if len(changed) == 2 and written.total == 1:
                other = next(own for own in changed if own != index)
                changed[other] = _moved(changed[other], entry.value.number - undone.value.number)
            if entry.unit and abs(undone.value.number - right[index]) <= entry.unit:
                yield EXCHANGED_DIGITS, replace(written, entries=changed)


def _is_far(entry: Entry, right: fmpq) -> bool:
    return abs(entry.value.number - right) > max(policy.DRIFT_SHARE * right, entry.unit or 0) or not entry.value


def _power_out(entry: Entry, right: fmpq) -> int:
    """The power of ten that is nearest to its ratio with the right value."""
    if not right or (ratio := 3 * entry.value.number / right) < 0:
        return 0
    return leading_power(ratio.p, ratio.q)


def _scaled(entry: Entry, factor: fmpq) -> Entry:
    window = entry.window and (entry.window[0] * factor, entry.window[1] * factor)
    return Entry(entry.typed, Ratio.of(entry.value.number * factor), entry.unit and entry.unit * factor, window)


def _moved(entry: Entry, by: fmpq) -> Entry:
    window = entry.window and (entry.window[0] + by, entry.window[1] + by)
    return Entry(entry.typed, Ratio.of(entry.value.number + by), entry.unit, window)


def _digits_unexchanged(entry: Entry) -> Iterator[Entry]:
    """With each two neighbouring digits exchanged. Two digits alone would match too easily."""
    value = entry.value.number
    if not entry.unit or not entry.window or value <= 0 or entry.unit > unit_at(value, policy.USUAL_DIGITS):
        return
    if (units := value / entry.unit).q != 1:
        return
    digits = str(units.p)
    for at in range(len(digits) - 1):
        if digits[at] != digits[at + 1]:
            exchanged = int(digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :])
            yield _moved(entry, exchanged * entry.unit - value)
