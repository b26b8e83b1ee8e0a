"""Formulas that fractions cannot hold, such as those with roots or with a power n, as rigorous enclosures."""

from collections.abc import Mapping
from functools import reduce
from operator import add, mul

from flint import acb, arb, ctx, fmpq

from derivhmm.errors import InputError, quoted
from derivhmm.exact.bridge import Expr, sympy
from derivhmm.exact.decimals import Decimal, bounds, power_of_ten
from derivhmm.exact.expression import Operation
from derivhmm.exact.ring import evaluated
from derivhmm.exact.values import Ratio

Letters = Mapping[str, fmpq | Expr]  # the parameters first, in their ring's order
_BITS = 400
_SAME = power_of_ten(-30)  # a root that was typed is taken to 40 digits


def distance(left: Expr, right: Expr, letters: Letters) -> fmpq | None:
    """Between two formulas, ours or sympy's: 0 if they agree to 30 digits, and None if either is undefined."""
    with ctx.workprec(_BITS):
        one, other = _ball(left, letters), _ball(right, letters)
        if not (one.is_finite() and other.is_finite()):
            return None
        gap = abs(one - other)
        if gap < _SAME * (1 + abs(other)):
            return fmpq(0)
        return bounds(gap)[1] if gap < 1000 else fmpq(1000)


def _ball(formula: Expr, letters: Letters) -> acb:
    if isinstance(formula, fmpq | Decimal):
        return acb(arb(formula if isinstance(formula, fmpq) else formula.value))
    if isinstance(formula, Ratio):
        point = list(letters.values())
        return _ball(evaluated(formula.num, point), letters) / _ball(evaluated(formula.den, point), letters)
    if isinstance(formula, str):
        if formula not in letters:
            raise InputError("unknown-in-working", name=quoted(formula))
        return _ball(letters[formula], letters)
    if isinstance(formula, Operation):
        return _operated(formula.operator, [_ball(operand, letters) for operand in formula.operands])
    if formula.is_Rational or formula.is_Symbol:
        return _ball(fmpq(formula.p, formula.q) if formula.is_Rational else formula.name, letters)
    for operator, applies in (("+", formula.is_Add), ("*", formula.is_Mul), ("^", formula.is_Pow)):
        if applies:
            return _operated(operator, [_ball(part, letters) for part in formula.args])
    if isinstance(formula, sympy.KroneckerDelta):
        return _operated("δ", [_ball(part, letters) for part in formula.args])
    return acb(*(arb(str(part)) for part in sympy.N(formula, 60).as_real_imag()))


def _operated(operator: str, operands: list[acb]) -> acb:
    first, last = operands[0], operands[-1]
    if operator in ("+", "*"):
        return reduce(add if operator == "+" else mul, operands)
    if operator in ("/", "%"):
        return first / last
    if operator == "^":
        return first**last
    if operator == "δ":
        return acb(int(first.overlaps(last)))
    if operator not in ("-", "√"):
        raise InputError("not-exact-function")
    return -first if operator == "-" else first.sqrt()
