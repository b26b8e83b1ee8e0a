"""What the names in somebody's working may be, and the questions that it may answer though nobody asked them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice, permutations
from math import prod

from derivhmm import limits
from derivhmm.domains.network.inference.algebra import as_array, product_over, selected
from derivhmm.domains.network.inference.context import NetworkContext
from derivhmm.domains.network.inference.quantities import ENTRIES, TABLE, OfEvents
from derivhmm.domains.network.model.events import EventReader, left_open, valued
from derivhmm.domains.network.model.network import Event, Events, Network, Node, network_of
from derivhmm.errors import InputError
from derivhmm.exact.values import entry_count
from derivhmm.problems import Evidence, Problem
from derivhmm.problems.domain import Entries
from derivhmm.trace import Kind, Step

_PROBABILITY = re.compile(r"(?:P|Pr|p|ℙ) ?([(\[].+[)\]])")
_FACTOR = re.compile(r"(?![Pp] ?\()[^\W\d_]'*(?:_?\{?[\w,]{1,12}\}?)? ?\((.+)\)")
_HAND_NODES, _HAND_TERMS = 12, 256  # nobody does more by hand for interest
_OTHER_ORDERS = 6


def _text(network: Network, events: Iterable[Event]) -> str:
    def one(node: Node, value: int | None) -> str:
        return network.name_of(node) + ("" if value is None else f"={network.variable_of(node).values[value]}")

    return ", ".join(one(*event) for event in events)


def _question(network: Network, asked: Events, given: Events) -> str:
    return f"P({' | '.join(_text(network, own) for own in (asked, given) if own)})"


def usual_questions(work: NetworkContext, evidence: Evidence) -> Iterator[str | Mapping[str, object]]:
    """Each probability by enumeration and in other orders, and then every marginal."""
    network = work.model
    for question in (own for own in work.problem.questions if own.kind == "p" and own.evidence == evidence):
        asked, given = work.reader(evidence).probability(question.argument)
        mentioned = {event.node for event in asked + given}
        if network.time_of(max(mentioned)) > _HAND_NODES or len(nodes := network.ancestors(mentioned)) > _HAND_NODES:
            continue
        if prod(map(network.size, nodes - valued(given).keys())) <= _HAND_TERMS:
            yield {"ask": question.text, "method": "enumeration"}
        for order in islice(permutations(sorted(nodes - mentioned)), _OTHER_ORDERS):
            yield {"ask": question.text, "order": list(map(network.name_of, order))}
    if len(network.variables) <= _HAND_NODES and not network.is_dynamic:
        yield from (f"P({variable.name})" for variable in network.variables)


def questions_called(problem: Problem, name: str, evidence: Evidence) -> Iterator[str]:
    """In a dynamic network, a working leaves out the actions, since the question has given them."""
    if not (called := _PROBABILITY.fullmatch(name)):
        return
    network, reader = network_of(problem), EventReader(problem, evidence)
    with suppress(InputError):
        asked, given = reader.probability(called[1])
        mentioned = {event.node for event in asked + given}
        if network.time_of(max(mentioned)) <= limits.CHECKED_OBSERVATIONS:
            taken = (reader.probability(own.argument)[1] for own in problem.questions if own.kind == "p")
            actions = {
                own.node: own for events in taken for own in events if network.is_action(network.place_of(own.node))
            }
            above = network.ancestors(mentioned) - mentioned
            yield _question(network, asked, given + tuple(own for node, own in actions.items() if node in above))


def entries_called(work: NetworkContext, name: str, steps: Iterable[Step]) -> Iterator[Entries]:
    """A probability with its events in any order or form; or for g(b, E), any factor over those variables."""
    probability = _PROBABILITY.fullmatch(name)
    if not (factor := probability or _FACTOR.fullmatch(name)):
        return
    try:
        reader = work.reader(work.problem.evidence)
        asked, given = reader.probability(factor[1]) if probability else reader.either_side(factor[1])
    except InputError:
        return
    for step in list(steps):
        of = step.quantity
        if not isinstance(of, OfEvents) or not entry_count(step.value):
            continue
        if _is_that_probability(of, asked, given) if probability else _is_such_a_factor(of, asked + given):
            yield _entries(work.model, step, of, asked, given, is_factor=not probability)


def _is_that_probability(of: OfEvents, asked: Events, given: Events) -> bool:
    def agree(ours: Events, theirs: Events) -> bool:
        values = dict(theirs)
        return len(ours) == len(theirs) and all(
            node in values and value in (None, values[node]) for node, value in ours
        )

    is_spelt_out = not (of.variant or of.role.is_named_freely or of.role.kind is Kind.MAXIMUM)
    return is_spelt_out and agree(of.asked, asked) and agree(of.given, given)


def _is_such_a_factor(of: OfEvents, events: Events) -> bool:
    """Some courses list the evidence among a factor's variables."""
    scope = {node for own in of.scopes for node in own.nodes}
    is_factor = of.role is not TABLE and (of.role.is_named_freely or of.role is ENTRIES or of.role.marked)
    return is_factor and bool(scope) and set(left_open(events)) <= scope <= {event.node for event in events}


def _entries(network: Network, step: Step, of: OfEvents, asked: Events, given: Events, is_factor: bool) -> Entries:
    """In the order in which the name has its open variables."""
    nodes = [node for own in of.scopes for node in own.nodes]
    values, sides = (
        valued(asked + given),
        [left_open(asked + given)] if is_factor else [left_open(given), left_open(asked)],
    )
    cells = as_array(range(entry_count(step.value)), list(map(network.size, nodes)))
    chosen = (
        [node for node in nodes if node not in values],
        selected(cells, list(map(values.get, nodes))) if nodes else cells,
    )
    in_order = product_over([node for side in sides for node in side], [chosen])
    return Entries(step, tuple(in_order.ravel()), tuple(prod(map(network.size, side)) for side in sides if side))
