"""Probabilities as people type them, read by a small bounded grammar. Nothing is ever evaluated as code."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, cast

from flint import fmpq, fmpz

from derivhmm import limits
from derivhmm.errors import InputError, Message, quoted
from derivhmm.exact.decimals import Decimal, decimal_digits, logarithm
from derivhmm.exact.ring import Number, bit_size, is_polynomial, magnitude, term_count
from derivhmm.exact.values import Ratio


@dataclass(frozen=True, slots=True)
class Operation:
    operator: str  # "+", "*", "max" and "min" take any number of operands, "/" and "^" two, "-" and functions one
    operands: tuple["Expression", ...]


# A str is a parameter's name.
Expression = Decimal | Ratio | str | Operation

INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\u00ad]")  # marks that come along with pasted text
_HUNDRED = Decimal(100, 0)
_FUNCTIONS = {"max": "", "min": "", "√": "", "ln": "e", "log": "e", "log2": "2", "log10": "10"}  # with their bases
_FUNCTION_DIGITS = 40
_EPSILON = {"ε", "epsilon", "varepsilon"}
_REWRITES: list[tuple[re.Pattern[str], str]] = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[−–—‐‑]", "-"),
        (r"(?<=[\d.])\*\^", "e"),
        (r"\*\*", "^"),
        (r"[×·⋅∗]|\\cdot|\\times|(?<=\d)\s*x\s*(?=10\^)", "*"),
        (r"[÷⁄∕]|//", "/"),
        (r"_\{(\w+)\}", r"_\1"),
        (r"\{,\}", ","),
        (r"(\\[dt]?frac)\s*([0-9])", r"\1{\2}"),
        (r"(\\[dt]?frac\{[^{}]*\})\s*([0-9])", r"\1{\2}"),
        (r"\\%", "%"),
        (r"\\(?:left|right|[,;! ])|\$", " "),
    ]
]
# Each would parse as a product, and so give a wrong number.
_MISLEADING = [
    (
        re.compile(r"\b(?:sqrt|exp|log|ln|sin|cos|tan|abs|min|max)\s*[({]|^\s*(?i:nan|inf|null)\s*$"),
        Message("not-exact-function"),
    ),
    (re.compile(r"(?<![\\A-Za-z])[A-Za-z]+\(\d+(?:,\s*\d+)?\)"), Message("looks-like-call")),
    (re.compile(r"\d[.,]\d*\(\d+\)"), Message("recurring-decimal")),
    (re.compile(r"(?<![\w.,])0[·⋅]\d"), Message("raised-point")),
]
_PLAIN_DECIMAL = re.compile(r"([0-9]{1,30})\.([0-9]{1,300})")  # most numbers are, and need no grammar
_TOKEN = re.compile(
    r"\s*(?:(?P<whole>(?=[.,]?[0-9])[0-9]*)(?:[.,](?P<part>[0-9]+)|\.)?(?:[eE](?P<power>[-+]?[0-9]+))?"
    r"|\\[dt]?(?P<fraction>frac)|\\?(?P<name>ε(?![\d_])|[^\W\d](?:(?!ε)\w)*)|(?P<mark>[-+*/^%(){}]))"
)


def parameter_name(typed: str) -> str:
    name = unicodedata.normalize("NFKC", typed).strip()
    return "eps" if name in _EPSILON else name


def _tokens(text: str) -> Iterator[tuple[str, Any]]:
    for pattern, cause in _MISLEADING:
        if pattern.search(text):
            raise InputError(cause)
    if not text.isascii():
        text = INVISIBLE.sub("", text)
        text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^(\g<0>)", text)
        text = unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]", r" \g<0>", text))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    position, text = 0, text.rstrip()
    while position < len(text):
        if not (match := _TOKEN.match(text, position)):
            raise InputError("unexpected", text=quoted(text[position:].strip()[0]))
        position = match.end()
        if match["whole"] is not None:
            part, power = match["part"] or "", fmpz((match["power"] or "0").lstrip("+"))
            limits.at_most(limits.ENTRY_DIGITS, int(abs(power)), "digits")
            yield "number", Decimal(int(fmpz(match["whole"] + part)), int(power) - len(part))
        elif match["name"]:
            yield "name", parameter_name(match["name"])
        else:
            yield match["fraction"] or match["mark"], None


def _combined(operator: str, operands: list[Expression]) -> Expression:
    return operands[0] if len(operands) == 1 else Operation(operator, tuple(operands))


class Parser:
    """A "number" or a "name" comes with its expression. Only a name can be a factor with no sign before it."""

    def __init__(self, tokens: Iterable[tuple[str, Any]]) -> None:
        self.tokens: list[tuple[str, Any]] = [*tokens, ("end", None)][::-1]
        self.depth = 0

    def whole(self) -> Expression:
        expression = self.sum()
        if self.tokens[-1][0] != "end":
            raise InputError("two-values" if self.take("number") else "operator-out-of-place")
        return expression

    def take(self, *kinds: str) -> str | None:
        return self.tokens.pop()[0] if self.tokens[-1][0] in kinds else None

    def sum(self) -> Expression:
        parts = [self.signed(self.product)]
        while self.tokens[-1][0] in ("+", "-"):
            parts.append(self.signed(self.product))
        return _combined("+", parts)

    def signed(self, read: Callable[[], Expression]) -> Expression:
        return Operation("-", (read(),)) if self.take("+", "-") == "-" else read()

    def product(self) -> Expression:
        above, below = [self.power()], []
        while True:
            if self.take("/"):
                below.append(self.signed(self.power))
            elif self.take("*"):
                above.append(self.signed(self.power))
            elif self.tokens[-1][0] in ("name", "(", "frac"):
                above.append(self.power())
            else:
                break
        top = _combined("*", above)
        return Operation("/", (top, _combined("*", below))) if below else top

    def power(self) -> Expression:
        base = self.atom()
        if self.take("^"):
            base = Operation("^", (base, self.signed(self.atom)))
        return Operation("%", (base, _HUNDRED)) if self.take("%") else base

    def atom(self) -> Expression:
        kind, value = self.tokens.pop()
        if kind in ("number", "name"):
            return cast(Expression, value)
        self.depth += 1
        limits.at_most(limits.NESTING, self.depth, "levels of brackets")
        if kind == "frac":
            inner: Expression = Operation("/", (self.atom(), self.atom()))
        elif kind in ("(", "{"):
            inner = self.sum()
            if not self.take(")" if kind == "(" else "}"):
                raise InputError("bracket-not-closed")
        else:
            raise InputError("number-missing")
        self.depth -= 1
        return inner


def parse(text: str) -> Expression:
    limits.at_most(limits.ENTRY_CHARACTERS, len(text), "characters in one number")
    if plain := _PLAIN_DECIMAL.fullmatch(text):
        return Decimal(int(plain[1] + plain[2]), -len(plain[2]))
    try:
        return Parser(_tokens(text)).whole()
    except InputError as error:
        raise InputError("unreadable-number", text=quoted(text), cause=error.cause) from None


def names_in(expression: Expression) -> set[str]:
    if isinstance(expression, Operation):
        return set().union(*map(names_in, expression.operands))
    return {expression} if isinstance(expression, str) else set()


def evaluate(expression: Expression, one: Number, value_of: Callable[[str], Ratio]) -> Ratio:
    """The reduced value, in the ring whose unit is `one`."""
    if isinstance(expression, Decimal):
        return Ratio.of(expression.value, one)
    if isinstance(expression, Ratio):
        return Ratio(expression.num * one, expression.den * one)
    if isinstance(expression, str):
        return value_of(expression)
    result, *others = (evaluate(operand, one, value_of) for operand in expression.operands)
    if expression.operator == "-":
        return -result
    if expression.operator == "^":
        return _power(result, others[0], one)
    if expression.operator in _FUNCTIONS:
        return _function(expression.operator, [result, *others], one)
    for other in others:
        if expression.operator != "+":
            result = _times(result, other, expression.operator != "*")
        elif result.den:  # once a sum is infinite, it stays so
            result += other
        _bound(_bits(result))
    return result


def _function(name: str, arguments: list[Ratio], one: Number) -> Ratio:
    """Roots and logarithms are taken to far more digits than anybody writes."""
    numbers = [argument.rational for argument in arguments if argument.den]
    if None in numbers or (name not in ("max", "min") and not (numbers and arguments[0].number >= 0)):
        raise InputError("not-exact-function")
    if name in ("max", "min"):
        best = max if name == "max" else min
        return best(arguments, key=lambda own: (0, own.number) if own.den else (1 if own.num > 0 else -1, 0))
    number = arguments[0].number
    if name == "√":
        return Ratio.of(fmpq((number * 100**_FUNCTION_DIGITS).floor().isqrt(), 10**_FUNCTION_DIGITS), one)
    return (
        Ratio.of(logarithm(number, _FUNCTIONS[name], _FUNCTION_DIGITS).value, one) if number else Ratio(-one, one * 0)
    )


def _bits(value: Ratio) -> int:
    return bit_size(value.num) + bit_size(value.den) + 4 * (term_count(value.num) + term_count(value.den))


def _bound(bits: int) -> None:
    limits.at_most(limits.ENTRY_DIGITS, decimal_digits(bits), "digits in one value")


def _times(left: Ratio, right: Ratio, inverted: bool = False) -> Ratio:
    if inverted and not right:
        raise InputError("division-by-zero")
    pairs = (term_count(left.num) + term_count(left.den)) * (term_count(right.num) + term_count(right.den))
    _bound(pairs // 8)
    product = left / right if inverted else left * right
    _bound(_bits(product))
    return product


def _power(base: Ratio, exponent: Ratio, one: Number) -> Ratio:
    whole = exponent.rational
    if whole is None or whole.q != 1:
        raise InputError("exponent-not-whole")
    times, result = int(abs(whole.p)), Ratio(one, one)
    _bound(times * max(magnitude(base.num).bit_length(), magnitude(base.den).bit_length(), is_polynomial(one)))
    for bit in f"{times:b}":
        result = _times(result, result)
        if bit == "1":
            result = _times(result, base)
    return _times(Ratio(one, one), result, inverted=True) if whole < 0 else result
