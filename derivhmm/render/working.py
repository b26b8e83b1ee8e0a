"""A run of steps: grouped by time under headings, in full while that is readable, and then as a table."""

from collections.abc import Sequence
from itertools import groupby

from derivhmm.exact.values import Matrix, Vector, entries
from derivhmm.inference import rules
from derivhmm.render.arithmetic import is_fused
from derivhmm.render.displays import DISPLAYS
from derivhmm.render.document import Block, Inline, Line, Lines, Strong, tables
from derivhmm.render.document import Paragraph as Text
from derivhmm.render.lines import as_matrix, in_logs, in_matrix_form, log_of
from derivhmm.render.maths.layout import width
from derivhmm.render.maths.nodes import BREAK, THIN, Glyph, Math, is_tall, joined, row
from derivhmm.render.page import FEW_STATES, Page
from derivhmm.render.steps import merged, step_blocks
from derivhmm.trace.step import Step, is_worked

Group = list[Step]
_MANY_TIMES = 12  # past this, only the first few are worked in full
_FIRST_FEW = 3
_LINES_IN_FULL = 130
_TABLE_ROWS = 34


def is_printed(page: Page, step: Step) -> bool:
    return (is_worked(step) or bool(page.role(step).get("shown"))) and not (
        step.rule is rules.same and step.role not in DISPLAYS
    )


def working(page: Page, steps: Sequence[Step], in_full: bool = True) -> list[Block]:
    used = {source for step in steps for source in step.inputs}
    steps = [
        s
        for s in steps
        if is_printed(page, s) and not (is_fused(page, s) and s in used and page.options.detail == "full")
    ]
    groups: list[tuple[tuple[str, int | None], Group]] = []
    waiting: Group = []  # steps that have no time, and belong with the next that has
    for step in steps:
        phase = page.role(step).get("phase", "")
        if phase == "within" and step is not steps[-1]:
            waiting.append(step)
            continue
        key = (phase, None if step.time is None or not phase else step.time - (step.role == "weighted"))
        if not groups or groups[-1][0] != key:
            groups.append((key, []))
        groups[-1][1].extend([*waiting, step])
        waiting = []
    blocks: list[Block] = []
    for phase, run in groupby(groups, lambda group: group[0][0]):
        members = [group for _, group in run]
        timed = phase not in ("", "within")
        blocks += (
            _phase(page, phase, members, in_full)
            if timed
            else [b for g in members for s in g for b in _blocks(page, s, in_full)]
        )
    return merged(blocks)


def results(page: Page, steps: Sequence[Step]) -> list[Block]:
    """What the steps come to, without their working."""
    blocks: list[Block] = []
    for step in steps:
        while step.rule and not is_worked(step) and step.inputs[0].role == step.role:
            step = step.inputs[0]
        blocks += step_blocks(page, step, worked=False)
    return merged(blocks)


def _blocks(page: Page, step: Step, in_full: bool = True) -> list[Block]:
    if step.role in DISPLAYS and (blocks := DISPLAYS[step.role](page, step)) is not None:
        return blocks
    return step_blocks(page, step) if in_full or not isinstance(step.value, Vector | Matrix) else []


def _phase(page: Page, phase: str, groups: list[Group], in_full: bool) -> list[Block]:
    blocks: list[Block] = []
    room = _LINES_IN_FULL if len(page.model.states) <= FEW_STATES else 0
    most = 0 if not in_full else _FIRST_FEW if len(groups) > _MANY_TIMES else len(groups)
    done = cost = 0
    while done < most and (cost <= room or done == len(groups) - 1 == 1):
        group = groups[done]
        own = merged([*_in_one(page, group), *(block for step in group for block in _blocks(page, step))])
        lines = [line.right for block in own if isinstance(block, Lines) for line in block.lines]
        cost = sum((1 + int(width(line)) // 32) * (1 + is_tall(line)) for line in lines)
        room -= cost
        blocks += [*_heading(page, phase, group), *own]
        done += 1
    if done < len(groups):
        return blocks + _summary(page, _outcomes(groups[done:]), announced=in_full)
    times = [group[-1].time or 0 for group in groups]
    is_run = len(times) > 1 and max(times) - min(times) == len(times) - 1
    if page.words.notation["tables"] == "true" and is_run and phase in ("forward", "backward", "smooth"):
        blocks += (
            _summary(page, outcomes, announced=False) if _make_a_table(page, outcomes := _outcomes(groups)) else []
        )
    return blocks


def _outcomes(groups: list[Group]) -> list[Step]:
    """The last vector or matrix of each time."""
    return [next((s for s in reversed(group) if isinstance(s.value, Vector | Matrix)), group[-1]) for group in groups]


def _make_a_table(page: Page, steps: list[Step]) -> bool:
    sizes = {len(entries(step.value)) if isinstance(step.value, Vector | Matrix) else 0 for step in steps}
    return not page.model.ring.names and len(sizes) == 1 and 0 < min(sizes) <= FEW_STATES


def _heading(page: Page, phase: str, group: Group) -> list[Block]:
    last = group[-1]
    if skipped := last.facts.get("skipped"):
        return [page.paragraph("headings.leap", style="lead", first=skipped["from"], final=skipped["to"])]
    if not page.words.has(f"headings.{phase}"):
        return []
    time = (last.time or 0) + (phase == "backward" and "reading" in last.facts and last.role != "weighted")
    reading = next((step.facts["reading"] for step in reversed(group) if "reading" in step.facts), None)
    title = Strong(page.say(f"headings.{phase}", t=time))
    if phase == "backward" and reading is None:
        return [Text((Strong(page.say("headings.backward-start", t=time)), "."), "lead")]
    if reading is None or (reading.is_empty and not page.model.sensors):
        return [Text((title, "."), "lead")]
    key = "headings.unseen" if reading.is_empty else "headings.seen" if reading.state is None else "headings.held"
    return [Text((title, *page.say(key, reading=reading)), "lead")]


def _in_one(page: Page, group: Group) -> list[Block]:
    """The lecture's f = α O Tᵀ f, with the matrices written out."""
    by_rule = {step.rule: step for step in group}
    moved, weighed, last = by_rule.get(rules.predict), by_rule.get(rules.weigh), group[-1]
    if not (moved and weighed and in_matrix_form(page, last) and page.options.detail == "full"):
        return []
    sensor, (transition, before) = weighed.inputs[0], moved.inputs
    scale = [Glyph("α")] * (last.rule is rules.divide)
    exact = all(shown.value == entry for shown, entry in zip(page.forms(before), before.value))
    matrices = joined(
        BREAK, [*scale, as_matrix(page, sensor), as_matrix(page, transition, True), as_matrix(page, before)]
    )
    return [
        Lines(
            [
                Line(
                    page.symbol(last),
                    row(
                        "=",
                        *scale,
                        THIN,
                        page.symbol(sensor, last.time),
                        THIN,
                        page.symbol(moved),
                        "=" if exact else "≈",
                        matrices,
                    ),
                )
            ]
        )
    ]


def _summary(page: Page, steps: list[Step], announced: bool) -> list[Block]:
    """The last line of each time, as rows of a table."""
    first, size = steps[0], len(entries(steps[0].value))
    times = {"first": first.time, "final": steps[-1].time}
    if not _make_a_table(page, steps):
        final = [block for block in step_blocks(page, steps[-1]) if size <= FEW_STATES and announced and len(steps) > 1]
        return [page.paragraph("words.steps-left-out", times, "note"), *final]
    logs = in_logs(page, first)
    kept = steps if len(steps) <= _TABLE_ROWS else steps[: _TABLE_ROWS - 5] + steps[-5:]
    rows: list[list[Inline]] = []
    rounded = False
    for before, step in zip([None, *kept], kept):
        if before and abs((step.time or 0) - (before.time or 0)) > 1:
            rows.append([(Glyph("⋯"),), *[()] * size])
        values = entries(page.unrounded(step))
        shown = [page.numbers.logarithm(v) for v in values] if logs else page.numbers.working(values)
        if any(is_tall(each.math) for each in shown):
            shown = list(map(page.numbers.rounded, values))
        rounded |= any(each.value != value for each, value in zip(shown, entries(step.value)))
        rows.append(
            [(log_of(page, page.symbol(step)) if logs else page.symbol(step),), *((each.math,) for each in shown)]
        )
    labels = list(map(page.words.label, first.axes[0]))
    columns: list[Math] = (
        [row(i, "→", j) for i in labels for j in labels] if isinstance(first.value, Matrix) else labels
    )
    blocks = [page.paragraph("words.as-table", times, "lead")] * announced + tables(
        [(), *((c,) for c in columns)], rows
    )
    blocks += page.rounding_note("table") * rounded
    return blocks + [page.paragraph("words.rows-left-out", style="note")] * (len(rows) > len(kept))
