"""The numbers on a written line, each with the values that it could be a rounding of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from flint import arb, ctx, fmpq, fmpz

from derivhmm import limits
from derivhmm.checking import policy
from derivhmm.checking.rounding.habits import Precision
from derivhmm.errors import InputError
from derivhmm.exact.decimals import Decimal, bounds, leading_power, power_of_ten, rounded
from derivhmm.exact.expression import Expression
from derivhmm.exact.values import Ratio, entries, numbers_in
from derivhmm.trace import Kind, Step

Window = tuple[fmpq, fmpq]  # from the first, up to but not including the second


@dataclass(frozen=True)
class Entry:
    """One number. A fraction or a formula has no `unit` or `window`, and is judged exactly."""

    typed: str
    value: Ratio
    unit: fmpq | None = None
    window: Window | None = None  # the values that round or cut to it
    loose: Window | None = None  # those that would, if its fewer digits were enough
    expression: Expression | None = None

    def units_from(self, value: Ratio) -> fmpq:
        """How far it is from the value, in its own units. An exact entry has none, and is judged apart."""
        return abs(self.value.number - value.number) / self.unit if self.unit else fmpq(0)

    def holds(self, value: Ratio) -> bool:
        if self.window is None or (number := value.rational) is None:
            return self.value == value
        return self.window[0] <= number < self.window[1]


@dataclass(frozen=True)
class Written:
    """Numbers by their index in the step's entries; or else labels, for a path or the like."""

    entries: Mapping[int, Entry] = field(default_factory=dict)
    precision: Precision | None = None
    labels: tuple[tuple[int, ...], ...] = ()
    false_link: tuple[str, str] | None = None  # the two sides of an = that does not hold
    too_short: bool = False  # no figure has the fewest digits that can be judged
    unsure: bool = False  # it has a fraction that may be rounded work or a wrong exact answer

    def beside(self, value: object) -> list[tuple[Entry, Ratio]]:
        """Each entry that was written, with the value's own there."""
        found = entries(value)
        return [(entry, found[index]) for index, entry in self.entries.items()]

    def mapped(self, change: Callable[[Entry], Entry]) -> "Written":
        return replace(self, entries={index: change(entry) for index, entry in self.entries.items()})

    @cached_property
    def loosely(self) -> "Written":
        """Taking each figure to have no more digits than it shows."""
        loose = {
            index: replace(entry, unit=(entry.loose[1] - entry.loose[0]) * 2 / 3, window=entry.loose)
            for index, entry in self.entries.items()
            if entry.loose and entry.loose != entry.window
        }
        return replace(self, entries={**self.entries, **loose}) if loose else self

    @cached_property
    def total(self) -> fmpq | None:
        values = numbers_in(tuple(entry.value for entry in self.entries.values()))
        return None if values is None else sum(values, fmpq(0))


@dataclass(frozen=True)
class Typed:
    """A number as it was typed: a plain decimal `figure`, or a calculation on figures of so many `digits`."""

    text: str
    value: Ratio
    expression: Expression | None = None
    figure: Decimal | None = None
    digits: int | None = None


def is_counted(step: Step) -> bool:
    """Whether it has only whole numbers that nobody would round, so that 20 is no way of writing 21."""
    counts = numbers_in(step.value) if step.role.kind is Kind.COUNT else None
    return counts is not None and all(count.q == 1 and count < policy.ROUNDED_COUNTS for count in counts)


def unit_at(value: fmpq, digits: int) -> fmpq:
    """1 in the last of so many significant digits. Of 0 and 1, that is the last of so many decimals."""
    return power_of_ten(leading_power(value.p, value.q) + 1 - digits if value not in (0, 1) else -digits)


def _window(value: fmpq, unit: fmpq) -> Window:
    return (value - unit / 2, value + unit) if value >= 0 else (value - unit, value + unit / 2)


def as_written(numbers: Mapping[int, Typed], asked: int | None = None) -> Written:
    """Where a paper has `asked` for so many digits, every figure is taken to have just those.

    Trailing zeros then count for nothing, since a spreadsheet drops them.
    """
    figures = {index: typed.figure for index, typed in numbers.items() if typed.figure is not None}
    calculated = [typed.digits for typed in numbers.values() if typed.digits is not None]
    if asked is not None:
        figures = {index: figure.trimmed() for index, figure in figures.items()}
    entries = {index: Entry(typed.text, typed.value, expression=typed.expression) for index, typed in numbers.items()}
    # Beside fractions, a whole number is exact too.
    are_whole = all(figure.exponent >= 0 for figure in figures.values())
    if not calculated and (not figures or (are_whole and len(figures) < len(numbers))):
        return Written(entries)
    digits = max(policy.FEWEST_DIGITS, asked or max([*_digits_kept(list(figures.values())), *calculated]))
    largest = max(abs(typed.value.rational or fmpq(0)) for typed in numbers.values())
    padded = unit_at(largest, digits)
    for index, typed in numbers.items():
        if index in figures:
            entries[index] = _figure_entry(entries[index], figures[index], padded, asked)
        elif typed.digits is not None:
            value = typed.value.number
            unit = unit_at(value, asked or max(typed.digits, policy.USUAL_DIGITS))
            entries[index] = replace(entries[index], unit=unit, window=(value - unit / 2, value + unit / 2))
    # Zeros alone, or an unpadded 1, say too little to be a rounding of anything.
    if not largest or (are_whole and largest < 10 and asked is None and not calculated):
        for index, entry in entries.items():
            entries[index] = replace(entry, window=None, loose=entry.loose if largest else entry.window)
    too_short = not (asked or calculated) and all(own.significant < policy.FEWEST_DIGITS for own in figures.values())
    decimals = [-figure.exponent for figure in figures.values()] or [-leading_power(padded.p, padded.q)]
    return Written(entries, Precision(digits, max(policy.FEWEST_DIGITS, asked or 0, *decimals)), too_short=too_short)


def _digits_kept(figures: list[Decimal]) -> list[int]:
    """A last entry that is 1 less the others has as many digits as that takes, however few were kept."""
    if len(figures) > 1 and sum(figure.value for figure in figures) == 1 and any(f.mantissa for f in figures[:-1]):
        figures = figures[:-1]
    return [figure.significant - (figure.value == 1) for figure in figures]


def _figure_entry(entry: Entry, figure: Decimal, padded: fmpq, asked: int | None) -> Entry:
    """`padded` is the unit of the line's largest figure, had it all the line's digits."""
    value, own = figure.value, power_of_ten(figure.exponent)
    if asked is None:
        unit = own if figure.significant >= policy.FEWEST_DIGITS else min(own, padded)
    elif figure.significant > max(asked, policy.FEWEST_DIGITS):
        near = rounded(value.p, value.q, max(asked, policy.FEWEST_DIGITS))
        value, own = near.value, power_of_ten(near.exponent)
        unit = own
    else:
        unit = min(own, padded)
    return Entry(entry.typed, entry.value, unit, _window(value, unit), _window(value, own), entry.expression)


def inverted(written: Written) -> Written:
    """From α to the normaliser."""

    def flipped(window: Window | None) -> Window | None:
        # A window holds its lower end, which is now the upper.
        return window and (1 / window[1], (1 + power_of_ten(-20)) / max(window[0], window[1] / 100))

    def change(entry: Entry) -> Entry:
        alpha = entry.value.rational
        if not entry.value or (alpha is not None and alpha < 0):
            raise InputError("alpha-below-one")
        unit = entry.unit and entry.unit / entry.value.number**2
        value = entry.value.inverse
        window = flipped(entry.window)
        if window and written.precision:
            # The sum may have been shortened before it was inverted.
            short = rounded(value.num, value.den, written.precision.digits)
            if window[0] <= short.value < window[1]:
                behind = _window(short.value, power_of_ten(short.exponent))
                window = min(window[0], behind[0]), max(window[1], behind[1])
        return Entry(entry.typed, value, unit, window, flipped(entry.loose))

    own = written.precision
    precision = own and Precision(own.digits, max(own.decimals or 0, min(own.digits, 3)))
    return replace(written.mapped(change), precision=precision)


def exponentiated(written: Written, base: str, terms: int) -> Written:
    """From logarithms to probabilities.

    Each of the `terms` logarithms that were added up may have been rounded. Those errors mostly cancel, so the sum is
    right within about √terms / 2 units; if all were cut off it can be `terms` units out, which is only loosely right.
    A coarse logarithm spans too many probabilities for that allowance, and a short whole one to be right at all.
    """

    def power(exponent: fmpq) -> fmpq:
        if abs(exponent) > limits.ENTRY_DIGITS:
            raise InputError("logarithm-out-of-range")
        with ctx.workprec(96):
            return bounds(arb(exponent).exp() if base == "e" else arb(int(base)) ** arb(exponent))[0]

    likely = min(1 + fmpq(fmpz(terms).isqrt(), 2), fmpq(policy.NEAR_UNITS))

    def change(entry: Entry) -> Entry:
        if not entry.value.den:
            return Entry(entry.typed, Ratio.of(0))
        logarithm, unit = entry.value.number, entry.unit or power_of_ten(-policy.MOST_DIGITS)
        shown = min((entry.loose[1] - entry.loose[0]) * 2 / 3, fmpq(1)) if entry.loose else unit
        is_whole = shown == 1 and abs(logarithm) < power_of_ten(policy.USUAL_DIGITS - 1)
        near = likely * min(unit, policy.LOGARITHM_UNIT)
        low, high = (logarithm, logarithm) if is_whole else _window(logarithm, unit)
        far = shown if is_whole else terms * shown
        window = power(min(low, logarithm - near)), power(max(high, logarithm + near))
        loose = power(logarithm - far), power(logarithm + far)
        unit = min(unit, policy.LOGARITHM_UNIT)
        return Entry(entry.typed, Ratio.of(power(logarithm)), power(logarithm + unit) - power(logarithm), window, loose)

    return replace(written.mapped(change), precision=None)
