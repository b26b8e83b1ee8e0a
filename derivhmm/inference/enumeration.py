"""`method: enumeration`: every path's chance in a table, and the answer by adding rows up."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, within
from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference import rules
from derivhmm.inference.filtering import future_time
from derivhmm.inference.finding import Finding, at_times, require_evidence
from derivhmm.inference.passes import Forward, forward_pass
from derivhmm.inference.paths import Path, along, weights_along
from derivhmm.inference.viterbi import largest, with_posterior
from derivhmm.inference.working import Working
from derivhmm.models.data import choice
from derivhmm.models.evidence import Evidence, nothing_seen
from derivhmm.models.problem import Question
from derivhmm.trace.replay import Order
from derivhmm.trace.step import Paths, Step


def is_asked(question: Question) -> bool:
    with within("method"):
        return (
            choice(question.options.get("method", "recurrence"), ("recurrence", "enumeration"), "method")
            == "enumeration"
        )


def path_chances(
    first: Vector, transition: Matrix, paths: tuple[Path, ...], used: tuple[int | None, ...], *weights: Vector
) -> Vector:
    return Vector.of([along(first, transition, path, used, *weights) for path in paths])


def best_rows(chances: Vector, order: Order, paths: tuple[Path, ...]) -> Paths:
    best = [paths[row] for row in order.largest(chances.nums)[1]]
    return Paths(tuple(best[: limits.LISTED_PATHS]), len(best))


def every_path(forward: Forward, stops: bool = False) -> tuple[Step, list[Path]]:
    """The chance of each path that the transitions allow, with the paths in the user's own states."""
    work, model = forward.work, forward.work.model
    first, moves = forward.predicted(forward.first, forward.origin), work.transition.value.sparse
    paths: list[Path] = [(state,) for state, chance in enumerate(first.value) if chance] or [(0,)]
    limits.at_most(limits.ENUMERATED_PATHS, len(forward.readings), "steps to enumerate")
    for _ in forward.readings[1:]:
        count = sum(len(moves[path[-1]][0]) for path in paths)
        limits.at_most(limits.ENUMERATED_PATHS, count, "paths or more to enumerate", "Drop `method: enumeration`.")
        # Where no path goes on, one that has probability 0 stands for them all.
        paths = [(*path, state) for path in paths for state in moves[path[-1]][0]] or [(*paths[0], 0)]
    singles = [tuple(model.pairs.members[state][1] for state in path) for path in paths] if model.pairs else paths
    # On pairs under `prior`, paths that look alike differ in X0.
    hidden = [model.pairs.members[path[0]][0] if model.pairs else None for path in paths]
    shown = [path if before is None else (before, *path) for before, path in zip(hidden, singles)]
    labels = tuple(" ".join(model.singles[state] for state in path) for path in shown)
    used, weights = weights_along(work, forward.readings, stops)
    inputs = first, work.transition, tuple(paths), used, *weights
    facts = {"paths": tuple(shown), "first": forward.first - (hidden[0] is not None)}
    return work.write("paths", None, path_chances, *inputs, axes=(labels,), **facts), singles


def _groups(paths: Sequence[Path], keys: Sequence[Hashable], key_of: Callable[[Path], Hashable]) -> rules.Groups:
    return tuple(tuple(row for row, path in enumerate(paths) if key_of(path) == key) for key in keys)


def _state_at(work: Working, readings: Evidence, time: int, role: str, stops: bool, last: int) -> Step:
    """Rows added up by their state at `time`; and normalised, for every role but `forward`."""
    forward = forward_pass(work, readings)
    if time == 0:
        forward = Forward(work, (nothing_seen(work.model), *readings), 0, 0, work.start)
    table, paths = every_path(forward, stops)
    axes = (work.model.singles,)
    groups = _groups(paths, range(len(axes[0])), lambda path: path[time - forward.first])
    by_state = work.write("by-state", time, rules.group_totals, table, groups, axes=axes, last=last)
    if role == "forward" or (role == "forecast" and not last):
        return work.write(role, time, rules.same, by_state, axes=axes, last=last)
    summed = by_state if role != "forecast" else every_path(forward_pass(work, readings[:last]))[0]
    total = work.write("paths-total", None, rules.total, summed, last=last)
    if not total.value:
        raise forward.impossible()
    return work.write(role, time, rules.divide, by_state, total, axes=axes, last=last)


def _best(work: Working, evidence: Evidence) -> dict[str, Step]:
    if work.model.ring.names:
        raise InputError("enumeration compares numbers. Set the parameters, or drop `method: enumeration`")
    forward, last = forward_pass(work, evidence), len(evidence)
    table, paths = every_path(forward, True)
    likelihood = work.write("likelihood", None, rules.total, table, last=last)
    if not likelihood.value:
        raise forward.impossible()
    distinct = tuple(sorted(set(paths)))
    if len(distinct) < len(paths):
        labels = tuple(" ".join(work.model.singles[state] for state in path) for path in distinct)
        groups = _groups(paths, distinct, lambda path: path)
        table = work.write("paths", None, rules.group_totals, table, groups, axes=(labels,), paths=distinct, first=1)
    else:
        distinct = tuple(paths)
    best = {
        "paths": work.write(
            "viterbi", None, best_rows, table, work.ordering, distinct, axes=(work.model.singles,), last=last
        ),
        "joint": work.write("viterbi joint", None, largest, table, work.ordering, last=last),
    }
    return with_posterior(work, best, likelihood)


def by_enumeration(work: Working, question: Question) -> Finding:
    kind, evidence = question.kind, question.evidence
    if kind == "predict":
        time, last = future_time(work, question), len(evidence)
        limits.at_most(limits.ENUMERATED_PATHS, time, "steps to enumerate")
        value: object = _state_at(
            work, evidence + (nothing_seen(work.model),) * (time - last), time, "forecast", False, last
        )
        facts: dict[str, Any] = {"t": time}
    elif kind in ("likelihood", "viterbi"):
        last, facts = require_evidence(work, question), {}
        table = every_path(forward_pass(work, evidence), True)[0]
        value = _best(work, evidence) if kind == "viterbi" else work.write(kind, None, rules.total, table, last=last)
    else:
        last = require_evidence(work, question)

        def answer(time: int) -> Step:
            seen = last if kind == "smooth" else time
            return _state_at(work, evidence[:seen], time, kind, kind == "smooth", seen)

        value, facts = at_times(work, question, answer, 1 if kind == "forward" else work.model.start_time, last, 1)
    return Finding(kind, value, facts | {"enumerated": True})
