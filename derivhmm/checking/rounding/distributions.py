"""Entries that must sum to 1, of which people often find one as 1 less the others."""

from collections.abc import Iterator
from functools import lru_cache

from derivhmm.checking.written.figures import Written
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.trace import Kind, Step


def is_distribution(step: Step) -> bool:
    value = step.value
    return isinstance(value, Vector) and len(value) > 1 and bool(value.den) and sum(value.nums) == value.den


@lru_cache(maxsize=64)
def distributions_in(step: Step) -> list[range]:
    """The runs of its entries that must sum to 1."""
    if is_distribution(step):
        return [range(len(step.value))]
    if not isinstance(table := step.value, Matrix) or (width := table.width) < 2:
        return []
    if step.role.kind is Kind.JOINT:
        return [range(len(table) * width)]
    rows = (index for index, row in enumerate(table) if row.den and sum(row.nums) == row.den)
    return [range(row * width, (row + 1) * width) for row in rows]


def complements(step: Step, written: Written) -> Iterator[tuple[range, list[int]]]:
    """Each distribution that is written in full, with those of its two ends that are 1 less the others, rounded or not.

    Such an entry has no more decimals than they have.
    """
    if not written.precision or written.total is None:
        return
    for run in distributions_in(step):
        if all(index in written.entries for index in run):
            ends = run[-1:] if step.role.kind is Kind.JOINT else (run[0], run[-1])
            if found := [end for end in ends if _is_complement(written, run, end)]:
                yield run, found


def _is_complement(written: Written, run: range, end: int) -> bool:
    entry, others = written.entries[end], [written.entries[index] for index in run if index != end]
    is_as_short = entry.unit is not None and entry.unit >= min((own.unit for own in others if own.unit), default=1)
    return is_as_short and entry.holds(Ratio.of(1 - sum(own.value.number for own in others)))
