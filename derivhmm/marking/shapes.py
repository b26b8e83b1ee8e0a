"""The shape of a step's value, as a written line must match it."""

from typing import Any

from derivhmm.exact.bridge import is_sympy
from derivhmm.exact.values import Matrix, Ratio, entries
from derivhmm.inference.classes import Classes
from derivhmm.inference.particles import Particles
from derivhmm.trace.step import Axes, Paths, Step


def axes_of(step: Step) -> Axes:
    """The labels of its numbers; none if it is a single number, or no numbers at all."""
    value = step.value
    if isinstance(value, Ratio | Paths | Particles | Classes) or not hasattr(value, "__iter__"):
        return ()
    return step.axes[:2] if isinstance(value, Matrix) or isinstance(next(iter(value)), tuple) else step.axes[:1]


def is_algebraic(step: Step) -> bool:
    value = step.value
    return isinstance(value, tuple) and (is_sympy(value[0]) or isinstance(value[0], tuple))


def flat_entries(step: Step, value: Any = None) -> list[Any]:
    """A value's numbers row by row, whether they are flint's or sympy's; by default, the step's own."""
    value = step.value if value is None else value
    if not is_algebraic(step):
        return entries(value)
    return [entry for part in value for entry in (part if isinstance(part, tuple) else (part,))]
