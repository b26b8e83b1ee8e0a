"""Chains such as `0.7*0.818 + 0.3*0.182 = 0.627`, in which every link must hold."""

import re
from collections.abc import Container, Iterator, Sequence

from flint import fmpq

from derivhmm.checking.written.figures import Typed
from derivhmm.checking.written.typed import parameters_of
from derivhmm.errors import InputError
from derivhmm.exact.decimals import Decimal, power_of_ten
from derivhmm.exact.expression import Expression, Operation, evaluate
from derivhmm.exact.ring import Ring

_SIGN = re.compile(r"=|≈|≃|~|\\approx|\\simeq")
# A symbol for the line itself, such as f2, α_2(rain) or P(X2=rain | u1), which has no value to compare.
_SYMBOL = re.compile(
    r"\s*(?!\\?(?:sqrt|[dt]?frac)|oo|inf)\\?[^\W\d][\w:^*{}\\ ]*(?:\([^()]*\)|\[[^][]*\])?\s*(?=[=≈≃~])"
)
_MOST_OPERANDS = 100


def links_of(text: str, ring: Ring, time: str | None = None) -> list[str]:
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
    if left.figure and right.figure:
        return abs(one - other) < max(_play(left, given), _play(right, given)) or one == other
    allowed = _play(left, given) + _play(right, given)
    if right.figure and right.figure.exponent < 0:
        # Each product may have been shortened like the result.
        allowed += _terms(left.expression) * power_of_ten(right.figure.exponent)
    return abs(one - other) <= allowed


def _terms(expression: Expression | None) -> int:
    if isinstance(expression, Operation) and expression.operator == "+":
        return sum(isinstance(operand, Operation) for operand in expression.operands)
    return 0


def _play(typed: Typed, given: Container[fmpq | None]) -> fmpq:
    """How far its value moves if each of its figures is one unit out."""
    if typed.figure:
        return power_of_ten(typed.figure.exponent) if typed.figure.exponent < 0 or typed.figure.mantissa else fmpq(0)
    play, ring = fmpq(0), Ring()
    for count, nudged in enumerate(_nudged(typed.expression, given)):
        if count > _MOST_OPERANDS:
            break
        try:
            play += abs(evaluate(nudged, ring.one, parameters_of(ring, None)).number - typed.value.number)
        except InputError:
            continue  # the nudge made a divisor 0
    return play


def _nudged(expression: Expression | None, given: Container[fmpq | None]) -> Iterator[Expression]:
    """The expression with each rounded figure in turn one unit larger."""
    if isinstance(expression, Decimal):
        if expression.exponent < 0 and expression.significant > 1 and expression.value not in given:
            yield Decimal(expression.mantissa + 1, expression.exponent)
    elif isinstance(expression, Operation):
        operands = expression.operands
        for place, operand in enumerate(operands):
            for nudged in _nudged(operand, given):
                yield Operation(expression.operator, (*operands[:place], nudged, *operands[place + 1 :]))
