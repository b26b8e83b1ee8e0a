"""sympy expressions (roots, closed forms, series) as trees to print."""

from functools import partial
from typing import Any

from flint import fmpq, fmpz

from derivhmm.document.maths.layout import width
from derivhmm.document.maths.nodes import Digits, Glyph, Marked, Math, Script
from derivhmm.document.maths.rows import bracketed, factor, items_of, joined, row, summed
from derivhmm.document.numbers import Numbers, name_of, quotient
from derivhmm.exact.bridge import Expr, sympy
from derivhmm.exact.decimals import Decimal, rounded
from derivhmm.exact.letters import own_letter
from derivhmm.exact.roots import Root


def algebraic(expression: Expr, numbers: Numbers) -> Math:
    """A root that has no radicals is called λ; whoever prints it says which root that is."""
    show = partial(algebraic, numbers=numbers)
    if expression.is_Rational:
        return numbers.fraction(fmpz(expression.p), fmpz(expression.q))
    if expression.is_Symbol:
        return name_of(expression.name.lstrip("\\"))
    if expression.is_Add:
        shared, rest = expression.as_content_primitive()
        if expression.is_number and shared.q > 1 and rest.is_Add:
            return quotient(show(rest * shared.p), show(sympy.Integer(shared.q)))
        parts = sorted(expression.args, key=_rank)
        if parts[0].could_extract_minus_sign() and len(parts) == 2 and expression.is_number:
            parts.reverse()
        return summed(math if items_of(math)[0] == Glyph("−") else row("+", math) for math in map(show, parts))
    if expression.is_Mul or (expression.is_Pow and expression.exp.is_negative):
        return _product(expression, numbers)
    if expression.is_Pow:
        if expression.exp == sympy.S.Half:
            return Marked("root", show(expression.base))
        base, exponent = show(expression.base), _index(expression.exp, numbers)
        return Script(base if isinstance(base, Digits | Glyph) else bracketed(base), above=exponent)
    if isinstance(expression, sympy.KroneckerDelta):
        return Script(
            Glyph(own_letter("δ", numbers.ring.names)),
            joined(",", (_index(own, numbers) for own in expression.args[::-1])),
        )
    return row({sympy.I: own_letter("i", numbers.ring.names), sympy.oo: "∞", -sympy.oo: "−∞"}.get(expression, "λ"))


def _index(expression: Expr, numbers: Numbers) -> Math:
    """An exponent or a subscript: n − 3, or 3 − n."""
    if not expression.is_Add:
        return algebraic(expression, numbers)
    number_last = [*expression.args[1:], expression.args[0]]
    terms = sorted(number_last, key=lambda term: term.could_extract_minus_sign())
    signed = ((("−", -term) if term.could_extract_minus_sign() else ("+", term)) for term in terms)
    return summed(row(sign, algebraic(term, numbers)) for sign, term in signed)


def _rank(term: Expr) -> Any:
    """Ascending powers, and what does not depend on the time first."""
    powers = term.as_powers_dict()
    has_time = any(not getattr(exponent, "is_number", True) for exponent in powers.values())
    degree = sum(e for base, e in powers.items() if not base.is_Rational and getattr(e, "is_number", True))
    has_time = has_time or term.has(sympy.KroneckerDelta)
    return has_time, degree, term.could_extract_minus_sign(), sympy.default_sort_key(term)


def _product(expression: Expr, numbers: Numbers) -> Math:
    coefficient, rest = expression.as_coeff_Mul()
    above, below, timed = list[Math](), list[Math](), list[Math]()
    radicands = []
    for part in sympy.Mul.make_args(rest):
        if part.is_Pow and part.exp == sympy.S.Half:
            radicands.append(part.base)
            continue
        base, exponent = part.as_base_exp()
        if not exponent.is_number or isinstance(part, sympy.KroneckerDelta):
            timed.append(algebraic(part, numbers))
            continue
        # sympy writes 1 - p as -(p - 1) in a product; a person does not.
        is_formula = base.is_Add and exponent.is_Integer and not base.is_number
        if is_formula and min(base.args, key=_rank).could_extract_minus_sign():
            base, coefficient = -base, coefficient * (-1) ** exponent
        (below if exponent < 0 else above).append(algebraic(sympy.Pow(base, abs(exponent)), numbers))
    if radicands:
        # sympy splits √(2p) into √2 √p. One root, written last, reads better.
        above.append(Marked("root", algebraic(sympy.Mul(*radicands), numbers)))

    def side(number: int, factors: list[Math]) -> Math:
        parts = [*([Digits(str(fmpz(number)))] if number != 1 or not factors else []), *factors]
        return parts[0] if len(parts) == 1 else row(*map(factor, parts))

    front = side(abs(coefficient.p), above)
    if below or coefficient.q > 1:
        front = quotient(front, side(coefficient.q, below))
    elif timed:
        front = row() if front == Digits("1") else factor(front)
    needs_dot = timed and front != row() and isinstance(getattr(timed[0], "base", None), Digits)
    return row(row("−", factor(front)) if coefficient < 0 else front, "·" if needs_dot else "", *timed)


def nearest_decimal(expression: Expr, digits: int) -> Decimal:
    """An irrational number, correctly rounded: sympy evaluates to more digits until the rounding is beyond doubt."""
    for extra in (20, 80, 320, 1280):
        near = sympy.Rational(str(sympy.N(expression, digits + extra)))
        slack = 10 ** (digits + extra - 3)
        ends = {rounded(fmpz(near.p) * (slack + side), fmpz(near.q) * slack, digits) for side in (-1, 1)}
        if len(ends) == 1:
            break
    return ends.pop()


def algebraic_chain(expression: Expr, numbers: Numbers, in_lambda: bool = True) -> Math:
    """`= exact ≈ rounded`. Without `in_lambda`, a number that can only be written through λ is just rounded."""
    if expression.free_symbols:
        return row("=", algebraic(expression, numbers))
    if expression.is_Rational:
        exact, near = numbers.root(Root.of(fmpq(expression.p, expression.q)))
    else:
        exact, near = algebraic(expression, numbers), numbers.decimal(nearest_decimal(expression, numbers.digits)).math
        if width(exact) > 100 or max(abs(r.p * r.q) for r in expression.atoms(sympy.Rational) | {sympy.S.One}) > 10**60:
            exact = None
            numbers.shortened.add("digits")
        elif expression.has(sympy.CRootOf) and not in_lambda:
            exact = None
    return row(*(("=", exact) if exact else ()), *(("≈", near) if near else ()))
