"""The top of a sheet or an exercise: the story, the tables, and the conventions in force."""

from dataclasses import replace

from derivhmm.exact.values import Ratio
from derivhmm.models import grid
from derivhmm.models.second_order import narrowed
from derivhmm.render.document import Block, Inline, Line, Lines, Paragraph, Table, side_by_side
from derivhmm.render.figures.diagram import state_diagram
from derivhmm.render.figures.heat_map import heat_map
from derivhmm.render.maths.nodes import Digits, Math, Word, row
from derivhmm.render.matrices import matrix_table
from derivhmm.render.numbers import name_of
from derivhmm.render.page import FEW_STATES, Page, alone, chain, together
from derivhmm.render.prose import authored
from derivhmm.render.ranges import listed

_LISTED_SEQUENCES = 30


def authored_blocks(page: Page, text: str) -> list[Block]:
    model = page.model
    values: dict[str, Inline] = {name: (typed,) for name, typed in page.solved.problem.values.items()}
    values |= {name: (page.numbers.given(value).math,) for name, value in model.values.items()}
    values |= {"ε": values["eps"]} if "eps" in values else {}
    values["evidence"] = page.say("words.evidence-list")
    return [Paragraph(paragraph) for paragraph in authored(text, values)]


def model_blocks(page: Page, worked: bool = True, values: bool = True, story: bool = True) -> list[Block]:
    """Without `worked`, as an exam paper states it: nothing that a student should find.

    Without `values`, the parameters that were set go unmentioned.
    """
    model, problem = page.model, page.solved.problem
    page.evidence = problem.evidence
    blocks = authored_blocks(page, problem.story) if story else []
    blocks += _robot(page, worked) if model.grid else _tabled(page)
    if forms := [
        page.say("model.stands-for", formula=page.words.label(label), name=label) for label in problem.typeset
    ]:
        blocks.append(page.paragraph("model.typeset", forms=listed(page, forms)))
    for label, alias in page.words.aliases.items():
        blocks.append(Paragraph((alias, ": ", label), "note"))
    if model.values and values:
        settings = page.words.listed(
            row(name_of(name), chain([v], [alone(page.numbers.given(v))])) for name, v in model.values.items()
        )
        blocks.append(page.paragraph("model.let", values=settings))
    if model.rows != "exact":
        blocks.append(page.paragraph(f"model.{model.rows}"))
    if problem.data:
        blocks += _data(page)
    return blocks + [page.paragraph("model.evidence")] * bool(problem.evidence)


def _start(page: Page) -> Inline:
    start = page.solved.work.tables.start
    if start is None:
        return ()
    value = start.value
    if len(value) <= FEW_STATES:
        math = row(page.symbol(start), chain(list(value), [together(page.forms(start), page.numbers.vector)]))
    elif sum(map(bool, value.nums)) == 1:
        return page.say(f"model.{start.role}-state", states=(start.axes[0][[*map(bool, value.nums)].index(True)],))
    elif all(num == value.nums[0] for num in value.nums):
        return page.say(f"model.{start.role}-uniform", amount=value[0])
    else:
        return page.say(f"model.{start.role}-long")
    return page.say(f"model.{start.role}", formula=math)


def _tabled(page: Page) -> list[Block]:
    model, given = page.model, page.solved.work.tables
    shown: list[Block] = []
    if model.pairs and given.transition:
        blocks: list[Block] = [page.paragraph("model.states", states=model.singles)]
        narrow = narrowed(model)
        step = replace(given.transition, value=narrow, axes=(model.states, model.singles))
        blocks += [
            *matrix_table(page, step, narrow, page.words.maths("@second")),
            page.paragraph("model.pairs", states=model.states),
        ]
        blocks.append(Paragraph(_start(page)))
    else:
        blocks = [Paragraph((*page.say("model.states", states=model.states), " ", *_start(page)))]
    for step in filter(None, (given.transition, *given.emissions)):
        name = step.facts.get("sensor")
        shown += matrix_table(
            page, step, step.value, page.words.maths("@sensor", name=Word(name)) if name else page.meaning(step)
        )
    if given.end:
        cells = [[page.label_of(label), (form.math,)] for label, form in zip(model.states, page.forms(given.end))]
        shown += [Table([(), (page.symbol(given.end),)], cells)] * (len(cells) <= 32)
    if diagram := state_diagram(page):
        shown.append(diagram)
    ending = [page.paragraph("model.end", symbol=page.symbol(given.end))] if given.end else []
    return blocks + side_by_side(shown) + ending


def _robot(page: Page, worked: bool) -> list[Block]:
    model, say = page.model, page.paragraph
    assert model.grid is not None
    error = model.grid.error
    blocks = [Paragraph((*page.say("model.robot", count=len(model.states)), " ", *_start(page))), heat_map(page, None)]
    if model.grid.stuck:
        blocks.append(say("model.stuck", states=tuple(model.states[state] for state in model.grid.stuck)))
    chance = page.numbers.given(error).math
    blocks.append(say("model.bits", formula=chance if chance == row("ε") else row("ε=", chance)))
    if not worked:
        return blocks
    blocks += [say("model.bits-derived", style="lead")]
    chances = grid.reading_chances(error)

    def both(value: Ratio) -> Math:
        forms = [
            page.numbers.given(value),
            *([] if value.reduced().rational is None else [page.numbers.rounded(value.reduced())]),
        ]
        return chain([value], list(map(alone, forms)))

    lines = [
        Line(
            page.words.maths("d=@d{:}", d=wrong),
            row(page.words.maths(r"(1-\varepsilon)^@a\varepsilon^@d", a=grid.BITS - wrong, d=wrong), both(value)),
        )
        for wrong, value in enumerate(chances)
    ]
    any_wrong = row(
        page.words.maths(r"1-(1-\varepsilon)^@a", a=grid.BITS), both(Ratio(chances.den - chances.nums[0], chances.den))
    )
    lines = [replace(line, right=row("\u2002\u2002", line.right)) for line in lines]
    return [*blocks, Lines(lines), say("model.any-wrong", formula=any_wrong)]


def _data(page: Page) -> list[Block]:
    data = page.solved.problem.data
    rows = [
        [
            page.say("words.evidence-list", evidence=sequence.evidence) if sequence.evidence else (),
            page.words.path(sequence.states) if sequence.states else (),
            (Digits(str(sequence.times)),),
        ]
        for sequence in data[:_LISTED_SEQUENCES]
    ]
    header = [page.say(f"model.data-{name}") for name in ("evidence", "states", "times")]
    kept = [place for place in range(3) if any(cells[place] not in ((), (Digits("1"),)) for cells in rows)]
    table = Table(
        [header[c] for c in kept], [[cells[c] for c in kept] for cells in rows], tuple(range(len(set(kept) - {2})))
    )
    left = len(data) - len(rows)
    return [
        page.paragraph("model.data", style="lead"),
        table,
        *[page.paragraph("model.data-more", style="note", count=left)] * bool(left),
    ]
