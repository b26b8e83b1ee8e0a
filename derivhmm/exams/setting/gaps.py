"""The gaps of a cloze question, in Moodle's own syntax."""

import html
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.rounding.tolerance import Tolerance
from derivhmm.checking.written.figures import is_counted, unit_at
from derivhmm.document.blocks import Inline
from derivhmm.document.maths.rows import row
from derivhmm.exact.decimals import Decimal, rounded, terminating
from derivhmm.exact.values import entries
from derivhmm.output.formats import MOODLE, TEXT
from derivhmm.sheets.page import Page
from derivhmm.trace import Paths, Step, indices_of, labels_at

_ALL_PATHS = 32  # are offered; of more, the best and its neighbours
_KEY_DIGITS = 3  # more than are asked for
# Inside a gap, `}`, `#` and `~` are Moodle's own, and only the first two can be escaped.
_IN_GAP = str.maketrans({"}": r"\}", "#": r"\#", "~": r"&\#126;", "\\": r"&\#92;"})
Mistaken = Mapping[str, Any]  # a line's value under each mistake


@dataclass(frozen=True)
class Gap:
    line: str  # its name for the checker
    label: Inline
    kind: str
    alternatives: Sequence[str]

    @property
    def width(self) -> int:
        """Moodle makes a box as wide as the longest number among its alternatives."""
        return max(len(own.lstrip("=").removeprefix("%0%").partition(":")[0]) for own in self.alternatives)

    def source(self, weight: int, width: int) -> str:
        """A number that nobody types gives every box one `width`, so that none hints at its answer."""
        padding = [f"%0%-{'9' * (width - 1)}:0"] if self.kind == "NUMERICAL" else []
        return f"{{{weight}:{self.kind}:{'~'.join([*self.alternatives, *padding])}}}"


def _in_gap(text: str) -> str:
    """Moodle decodes the entities in a gap once, and then shows the result as HTML."""
    return html.escape(MOODLE.text(text), quote=False).translate(_IN_GAP)


def gap_labels(page: Page, step: Step, name: str) -> Iterator[tuple[str, Inline]]:
    """For each number of a line, its name for the checker and the symbol before its gap."""
    for indices, _ in zip(indices_of(step), entries(step.value)):
        yield f"{name} {', '.join(labels_at(step, indices))}".strip(), (row(page.meaning(step, *indices), "="),)


def gaps_for(page: Page, steps: Sequence[Step], name: str, mistaken: Mistaken) -> list[Gap]:
    """`steps` are the line on each route. One with neither rational numbers nor a path has no gap."""
    step = steps[0]
    if page.parameters:
        return []
    if isinstance(step.value, Paths):
        is_choice = len(step.axes[0]) > 1 and step.value.count == len(step.value.listed)
        label = page.say("exam.path" if step.value.is_sequence else "exam.choice")
        return [Gap(name, label, "MC", _path_options(page, step, mistaken))] if is_choice else []
    if not (values := entries(step.value)):
        return []
    if is_counted(step):
        labels = gap_labels(page, step, name)
        return [Gap(*own, "NUMERICAL", [_option("=", value.number, fmpq(0))]) for own, value in zip(labels, values)]
    tolerance = Tolerance(steps, page.options.digits, list(mistaken.values()))
    return [
        Gap(line, label, "NUMERICAL", _number_options(page, tolerance, index, value, mistaken))
        for index, (line, label) in enumerate(gap_labels(page, step, name))
        if (value := values[index].rational) is not None
    ]


def _number_options(page: Page, tolerance: Tolerance, index: int, value: fmpq, mistaken: Mistaken) -> list[str]:
    """The key first, then what else the rounding rule accepts, and then the known wrong values with their causes."""
    digits = tolerance.digits
    found = {name: entries(own)[index].rational for name, own in mistaken.items()}
    wrong = {name: own for name, own in found.items() if own is not None and own != value}
    options = ["=0:0"]
    if value:
        key = rounded(value.p, value.q, digits + _KEY_DIGITS).value
        runs = _runs(tolerance.accepted(index))
        low, high = next(((low, high) for low, high in runs if low <= key <= high), (key, key))
        options = [_option("=", key, min(key - low, high - key))]
        options += [_option("=", (low + high) / 2, (high - low) / 2) for low, high in runs]
        for fewer in range(policy.FEWEST_DIGITS, digits):
            short = rounded(value.p, value.q, fewer)
            is_covered = any(low <= short.value <= high for low, high in runs)
            if not is_covered and all(rounded(own.p, own.q, fewer) != short for own in wrong.values()):
                options.append(_option("=", short.value, fmpq(0)))
    for name, own in wrong.items():
        reach = policy.CLOSE_UNITS * unit_at(abs(own), digits)
        option = _option("%0%", rounded(own.p, own.q, digits + _KEY_DIGITS).value, reach)
        options.append(f"{option}#{_cause(page, name)}")
    return list(dict.fromkeys(options))


def _runs(figures: Sequence[Decimal]) -> list[tuple[fmpq, fmpq]]:
    """The ranges of the numbers that round to these figures."""
    runs: list[tuple[fmpq, fmpq]] = []
    for figure in figures:
        half = Decimal(5, figure.exponent - 1).value
        low = figure.value - half
        if runs and runs[-1][1] == low:
            low, _ = runs.pop()
        runs.append((low, figure.value + half))
    return runs


def _option(credit: str, centre: fmpq, reach: fmpq) -> str:
    texts = [(terminating(number, 100) or Decimal(0, 0)).positional() for number in (centre, reach)]
    return credit + ":".join(texts)


def _cause(page: Page, mistake: str) -> str:
    return _in_gap(TEXT.inline(page.say(f"mistakes.{mistake}")))


def _path_options(page: Page, step: Step, mistaken: Mistaken) -> list[str]:
    best, states = step.value.listed, step.axes[0]
    wrong = {paths.listed[0]: name for name, paths in mistaken.items() if paths.listed}
    length, allowed = len(best[0]), step.value.choices(states)
    if prod(map(len, allowed)) <= _ALL_PATHS:
        offered = set(product(*allowed))
    else:
        # Every way through a few doubtful places, so that the right path is not the one that the others resemble most.
        choices: list[tuple[int, ...]] = [(own,) for own in best[0]]
        for place in (0, length // 3, 2 * length // 3, length - 1):
            own = best[0][place]
            choices[place] = own, own + 1 if own + 1 in allowed[place] else allowed[place][0]
        offered = {*best, *wrong, *product(*choices)}
    options = []
    for path in sorted(offered):
        text = _in_gap(", ".join(states[state] for state in path))
        feedback = f"#{_cause(page, wrong[path])}" if path in wrong else ""
        options.append(f"={text}" if path in best else f"%0%{text}{feedback}")
    return options
