"""Entries that must sum to 1, of which people often find one as 1 less the others."""

from collections.abc import Iterator
from functools import lru_cache

from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.marking.figures import Written
from derivhmm.trace.step import Step


def is_distribution(step: Step) -> bool:
    value = step.value
    return isinstance(value, Vector) and len(value) > 1 and bool(value.den) and sum(value.nums) == value.den


@lru_cache(maxsize=64)
def distributions_in(step: Step) -> list[range]:
    """The runs of its entries that must sum to 1."""
    if is_distribution(step):
        return [range(len(step.value))]
    if not isinstance(table := step.value, Matrix) or (width := len(table.rows[0])) < 2:
        return []
    if step.role.startswith("pairwise"):
        return [range(len(table) * width)]
    rows = (place for place, row in enumerate(table) if row.den and sum(row.nums) == row.den)
    return [range(row * width, (row + 1) * width) for row in rows]


def complements(step: Step, written: Written) -> Iterator[tuple[range, list[int]]]:
    """Each distribution that is written in full, with those of its two ends that are 1 less the others, rounded or not.

    Such an entry has no more decimals than they have.
    """
    for run in distributions_in(step) if written.precision and written.total is not None else ():
        if all(place in written.entries for place in run):
            total = sum(written.entries[place].value.rational for place in run)
            ends = []
            for end in (run[0], run[-1]) if step.role != "pairwise" else run[-1:]:
                entry, units = written.entries[end], [written.entries[place].unit for place in run if place != end]
                if entry.unit and entry.unit >= min(filter(None, units), default=1):
                    ends += [end] if entry.holds(Ratio.of(1 - total + entry.value.rational)) else []
            if ends:
                yield run, ends
