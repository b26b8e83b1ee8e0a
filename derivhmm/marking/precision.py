"""How finely the lines that were not written down may have been worked."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from flint import fmpq

from derivhmm import limits
from derivhmm.exact.decimals import power_of_ten, rounded
from derivhmm.exact.values import Ratio, map_entries
from derivhmm.marking.blur import Precision
from derivhmm.marking.fit import fits, is_near
from derivhmm.marking.lines import Line, is_algebraic
from derivhmm.marking.written import Written
from derivhmm.trace.replay import evaluate, replay
from derivhmm.trace.step import Step, ancestry, is_worked

_FOR_PATHS = Precision(limits.ENTRY_DIGITS, 3)


def _if_rounded(step: Step, written: Written) -> Precision | None:
    """A line's precision, if it is the right value rounded. An exact or a wrong one says nothing about habits."""
    precision = written.precision
    if precision is None or written.too_short or is_algebraic(step) or is_near(written, step.value, fmpq(0)):
        return None
    return precision if is_near(written, step.value, 5 * power_of_ten(-precision.decimals)) else None


def precisions(lines: Sequence[Line]) -> dict[Step, Precision | None]:
    """For each step, the coarsest precision of the nearest written lines after it and rounded lines before it."""
    steps = ancestry(line.step for line in lines)
    own = {line.step: line.written for line in lines if line.written}
    in_trellis = [
        w.precision for step, w in own.items() if w.precision and step.role.startswith(("trellis", "viterbi"))
    ]
    for_paths = reduce(Precision.coarser, in_trellis) if in_trellis else _FOR_PATHS
    after: dict[Step, Precision | None] = {}
    for step in reversed(steps):
        written = own.get(step)
        precision = after[step] = (written.precision if written.entries else for_paths) if written else after.get(step)
        for source in step.inputs if precision else ():
            after[source] = precision and precision.coarser(after.get(source))
    before: dict[Step, Precision | None] = {}
    for step in steps:
        for earlier in filter(None, map(before.get, step.inputs)):
            before[step] = earlier.coarser(before.get(step))
        if step in own:
            before[step] = _if_rounded(step, own[step])
        elif needed := after[step]:
            after[step] = needed.coarser(before.get(step))
    return after


def habit_of(lines: Sequence[Line]) -> Precision | None:
    """The writer's rule, if the whole work shows one: always so many decimals, so many significant digits, or both."""
    found = {line.written.precision for line in lines if line.written and not (line.log or line.is_alpha)}
    decimals, digits = ({precision[side] for precision in found if precision} for side in (0, 1))
    if len(lines) < 2 or 1 not in (len(decimals), len(digits)):
        return None
    return Precision(*(own.pop() if len(own) == 1 else limits.ENTRY_DIGITS for own in (decimals, digits)))


def carried_coarsely(step: Step, written: Written) -> bool:
    """Whether it is the full result of lines that were rounded to fewer digits, as 0.55 · 0.639 = 0.35145 is."""
    steps = ancestry([step])
    for digits in range(3, min(written.precision.digits, 6)) if written.precision else ():
        for cut in (
            lambda entry, digits=digits: Ratio.of(rounded(entry.num, entry.den, digits).value),
            lambda entry, digits=digits: Ratio.of(
                fmpq((2 * entry.num * 10**digits + entry.den) // (2 * entry.den), 10**digits)
            ),
        ):

            def pen(own: Step, inputs: Sequence[Any], cut: Any = cut) -> Any:
                value = evaluate(own, inputs)
                return map_entries(value, cut) if is_worked(own) and own is not step else value

            with suppress(ArithmeticError, StopIteration, ValueError):
                if fits(step, written, replay(steps, pen)[step]):
                    return True
    return False
