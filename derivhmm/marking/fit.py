"""Whether what was written fits a value."""

from collections.abc import Mapping
from typing import Any

from flint import fmpq

from derivhmm.errors import InputError
from derivhmm.exact.bridge import expression_of, to_sympy
from derivhmm.exact.expression import evaluate
from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Ratio, entries
from derivhmm.marking.blur import Blur
from derivhmm.marking.carrying import is_distribution
from derivhmm.marking.lines import flat_entries
from derivhmm.marking.written import Entry, Written
from derivhmm.trace.step import Step

_SAMPLED_TIMES = 26  # two sums of a dozen exponentials each that agree so often are the same


def span(entry: Ratio) -> tuple[fmpq, fmpq] | None:
    """The ends of a blurred or an exact number; None for a formula, or where it is undefined."""
    if isinstance(entry.num, Blur):
        return entry.num.low, entry.num.high
    return None if (value := entry.rational) is None else (value, value)


def entry_fits(entry: Entry, value: Ratio, loosely: bool = False) -> bool:
    window, ends = entry.loose if loosely else entry.window, span(value)
    if ends is None or not entry.value.den or entry.value.rational is None:
        return not isinstance(value.num, Blur) and entry.value == value
    low, high = window or (entry.value.rational,) * 2
    # Truncating leaves 0.352 as it is, so the window of 0.351 stops short of it.
    return low <= ends[1] and (ends[0] < high or ends[0] == high == low)


def fits(step: Step, written: Written, value: Any, loosely: bool = False) -> bool:
    found = entries(value)
    misses = [place for place, entry in written.entries.items() if not entry_fits(entry, found[place], loosely)]
    if (
        misses == [len(found) - 1]
        and len(written.entries) == len(found)
        and written.precision
        and is_distribution(step)
    ):
        # The last entry of a distribution is often 1 less the others, however those were rounded.
        return sum(entry.value.rational or 0 for entry in written.entries.values()) == 1
    return not misses


def distances(written: Written, value: Any) -> Mapping[int, fmpq] | None:
    """How far each written number is from the value; None where that has no meaning."""
    found, apart = entries(value), {}
    for place, entry in written.entries.items():
        theirs, ends = entry.value.rational, span(found[place])
        if theirs is not None and ends is not None:
            apart[place] = max(ends[0] - theirs, theirs - ends[1], fmpq(0))
        elif not entry_fits(entry, found[place]):
            return None
    return apart


def is_near(written: Written, value: Any, reach: fmpq) -> bool:
    apart = distances(written, value)
    return apart is not None and all(distance <= reach for distance in apart.values())


def algebraic_fits(step: Step, written: Written, ring: Ring) -> bool:
    """For a value held in sympy: an irrational number by its digits, and a closed form by its values."""
    import sympy

    flat = flat_entries(step)
    name, first = step.facts.get("n"), step.facts.get("now", 0)
    for place, entry in written.entries.items():
        if name is None:
            if ring.names:
                agrees = sympy.simplify(to_sympy(entry.value, ring) - flat[place]) == 0
            else:
                near = flat[place] if flat[place].is_Rational else sympy.Rational(str(sympy.N(flat[place], 40)))
                agrees = entry_fits(entry, Ratio.of(fmpq(near.p, near.q)))
            if not agrees:
                return False
            continue
        for time in range(first, first + _SAMPLED_TIMES):

            def value_of(letter: str, time: int = time) -> Ratio:
                return Ratio.of(time, ring.one) if letter == name else Ratio(ring.generator(letter), ring.one)

            exact = flat[place].subs(sympy.Symbol(name), time)
            exact = (
                sympy.cancel(sympy.expand(exact))
                if exact.has(sympy.I) or not exact.is_rational_function() or exact.is_number
                else exact
            )
            try:
                if entry.expression is None or evaluate(entry.expression, ring.one, value_of) != evaluate(
                    expression_of(exact, {}), ring.one, value_of
                ):
                    return False
            except InputError:
                return False
    return True
