"""The filtered belief, on a route that normalises at every step or on one that does so once."""

from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.passes import FILTERED, Filter, Forward, forward_pass
from derivhmm.domains.markov.inference.quantities import Timed
from derivhmm.exact.values import Vector, VectorOrMatrix
from derivhmm.problems.model import Evidence
from derivhmm.trace import rules
from derivhmm.trace.quantity import Role, Stage
from derivhmm.trace.step import Step

_TOTAL = Role("total", stage=Stage.LINE)


def belief_or_joint(work: MarkovContext, evidence: Evidence, time: int) -> Step[Vector]:
    """The forward message: normalised if the route is scaled."""
    return forward_pass(work, evidence, Filter if work.route.scaled else Forward).at(time)


def normalised(
    work: MarkovContext, evidence: Evidence, of: Timed, weights: Step[VectorOrMatrix], summed: Role
) -> Step[VectorOrMatrix]:
    total = work.write(Timed(summed, of.time, last=of.last), rules.total, weights)
    if not total.value:
        raise forward_pass(work, evidence).impossible()
    return work.write(of, rules.divide, weights, total)


def filtered(work: MarkovContext, evidence: Evidence, time: int) -> Step[Vector]:
    message = belief_or_joint(work, evidence, time)
    if work.route.scaled or time == 0:
        return message
    return normalised(work, evidence, Timed(FILTERED, time), message, _TOTAL)
