"""The best explanation: trellis, viterbi, and decode for the best states taken singly."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import gcd, prod
from typing import Any

from flint import fmpz

from derivhmm.exact.values import Ratio, Vector
from derivhmm.inference import rules
from derivhmm.inference.filtering import evidence_chance, forward_total
from derivhmm.inference.finding import Finding, Remark, at_times, require_evidence, solves
from derivhmm.inference.passes import Trellis, forward_pass
from derivhmm.inference.paths import Path, count_of, most_listed, path_chance
from derivhmm.inference.pieces import in_pieces
from derivhmm.inference.rules import Choice, Groups, Winners
from derivhmm.inference.smoothing import both_passes, smoothed
from derivhmm.inference.working import Working
from derivhmm.models.evidence import Evidence
from derivhmm.models.problem import Question
from derivhmm.trace.replay import Order
from derivhmm.trace.step import Paths, Step

Members = tuple[tuple[int | None, int], ...]


def largest(column: Vector, order: Order) -> Ratio:
    return Ratio(order.largest(column.nums)[0], column.den)


def group_maxima(column: Vector, groups: Groups, order: Order) -> Vector:
    return Vector(tuple(order.largest([column.nums[place] for place in group])[0] for group in groups), column.den)


def backtrack(column: Vector, order: Order, pairs: Members | None, *choices: Choice) -> Paths:
    """Every path that the winners lead back along, from the largest entries of the last column."""
    winners = [step for choice in choices for step in choice.winners]
    ends = order.largest(column.nums)[1]
    room = most_listed(len(winners) + 1)
    found = list(islice(_walk_back(winners, ends), room + 1))
    count = len(found) if len(found) <= room else _count(winners, ends)
    if pairs:
        found = [(pairs[path[0]][0] or 0, *(pairs[state][1] for state in path)) for path in found]
    return Paths(tuple(sorted(found[:room])), count)


def _walk_back(winners: Sequence[Winners], ends: Sequence[int]) -> Iterator[Path]:
    path = [0] * (len(winners) + 1)
    branches = [(len(winners), state) for state in reversed(ends)]
    while branches:
        time, state = branches.pop()
        path[time] = state
        for earlier in range(time - 1, -1, -1):
            before = winners[earlier][state]
            path[earlier] = state = before[0]
            if len(before) > 1:
                branches += [(earlier, other) for other in before[:0:-1]]
        yield tuple(path)


def _count(winners: Sequence[Winners], ends: Sequence[int]) -> int:
    ways, shared = dict.fromkeys(ends, 1), []
    for step in reversed(winners):
        if len(ways) == 1 and len(only := step[next(iter(ways))]) == 1:
            ways = {only[0]: ways.popitem()[1]}
            continue
        earlier: dict[int, int] = {}
        for state, count in ways.items():
            for before in step[state]:
                earlier[before] = earlier.get(before, 0) + count
        # Taking common factors out keeps the sums short; seeking them in long numbers would cost more than it saves.
        factor = gcd(*earlier.values()) if max(earlier.values()).bit_length() < 64 else 1
        ways = {state: count // factor for state, count in earlier.items()} if factor > 1 else earlier
        shared += [Ratio(fmpz(factor), 1)] * (factor > 1)
    return int(rules.product(Ratio(fmpz(sum(ways.values())), 1), *shared).num)


def best_singly(order: Order, *beliefs: Vector) -> Paths:
    best = [order.largest(belief.nums)[1] for belief in beliefs]
    return Paths(tuple(islice(product(*best), most_listed(len(best)))), prod(map(len, best)))


def _column(work: Working, evidence: Evidence, time: int) -> Step:
    column, pairs = forward_pass(work, evidence, Trellis).at(time), work.model.pairs
    if pairs is None or time == 1:
        return work.in_singles("trellis", column)
    return work.write("trellis-singles", time, group_maxima, column, pairs.groups, work.ordering, axes=(pairs.singles,))


def best_paths(work: Working, evidence: Evidence) -> dict[str, Step]:
    last, pairs = len(evidence), work.model.pairs
    trellis = forward_pass(work, evidence, Trellis)
    final = column = trellis.at(last) if last > 1 else _column(work, evidence, 1)
    choices: list[Step] = []
    while column.role == "trellis":
        choice = column if "skipped" in column.facts else column.inputs[-1]
        if not isinstance(choice.value, Choice):
            break
        choices.append(choice)
        column = choice.inputs[-2]
    if work.tables.end:
        final = work.write("trellis-ended", last, rules.weigh, work.tables.end, final)
    if (first := trellis.at(1)).rule is rules.divide:
        # This trellis started from a normalised column, whose factor now goes back in.
        scaled = work.write("scaled joint", None, largest, final, work.ordering, last=last)
        joint = work.write("viterbi joint", None, rules.product, scaled, first.inputs[1], last=last)
    else:
        joint = work.write("viterbi joint", None, largest, final, work.ordering, last=last)
    if not joint.value:
        raise trellis.impossible()
    inputs = final, work.ordering, pairs.members if pairs and last > 1 else None, *choices[::-1]
    return {
        "paths": work.write("viterbi", None, backtrack, *inputs, axes=(work.model.singles,), last=last),
        "joint": joint,
    }


def with_posterior(work: Working, best: dict[str, Step], likelihood: Step) -> dict[str, Step]:
    posterior = work.write("viterbi posterior", None, rules.divide, best["joint"], likelihood, **best["joint"].facts)
    return best | {"posterior": posterior, "count": work.write("viterbi count", None, count_of, best["paths"])}


@solves("trellis", "2")
def trellis(work: Working, question: Question) -> Finding:
    last = require_evidence(work, question)

    def columns(own: Working) -> tuple[object, dict[str, Any]]:
        return at_times(own, question, lambda time: _column(own, question.evidence, time), 1, last, 2)

    if work.model.ring.names and question.argument != "1":
        return Finding("trellis-pieces", {"pieces": in_pieces(work, lambda own: {"value": columns(own)[0]})})
    return Finding("trellis", *columns(work))


@solves("viterbi", options=("method",), parts=("joint", "posterior"))
def viterbi(work: Working, question: Question) -> Finding:
    evidence = question.evidence
    require_evidence(work, question)
    if work.model.ring.names:
        pieces = in_pieces(work, lambda own: {"paths": best_paths(own, evidence)["paths"]})
        for piece in pieces:
            piece["joint"] = path_chance(work, evidence, piece["paths"].value.listed[0], "piece joint")
            piece["count"] = work.write("viterbi count", None, count_of, piece["paths"])
        provided = (forward_total(work, evidence),)
        return Finding("viterbi-pieces", {"pieces": pieces}, provided=provided)
    best = best_paths(work, evidence)
    likelihood = evidence_chance(work, evidence)
    outline = Remark("", steps=(best["joint"], best["paths"])), Remark("posterior", steps=(likelihood,), shown="table")
    return Finding("viterbi", with_posterior(work, best, likelihood), outline=outline)


@solves("decode")
def decode(work: Working, question: Question) -> Finding:
    evidence, last = question.evidence, require_evidence(work, question)

    def singly(own: Working) -> dict[str, Step]:
        both_passes(own, evidence)
        beliefs = [
            own.in_singles("smooth", smoothed(own, evidence, t, last, True), last=last) for t in range(1, last + 1)
        ]
        return {
            "paths": own.write(
                "decode", None, best_singly, own.ordering, *beliefs, axes=(own.model.singles,), last=last
            )
        }

    if work.model.ring.names:
        return Finding("decode-pieces", {"pieces": in_pieces(work, singly)}, provided=(forward_total(work, evidence),))
    found = singly(work)["paths"]
    # Asked aside, so that a later `viterbi` question still finds its own steps unwritten and in order.
    aside = Working.begin(work.problem)
    best = best_paths(aside, evidence)
    chances = [path_chance(aside, evidence, path).value for path in found.value.listed]
    impossible, differs = not all(chances), any(chance != best["joint"].value for chance in chances)
    notes = [Remark("decode-differs", {"path": best["paths"].value.listed[0]}) if differs else Remark("decode-agrees")]
    if impossible:
        notes.insert(0, Remark("decode-impossible", {"path": found.value.listed[[*map(bool, chances)].index(False)]}))
    value = {"paths": found, "count": work.write("decode count", None, count_of, found)}
    return Finding("decode", value | {"possible": not impossible, "is_viterbi": not differs}, notes=tuple(notes))
