"""The questions that a working may answer though the problem does not ask them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, permutations
from math import prod

from derivhmm.domains.network.inference.context import NetworkContext
from derivhmm.domains.network.inference.quantities import unvalued
from derivhmm.domains.network.model.events import EventReader, valued
from derivhmm.domains.network.model.network import Event, Events, Network, Node
from derivhmm.errors import InputError
from derivhmm.problems import Evidence, Problem, Question

_HAND_NODES, _HAND_TERMS = 12, 256  # nobody does more by hand for interest
_OTHER_ORDERS = 6


def as_text(network: Network, events: Events) -> str:
    def one(event: Event) -> str:
        values = network.variable_of(event.node).values
        return network.name_of(event.node) + ("" if event.value is None else f"={values[event.value]}")

    return ", ".join(map(one, events))


def as_question(network: Network, asked: Events, given: Events) -> str:
    return f"P({' | '.join(as_text(network, own) for own in (asked, given) if own)})"


def asked_in(problem: Problem) -> Iterator[tuple[Question, Events, Events]]:
    """The questions about probabilities, each with what it asks and what it is given."""
    for question in (own for own in problem.questions if own.kind in ("p", "mpe", "map")):
        reader = EventReader(problem, question.evidence)
        with suppress(InputError):
            yield question, *(reader.probability if question.kind == "p" else reader.either_side)(question.argument)


def _in_other_orders(network: Network, text: str, hidden: Sequence[Node]) -> Iterator[Mapping[str, object]]:
    for order in islice(permutations(hidden), _OTHER_ORDERS) if hidden else ():
        yield {"ask": text, "order": list(map(network.name_of, order))}


def usual_questions(work: NetworkContext, evidence: Evidence) -> Iterator[str | Mapping[str, object]]:
    """Each probability by enumeration and in other orders; the table that a best row is picked from; the marginals."""
    network = work.model
    for question, asked, given in asked_in(work.problem):
        mentioned = {event.node for event in asked + given}
        last = network.time_of(max(mentioned, default=0))
        if question.evidence != evidence or last > _HAND_NODES:
            continue
        nodes = set(network.nodes_until(last)) if question.kind == "mpe" else network.ancestors(mentioned)
        if len(nodes) > _HAND_NODES:
            continue
        text, hidden = question.text, sorted(nodes - mentioned)
        if question.kind != "p":
            text, hidden = as_question(network, (asked or unvalued(hidden)) + given, ()), hidden if asked else []
        if prod(map(network.size, nodes - valued(given).keys())) <= _HAND_TERMS:
            yield {"ask": text, "method": "enumeration"}
        yield from _in_other_orders(network, text, hidden)
        if question.kind == "mpe":
            yield from _in_other_orders(network, question.text, sorted(nodes - mentioned))
    if len(network.variables) <= _HAND_NODES and not network.is_dynamic:
        yield from (f"P({variable.name})" for variable in network.variables)
