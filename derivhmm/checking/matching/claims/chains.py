"""A chain `a = b ≈ c` with its names given values: what it says for each entry, and whether every link holds."""

from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import NamedTuple

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.matching.claims.cells import Cells, figures_in, is_result, is_zero, text_of
from derivhmm.checking.matching.known.values import size_of
from derivhmm.checking.written.figures import Entry, Typed, as_written, exponentiated
from derivhmm.checking.written.typed import are_equal, typed_of
from derivhmm.errors import InputError
from derivhmm.exact.decimals import power_of_ten
from derivhmm.exact.expression import Expression, Operation
from derivhmm.exact.ring import Ring

BASES = ("e", "2", "10")


class Side(NamedTuple):
    """A link, entry by entry."""

    cells: Cells
    line: int


class FalseLink(NamedTuple):
    cell: int
    left: int  # the link before the sign


def _has_function(expression: Expression) -> bool:
    if not isinstance(expression, Operation):
        return False
    return expression.operator[0] in "√l" or any(map(_has_function, expression.operands))


@dataclass(eq=False)
class Chain:
    sides: Sequence[Side]
    ring: Ring
    base: str = ""  # where its subject is a logarithm; "any" if that does not say to which base

    def __post_init__(self) -> None:
        if len({side.cells.shape for side in self.sides}) > 1:
            raise InputError("shapes-differ")
        self.shape, self._figures = self.sides[0].cells.shape, dict[int | None, list[list[Entry]]]()
        # For each entry, its links.
        self.typed = [list(map(self._typed, parts)) for parts in zip(*(side.cells.parts for side in self.sides))]

    def _typed(self, expression: Expression) -> Typed:
        return typed_of(expression, text_of(expression), self.ring, has_root=_has_function(expression))

    def reshaped(self, shapes: Collection[tuple[int, ...]]) -> "Chain":
        """To fit a name of one of these shapes: a lone 1 may be a vector of ones, and a diagonal matrix a vector."""
        first = self.sides[0].cells
        if self.shape in shapes:
            return self
        if shapes and len(self.sides) == 1 and not self.shape and self.typed[0][0].text == "1":
            size = prod(min(shapes))
            return replace(self, sides=[self.sides[0]._replace(cells=Cells((size,), [*first.parts] * size))])
        size = self.shape[0] if self.shape else 0
        outside = (part for side in self.sides for cell, part in enumerate(side.cells.parts) if cell % (size + 1))
        if self.shape != (size, size) or not all(map(is_zero, outside)):
            return self
        return replace(
            self, sides=[own._replace(cells=Cells((size,), own.cells.parts[:: size + 1])) for own in self.sides]
        )

    @cached_property
    def calculations(self) -> list[int]:
        """The links that have something left to work out."""
        return [index for index, side in enumerate(self.sides) if not all(map(is_result, side.cells.parts))]

    @property
    def has_result(self) -> bool:
        return bool(self.ring.names) or len(self.sides) - 1 not in self.calculations

    @property
    def is_calculated(self) -> bool:
        """A formula in a parameter is a result, unless more follows it."""
        return bool(self.calculations) and not (self.ring.names and len(self.sides) == 1)

    @cached_property
    def results(self) -> list[Typed]:
        """For each entry, the first of the results that the chain ends with, since the others only round that.

        A fraction that comes after rounded figures is still working, as 565/639 is.
        """
        return list(map(self._result, self.typed))

    def _result(self, links: Sequence[Typed]) -> Typed:
        first = len(links) - 1
        while first and links[first - 1].expression is not None and is_result(links[first - 1].expression or ""):
            first -= 1
        return links[-1] if first and links[first].figure is None else links[first]

    @property
    def sums_to_one(self) -> bool:
        return abs(sum((own.value.rational or fmpq(0) for own in self.results), fmpq(-1))) <= policy.MATCH_SHARE

    @property
    def is_negative(self) -> bool:
        return not self.ring.names and all(own.value.num * (own.value.den or 1) < 0 for own in self.results)

    def figures(self, link: int | None = None) -> list[list[Entry]]:
        """The results, or one of the links, as probabilities; several ways, if they are logarithms to some base."""
        if link not in self._figures:
            self._figures[link] = self._as_entries(link)
        return self._figures[link]

    def _as_entries(self, link: int | None) -> list[list[Entry]]:
        typed = self.results if link is None else [links[link] for links in self.typed]
        written = as_written(dict(enumerate(typed)))
        if not self.base:
            return [list(written.entries.values())]
        if self.ring.names:
            raise InputError("logarithms-need-numbers")
        bases = BASES if self.base == "any" else (self.base,)
        return [list(exponentiated(written, base, 2).entries.values()) for base in bases]

    def false_link(self, exact: Container[fmpq | None]) -> FalseLink | None:
        """The first. `exact` are the numbers that hide no digits."""
        for left in range(len(self.sides) - 1):
            for cell, links in enumerate(self.typed):
                before, after = links[left : left + 2]
                if not (are_equal(before, after, exact) or self._are_close(before, after, exact)):
                    return FalseLink(cell, left)
        return None

    def _are_close(self, left: Typed, right: Typed, exact: Container[fmpq | None]) -> bool:
        """Formulas that have rounded figures in them are compared at one point, to the digits of those."""
        figures = [figure for own in (left, right) for figure in figures_in(own.expression or "")]
        rounded = [own.significant for own in figures if own.exponent < 0 and own.value not in exact]
        if not self.ring.names or not rounded or min(rounded) < policy.USUAL_DIGITS:
            return False
        one, other = size_of(left.value), size_of(right.value)
        return one is not None and other is not None and abs(one - other) <= abs(other) * power_of_ten(1 - min(rounded))

    def sides_of(self, false: FalseLink) -> tuple[str, str]:
        left, right = self.typed[false.cell][false.left : false.left + 2]
        return left.text, right.text

    def line_of(self, cell: int, link: int) -> int:
        figures = figures_in(self.sides[link].cells.parts[cell])
        return figures[0].line if figures else self.sides[link].line

    def misfit(self, false: FalseLink) -> fmpq:
        """How far apart the two sides are, as a share of their size."""
        left, right = (own.value.rational for own in self.typed[false.cell][false.left : false.left + 2])
        return fmpq(1) if left is None or right is None else abs(left - right) / (abs(left) + abs(right) or 1)
