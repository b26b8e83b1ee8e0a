"""One number as people type it: a figure, a fraction, a formula, or a chain of calculations that must each hold."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, islice

from flint import fmpq, fmpz

from derivhmm import limits
from derivhmm.checking import policy
from derivhmm.checking.written.figures import Typed
from derivhmm.errors import InputError, quoted, unknown
from derivhmm.exact.bridge import expression_of
from derivhmm.exact.decimals import Decimal, leading_power, power_of_ten, rounded
from derivhmm.exact.expression import Expression, Operation, evaluate
from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Ratio
from derivhmm.reading.fields import clean

_INFINITE = ("∞", "oo", "inf", "infinity", "infinito", r"\infty", "-∞", "−∞", "-inf")
_SIGN = re.compile(r"=|≈|≃|~|\\approx|\\simeq")
# A symbol for the line itself, such as f2, α_2(rain) or P(X2=rain | u1), which has no value to compare.
_SYMBOL = re.compile(
    r"\s*(?!\\?(?:sqrt|[dt]?frac)|oo|inf)\\?[^\W\d][\w:^*{}\\ ]*(?:\([^()]*\)|\[[^][]*\])?\s*(?=[=≈≃~])"
)
_MOST_OPERANDS = 100


def plain_decimal(expression: Expression) -> Decimal | None:
    """The number, if a plain decimal was typed: 0.818, 81.8% or 8.18×10^-1."""
    match expression:
        case Decimal():
            return expression
        case Operation("-", (inner,)) if number := plain_decimal(inner):
            return Decimal(-number.mantissa, number.exponent)
        case Operation("%", (Decimal(mantissa, exponent), _)):
            return Decimal(mantissa, exponent - 2)
        case Operation("*", (Decimal(mantissa, exponent), Operation("^", (Decimal(10, 0), power)))):
            if (whole := plain_decimal(power)) and whole.exponent == 0 and abs(whole.mantissa) < limits.ENTRY_DIGITS:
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


def parameters_of(ring: Ring, time: str | None = None, at: int = 1) -> Callable[[str], Ratio]:
    """The value of each name in a formula. `time` is the letter that a closed form may use, and `at` its value."""

    def value_of(name: str) -> Ratio:
        if name == time:
            return Ratio.of(at, ring.one)
        if name in ring.names:
            return Ratio.parameter(ring, name)
        raise unknown("parameter", name, ring.names) if ring.names else InputError("not-a-number", name=quoted(name))

    return value_of


def read_typed(cell: object, ring: Ring, time: str | None) -> Typed:
    text = clean(cell)
    if text.casefold() in _INFINITE:
        return Typed(text, Ratio(ring.one, ring.one * 0), text)
    source, has_root = _with_roots(text.removesuffix("...").removesuffix("…"))
    return typed_of(expression_of(source if isinstance(cell, str) else cell, {}), text, ring, time, has_root)


def typed_of(expression: Expression, text: str, ring: Ring, time: str | None = None, has_root: bool = False) -> Typed:
    value = evaluate(expression, ring.one, parameters_of(ring, time))
    figure = plain_decimal(expression)
    # Beside parameters a line can still be a plain number, and rounded.
    if time or (ring.names and not (figure and figure.exponent < 0)):
        return Typed(text, value, expression)
    if (has_root and value.den) or (figure and figure.significant > policy.MOST_DIGITS):
        figure = rounded(value.number.p, value.number.q, policy.MOST_DIGITS)
    if figure:
        return Typed(text, value, expression, figure)
    digits = max((operand.significant for operand in _decimals_in(expression)), default=None)
    return Typed(text, value, expression, digits=digits and min(digits, policy.MOST_DIGITS))


def as_quotient(typed: Typed, right: Ratio, divisors: Sequence[fmpq]) -> tuple[Typed, bool]:
    """A fraction that stands for a quotient of rounded figures, as 565/639 does for 0.565/0.639, and whether that is
    sure. It is, where the denominator has the digits of one of the line's `divisors`, or is a power of ten.

    A short fraction, or one that has a term of the `right` one, is exact work.
    """
    match typed.expression:
        case Operation("/", (Decimal(top, 0), Decimal(bottom, 0))) if top > 0 and typed.value != right:
            digits = Decimal(bottom, 0).significant
            quotient = replace(typed, digits=min(digits, policy.MOST_DIGITS))
            if bottom >= 100 and Decimal(bottom, 0).trimmed().mantissa == 1:
                return replace(typed, figure=Decimal(top, 1 - digits)), True
            exact = right.reduced()
            if digits < policy.FEWEST_DIGITS or exact.num == top or exact.den == bottom:
                return typed, True
            if any(_same_digits(fmpq(bottom), divisor) for divisor in divisors if divisor):
                return quotient, True
            if digits >= policy.USUAL_DIGITS:
                return quotient, False
    return typed, True


def _same_digits(number: fmpq, other: fmpq) -> bool:
    """Whether they are about equal, apart from a power of ten."""
    ratio = number / other * (1 + policy.DRIFT_SHARE)
    return ratio / power_of_ten(leading_power(ratio.p, ratio.q)) <= 1 + 2 * policy.DRIFT_SHARE


def links_of(text: str, ring: Ring, time: str | None) -> list[str]:
    """The expressions that the signs join, less any symbol that the chain starts from."""
    symbol = _SYMBOL.match(text)
    if symbol and not _is_formula(symbol[0], [*ring.names, time]):
        text = text[symbol.end() :]
    return [link.strip() for link in _SIGN.split(text) if link.strip()]


def _is_formula(text: str, names: Sequence[str | None]) -> bool:
    words = re.findall(r"[^\W\d]\w*", text.replace("ε", " eps "))
    return all(word in names for word in words)


def are_equal(left: Typed, right: Typed, given: Container[fmpq | None]) -> bool:
    """Whether two links agree, allowing for the digits hidden behind each figure that is not `given` in a table."""
    one, other = left.value.rational, right.value.rational
    if one is None or other is None or (left.figure, left.digits, right.figure, right.digits) == (None,) * 4:
        return left.value == right.value
    if one == other:
        return True
    gap = abs(one - other)
    if left.figure and right.figure:
        return gap < max(*_play(left, given), *_play(right, given))
    allowed = sum(_play(right, given), fmpq(0))
    if right.figure and right.figure.exponent < 0 and gap >= allowed:
        # Each product may have been shortened like the result. Cutting digits only lowers it; rounding moves it half.
        allowed += _terms(left.expression) * power_of_ten(right.figure.exponent)
        allowed /= 2 if other > one > 0 and _terms(left.expression) else 1
    return any(gap < own for own in accumulate(_play(left, given), initial=allowed))


def _terms(expression: Expression | None) -> int:
    if isinstance(expression, Operation) and expression.operator == "+":
        return sum(isinstance(operand, Operation) for operand in expression.operands)
    return 0


def _play(typed: Typed, given: Container[fmpq | None]) -> Iterator[fmpq]:
    """For each of its figures, how far its value moves if that is one unit out."""
    if typed.figure:
        is_small_whole = typed.figure.exponent >= 0 and abs(typed.figure.value) < 10
        unit = power_of_ten(1 - policy.USUAL_DIGITS if is_small_whole else typed.figure.exponent)
        yield unit if typed.figure.exponent < 0 or typed.figure.mantissa else fmpq(0)
        return
    ring = Ring()
    for nudged in islice(_nudged(typed.expression, given), _MOST_OPERANDS + 1):
        with suppress(InputError):  # the nudge made a divisor 0
            if (moved := evaluate(nudged, ring.one, parameters_of(ring)).rational) is not None:
                yield abs(moved - typed.value.number)


def _nudged(expression: Expression | None, given: Container[fmpq | None]) -> Iterator[Expression]:
    """The expression with each rounded figure in turn one unit larger."""
    if isinstance(expression, Decimal):
        is_given = expression.value in given and expression.mantissa % 10  # 0.250 is a rounding, even beside 0.25
        if expression.exponent < 0 and expression.significant > 1 and not is_given:
            yield Decimal(expression.mantissa + 1, expression.exponent)
    elif isinstance(expression, Operation):
        operands = expression.operands
        for index, operand in enumerate(operands):
            for nudged in _nudged(operand, given):
                yield Operation(expression.operator, (*operands[:index], nudged, *operands[index + 1 :]))
