"""`method: enumeration`: a product of table entries for every value of the hidden variables, and then their sums."""

from dataclasses import dataclass, field
from math import prod
from typing import Any

from derivhmm import limits
from derivhmm.domains.network.inference.algebra import add_terms, multiply_factors
from derivhmm.domains.network.inference.budget import size_after
from derivhmm.domains.network.inference.elimination import Goal, Tables
from derivhmm.domains.network.inference.quantities import NUMBERED, TERMS, OfEvents, unvalued
from derivhmm.trace import Step, rules


@dataclass(eq=False)
class Enumeration:
    tables: Tables
    goal: Goal
    next_index: int = 1
    result: Step[Any] = field(init=False)

    def __post_init__(self) -> None:
        network, nodes = self.tables.work.model, {node for scope in self.tables.scopes for node in scope}
        # As in elimination, `order` starts with the innermost sum.
        inner = [node for node in reversed(self.goal.order) if node in nodes]
        self.hidden = (*sorted(nodes.difference(self.goal.kept, inner)), *inner)
        self.count = prod(map(network.size, self.goal.kept + self.hidden))
        limits.at_most(limits.ENUMERATED_TERMS, self.count, "terms to enumerate", "drop-enumeration")
        size = size_after(network, self.tables.numbers)
        size.require(self.count, self.count * len(self.tables) * size.small_product)

    def run(self, of: OfEvents) -> Step[Any]:
        work, kept, factors = self.tables.work, self.goal.kept, self.tables.factors
        of.axes, scope = work.scope(kept), kept + self.hidden
        inputs = work.layout(scope, factors), *(factor.step for factor in factors)
        if not self.hidden:
            is_a_table = self.tables.scopes == [kept]
            self.result = (
                work.write(of, rules.same, factors[0].step)
                if is_a_table
                else work.write_all(of, multiply_factors, *inputs)
            )
            return self.result
        fixed = tuple(event for event in of.asked if event.value is not None)
        every = OfEvents(TERMS, None, work.scope(scope), asked=unvalued(scope) + fixed, given=of.given)
        if of.variant == NUMBERED or any(event.value is None for event in of.given):
            every = OfEvents(TERMS, None, every.axes, asked=unvalued(scope), variant=NUMBERED)
        of.eliminated, each = self.hidden, prod(map(work.model.size, self.hidden))
        terms: Step[Any] = work.write_all(every, multiply_factors, *inputs)
        self.result = work.write_all(of, add_terms, terms, each, bool(kept))
        return self.result
