"""How finely the lines that were not written down may have been worked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from derivhmm.checking import policy
from derivhmm.checking.lines import Line
from derivhmm.checking.rounding.fit import units_off
from derivhmm.checking.rounding.habits import Precision
from derivhmm.checking.written.figures import Written
from derivhmm.exact.values import entries
from derivhmm.trace import Kind, Step, ancestry


def precisions(lines: Sequence[Line], asked: int | None) -> dict[Step, Precision | None]:
    """For each step, the coarsest precision of the nearest written lines after it and rounded lines before it."""
    own = {step: line.written for line in lines if line.written for step in line.steps}
    own = _without_ruled_out_decimals(own)
    steps, for_paths = ancestry(own), _for_paths(own, asked)
    after: dict[Step, Precision | None] = {}
    for step in reversed(steps):
        if written := own.get(step):
            after[step] = written.precision if written.entries else for_paths
        if precision := after.setdefault(step, None):
            for source in step.inputs:
                after[source] = precision.coarser(after.get(source))
    before: dict[Step, Precision | None] = {}
    for step in steps:
        if step in own:
            before[step] = own[step].precision if _is_rounded(step, own[step]) else None
        elif earlier := [precision for source in step.inputs if (precision := before.get(source))]:
            before[step] = reduce(Precision.coarser, earlier)
            after[step] = (needed := after[step]) and needed.coarser(before[step])
    return after


def _without_ruled_out_decimals(own: dict[Step, Written]) -> dict[Step, Written]:
    """Somebody whose lines have the same digits to different numbers of decimals does not work to fixed decimals."""
    shown = {line.precision for line in own.values() if line.precision}
    ruled_out = {one.digits for one in shown for other in shown if one.digits == other.digits and one != other}
    for step, line in own.items():
        if line.precision and line.precision.digits in ruled_out:
            own[step] = replace(line, precision=Precision(line.precision.digits, None))
    return own


def _for_paths(own: dict[Step, Written], asked: int | None) -> Precision:
    """A path shows no digits, so it takes those of the trellis, or else the fewest that are allowed."""
    shown = [line.precision for step, line in own.items() if step.role.kind is Kind.MAXIMUM]
    if found := list(filter(None, shown)):
        return reduce(Precision.coarser, found)
    return Precision(max(asked or 0, policy.FEWEST_DIGITS), None)


def _is_rounded(step: Step, written: Written) -> bool:
    """An exact line, or a wrong one, says nothing about how finely its writer works."""
    units = units_off(written, step.value) if written.precision and entries(step.value) else None
    return units is not None and 0 < units <= policy.NEAR_UNITS
