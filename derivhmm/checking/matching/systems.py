"""Somebody's own balance or first-step equations, and what follows from them once one is wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from flint import fmpq, fmpq_mat

from derivhmm.checking.lines import Line
from derivhmm.checking.rounding.distributions import is_distribution
from derivhmm.exact.values import Ratio, entries
from derivhmm.trace import Step

Equation = list[fmpq]  # the coefficients of the unknowns, and then the constant on the other side
MOST_UNKNOWNS = 12
_KEPT = 6  # equations; people state their system first, and the rest is derived from it


@dataclass
class System:
    step: Step  # the true solution
    right: list[Equation] = field(default_factory=list)
    wrong: list[Equation] = field(default_factory=list)
    first_wrong: Line | None = None
    _solutions: list[list[Ratio]] | None = None

    def has_room(self, holds: bool) -> bool:
        return len(self.right) < _KEPT + len(self.step.value) if holds else len(self.wrong) < _KEPT

    def add(self, equation: Equation, line: Line, holds: bool) -> None:
        (self.right if holds else self.wrong).append(equation)
        self._solutions = None
        if not holds:
            self.first_wrong = self.first_wrong or line

    @property
    def solutions(self) -> list[list[Ratio]]:
        """Each that they may arrive at. With one equation too many, it depends on which they leave out."""
        if self._solutions is None:
            found = map(self._solved, self._orders())
            self._solutions = list({str([own.rational for own in each]): each for each in found}.values())
        return self._solutions

    def _orders(self) -> Iterator[list[Equation]]:
        total = [[fmpq(1)] * (len(entries(self.step.value)) + 1)] if is_distribution(self.step) else []
        for wrong, right in product(range(len(self.wrong)), range(max(1, len(self.right)))):
            theirs = [*_turned(self.wrong, wrong), *_turned(self.right, right)]
            yield [*total, *theirs]
            if total and any(equation[-1] for equation in self.wrong):
                yield [*self.wrong[-1:], *(own for own in theirs if not own[-1])]  # the slip was in the sum itself

    def _solved(self, theirs: Sequence[Equation]) -> list[Ratio]:
        """What their equations leave open is taken from the key: first the values at the boundary, then the others."""
        truth = entries(self.step.value)
        size = len(truth)
        facts = [[*(fmpq(own == cell) for own in range(size)), truth[cell].rational or fmpq(0)] for cell in range(size)]
        plain = [fact for fact in facts if fact[-1] in (0, 1)]
        chosen: list[Equation] = []
        for equation in (*plain, *theirs, *facts):
            if fmpq_mat([row[:-1] for row in (*chosen, equation)]).rank() > len(chosen):
                chosen.append(equation)
        solution = fmpq_mat([row[:-1] for row in chosen]).solve(fmpq_mat([row[-1:] for row in chosen]))
        return [Ratio.of(own) if right.den else right for own, right in zip(solution.entries(), truth)]


def _turned(equations: Sequence[Equation], first: int) -> list[Equation]:
    return [*equations[first:], *equations[:first]]
