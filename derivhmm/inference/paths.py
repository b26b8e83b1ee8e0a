"""Whole sequences of states: the chance of one, and the sets of best ones."""

from typing import Any

from flint import fmpz

from derivhmm import limits
from derivhmm.errors import InputError, counted
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference import rules
from derivhmm.inference.filtering import forward_total
from derivhmm.inference.finding import Finding, solves
from derivhmm.inference.passes import forward_pass
from derivhmm.inference.working import Working
from derivhmm.models.evidence import Evidence, nothing_seen
from derivhmm.models.problem import Question
from derivhmm.trace.step import Paths, Step, lookup

Path = tuple[int, ...]


def most_listed(length: int) -> int:
    return max(1, min(limits.LISTED_PATHS, limits.OBSERVATIONS // length))


@lookup
def count_of(paths: Paths) -> Ratio:
    return Ratio(fmpz(paths.count), fmpz(1))


def along(first: Vector, transition: Matrix, path: Path, used: tuple[int | None, ...], *weights: Vector) -> Ratio:
    """The product of every chance on a path. `used` picks from `weights` for each time, and then for stopping."""
    factors = []
    for time, state in enumerate(path):
        factors.append(transition.rows[path[time - 1]][state] if time else first[state])
        if (place := used[time]) is not None:
            factors.append(weights[place][state])
    return rules.product(*factors, *(weights[place][path[-1]] for place in used[len(path) :] if place is not None))


def weights_along(work: Working, readings: Evidence, stops: bool) -> tuple[tuple[int | None, ...], list[Step]]:
    """The last two arguments of `along`."""
    steps = [work.sensor(reading) for reading in readings] + [work.tables.end] * stops
    places = {step: place for place, step in enumerate(dict.fromkeys(filter(None, steps)))}
    return tuple(places[step] if step else None for step in steps), list(places)


def path_chance(work: Working, evidence: Evidence, path: Path, role: str = "path") -> Step:
    readings = evidence or (nothing_seen(work.model),) * len(path)
    facts: dict[str, Any] = {"path": path, "last": len(path), "variant": "" if evidence else "chain"}
    if work.model.pairs:
        # X0 bears on the second step too, so it is summed out by a forward pass that keeps only this path.
        held = tuple(reading._replace(state=state) for reading, state in zip(readings, path))
        return work.write(role, None, rules.same, forward_total(work, held), **facts)
    work.size(len(path)).require(1)
    first = forward_pass(work, readings).predicted(1, work.start)
    used, weights = weights_along(work, readings, True)
    return work.write(role, None, along, first, work.transition, path, used, *weights, **facts)


@solves("path", "rain rain dry")
def path(work: Working, question: Question) -> Finding:
    states, evidence = work.model.singles.places(question.argument), question.evidence
    if evidence and len(states) != len(evidence):
        raise InputError(
            f"{counted(len(states), 'state')} for {counted(len(evidence), 'observation')}. They must match"
        )
    return Finding("path" if evidence else "path-chain", path_chance(work, evidence, states), {"path": states})
