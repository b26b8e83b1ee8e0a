"""The model as a sheet or a paper states it: its tables and diagram, or the robot's map."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from derivhmm.document.blocks import Block, Inline, Line, Lines, Paragraph, Table, side_by_side
from derivhmm.document.maths.nodes import Digits, Math, Word
from derivhmm.document.maths.rows import row
from derivhmm.document.maths.symbols import GAP
from derivhmm.document.numbers import chain, chain_of, together
from derivhmm.domains.markov.display.figures import heat_map, state_diagram
from derivhmm.domains.markov.display.page import MarkovPage
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.model import grid
from derivhmm.domains.markov.model.markov_model import Grid, MarkovModel
from derivhmm.domains.markov.model.second_order import narrowed
from derivhmm.exact.values import Ratio
from derivhmm.sheets.lines import matrix_table
from derivhmm.sheets.page import FEW_STATES
from derivhmm.trace import Holes, Quantity, Role, Step

_LISTED_SEQUENCES = 30
_LISTED_STOPS = 32
_SECOND_ORDER, _SENSOR_TABLE = Role("second-order"), Role("sensor-table")
_BIT_ERROR, _WRONG_BITS, _ANY_WRONG = Role("bit-error"), Role("wrong-bits"), Role("any-wrong")


@dataclass(slots=True, eq=False, kw_only=True)
class Owned(Quantity):
    sensor_name: Math

    def holes(self, indices: Sequence[int] = ()) -> Holes:
        return {"name": self.sensor_name}


def tables_blocks(page: MarkovPage, worked: bool) -> list[Block]:
    if page.model.grid:
        return _robot(page, page.model.grid, worked)
    model, given = page.model, page.tables
    if model.pairs and given.transition:
        blocks = [page.paragraph("model.states", states=model.singles)]
        blocks += matrix_table(page, as_written := _second_order(model), page.symbol(as_written))
        blocks += [page.paragraph("model.pairs", states=model.states), Paragraph(_start(page))]
    else:
        blocks = [Paragraph((*page.say("model.states", states=model.states), " ", *_start(page)))]
    shown: list[Block] = []
    for name, table in zip(["", *(sensor.name for sensor in model.sensors)], [given.transition, *given.emissions]):
        if table:
            shown += matrix_table(page, table, page.meaning(_named(table, name)))
    if given.end and len(model.states) <= _LISTED_STOPS:
        cells = [[page.label_of(label), (form.math,)] for label, form in zip(model.states, page.forms(given.end))]
        shown.append(Table([(), (page.symbol(given.end),)], cells))
    if diagram := state_diagram(page.words):
        shown.append(diagram)
    ending = [page.paragraph("model.end", symbol=page.symbol(given.end))] if given.end else []
    return blocks + side_by_side(shown) + ending


def _second_order(model: MarkovModel) -> Step:
    return Step(Quantity(_SECOND_ORDER, None, (model.states, model.singles)), None, (), narrowed(model), 0)


def _named(table: Step, name: str) -> Step:
    """Among several sensors, a table's symbol has its sensor's name."""
    return replace(table, quantity=Owned(_SENSOR_TABLE, None, table.axes, sensor_name=Word(name))) if name else table


def stated_numbers(work: MarkovContext) -> Iterator[Step]:
    """All that the statement prints."""
    model, tables = work.model, work.tables
    yield from filter(None, (tables.start, tables.transition, tables.end))
    yield from (_named(table, sensor.name) for sensor, table in zip(model.sensors, tables.emissions) if table)
    if model.pairs and tables.transition:
        yield _second_order(model)
    if model.grid:
        chances = grid.reading_chances(model.grid.error)
        yield work.given(Quantity(_BIT_ERROR), None, model.grid.error)
        yield work.given(Quantity(_ANY_WRONG), None, chances[0].complement)
        yield from (work.given(Quantity(_WRONG_BITS), wrong, chance) for wrong, chance in enumerate(chances))


def _start(page: MarkovPage) -> Inline:
    if (start := page.tables.start) is None:
        return ()
    value, key = start.value, f"model.{start.role.name}"
    if len(value) <= FEW_STATES:
        vector = together(page.forms(start), page.numbers.vector)
        return page.say(key, formula=row(page.symbol(start), chain(list(value), [vector])))
    if len(possible := tuple(label for label, num in zip(page.model.states, value.nums) if num)) == 1:
        return page.say(f"{key}-state", states=possible)
    is_uniform = all(num == value.nums[0] for num in value.nums)
    return page.say(f"{key}-uniform", amount=value[0]) if is_uniform else page.say(f"{key}-long")


def _robot(page: MarkovPage, layout: Grid, worked: bool) -> list[Block]:
    model, maths = page.model, page.words.maths
    opening = (*page.say("model.robot", count=len(model.states)), " ", *_start(page))
    blocks = [Paragraph(opening), heat_map(layout, None)]
    if layout.stuck:
        blocks.append(page.paragraph("model.stuck", states=model.labels_at(layout.stuck)))
    chance = page.numbers.given(layout.error).math
    blocks.append(page.paragraph("model.bits", formula=chance if chance == row("ε") else row("ε=", chance)))
    if not worked:
        return blocks

    def worth(value: Ratio) -> Math:
        decimals = [] if value.rational is None else [page.numbers.rounded(value.reduced())]
        return chain_of(value, page.numbers.given(value), *decimals)

    chances, lines = grid.reading_chances(layout.error), []
    for wrong, value in enumerate(chances):
        formula = maths(r"(1-\varepsilon)^@a\varepsilon^@d", a=grid.BITS - wrong, d=wrong)
        lines.append(Line(maths("d=@d{:}", d=wrong), row(GAP, GAP, formula, worth(value))))
    any_wrong = row(maths(r"1-(1-\varepsilon)^@a", a=grid.BITS), worth(chances[0].complement))
    derived = [page.lead("model.bits-derived"), Lines(lines)]
    return [*blocks, *derived, page.paragraph("model.any-wrong", formula=any_wrong)]


def data_table(page: MarkovPage) -> list[Block]:
    data = page.solved.problem.data
    shown, columns = data[:_LISTED_SEQUENCES], dict[str, list[Inline]]()
    if any(example.evidence for example in shown):
        columns["evidence"] = [page.say("words.evidence-list", evidence=example.evidence) for example in shown]
    if any(example.states for example in shown):
        columns["states"] = [page.words.path(example.states or ()) for example in shown]
    prose = tuple(range(len(columns)))
    if any(example.times > 1 for example in shown):
        columns["times"] = [(Digits(str(example.times)),) for example in shown]
    table = Table([page.say(f"model.data-{name}") for name in columns], list(zip(*columns.values())), prose)
    left = len(data) - len(shown)
    return [page.lead("model.data"), table, *page.note("model.data-more", left, count=left)]
