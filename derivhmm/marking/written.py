"""What somebody wrote on one line, read with as many digits as they gave."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from flint import arb, ctx, fmpq, fmpz

from derivhmm import limits
from derivhmm.errors import InputError, quoted, unknown
from derivhmm.exact.bridge import expression_of
from derivhmm.exact.decimals import Decimal, bounds, power_of_ten, rounded
from derivhmm.exact.expression import Expression, Operation, evaluate
from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Ratio
from derivhmm.marking.blur import Precision
from derivhmm.models.data import as_list, clean, is_blank
from derivhmm.models.labels import Labels
from derivhmm.models.tables import DECIMAL_COMMA, comma_was_split, row_items
from derivhmm.trace.step import Axes

JUDGED_DIGITS = 12  # beyond these, a figure pasted from a program holds that program's own error
_LEAST = Precision(2, 2)
_MONTHS = "jan|gen|feb|mar|apr|may|mag|jun|giu|jul|lug|aug|ago|sep|set|oct|ott|nov|dec|dic"
DATE = re.compile(
    r"(?i)\d{1,4}([-/.])\d{1,2}\1\d{2,4}(?:[ T][\d:]+)?"
    rf"|(?:\d{{1,2}}[- ])?(?:{_MONTHS})[a-z]*\.?(?:[- ]\d{{1,4}})?"
)
Window = tuple[fmpq, fmpq]


@dataclass(frozen=True)
class Entry:
    """`window` holds the values that round or truncate to it, and `loose` those if no zeros were dropped from it."""

    typed: str
    value: Ratio
    window: Window | None = None  # None for a fraction or a formula, which is judged exactly
    loose: Window | None = None
    expression: Expression | None = None


@dataclass(frozen=True)
class Written:
    """Numbers by their place in the step's entries; or else labels, for a path or the like."""

    entries: Mapping[int, Entry] = field(default_factory=dict)
    precision: Precision | None = None
    too_short: bool = False
    labels: tuple[tuple[int, ...], ...] = ()


def cells_of(raw: Any, axes: Axes) -> dict[int, Any]:
    """What was written for each entry, counted row by row."""
    if is_blank(raw) or (isinstance(raw, str) and raw.strip() in ("-", "–", "_", "null")):
        return {}
    if isinstance(raw, str) and DATE.fullmatch(raw.strip()):
        raise InputError(f"{quoted(raw)} is a date, which a spreadsheet may have made of a fraction")
    if not axes:
        items = as_list(raw)
        if isinstance(raw, Mapping) or (items is not None and len(items) != 1):
            raise InputError("one number is expected here")
        return {0: raw} if items is None else cells_of(items[0], axes)
    labels, stride = Labels(axes[0], "label"), len(axes[1]) if len(axes) > 1 else 1
    if (
        isinstance(raw, str)
        and len(axes) == 1
        and (pairs := re.findall(r"([^:=;,{}]+?)\s*[:=]\s*((?:[^;,}]|,(?=\d))+)", raw))
    ):
        raw = dict(pairs) if all(labels.find(name) is not None for name, _ in pairs) else raw
    if isinstance(raw, Mapping):
        parts = {labels.place(key): part for key, part in raw.items()}
    elif len(axes) > 1:
        rows = as_list(raw) or re.split(r"\||\n|\]\s*,?\s*\[", str(raw).strip("[] "))
        if len(rows) != len(labels):
            return cells_of(raw, (tuple(map(str, range(len(labels) * stride))),))
        parts = dict(enumerate(rows))
    else:
        items = row_items(_last_form(raw) if isinstance(raw, str) and ";" not in raw else raw, len(labels))
        if len(items) != len(labels) and (len(items), len(labels)) != (1, 2):
            cause = (
                DECIMAL_COMMA
                if comma_was_split(items)
                else f"Give them all, or name the one, as in {{{labels[0]}: ...}}"
            )
            raise InputError(f"{len(items)} numbers for {len(labels)} entries. {cause}")
        parts = dict(enumerate(items))  # of two states, one number is the first's
    return {
        place * stride + inner: cell
        for place, part in parts.items()
        for inner, cell in cells_of(part, axes[1:]).items()
    }


def _last_form(text: str) -> str:
    """Of `9/11 ≈ 0.818`, the result."""
    return re.split("[=≈≃~]", text)[-1].strip().removesuffix("...").removesuffix("…")


def _decimal(expression: Expression) -> Decimal | None:
    """The number, if a plain decimal was typed: 0.818, 81.8% or 8.18×10^-1."""
    match expression:
        case Decimal():
            return expression
        case Operation("-", (inner,)) if number := _decimal(inner):
            return Decimal(-number.mantissa, number.exponent)
        case Operation("%", (Decimal(mantissa, exponent), _)):
            return Decimal(mantissa, exponent - 2)
        case Operation("*", (Decimal(mantissa, exponent), Operation("^", (Decimal(10, 0), power)))):
            if (whole := _decimal(power)) and whole.exponent == 0 and abs(whole.mantissa) < limits.ENTRY_DIGITS:
                return Decimal(mantissa, exponent + whole.mantissa)
    return None


def _decimals_in(expression: Expression) -> list[Decimal]:
    if isinstance(expression, Operation):
        return [number for operand in expression.operands for number in _decimals_in(operand)]
    return [expression] if isinstance(expression, Decimal) and expression.exponent < 0 else []


def _with_roots(text: str) -> tuple[str, bool]:
    """Square roots of whole numbers, as decimals long enough to be judged."""

    def root(match: re.Match[str]) -> str:
        return f"({(fmpz(match[1] or match[2]) * 10**80).isqrt()}e-40)"

    replaced, count = re.subn(r"(?:\\?sqrt|√)\s*(?:[({]\s*([0-9]{1,40})\s*[)}]|([0-9]{1,40}))", root, text)
    return replaced, count > 0


def _window(value: fmpq, unit: fmpq) -> Window:
    return (value - unit / 2, value + unit) if value >= 0 else (value - unit, value + unit / 2)


def read_numbers(cells: Mapping[int, Any], ring: Ring, time: str | None = None) -> Written:
    """`time` is the letter that a closed form may use; such entries are left as expressions."""

    def parameter(name: str) -> Ratio:
        if name == time:
            return Ratio.of(1, ring.one)
        if name not in ring.names:
            raise (
                unknown("parameter", name, ring.names) if ring.names else InputError(f"{quoted(name)} is not a number")
            )
        return Ratio(ring.generator(name), ring.one)

    read: dict[int, tuple[str, Ratio, Decimal | None, Expression]] = {}
    shown: list[Decimal] = []
    for place, cell in cells.items():
        typed = clean(cell)
        if typed.casefold() in ("∞", "oo", "inf", "infinity", "infinito", r"\infty", "-∞", "−∞", "-inf"):
            read[place] = typed, Ratio(ring.one, ring.one * 0), None, typed
            continue
        text, has_root = _with_roots(_last_form(typed))
        expression = expression_of(text if isinstance(cell, str) else cell, {})
        value, number = evaluate(expression, ring.one, parameter), _decimal(expression)
        if not (ring.names or time):
            if has_root or (number and number.significant > JUDGED_DIGITS):
                number = rounded(value.num, value.den, JUDGED_DIGITS)
            shown += [number] if number else _decimals_in(expression)
        read[place] = typed, value, None if ring.names or time else number, expression
    # Beside fractions, a whole number is exact too.
    if not shown or (len(shown) < len(read) and all(number.exponent >= 0 for number in shown)):
        return Written({place: Entry(typed, value, expression=e) for place, (typed, value, _, e) in read.items()})
    # A last entry that is 1 less the others has as many digits as that takes, however few were kept.
    kept = (
        shown[:-1]
        if len(shown) > 1 and sum(number.value for number in shown) == 1 and any(n.mantissa for n in shown[:-1])
        else shown
    )
    digits = max(number.significant for number in kept)
    found = Precision(max(-number.exponent for number in shown), digits)
    precision = Precision(*map(max, found, _LEAST))
    entries = {}
    for place, (typed, value, number, expression) in read.items():
        if not value.den or (number is None and not _decimals_in(expression)):
            entries[place] = Entry(typed, value)
        elif number is None:
            entries[place] = Entry(typed, value, (value.rational, value.rational), (value.rational, value.rational))
        else:
            own = power_of_ten(number.exponent)
            unit = own if number.significant >= 2 else min(own, power_of_ten(-precision.decimals))
            entries[place] = Entry(typed, value, _window(number.value, unit), _window(number.value, own))
    return Written(entries, precision, too_short=found.decimals < 2 and found.digits < 2)


def _mapped(written: Written, change: Callable[[Entry], Entry], precision: Precision | None) -> Written:
    return Written({place: change(entry) for place, entry in written.entries.items()}, precision, written.too_short)


def inverted(written: Written) -> Written:
    """From α to the normaliser."""

    def flipped(window: Window | None) -> Window | None:
        # A window holds its lower end, which is now the upper.
        return window and (1 / window[1], (1 + power_of_ten(-30)) / max(window[0], window[1] / 100))

    def change(entry: Entry) -> Entry:
        if not entry.value or (entry.window and entry.value.rational < 0):
            raise InputError("α is 1 over a probability, so it is at least 1")
        return Entry(entry.typed, Ratio(entry.value.den, entry.value.num), flipped(entry.window), flipped(entry.loose))

    own = written.precision
    return _mapped(written, change, own and Precision(max(own.decimals, min(own.digits, 3)), own.digits))


def exponentiated(written: Written, base: str, terms: int) -> Written:
    """From logarithms to probabilities. Each of the `terms` logarithms that were added up may have been rounded."""

    def power(exponent: fmpq) -> Window:
        if abs(exponent) > limits.ENTRY_DIGITS:
            raise InputError("the logarithm is out of range")
        with ctx.workprec(96):
            return bounds(arb(exponent).exp() if base == "e" else arb(int(base)) ** arb(exponent))

    def change(entry: Entry) -> Entry:
        if not entry.value.den:
            return Entry(entry.typed, Ratio.of(0))
        value = entry.value.rational
        spread = terms * (entry.window[1] - entry.window[0]) / 3 if entry.window else fmpq(0)
        window = power(value - spread)[0], power(value + spread)[1]
        return Entry(entry.typed, Ratio.of(power(value)[0]), window, window)

    own = written.precision
    return _mapped(written, change, own and Precision(limits.ENTRY_DIGITS, max(own.decimals + 1, 3)))
