"""What people get wrong in a sum of products, and the other probabilities that they give for the one asked."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import product
from typing import TYPE_CHECKING, Any

from derivhmm.domains.network.inference.algebra import Values, add_terms, one_term, sum_out
from derivhmm.domains.network.inference.chances import Chance
from derivhmm.domains.network.inference.context import NetworkContext
from derivhmm.domains.network.inference.filtering import BELIEF
from derivhmm.domains.network.inference.quantities import ENTRIES, QUERY, events_of, unvalued
from derivhmm.domains.network.inference.separation import Graph, Separation
from derivhmm.domains.network.model.events import left_open
from derivhmm.domains.network.model.network import Events
from derivhmm.errors import InputError
from derivhmm.exact.values import Matrix, Vector
from derivhmm.problems import Question, rival
from derivhmm.trace import Action, Step, rules
from derivhmm.trace.replay import RuleOverride, fixed_at, instead, with_input

if TYPE_CHECKING:
    from derivhmm.checking.mistakes.candidates import Mistake

COLLIDER_AS_CHAIN, _NOT_SUMMED, _PARENTS = "collider-as-chain", "not-summed-out", "parents-mixed-up"
_BY_HAND = 24  # nodes; nobody finds another probability by mistake in a larger network
_FEW = 4  # sums, or tables with several parents, for a mistake in just one of them to be more than a guess


def _not_normalised(work: NetworkContext, step: Step) -> RuleOverride | None:
    is_division = step.role in (QUERY, BELIEF) and step.action in (Action.DIVIDE, Action.NORMALISE)
    return instead(lambda values, *_: values) if is_division else None


def _first_terms(terms: Vector, each: int, has_scope: bool) -> Values:
    return Vector(terms.nums[::each], terms.den) if has_scope else terms[0]


def _not_summed_out(work: NetworkContext, step: Step) -> RuleOverride | None:
    if step.rule is add_terms:
        return instead(_first_terms)
    return instead(one_term, 0) if step.rule is sum_out else None


def _parents_mixed_up(work: NetworkContext, step: Step) -> RuleOverride | None:
    """The rows are read as if the last parent varied slowest."""
    if step.role is not ENTRIES or len(parents := events_of(step).given) < 2:
        return None
    table, values = step.named["table"], list(product(*(range(work.model.size(own.node)) for own in parents)))
    taken = dict(zip(sorted(values, key=lambda own: own[::-1]), table.value))
    turned = Matrix.of(map(taken.__getitem__, values))
    return with_input(step, table, fixed_at(turned)) if turned.nums != table.value.nums else None


MISTAKES = {"not-normalised": _not_normalised, _NOT_SUMMED: _not_summed_out, _PARENTS: _parents_mixed_up}


def in_one_place(work: NetworkContext, region: Sequence[Step]) -> Iterator["Mistake"]:
    """The same mistakes, with one variable alone."""
    from derivhmm.checking.mistakes.candidates import Mistake  # loaded late, as the checker is

    network, sums = work.model, [step for step in region if step.rule is sum_out]
    for step in sums:
        (node,) = events_of(step).eliminated
        for value, label in enumerate(network.variable_of(node).values[:_FEW]):
            holes = {"row": network.name_of(node), "column": label}
            yield Mistake(
                _NOT_SUMMED, {step: instead(one_term, value)}, holes, len(sums) <= _FEW, sentence="one-term-taken"
            )
    turned = {step: override for step in region if (override := _parents_mixed_up(work, step))}
    for step, override in turned.items() if len(turned) > 1 else ():
        yield Mistake(_PARENTS, {step: override}, standard=len(turned) <= _FEW)


def rivals(work: NetworkContext, question: Question, step: Step) -> Iterator[tuple[str, Step]]:
    of, network = events_of(step), work.model
    nodes = [event.node for event in of.asked + of.given]
    if left_open(of.given) or network.time_of(max(nodes)) > _BY_HAND or len(network.ancestors(nodes)) > _BY_HAND:
        return
    others = _Others(work, of.asked, of.given)
    ways: list[tuple[str, Callable[[], Step | None]]] = [
        ("conditional-reversed", others.reversed),
        (COLLIDER_AS_CHAIN, others.without_what_a_collider_links),
        ("independence-assumed", others.multiplied),
        ("independence-assumed", others.naive_bayes),
        ("independence-assumed", others.without_evidence),
    ]
    for name, way in ways:
        with suppress(InputError):  # one that has no answer is one that nobody gives
            if other := way():
                yield name, other


class _Others:
    """Probabilities of the same shape as P(asked | given). Actions stay given in all of them."""

    def __init__(self, work: NetworkContext, asked: Events, given: Events) -> None:
        self.work, self.asked, network = work, asked, work.model
        self.actions = tuple(event for event in given if network.is_action(event.node))
        self.evidence = tuple(event for event in given if event not in self.actions)

    def _chance(self, asked: Events, given: Events) -> Step[Any]:
        return Chance(self.work, asked, given + self.actions).step

    def reversed(self) -> Step | None:
        return self._chance(self.evidence, self.asked) if self.evidence else None

    def without_evidence(self) -> Step | None:
        return self._chance(self.asked, ()) if self.evidence else None

    def multiplied(self) -> Step | None:
        if len(self.asked) < 2 or left_open(self.asked):
            return None
        return self.work.write_all(rival(), rules.product, *(self._chance((own,), self.evidence) for own in self.asked))

    def naive_bayes(self) -> Step | None:
        """As if the observations were independent, given what is asked."""
        if len(self.asked) > 1 or len(self.evidence) < 2:
            return None
        work, whole = self.work, unvalued([self.asked[0].node])
        parts = [self._chance(whole, ()), *(self._chance((own,), whole) for own in self.evidence)]
        joint = reduce(lambda left, right: work.write(rival(), rules.weigh, left, right), parts)
        belief: Step[Vector] = work.write(rival(), rules.divide, joint, work.write(rival(), rules.total, joint))
        return belief if (value := self.asked[0].value) is None else work.write(rival(), rules.pick, belief, value)

    def without_what_a_collider_links(self) -> Step | None:
        """Without the evidence that the rest would cut off, if an observed collider blocked its path."""
        asked, given = ({event.node for event in own} for own in (self.asked, self.evidence + self.actions))
        graph = Graph.around(self.work.model, asked | given)
        kept = (
            own for own in self.evidence if Separation(graph, given - {own.node}, True).open_trail(asked, {own.node})
        )
        return self._chance(self.asked, fewer) if (fewer := tuple(kept)) != self.evidence else None
