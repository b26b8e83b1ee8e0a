"""Whether a line fits a value that is held in sympy: an irrational number, or a closed form in n."""

from collections.abc import Iterator
from itertools import islice

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.rounding.fit import Fit
from derivhmm.checking.written.figures import Entry, Written
from derivhmm.errors import InputError
from derivhmm.exact.balls import Letters, distance
from derivhmm.exact.bridge import Expr, sympy
from derivhmm.exact.letters import own_letter
from derivhmm.exact.values import Ratio
from derivhmm.problems import Model
from derivhmm.problems.admissible import inner_points
from derivhmm.trace import InLetter, Step, flat_entries

_SAMPLED_TIMES = 26  # two sums of a dozen exponentials each that agree so often are the same
_SAMPLED_POINTS = 3
_ODD = fmpq(1, 100_003)  # it moves a sample off the simple values at which different formulas meet


def algebraic_fit(step: Step, written: Written, model: Model) -> Fit:
    flat = flat_entries(step, step.value)
    if isinstance(step.quantity, InLetter) or model.ring.names:
        pairs = ((entry.expression, flat[index]) for index, entry in written.entries.items())
        try:
            return Fit.FITS if all(are_one_formula(*pair, step, model) for pair in pairs) else Fit.MISSES
        except InputError:
            return Fit.MISSES
    strictly = min(_root_fit(entry, flat[index]) for index, entry in written.entries.items())
    loosely = min(_root_fit(entry, flat[index]) for index, entry in written.loosely.entries.items())
    return max(strictly, min(loosely, Fit.DOUBTFUL))


def _root_fit(entry: Entry, right: Expr) -> Fit:
    """The trace has no working that leads to a root, so no habit can be replayed, and the distance alone decides."""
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


def are_one_formula(left: Expr, right: Expr, step: Step, model: Model, within: fmpq | int = 0) -> bool:
    """Whether two formulas about a step agree at every sample, exactly or `within` so much."""
    gaps = (distance(left, right, letters) for letters in _samples(step, model))
    return all(gap is not None and (gap == 0 or gap < within) for gap in gaps)


def _samples(step: Step, model: Model) -> Iterator[Letters]:
    """λ is the root that the step's own value has in it, if there is one, and is otherwise free."""
    names, formula = model.ring.names, step.quantity
    roots = [root for entry in flat_entries(step, step.value) for root in entry.atoms(sympy.CRootOf)]
    points = list(islice(inner_points(model), _SAMPLED_POINTS)) if names else []
    for count in range(_SAMPLED_TIMES if isinstance(formula, InLetter) else _SAMPLED_POINTS):
        point = points[count % len(points)] if points else (fmpq(1, 3),) * len(names)
        letters = {
            name: value + _ODD * (count + 1) ** (index + 1) for index, (name, value) in enumerate(zip(names, point))
        }
        letters |= {own_letter("i", names): sympy.I, own_letter("λ", names): next(iter(roots), count + 7 * _ODD)}
        yield letters | ({formula.n: fmpq(formula.now + count)} if isinstance(formula, InLetter) else {})
