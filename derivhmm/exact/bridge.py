"""To and from sympy, which is imported only by those who need it: that takes longer than most sheets do."""

from importlib import import_module
from math import prod
from numbers import Rational
from typing import Any

from flint import fmpq

from derivhmm.errors import InputError, quoted
from derivhmm.exact.decimals import Decimal, rounded
from derivhmm.exact.expression import Expression, Operation, parameter_name, parse
from derivhmm.exact.floats import expression_of_float
from derivhmm.exact.forms import form_of
from derivhmm.exact.ring import Number, Ring, terms
from derivhmm.exact.roots import Root
from derivhmm.exact.values import Ratio

Expr = Any  # a sympy expression


class _Late:
    """A library that is imported when it is first used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        value = getattr(import_module(self._name), attribute)
        setattr(self, attribute, value)
        return value


sympy, networkx = _Late("sympy"), _Late("networkx")


def is_sympy(value: object) -> bool:
    return hasattr(value, "free_symbols")


def symbols_of(ring: Ring) -> list[Expr]:
    return [ring.symbols.get(name) or sympy.Symbol(name) for name in ring.names]


def sympy_rational(value: fmpq) -> Expr:
    return sympy.Rational.from_coprime_ints(int(value.p), int(value.q))


def sympy_polynomial(polynomial: Number, symbols: list[Expr]) -> Expr:
    return sympy.Add(*(int(c) * prod(map(pow, symbols, exponents)) for exponents, c in terms(polynomial)))


def to_sympy(reduced: Ratio, ring: Ring) -> Expr:
    if not reduced.den:
        return sympy.oo if reduced.num else None
    if not ring.names:
        return sympy.Rational.from_coprime_ints(int(reduced.num), int(reduced.den))
    form, symbols = form_of(reduced), symbols_of(ring)
    powers = [*form.above, *((factor, -power) for factor, power in form.below)]
    return sympy.Mul(sympy_rational(form.coefficient), *(sympy_polynomial(f, symbols) ** k for f, k in powers))


def root_to_sympy(root: Root) -> Expr:
    if root.rational is not None:
        return sympy_rational(root.rational)
    coefficients = [int(coefficient) for coefficient in root.coefficients]
    if len(coefficients) == 3:
        c, b, a = coefficients
        return (-b + (1 if root.index else -1) * sympy.sqrt(b * b - 4 * a * c)) / (2 * a)
    return sympy.CRootOf(sympy.Poly(coefficients[::-1], sympy.Symbol("x")), root.index)


def rounded_root(root: Root, digits: int) -> Decimal:
    bits = 64
    while len(ends := {rounded(end.p, end.q, digits) for end in root.enclosure(bits)}) > 1:
        bits *= 2
    return ends.pop()


def expression_of(value: Any, symbols: dict[str, Expr]) -> Expression:
    """Text, a Python number or a sympy value as an expression. The Symbols met are added to `symbols`."""
    if isinstance(value, str):
        return parse(value)
    if hasattr(value, "_sympy_"):
        value = value._sympy_()
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Ratio(int(value.numerator), int(value.denominator))
    if not is_sympy(value) or value.is_Float:
        return expression_of_float(value)
    if value.is_Symbol:
        name = parameter_name(value.name.lstrip("\\"))
        if symbols.setdefault(name, value) != value:
            raise InputError("symbols-clash", name=quoted(name))
        return name
    for operator, applies in (("+", value.is_Add), ("*", value.is_Mul), ("^", value.is_Pow)):
        if applies:
            return Operation(operator, tuple(expression_of(part, symbols) for part in value.args))
    raise InputError("not-rational", value=quoted(value))
