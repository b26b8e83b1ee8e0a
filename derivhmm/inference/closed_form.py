"""Tⁿ for a symbolic n: a sum over the eigenvalues, each term a residue of xⁿ (xI - T)⁻¹."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import product
from math import factorial
from operator import itemgetter
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, quoted
from derivhmm.exact.bridge import Expr, symbols_of, to_sympy
from derivhmm.exact.letters import own_letter
from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference.finding import Finding
from derivhmm.inference.working import Working
from derivhmm.trace.step import Axes, Step, opaque


@dataclass(frozen=True)
class Mode:
    """A term of Tⁿ: `weight(n) × (plain + root × beside_root)`. The two matrices hold no square root."""

    weight: Expr
    plain: Any
    root: Expr
    beside_root: Any

    def of(self, combined: Callable[[Any], Expr]) -> Expr:
        """What a linear combination of the entries comes to, less the weight."""
        import sympy

        plain, beside = combined(self.plain), combined(self.beside_root)
        if not (plain.free_symbols or beside.free_symbols or self.root.free_symbols):
            return sympy.expand(plain + beside * self.root)
        return sympy.factor(plain) + sympy.factor(beside) * self.root

    @cached_property
    def matrix(self) -> list[list[Expr]]:
        places = range(self.plain.rows)
        return [[self.of(itemgetter((i, j))) for j in places] for i in places]


@dataclass(frozen=True)
class Spectrum:
    """Tⁿ is the sum of its `modes`."""

    time: Expr
    characteristic: Expr
    eigenvalues: tuple[Expr, ...]
    modes: tuple[Mode, ...]

    def exported(self, axes: Axes) -> dict[str, Any]:
        return {"characteristic": self.characteristic, "eigenvalues": list(self.eigenvalues)}


def time_symbol(work: Working, argument: str) -> str | None:
    if not re.fullmatch("[a-zA-Z]", argument):
        return None
    if argument in work.model.ring.names:
        raise InputError(f"{quoted(argument)} is a parameter of the model. Call the time by another letter")
    limits.at_most(limits.CLOSED_FORM_STATES, len(work.model.states), "states for a closed form", "Ask for a number.")
    return argument


def _roots(factor: Any) -> list[tuple[Expr, Expr]]:
    """Each root of a linear or quadratic factor, as a rational part and a square root."""
    import sympy

    if factor.degree() > 2:
        raise InputError(
            f"the eigenvalues are roots of {quoted(factor.as_expr())}, so there is no closed form fit to print. "
            "Ask for a number in place of the letter"
        )
    _, second, *last = factor.monic().all_coeffs()
    if not last:
        return [(sympy.expand(-second), sympy.S.Zero)]
    number, powers = sympy.factor(second**2 / 4 - last[0]).as_coeff_Mul()
    outside = sympy.Mul(*(base ** (power // 2) for base, power in powers.as_powers_dict().items()))
    inside = sympy.Mul(*(base ** (power % 2) for base, power in powers.as_powers_dict().items()))
    root = outside * sympy.sqrt(number * inside)
    return [(sympy.expand(-second / 2), sign * root) for sign in (1, -1)]


def _taylor_terms(entry: Any, characteristic: Any, factor: Any, multiplicity: int) -> list[Any]:
    """The first Taylor coefficients of `entry (x - λ)^multiplicity / characteristic` at a root λ of the factor.

    Each is a polynomial in λ, reduced by the factor, which keeps square roots out of the algebra.
    """

    def coefficient(polynomial: Any, order: int) -> Any:
        return (polynomial.diff((0, order)) if order else polynomial).quo_ground(factorial(order)).rem(factor)

    below = [coefficient(characteristic, multiplicity + order) for order in range(multiplicity)]
    inverse, found = _inverse(below[0], factor), list[Any]()
    for order in range(multiplicity):
        known = sum(earlier * below[order - place] for place, earlier in enumerate(found))
        found.append(((coefficient(entry, order) - known) * inverse).rem(factor))
    return found


@lru_cache(maxsize=8)
def _inverse(polynomial: Any, modulus: Any) -> Any:
    return polynomial.invert(modulus)


@opaque
def spectrum(transition: Matrix, ring: Ring, name: str) -> Spectrum:
    import sympy
    from sympy.polys.matrices import DomainMatrix

    n, x, size = sympy.Symbol(name), sympy.Symbol(own_letter("λ", ring.names)), len(transition)
    field = sympy.QQ.frac_field(*symbols_of(ring)) if ring.names else sympy.QQ
    table = sympy.Matrix([[to_sympy(entry, ring) for entry in row.reduced()] for row in transition])
    characteristic = sympy.Poly(DomainMatrix.from_Matrix(table).convert_to(field).charpoly(), x, domain=field)
    factors = [(factor, count, _roots(factor)) for factor, count in characteristic.factor_list()[1]]
    adjugate = DomainMatrix.from_Matrix(x * sympy.eye(size) - table).adjugate().to_Matrix()
    found: dict[Expr, list[Mode]] = {}
    for factor, multiplicity, roots in factors:
        terms = [_taylor_terms(sympy.Poly(e, x, domain=field), characteristic, factor, multiplicity) for e in adjugate]
        for (rational, root), order in product(roots, range(multiplicity)):
            constant, linear = (sympy.Matrix(size, size, [own[-1 - order].nth(k) for own in terms]) for k in (0, 1))
            value, falling = rational + root, sympy.Mul(*(n - k for k in range(order))) / factorial(order)
            weight = falling * value ** (n - order) if value else sympy.KroneckerDelta(n, order)
            is_needed = any(own[-1 - order] for own in terms)
            found.setdefault(value, []).extend([Mode(weight, constant + linear * rational, root, linear)] * is_needed)
    eigenvalues = sorted(found, key=lambda value: (value != 1, value == 0, sympy.default_sort_key(-value)))
    shown = sympy.factor((-1) ** size * characteristic.as_expr(), x)
    return Spectrum(n, shown, tuple(eigenvalues), tuple(mode for value in eigenvalues for mode in found[value]))


@opaque
def sum_of_modes(spectrum: Spectrum) -> tuple[tuple[Expr, ...], ...]:
    places = range(spectrum.modes[0].plain.rows)
    return tuple(tuple(sum(mode.matrix[i][j] * mode.weight for mode in spectrum.modes) for j in places) for i in places)


@opaque
def predict_by_modes(spectrum: Spectrum, belief: Vector, now: int, ring: Ring, groups: Any) -> tuple[Expr, ...]:
    start, n = [to_sympy(entry, ring) for entry in belief.reduced()], spectrum.time

    def reaching(group: Sequence[int], matrix: Any) -> Expr:
        return sum(chance * matrix[i, j] for i, chance in enumerate(start) for j in group)

    return tuple(
        sum(mode.of(partial(reaching, group)) * mode.weight.subs(n, n - now) for mode in spectrum.modes)
        for group in groups
    )


def _spectrum_step(work: Working, name: str) -> Step:
    return work.write("spectrum", None, spectrum, work.transition, work.model.ring, name)


def power(work: Working, name: str) -> Finding:
    step = work.write("power-closed", None, sum_of_modes, _spectrum_step(work, name), n=name)
    return Finding("power-closed", step, {"n": name})


def prediction(work: Working, name: str, belief: Step, now: int) -> Finding:
    model = work.model
    groups = tuple(map(model.members, range(len(model.singles))))
    inputs = _spectrum_step(work, name), belief, now, model.ring, groups
    facts = {"n": name, "now": now}
    step = work.write("forecast-closed", None, predict_by_modes, *inputs, axes=(model.singles,), n=name, now=now)
    return Finding("predict-closed", step, facts, provided=belief.inputs[1:])
