"""What a rule does, declared on the rule itself, so that no layer has to recognise particular rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property
from inspect import signature
from typing import Any, TypeVar

from derivhmm.exact.ring import Number
from derivhmm.exact.values import Matrix

Rule = Callable[..., Any]
_AnyRule = TypeVar("_AnyRule", bound=Rule)


class Action(Enum):
    ARITHMETIC = auto()  # any sums and products
    # These only copy or rearrange numbers, so nobody writes them out, and nobody rounds there.
    GIVEN = auto()
    COPY = auto()
    RENAME = auto()  # its one input, under another name
    PICK = auto()  # one entry of its `vector`
    # These have a look of their own on a sheet, or a way of their own to be rounded.
    KEEP = auto()  # a line that changes nothing, written out all the same
    DIVIDE = auto()  # by its `divisor`
    NORMALISE = auto()  # each row, by its own sum
    ENTRYWISE = auto()  # the product of two vectors
    TIMES = auto()  # a matrix times a vector
    TRANSPOSED_TIMES = auto()
    MAXIMISE = auto()  # the same, with a maximum in place of each sum
    MULTIPLY = auto()  # two matrices


_COPYING = (Action.GIVEN, Action.COPY, Action.RENAME, Action.PICK)


@dataclass(frozen=True)
class Traits:
    action: Action = Action.ARITHMETIC
    opaque: bool = False  # it needs flint's own numbers, so it cannot be replayed on terms or by hand
    any_order: bool = False  # people do its operations in many orders
    on_paper: Rule | None = None  # what people do in place of an opaque rule, from an `Eliminate` and its inputs
    admits: Callable[..., bool] | None = None  # whether a path is among its results, from the path and its inputs

    @cached_property
    def is_worked(self) -> bool:
        return self.action not in _COPYING

    def __call__(self, rule: _AnyRule) -> _AnyRule:
        """Declare a rule to have these traits."""
        _DECLARED[rule] = self
        return rule


_DECLARED: dict[Rule | None, Traits] = {None: Traits(Action.GIVEN)}
_PLAIN = Traits()
lookup, opaque = Traits(Action.COPY), Traits(opaque=True)

Eliminate = Callable[[Sequence[Sequence[Number]]], Matrix]  # solves X = A X + B by hand, from the rows [A | B]


def traits_of(rule: Rule | None) -> Traits:
    return _DECLARED.get(rule, _PLAIN)


@cache
def parameters_of_rule(rule: Rule) -> tuple[str, ...]:
    """Their names. A last one that takes any number of inputs starts with *."""
    parameters = signature(rule).parameters.values()
    return tuple(f"*{own.name}" if own.kind is own.VAR_POSITIONAL else own.name for own in parameters)
