"""Variable elimination: the one place where factors are multiplied and variables are taken out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from derivhmm.domains.network.inference.algebra import max_out, multiply_factors, sum_out
from derivhmm.domains.network.inference.budget import require_room
from derivhmm.domains.network.inference.context import Factor, NetworkContext
from derivhmm.domains.network.inference.planning import Bucket, Nodes, Plan, plan_for, stages_of
from derivhmm.domains.network.inference.quantities import FACTOR, PRODUCT, OfEvents, unvalued
from derivhmm.domains.network.model.network import Network, Node
from derivhmm.trace import Step, rules


@dataclass(frozen=True)
class Goal:
    """What is to be left of some factors. Every other node in them is summed out."""

    kept: Nodes = ()
    maximised: Nodes = ()  # after all the sums
    order: Nodes = ()  # that the author chose, for some or all of the others


def plan_of(network: Network, scopes: Sequence[Nodes], goal: Goal) -> Plan:
    hidden = {node for scope in scopes for node in scope}.difference(goal.kept, goal.maximised)
    stages: list[list[Node]] = []
    for nodes in (hidden, set(goal.maximised)):
        stages += [[node] for node in goal.order if node in nodes]
        stages += stages_of(network, nodes.difference(goal.order), goal.kept)
    return plan_for(network, scopes, stages)


@dataclass(eq=False)
class Elimination:
    """`factors` starts with the tables, and gains one for each bucket of the plan."""

    work: NetworkContext
    factors: list[Factor]
    goal: Goal
    first_index: int = 1  # of its new factors
    result: Step[Any] = field(init=False)

    def __post_init__(self) -> None:
        self.tables = list(self.factors)
        self.plan = plan_of(self.work.model, [factor.scope for factor in self.tables], self.goal)
        self._maximised: Collection[Node] = set(self.goal.maximised)
        require_room(self.work.model, self.tables, self.plan, self.goal.kept)

    @property
    def next_index(self) -> int:
        """For whatever is worked out after its buckets."""
        return self.first_index + len(self.plan.buckets) - self.ends_with_a_bucket

    @property
    def ends_with_a_bucket(self) -> bool:
        """Whether the last bucket's factor is the result, with nothing left to multiply in."""
        return bool(self.plan.buckets) and len(self.plan.left) == 1 and self.plan.buckets[-1].scope == self.goal.kept

    def maximises(self, bucket: Bucket) -> bool:
        return bucket.node in self._maximised

    def run(self, of: OfEvents) -> Step[Any]:
        """The result, as that quantity."""
        work, buckets, kept = self.work, self.plan.buckets, self.goal.kept
        of.axes = work.scope(kept)
        for index, bucket in enumerate(buckets, self.first_index):
            is_result = index == self.next_index
            own = of if is_result else self._numbered(OfEvents(FACTOR), bucket.scope, index)
            self.factors.append(Factor(bucket.scope, self._take_out(bucket, own, index)))
        left = [self.factors[place] for place in self.plan.left]
        if self.ends_with_a_bucket:
            self.result = left[0].step
        elif len(left) == 1 and left[0].scope == kept:
            self.result = work.write(of, rules.same, left[0].step)
        else:
            self.result = self._product(of, kept, left)
        return self.result

    def _numbered(self, of: OfEvents, scope: Nodes, index: int) -> OfEvents:
        of.axes, of.asked, of.index, of.variant = (
            self.work.scope(scope),
            unvalued(scope),
            index,
            "" if scope else "bare",
        )
        return of

    def _product(self, of: OfEvents, scope: Nodes, factors: Sequence[Factor]) -> Step[Any]:
        return self.work.write_all(
            of, multiply_factors, self.work.layout(scope, factors), *(own.step for own in factors)
        )

    def _take_out(self, bucket: Bucket, of: OfEvents, index: int) -> Step[Any]:
        work, inputs = self.work, [self.factors[place] for place in bucket.inputs]
        if work.route.long_way and len(inputs) > 1:  # some courses write the product down as a factor of its own
            scope = tuple(sorted((bucket.node, *bucket.scope)))
            inputs = [Factor(scope, self._product(self._numbered(OfEvents(PRODUCT), scope, index), scope, inputs))]
        of.eliminated, layout = (bucket.node,), work.layout((bucket.node, *bucket.scope), inputs)
        if self.maximises(bucket):
            return work.write_all(of, max_out, work.ordering, layout, *(factor.step for factor in inputs))
        return work.write_all(of, sum_out, layout, *[factor.step for factor in inputs])
