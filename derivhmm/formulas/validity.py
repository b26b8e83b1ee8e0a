"""Where a formula holds: where the tables are probabilities, less the points at which its working divides by 0."""

from dataclasses import dataclass
from typing import Any

from flint import fmpz

from derivhmm.errors import InputError
from derivhmm.exact.bridge import expression_of, is_sympy
from derivhmm.exact.expression import evaluate
from derivhmm.exact.forms import irreducible_factors
from derivhmm.exact.ring import Number, Ring, constant, terms
from derivhmm.exact.roots import ONE, ZERO, Root, roots_inside
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference.classes import communicating_classes
from derivhmm.inference.finding import Finding
from derivhmm.models.domain import Interval, domain_of
from derivhmm.models.model import Model
from derivhmm.trace.step import Axes


@dataclass(frozen=True)
class Range:
    """For one parameter: closed intervals, less some points."""

    name: str
    intervals: list[Interval]
    excluded: list[Root]

    def __contains__(self, point: Root) -> bool:
        return point not in self.excluded and any(low <= point <= high for low, high in self.intervals)

    def exported(self, axes: Axes) -> dict[str, Any]:
        return {"parameter": self.name, "intervals": [list(pair) for pair in self.intervals], "except": self.excluded}


@dataclass(frozen=True)
class Region:
    """For several parameters, each from 0 to 1: further conditions, beside the formula's own denominator."""

    names: tuple[str, ...]
    nonnegative: list[Ratio]
    nonzero: list[Ratio]

    def exported(self, axes: Axes) -> dict[str, Any]:
        return {"parameters": list(self.names), "nonnegative": self.nonnegative, "nonzero": self.nonzero}


def _fractions(value: Any) -> list[Ratio | Vector]:
    if isinstance(value, Ratio | Vector):
        return [value] if value.den else []
    return [part for item in value for part in _fractions(item)] if isinstance(value, Matrix | tuple) else []


def _sympy_divisors(value: Any, ring: Ring) -> list[Number]:
    if isinstance(value, tuple):
        return [divisor for part in value for divisor in _sympy_divisors(part, ring)]
    if not is_sympy(value):
        return []
    import sympy

    def parameter(name: str) -> Ratio:
        return Ratio(ring.generator(name), ring.one)

    divisors = []
    for power in value.atoms(sympy.Pow):
        if power.exp.is_negative:
            try:
                divisors.append(evaluate(expression_of(power.base, {}), ring.one, parameter).num)
            except InputError:
                continue  # a sum with a root in it, which only vanishes where some table entry does
    return divisors


def validity_of(finding: Finding, model: Model) -> Range | Region | None:
    ring = model.ring
    if not ring.names:
        return None
    domain = domain_of(model)
    fractions = [part for step in finding.results for part in _fractions(step.value)]
    others = [step.value.num for step in finding.provided] + (domain.factors if finding.generic else domain.poles)
    algebraic = [divisor for step in finding.results for divisor in _sympy_divisors(step.value, ring)]
    if len(ring.names) > 1:
        moves = (entry.num for states in finding.closed for state in states for entry in _row(model, state) if entry)
        hidden = [*others, *moves, *map(_cancelled, fractions)]
        factors = {str(factor): factor for each in hidden for factor, _ in irreducible_factors(_vanishing(each))}
        conditions = [entry for entry in domain.entries if not _plainly_nonnegative(entry)]
        return Region(ring.names, conditions, [Ratio(factor, ring.one) for factor in factors.values()])
    # The working's denominators are never reduced, and can only vanish where an entry of the tables does.
    divisors = [*others, *algebraic, *(fraction.den for fraction in fractions)]
    suspects = {ZERO, ONE} | roots_inside([*domain.factors, *algebraic])
    whole = Range(ring.names[0], domain.intervals, [])
    excluded = (p for p in suspects if p in whole and (any(map(p.annuls, divisors)) or _splits_at(p, finding, model)))
    return Range(whole.name, whole.intervals, sorted(excluded))


def _row(model: Model, state: int) -> list[Ratio]:
    assert model.transition is not None
    return model.transition.rows[state].reduced()


def _splits_at(point: Root, finding: Finding, model: Model) -> bool:
    """Whether the moves that vanish at the point leave a state of a closed class transient."""
    for states in finding.closed:
        rows = ([fmpz(not point.annuls(_row(model, state)[other].num)) for other in states] for state in states)
        classes = communicating_classes(Matrix(tuple(Vector(tuple(row), fmpz(1)) for row in rows)))
        if not all(found.recurrent for found in classes.classes):
            return True
    return False


def _cancelled(fraction: Ratio | Vector) -> Number:
    """What reducing took out of the denominator, from every entry."""
    reduced = fraction.reduced() if isinstance(fraction, Vector) else [fraction.reduced()]
    kept = Vector.of([Ratio(entry.den * 0, entry.den) for entry in reduced]).den
    return fraction.den // kept


def _vanishing(polynomial: Number) -> Number:
    """A polynomial with the same zeros where the tables are probabilities; 1 if it plainly has none."""
    found = terms(polynomial)
    if constant(polynomial) is not None or (not any(found[0][0]) and len({c > 0 for _, c in found}) == 1):
        return polynomial**0
    return polynomial


def _plainly_nonnegative(entry: Ratio) -> bool:
    """Whether it is a product of factors that stay above 0 while each parameter is between 0 and 1."""
    for factor, _ in irreducible_factors(entry.num) + irreducible_factors(entry.den):
        found = terms(factor)
        least = sum(c for exponents, c in found if c < 0 or not any(exponents))
        if least < 0:
            return False
    return (terms(entry.num)[0][1] > 0) == (terms(entry.den)[0][1] > 0)
