"""Tⁿ for a symbolic n: a sum over the eigenvalues, each term a residue of xⁿ (xI - T)⁻¹."""

import re
from dataclasses import dataclass
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, quoted
from derivhmm.exact.bridge import Expr, to_sympy
from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference.finding import Finding
from derivhmm.inference.working import Working
from derivhmm.trace.step import Axes, Step, opaque


@dataclass(frozen=True)
class Spectrum:
    """Tⁿ is the sum of `weight(n) × matrix` over `modes`."""

    time: Expr
    characteristic: Expr
    eigenvalues: tuple[Expr, ...]
    modes: tuple[tuple[Expr, Any], ...]

    def exported(self, axes: Axes) -> dict[str, Any]:
        return {"characteristic": self.characteristic, "eigenvalues": list(self.eigenvalues)}


def time_symbol(work: Working, argument: str) -> str | None:
    if not re.fullmatch("[a-zA-Z]", argument):
        return None
    if argument in work.model.ring.names:
        raise InputError(f"{quoted(argument)} is a parameter of the model. Call the time by another letter")
    limits.at_most(limits.CLOSED_FORM_STATES, len(work.model.states), "states for a closed form", "Ask for a number.")
    return argument


def _eigenvalues(characteristic: Expr, x: Expr) -> dict[Expr, int]:
    import sympy

    found = {}
    for factor, multiplicity in sympy.factor_list(characteristic, x)[1]:
        if sympy.degree(factor, x) > 2:
            raise InputError(
                f"the eigenvalues are roots of {quoted(factor)}, so there is no closed form fit to print. "
                "Ask for a number in place of the letter"
            )
        found.update(dict.fromkeys(sympy.roots(factor, x), multiplicity))
    return dict(sorted(found.items(), key=lambda pair: (pair[0] != 1, pair[0] == 0, sympy.default_sort_key(-pair[0]))))


def tidy(expression: Expr) -> Expr:
    import sympy

    if expression.free_symbols:
        return sympy.factor(sympy.radsimp(sympy.cancel(expression)))
    return sympy.expand(sympy.radsimp(sympy.expand(expression)))


@opaque
def spectrum(transition: Matrix, ring: Ring, name: str) -> Spectrum:
    import sympy
    from sympy.polys.matrices import DomainMatrix

    n, x = sympy.Symbol(name), sympy.Dummy("lambda")
    table = sympy.Matrix([[to_sympy(entry, ring) for entry in row.reduced()] for row in transition])
    adjugate, determinant = (shifted := DomainMatrix.from_Matrix(x * sympy.eye(table.rows) - table)).adj_det()
    adjugate, characteristic = adjugate.to_Matrix(), shifted.domain.to_sympy(determinant)
    eigenvalues, modes = _eigenvalues(characteristic, x), []
    for value, multiplicity in eigenvalues.items():
        others = sympy.Mul(*((x - other) ** count for other, count in eigenvalues.items() if other != value))
        for order in range(multiplicity):
            left = multiplicity - 1 - order
            matrix = ((adjugate / others).diff(x, left) / sympy.factorial(left)).subs(x, value).applyfunc(tidy)
            falling = sympy.Mul(*(n - k for k in range(order))) / sympy.factorial(order)
            if any(matrix):
                modes.append((falling * value ** (n - order) if value else sympy.KroneckerDelta(n, order), matrix))
    shown = sympy.factor((-1) ** table.rows * characteristic, x).subs(x, sympy.Symbol("λ"))
    return Spectrum(n, shown, tuple(eigenvalues), tuple(modes))


@opaque
def sum_of_modes(spectrum: Spectrum) -> tuple[tuple[Expr, ...], ...]:
    places = range(spectrum.modes[0][1].rows)
    return tuple(tuple(sum(matrix[i, j] * weight for weight, matrix in spectrum.modes) for j in places) for i in places)


@opaque
def predict_by_modes(spectrum: Spectrum, belief: Vector, now: int, ring: Ring, groups: Any) -> tuple[Expr, ...]:
    start, n = [to_sympy(entry, ring) for entry in belief.reduced()], spectrum.time
    return tuple(
        sum(
            tidy(sum(chance * matrix[i, j] for i, chance in enumerate(start) for j in group)) * weight.subs(n, n - now)
            for weight, matrix in spectrum.modes
        )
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
