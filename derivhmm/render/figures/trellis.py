"""Viterbi's trellis: a column for each time, an arrow from each winner, and the best paths in bold."""

from derivhmm.exact.values import Ratio
from derivhmm.inference.rules import Choice
from derivhmm.render.document import Arrow, Block, Figure, Inline, Shape, Strong, tables
from derivhmm.render.figures.diagram import EM
from derivhmm.render.lines import in_logs
from derivhmm.render.maths.layout import width
from derivhmm.render.maths.nodes import Math, is_tall, row
from derivhmm.render.page import FEW_STATES, Page
from derivhmm.trace.step import Step

_MOST_TIMES = 24
_PAGE = 16.4  # cm
_ROW = 1.0
_LEAST_GAP = 0.9


def _columns(step: Step) -> list[Step]:
    """The trellis steps behind `step`, from the first time; none if some were leapt over."""
    columns, column = [], step.inputs[0]
    while column.inputs and column.role in ("trellis-ended", "trellis", "best", "propagated"):
        if "skipped" in column.facts:
            return []
        columns += [column] * (column.role == "trellis")
        column = column.inputs[1 if column.role == "best" else -1]
    return columns[::-1]


def trellis_blocks(page: Page, step: Step) -> list[Block]:
    columns, states = _columns(step), page.model.states
    if not 0 < len(columns) <= _MOST_TIMES or len(states) > FEW_STATES:
        return []
    logs, rounded = in_logs(page, columns[0]), []

    def cell(value: Ratio, truth: Ratio) -> Math:
        shown = page.numbers.logarithm(value) if logs else page.numbers.working([value])[0]
        shown = page.numbers.rounded(value) if is_tall(shown.math) and width(shown.math) > 2.5 else shown
        rounded.append(shown.value != truth)
        return shown.math

    cells = [list(map(cell, page.unrounded(column), column.value)) for column in columns]
    chosen = [page.value(column.inputs[-1]) for column in columns]
    winners = [choice.winners[0] if isinstance(choice, Choice) else ((),) * len(states) for choice in chosen]
    final = page.value(step.inputs[0])
    best = [{state for state, num in enumerate(final.nums) if num == max(final.nums)}]
    for step_winners in winners[:0:-1]:
        best.insert(0, {before for state in best[0] for before in step_winners[state]})
    heads = [page.words.column_head(column.time or 0, column.facts["reading"]) for column in columns]
    labels = list(map(page.words.label, states))

    def as_text(time: int, state: int) -> Inline:
        came = (
            (row("←", page.words.listed(labels[w] for w in winners[time][state])),)
            if winners[time][state] and page.value(columns[time])[state]
            else ()
        )
        return (Strong((cells[time][state],)) if state in best[time] else cells[time][state], *came)

    box = max(width(math) for math in (*heads, *(math for line in cells for math in line))) * EM + 0.35
    margin = max(map(width, labels)) * EM + 0.3
    fitting = max(2, int((_PAGE - margin + _LEAST_GAP) / (box + _LEAST_GAP)))
    blocks: list[Block] = []
    # Each band after the first repeats a column, so that no arrow is lost between them.
    for first in range(0, max(1, len(columns) - 1), fitting - 1):
        times = range(first, min(first + fitting, len(columns)))
        pitch = box + min(1.7, (_PAGE - margin - box * len(times)) / max(1, len(times) - 1))
        shapes = [Shape("text", -(box + margin) / 2, -_ROW * s, label, margin, 0.4) for s, label in enumerate(labels)]
        arrows = []
        for time in times:
            x = pitch * (time - first)
            shapes.append(Shape("text", x, 0.7, heads[time], box, 0.4))
            for state in range(len(states)):
                strong = state in best[time]
                shapes.append(Shape("box", x, -_ROW * state, cells[time][state], box, 0.64, 10 * strong, strong))
                for before in winners[time][state] if time > first and page.value(columns[time])[state] else ():
                    start, end = (x - pitch + box / 2, -_ROW * before), (x - box / 2, -_ROW * state)
                    arrows.append(Arrow([start, start, end, end], "strong" if strong else "faint"))
        fresh = times[first > 0 :]
        rows = [[(label,), *(as_text(time, state) for time in fresh)] for state, label in enumerate(labels)]
        blocks.append(Figure(shapes, arrows, tables([(), *((heads[time],) for time in fresh)], rows)))
    if page.words.notation["pointers"] == "true":
        names = [
            [
                (page.words.maths(r"\psi_@t", t=t + 1),),
                *((page.words.listed(labels[w] for w in won),) for won in winners[t]),
            ]
            for t in range(1, len(columns))
        ]
        blocks[:0] = tables([(), *((label,) for label in labels)], names) if names else []
    return blocks + page.rounding_note("trellis") * any(rounded)
