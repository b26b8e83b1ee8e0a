"""Whether a line fits a value that is held in sympy: an irrational number, or a closed form in n."""

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.rounding.fit import Fit
from derivhmm.checking.written.figures import Entry, Written
from derivhmm.checking.written.typed import parameters_of
from derivhmm.errors import InputError
from derivhmm.exact.bridge import Expr, expression_of, sympy, to_sympy
from derivhmm.exact.expression import evaluate
from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Ratio
from derivhmm.trace import InLetter, Step, flat_entries

_SAMPLED_TIMES = 26  # two sums of a dozen exponentials each that agree so often are the same


def algebraic_fit(step: Step, written: Written, ring: Ring) -> Fit:
    flat = flat_entries(step, step.value)
    if isinstance(formula := step.quantity, InLetter):
        return min(_closed_form_fit(entry, flat[index], ring, formula) for index, entry in written.entries.items())
    strictly = min(_root_fit(entry, flat[index], ring) for index, entry in written.entries.items())
    loosely = min(_root_fit(entry, flat[index], ring) for index, entry in written.loosely.entries.items())
    return max(strictly, min(loosely, Fit.DOUBTFUL))


def _root_fit(entry: Entry, right: Expr, ring: Ring) -> Fit:
    """The trace has no working that leads to a root, so no habit can be replayed, and the distance alone decides."""
    if ring.names:
        return Fit.FITS if sympy.simplify(to_sympy(entry.value, ring) - right) == 0 else Fit.MISSES
    near = right if right.is_Rational else sympy.Rational(str(sympy.N(right, 40)))
    value = Ratio.of(fmpq(near.p, near.q))
    if entry.holds(value):
        return Fit.FITS
    if entry.window and entry.unit:
        units = abs(entry.value.number - value.number) / entry.unit
        if units <= policy.DRIFT_UNITS:
            return Fit.FITS
        if units <= policy.UNREPLAYED_UNITS:
            return Fit.DOUBTFUL
    return Fit.MISSES


def _closed_form_fit(entry: Entry, right: Expr, ring: Ring, formula: InLetter) -> Fit:
    for time in range(formula.now, formula.now + _SAMPLED_TIMES):
        value_of = parameters_of(ring, formula.n, time)
        exact = right.subs(sympy.Symbol(formula.n), time)
        if exact.has(sympy.I) or not exact.is_rational_function() or exact.is_number:
            exact = sympy.cancel(sympy.expand(exact))
        try:
            theirs = entry.expression and evaluate(entry.expression, ring.one, value_of)
            if theirs != evaluate(expression_of(exact, {}), ring.one, value_of):
                return Fit.MISSES
        except InputError:
            return Fit.MISSES
    return Fit.FITS
