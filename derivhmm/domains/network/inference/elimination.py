"""Variable elimination: a step for each factor or, where only the answer is wanted, one step for them all."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Any

from derivhmm.domains.network.inference.algebra import (
    Array,
    Values,
    as_array,
    as_factor,
    max_out,
    multiply_factors,
    numerators,
    product_over,
    selected,
    sum_out,
    summed,
)
from derivhmm.domains.network.inference.budget import as_vector, require_room
from derivhmm.domains.network.inference.context import Factor, Fixed, NetworkContext, numbers_of, scope_of
from derivhmm.domains.network.inference.planning import Bucket, Nodes, Plan, plan_for, stages_of
from derivhmm.domains.network.inference.quantities import FACTOR, PRODUCT, OfEvents, unvalued
from derivhmm.domains.network.model.network import Network, Node
from derivhmm.trace import Step, opaque, rules


@dataclass(frozen=True)
class Goal:
    """What is to be left of some factors. Every other node in them is summed out."""

    kept: Nodes = ()
    maximised: Nodes = ()  # after all the sums
    order: Nodes = ()  # that the author chose, for some or all of the others


@dataclass(eq=False)
class Tables:
    """What is to be multiplied: the tables of some `nodes` with the `fixed` values put in, and then any `others`."""

    work: NetworkContext
    nodes: Sequence[Node]
    fixed: Fixed
    others: Sequence[Factor] = ()

    def __post_init__(self) -> None:
        network = self.work.model
        self.scopes = [scope_of(network, node, self.fixed) for node in self.nodes] + [own.scope for own in self.others]
        self.numbers = [numbers_of(network, node) for node in self.nodes]
        self.numbers += [as_vector(own.step.value) for own in self.others]

    def __len__(self) -> int:
        return len(self.scopes)

    @cached_property
    def factors(self) -> list[Factor]:
        return [*(self.work.factor(node, self.fixed) for node in self.nodes), *self.others]


def plan_of(network: Network, scopes: Sequence[Nodes], goal: Goal) -> Plan:
    hidden = set[Node]().union(*scopes).difference(goal.kept, goal.maximised)
    stages: list[list[Node]] = []
    for nodes in filter(None, (hidden, set(goal.maximised))):
        stages += [[node] for node in goal.order if node in nodes]
        stages += stages_of(network, nodes.difference(goal.order), goal.kept)
    return plan_for(network, scopes, stages)


@dataclass(eq=False)
class Elimination:
    tables: Tables
    goal: Goal
    first_index: int = 1  # of its new factors
    factors: list[Factor] = field(default_factory=list, init=False)  # one for each bucket, once they have been written
    result: Step[Any] = field(init=False)

    def __post_init__(self) -> None:
        self.work, self._maximised = self.tables.work, set(self.goal.maximised)
        self.plan = plan = plan_of(self.work.model, self.tables.scopes, self.goal)
        require_room(self.work.model, self.tables.numbers, plan, self.goal.kept)
        # The last bucket's factor is the result itself, if there is nothing left to multiply it by.
        self._ends_there = bool(plan.buckets) and len(plan.left) == 1 and plan.buckets[-1].scope == self.goal.kept
        self.next_index = self.first_index + len(plan.buckets) - self._ends_there

    def maximises(self, bucket: Bucket) -> bool:
        return bucket.node in self._maximised

    def run(self, of: OfEvents) -> Step[Any]:
        """The result, as that quantity."""
        of.axes = self.work.scope(self.goal.kept)
        if self.work.values_only and not self._maximised:
            self.result = self.work.write(of, eliminate, self.work.trace.constant(self))
        else:
            self.result = self._factor_by_factor(of)
        return self.result

    def _factor_by_factor(self, of: OfEvents) -> Step[Any]:
        factors, kept = list(self.tables.factors), self.goal.kept
        for index, bucket in enumerate(self.plan.buckets, self.first_index):
            own = of if index == self.next_index else self._numbered(OfEvents(FACTOR), bucket.scope, index)
            inputs = [factors[place] for place in bucket.inputs]
            factors.append(Factor(bucket.scope, self._take_out(bucket, inputs, own, index)))
        self.factors, left = factors[len(self.tables) :], [factors[place] for place in self.plan.left]
        if self._ends_there:
            return left[0].step
        if len(left) == 1 and left[0].scope == kept:
            return self.work.write(of, rules.same, left[0].step)
        return self._product(of, kept, left)

    def _numbered(self, of: OfEvents, scope: Nodes, index: int) -> OfEvents:
        of.axes, of.asked, of.index = self.work.scope(scope), unvalued(scope), index
        of.variant = "" if scope else "bare"
        return of

    def _product(self, of: OfEvents, scope: Nodes, factors: Sequence[Factor]) -> Step[Any]:
        layout = self.work.layout(scope, factors)
        return self.work.write_all(of, multiply_factors, layout, *(own.step for own in factors))

    def _take_out(self, bucket: Bucket, inputs: list[Factor], of: OfEvents, index: int) -> Step[Any]:
        work = self.work
        if work.route.long_way and len(inputs) > 1:  # some courses write the product down as a factor of its own
            scope = tuple(sorted((bucket.node, *bucket.scope)))
            inputs = [Factor(scope, self._product(self._numbered(OfEvents(PRODUCT), scope, index), scope, inputs))]
        of.eliminated, layout = (bucket.node,), work.layout((bucket.node, *bucket.scope), inputs)
        if self.maximises(bucket):
            return work.write_all(of, max_out, work.ordering, layout, *(factor.step for factor in inputs))
        return work.write_all(of, sum_out, layout, *[factor.step for factor in inputs])


def _array_of(network: Network, node: Node) -> Array:
    """Its table over one denominator, in Python's own integers if it can be, which NumPy multiplies faster."""
    table = network.table_of(node)
    if table not in network.arrays:
        rows, den = table.rows, numbers_of(network, node).den
        nums, scales = [num for row in rows for num in row.nums], [den // row.den for row in rows]
        if not network.ring.names:
            nums, scales = list(map(int, nums)), list(map(int, scales))
        array = as_array(nums, (len(rows), -1)) * as_array(scales, (-1, 1))
        network.arrays[table] = array.reshape(list(map(network.size, network.family(node))))
    kept: Array = network.arrays[table]
    return kept


@opaque
def eliminate(elimination: Elimination) -> Values:
    """The same products and sums, with each factor dropped once it has been used."""
    tables, plan, kept = elimination.tables, elimination.plan, elimination.goal.kept
    network, fixed = tables.work.model, tables.fixed
    factors: dict[int, tuple[Nodes, Array]] = {}
    for place, (node, scope) in enumerate(zip(tables.nodes, tables.scopes)):
        array = _array_of(network, node)
        is_whole = len(scope) == array.ndim
        factors[place] = scope, array if is_whole else selected(array, list(map(fixed.get, network.family(node))))
    for scope, step in tables.others:
        factors[len(factors)] = scope, as_array(numerators(step.value), list(map(network.size, scope)))
    for place, (node, inputs, scope, _) in enumerate(plan.buckets, len(tables)):
        factors[place] = scope, summed(product_over((node, *scope), list(map(factors.pop, inputs))))
    result = product_over(kept, list(factors.values())) * as_array([network.ring.one], ())
    return as_factor(result, tuple(map(network.size, kept)), prod([table.den for table in tables.numbers]))
