"""What the forward pass gives: the filtered belief, the chance of the evidence, and that of one sequence of states."""

from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.passes import FILTERED, Filter, Forward, forward_pass
from derivhmm.domains.markov.inference.quantities import OfPaths, Timed
from derivhmm.domains.markov.model.evidence import nothing_seen
from derivhmm.exact.values import Matrix, Ratio, Vector, VectorOrMatrix
from derivhmm.problems import Evidence
from derivhmm.trace import Path, Quantity, Role, Stage, Step, Traits, rules

_TOTAL = Role("total", stage=Stage.LINE)
Used = tuple[int | None, ...]  # for each time, and then for stopping, which of some weights applies
LIKELIHOOD, PATH_CHANCE, _ENDED = Role("likelihood", is_sum=True), Role("path"), Role("ended", stage=Stage.PART)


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


def forward_total(work: MarkovContext, evidence: Evidence) -> Step[Ratio]:
    joint = forward_pass(work, evidence).at(len(evidence))
    if work.tables.end:
        joint = work.write(Quantity(_ENDED, len(evidence)), rules.weigh, work.tables.end, joint)
    return work.write(Timed(LIKELIHOOD, last=len(evidence), evidence=evidence), rules.total, joint)


@Traits(any_order=True)
def along(first: Vector, transition: Matrix, path: Path, used: Used, *weights: Vector) -> Ratio:
    """The product of every chance on a path."""
    factors = []
    for time, state in enumerate(path):
        factors.append(transition.rows[path[time - 1]][state] if time else first[state])
        if (index := used[time]) is not None:
            factors.append(weights[index][state])
    return rules.product(*factors, *(weights[index][path[-1]] for index in used[len(path) :] if index is not None))


def weights_along(work: MarkovContext, readings: Evidence, stops: bool) -> tuple[Used, list[Step[Vector]]]:
    """The last two arguments of `along`."""
    steps = [work.sensor(reading) for reading in readings] + ([work.tables.end] if stops else [])
    indices = {step: index for index, step in enumerate(dict.fromkeys(filter(None, steps)))}
    return tuple(indices[step] if step else None for step in steps), list(indices)


def path_chance(work: MarkovContext, evidence: Evidence, path: Path, role: Role = PATH_CHANCE) -> Step[Ratio]:
    readings = evidence or (nothing_seen(work.model),) * len(path)
    chance = OfPaths(role, paths=(path,), last=len(path), variant="" if evidence else "chain")
    if work.model.pairs:
        # X0 bears on the second step too, so it is summed out by a forward pass that keeps only this path.
        held = tuple(reading._replace(state=state) for reading, state in zip(readings, path))
        return work.write(chance, rules.same, forward_total(work, held))
    work.size(len(path)).require(1)
    first = forward_pass(work, readings).predicted(1, work.start)
    used, weights = weights_along(work, readings, True)
    return work.write(chance, along, first, work.transition, path, used, *weights)


def marginals(work: MarkovContext, last: int) -> list[Step[Vector]]:
    """P(X_t) at each time from 1, with nothing observed."""
    unobserved = forward_pass(work, (nothing_seen(work.model),) * last)
    return [unobserved.at(time) for time in range(1, last + 1)]
