"""A dynamic network as people filter it by hand: predict, update and perhaps normalise, a step at a time.

Sheets eliminate variables instead, so this route is for the checker.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from derivhmm.domains.network.inference.context import Factor, NetworkContext, scope_of
from derivhmm.domains.network.inference.elimination import Elimination, Goal, Tables
from derivhmm.domains.network.inference.planning import Nodes
from derivhmm.domains.network.inference.quantities import OfEvents, unvalued
from derivhmm.domains.network.inference.relevance import every_ancestor
from derivhmm.domains.network.model.events import valued
from derivhmm.domains.network.model.network import Events, Node
from derivhmm.trace import Kind, Role, Stage, Step, rules

PREDICTION = Role("prediction", stage=Stage.LINE)
UPDATE = Role("update", stage=Stage.LINE)
UPDATE_SUM = Role("update sum", Kind.WEIGHT, Stage.LINE, inverses=("alpha",))
BELIEF = Role("belief")


class Filter:
    """`asked` are nodes at the last time, which no evidence comes after."""

    def __init__(self, work: NetworkContext, asked: Nodes, given: Events) -> None:
        self.work, self.network, self.given, self.fixed = work, work.model, given, valued(given)
        nodes = every_ancestor(work.model, asked, self.fixed).tables
        slices = [list(own) for _, own in groupby(nodes, work.model.time_of)]
        self._message: list[Factor] = []
        for own, following in zip(slices, [*slices[1:], []]):
            needed = {node for later in following for node in scope_of(work.model, later, self.fixed)}
            self._step(own, tuple(sorted(needed.intersection(own))) if following else asked)
        self.result: Step[Any] = self._message[0].step

    def _step(self, nodes: Sequence[Node], kept: Nodes) -> None:
        network, time = self.network, self.network.time_of(nodes[0])
        moves = [node for node in nodes if node not in self.fixed and not self._follows_evidence(node, nodes)]
        moves = [node for node in moves if node in network.ancestors(kept)]
        sensors = [node for node in nodes if node not in moves]
        if moves:
            present = {*moves, *(node for factor in self._message for node in factor.scope)}
            read = {node for sensor in sensors for node in scope_of(network, sensor, self.fixed)}
            scope = tuple(sorted(present & {*kept, *read})) if sensors else kept
            self._take_in(moves, scope, self._quantity(PREDICTION, time, scope, time - 1))
        if sensors:
            self._take_in(sensors, kept, self._quantity(UPDATE, time, kept, time))
        if sensors and kept and self.work.route.scaled:
            updated = self._message[0].step
            total = self.work.write(OfEvents(UPDATE_SUM, time, variant="sum"), rules.total, updated)
            belief = self.work.write(self._quantity(BELIEF, time, kept, time), rules.divide, updated, total)
            self._message = [Factor(kept, belief)]

    def _follows_evidence(self, node: Node, nodes: Sequence[Node]) -> bool:
        return any(own in self.fixed for own in self.network.ancestors([node]).intersection(nodes))

    def _take_in(self, nodes: Sequence[Node], kept: Nodes, of: OfEvents) -> None:
        elimination = Elimination(Tables(self.work, nodes, self.fixed, self._message), Goal(kept))
        self._message = [Factor(kept, elimination.run(of))]

    def _quantity(self, role: Role, time: int, scope: Nodes, last_seen: int) -> OfEvents:
        """What has been observed is a condition once it has been normalised away, and until then an event."""
        network, scaled = self.network, self.work.route.scaled
        actions = [own for own in self.given if network.is_action(own.node)]
        seen = [own for own in self.given if own not in actions and network.time_of(own.node) <= last_seen]
        events = [own for own in seen if not scaled or (role is UPDATE and network.time_of(own.node) == time)]
        conditions = [own for own in self.given if own not in events and (own in seen or own in actions)]
        given = tuple(own for own in conditions if network.time_of(own.node) <= time)
        return OfEvents(role, time, self.work.scope(scope), asked=(*unvalued(scope), *events), given=given)
