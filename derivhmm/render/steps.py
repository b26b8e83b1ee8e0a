"""Any step as blocks."""

from collections.abc import Sequence
from dataclasses import replace

from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference import rules
from derivhmm.render.arithmetic import terms_for
from derivhmm.render.document import Block, Lines, Paragraph
from derivhmm.render.lines import entry_line, vector_blocks
from derivhmm.render.matrices import matrix_blocks
from derivhmm.render.page import Page
from derivhmm.trace.step import Step


def step_blocks(page: Page, step: Step, worked: bool = True) -> list[Block]:
    if not isinstance(step.value, Ratio | Vector | Matrix):
        return []
    terms = terms_for(page, step) if worked else None
    if isinstance(step.value, Ratio):
        blocks: list[Block] = [
            Lines([entry_line(page, step, page.symbol(step), step.value, page.forms(step)[0], terms)])
        ]
    else:
        blocks = (
            vector_blocks(page, step, terms) if isinstance(step.value, Vector) else matrix_blocks(page, step, terms)
        )
    key = (
        f"labels.{step.role}" if step.rule is not rules.carry_over else "labels.carry_over" * ("reading" in step.facts)
    )
    if blocks and isinstance(first := blocks[0], Lines) and page.words.has(key):
        blocks[0] = Lines([replace(first.lines[0], label=page.say(key)), *first.lines[1:]])
    return blocks


def merged(blocks: Sequence[Block]) -> list[Block]:
    """With neighbouring runs of lines as one, so that they align."""
    result: list[Block] = []
    for block in blocks:
        if isinstance(block, Lines) and result and isinstance(result[-1], Lines):
            result[-1] = Lines([*result[-1].lines, *block.lines])
        elif not isinstance(block, Paragraph) or block.text:
            result.append(block)
    return result
