"""The exact number that a float stands for."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from derivhmm.errors import InputError, quoted
from derivhmm.exact.expression import Expression, parse
from derivhmm.exact.values import Ratio


class _Kind(NamedTuple):
    typed_digits: int  # a float with no more was typed as that decimal
    error: Fraction  # what a few operations on probabilities can add up to
    denominator: int  # of a fraction so simple that chance would hardly put a float beside it
    decimals: int


_DOUBLE = _Kind(12, Fraction(1, 2**50), 10_000, 10)
_SINGLE = _Kind(6, Fraction(1, 2**23), 100, 3)


def expression_of_float(value: Any) -> Expression:
    """Its shortest decimal; but `2/3` and `1 - 0.9` are the simple fractions that they are within rounding error of."""
    written = str(value)
    if not re.fullmatch(r"-?[\d.]+(?:[eE][-+]?\d+)?", written):
        raise InputError("one-value-expected", written=quoted(written))
    kind = _SINGLE if getattr(value, "itemsize", 8) < 8 else _DOUBLE
    is_binary = isinstance(value, float) or hasattr(value, "itemsize") or getattr(value, "_prec", 0) == 53
    if is_binary and len(written.partition("e")[0].replace(".", "").strip("-0")) > kind.typed_digits:
        exact = Fraction(float(value))
        for simple in (round(exact, kind.decimals), exact.limit_denominator(kind.denominator)):
            if simple and abs(exact - simple) <= kind.error * max(Fraction(1), abs(exact)):
                return Ratio(simple.numerator, simple.denominator)
    return parse(written)
