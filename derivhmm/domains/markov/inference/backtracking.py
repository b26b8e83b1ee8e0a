"""The best paths, from the winners that Viterbi's pass has noted."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import gcd

from flint import fmpz

from derivhmm import limits
from derivhmm.domains.markov.inference.moves import Choice, Winners
from derivhmm.exact.values import Ratio, Vector
from derivhmm.trace import rules
from derivhmm.trace.replay import Order
from derivhmm.trace.shapes import Path, Paths
from derivhmm.trace.traits import Traits

Members = tuple[tuple[int | None, int], ...]


def most_listed(length: int) -> int:
    return max(1, min(limits.LISTED_PATHS, limits.OBSERVATIONS // length))


def _is_led_to(path: Path, column: Vector, order: Order, pairs: Members | None, *choices: Choice) -> bool:
    states = [pairs.index(pair) for pair in pairwise(path)] if pairs else path
    winners = [step for choice in choices for step in choice.winners]
    ends_best = states[-1] in order.largest(column.nums)[1]
    return ends_best and all(before in won[after] for before, after, won in zip(states, states[1:], winners))


@Traits(admits=_is_led_to)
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
            if not (before := winners[earlier][state]):
                raise ArithmeticError("nothing leads to this entry")  # only in somebody's own wrong numbers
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
        ways = earlier
        if max(earlier.values()).bit_length() < 64 and (factor := gcd(*earlier.values())) > 1:
            ways = {state: count // factor for state, count in earlier.items()}
            shared.append(Ratio(fmpz(factor), 1))
    return int(rules.product(Ratio(fmpz(sum(ways.values())), 1), *shared).num)
