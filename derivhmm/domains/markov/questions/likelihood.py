"""`likelihood`: the probability of the evidence."""

from collections.abc import Iterator
from contextlib import suppress

from derivhmm.checking import policy
from derivhmm.domains.markov.inference.asking import require_evidence
from derivhmm.domains.markov.inference.chances import LIKELIHOOD, filtered, forward_total, marginals
from derivhmm.domains.markov.inference.context import LONG_WAY, UNSCALED, MarkovContext
from derivhmm.domains.markov.inference.enumeration import METHOD, enumerated, every_path, is_enumerated
from derivhmm.domains.markov.inference.passes import Filter, forward_pass
from derivhmm.domains.markov.inference.quantities import Timed
from derivhmm.errors import ImpossibleEvidence
from derivhmm.exact.values import Ratio
from derivhmm.problems import Evidence, Question, Result, Task, rival
from derivhmm.trace import Step, rules

_SHORT_PRODUCT = 8  # normalisers; with more, the forward pass reads better


def evidence_chance(work: MarkovContext, evidence: Evidence) -> Step[Ratio]:
    """P(e_1:T), from the normalisers where earlier questions have found them all."""
    route, last = work.route, len(evidence)
    usable = route.scaled and not work.tables.end and (route.long_way or last <= _SHORT_PRODUCT)
    if usable and route.long_way:
        with suppress(ImpossibleEvidence):
            filtered(work, evidence, last)
    if usable and (normalisers := _normalisers(work, evidence)):
        return work.write(Timed(LIKELIHOOD, last=last, variant="product"), rules.product, *normalisers)
    return forward_total(work, evidence)


def _normalisers(work: MarkovContext, evidence: Evidence) -> list[Step[Ratio]]:
    times = range(1, len(evidence) + 1)
    for earlier in work.kept.values():
        is_alike = isinstance(earlier, Filter) and earlier.readings[: len(evidence)] == evidence
        if is_alike and all(time in earlier.known and time in earlier.normalisers for time in times):
            return list(filter(None, map(earlier.normalisers.get, times)))
    return []


def _solve(work: MarkovContext, question: Question) -> Result:
    last = require_evidence(work, question)
    if is_enumerated(question):
        table, _ = every_path(forward_pass(work, question.evidence), stops=True)
        return enumerated(question, work.write(Timed(LIKELIHOOD, last=last), rules.total, table), {})
    step = evidence_chance(work, question.evidence)
    return Result("likelihood-product" if step.quantity.variant else "likelihood", step)


def _rivals(work: MarkovContext, question: Question, step: Step) -> Iterator[tuple[str, Step]]:
    evidence = question.evidence
    if not 1 < len(evidence) <= policy.GUESSED_STEPS:
        return
    messages = map(forward_pass(work, evidence).at, range(1, len(evidence) + 1))
    sums = [work.write(rival(), rules.total, message) for message in messages]
    yield "forward-sums-multiplied", work.write(rival(), rules.product, *sums)
    pairs = zip(map(work.sensor, evidence), marginals(work, len(evidence)))
    joints = [work.write(rival(), rules.weigh, sensor, state) for sensor, state in pairs if sensor]
    if chances := [work.write(rival(), rules.total, joint) for joint in joints]:
        yield "independence-assumed", work.write(rival(), rules.product, *chances)


TASK = Task("likelihood", _solve, options=(METHOD,), routes=(LONG_WAY, UNSCALED), rivals={LIKELIHOOD: _rivals})
