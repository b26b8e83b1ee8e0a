"""The most probable values of some variables: elimination with maxima, and then the winners followed back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, product
from math import prod
from typing import NamedTuple

from derivhmm import limits
from derivhmm.domains.network.inference.algebra import Layout, Places, Values, maxima
from derivhmm.domains.network.inference.context import Fixed, NetworkContext
from derivhmm.domains.network.inference.elimination import Elimination, Goal, Tables
from derivhmm.domains.network.inference.planning import Nodes
from derivhmm.domains.network.inference.quantities import NUMBERED, EventsLabel, OfEvents, unvalued
from derivhmm.domains.network.inference.relevance import Needed, every_ancestor
from derivhmm.domains.network.model.network import Event, Events, Network
from derivhmm.errors import ImpossibleEvidence
from derivhmm.exact.values import Ratio
from derivhmm.trace import Axes, Kind, Path, Paths, Role, Step, Traits
from derivhmm.trace.replay import Order

BEST = Role("best values", Kind.MAXIMUM, is_named_freely=True)
BEST_JOINT = Role("best joint", Kind.MAXIMUM)
_WINNERS = Role("winners", Kind.ARGUMENT)


@dataclass(frozen=True)
class Assignments(Paths):
    """Its labels are every variable's values in turn, such as `B=true`, and a path has one of each variable's."""

    sizes: tuple[int, ...] = ()
    is_sequence = False

    def choices(self, labels: Sequence[str] = ()) -> list[range]:
        return [range(end - size, end) for end, size in zip(accumulate(self.sizes), self.sizes)]

    def path_of(self, values: Sequence[int]) -> Path:
        return tuple(own[value] for own, value in zip(self.choices(), values))

    def exported(self, axes: Axes) -> list[dict[str, str]]:
        return [dict(axes[0][index].split("=", 1) for index in path) for path in self.listed]


@dataclass(frozen=True)
class Winners:
    """For each row of a factor, the values that reach its maximum."""

    rows: list[tuple[int, ...]]

    def exported(self, axes: Axes) -> object:
        return self.rows


class Choice(NamedTuple):
    """One maximum: the place of its variable among those that are chosen, and the places of those in its factor."""

    place: int
    scope: Places


def winners_of(order: Order, layout: Layout, *factors: Values) -> Winners:
    return Winners([winners for _, winners in maxima(order, layout, factors)])


def _row(scope: Places, values: Sequence[int] | dict[int, int], sizes: Sequence[int]) -> int:
    row = 0
    for place in scope:
        row = row * sizes[place] + values[place]
    return row


def _is_led_to(path: Path, sizes: tuple[int, ...], choices: tuple[Choice, ...], *winners: Winners) -> bool:
    values = [index - own.start for index, own in zip(path, Assignments((), 0, sizes).choices())]
    return all(values[own.place] in won.rows[_row(own.scope, values, sizes)] for own, won in zip(choices, winners))


@Traits(admits=_is_led_to)
def follow_winners(sizes: tuple[int, ...], choices: tuple[Choice, ...], *winners: Winners) -> Assignments:
    room = max(1, min(limits.LISTED_PATHS, limits.OBSERVATIONS // len(sizes)))
    found = list(islice(_walk_back(sizes, choices, winners), room + 1))
    count = len(found) if len(found) <= room else _count(sizes, choices, winners)
    return Assignments(tuple(map(Assignments((), 0, sizes).path_of, sorted(found[:room]))), count, sizes)


def _walk_back(
    sizes: Sequence[int], choices: Sequence[Choice], winners: Sequence[Winners]
) -> Iterator[tuple[int, ...]]:
    values = [0] * len(sizes)
    branches = [(len(choices) - 1, value) for value in reversed(winners[-1].rows[0])]
    while branches:
        turn, value = branches.pop()
        values[choices[turn].place] = value
        if turn:
            row = _row(choices[turn - 1].scope, values, sizes)
            branches += [(turn - 1, own) for own in reversed(winners[turn - 1].rows[row])]
        else:
            yield tuple(values)


def _count(sizes: Sequence[int], choices: Sequence[Choice], winners: Sequence[Winners]) -> int:
    """For each row of each factor in turn, the number of ways to its maximum."""
    turns = {choice.place: turn for turn, choice in enumerate(choices)}
    waiting: dict[int | None, list[tuple[Places, list[int]]]] = {}
    for turn, (choice, won) in enumerate(zip(choices, winners)):
        inputs, ways = waiting.pop(turn, []), []
        for own, best in zip(product(*(range(sizes[place]) for place in choice.scope)), won.rows):
            cases = (dict(zip((choice.place, *choice.scope), (value, *own))) for value in best)
            ways.append(sum(prod(counts[_row(scope, case, sizes)] for scope, counts in inputs) for case in cases))
        waiting.setdefault(min(map(turns.__getitem__, choice.scope), default=None), []).append((choice.scope, ways))
    return prod(ways[0] for _, ways in waiting[None])


def labels_for(network: Network, nodes: Nodes) -> tuple[str, ...]:
    return tuple(
        EventsLabel.of(f"{network.name_of(node)}={label}", (Event(node, value),), has_names=True)
        for node in nodes
        for value, label in enumerate(network.variable_of(node).values)
    )


class Best(NamedTuple):
    assignments: Step[Assignments]
    joint: Step[Ratio]
    elimination: Elimination
    needed: Needed


def best_of(work: NetworkContext, nodes: Nodes, evidence: Fixed, order: Nodes = ()) -> Best:
    """Any other ancestor of the nodes or of the evidence is summed out."""
    network, needed = work.model, every_ancestor(work.model, (*nodes, *order), evidence)
    elimination = Elimination(Tables(work, needed.tables, evidence), Goal((), nodes, order))
    given: Events = tuple(Event(*pair) for pair in evidence.items())
    actions = set(needed.cancelled)
    of = OfEvents(BEST_JOINT, asked=tuple(own for own in given if own.node not in actions))
    of.given, of.variant = tuple(own for own in given if own.node in actions), NUMBERED if len(given) > 4 else ""
    if not (joint := elimination.run(of)).value:
        raise ImpossibleEvidence("conditions-impossible")
    places, choices, winners = {node: place for place, node in enumerate(nodes)}, [], []
    for bucket, factor in zip(elimination.plan.buckets, elimination.factors):
        if elimination.maximises(bucket):
            choices.append(Choice(places[bucket.node], tuple(map(places.__getitem__, bucket.scope))))
            winners.append(work.write_all(OfEvents(_WINNERS), winners_of, *factor.step.inputs))
    chosen = OfEvents(BEST, None, (labels_for(network, nodes),), asked=unvalued(nodes), given=given)
    sizes = tuple(map(network.size, nodes))
    return Best(work.write_all(chosen, follow_winners, sizes, tuple(choices), *winners), joint, elimination, needed)
