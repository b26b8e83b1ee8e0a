"""A factor on a sheet: its formula, and a table with the products and sums of each entry."""

from dataclasses import replace

from derivhmm.document.blocks import Block, Line, Lines, Table
from derivhmm.document.maths.nodes import EMPTY, Glyph, Math, Row
from derivhmm.document.maths.rows import items_of, row
from derivhmm.domains.network.display.page import NetworkPage
from derivhmm.domains.network.inference.algebra import max_out
from derivhmm.domains.network.inference.best import BEST_JOINT
from derivhmm.domains.network.inference.filtering import BELIEF, PREDICTION, UPDATE
from derivhmm.domains.network.inference.quantities import (
    EVIDENCE,
    FACTOR,
    JOINT,
    PRODUCT,
    QUERY,
    TERMS,
    WEIGHED,
    InProse,
    events_of,
    unvalued,
)
from derivhmm.exact.values import Ratio, Vector
from derivhmm.problems import Displays
from derivhmm.sheets.arithmetic import terms_for
from derivhmm.sheets.lines import entry_line
from derivhmm.sheets.page import FEW_STATES
from derivhmm.trace import Step, is_worked

LISTED_ROWS = 64


def _factor_blocks(page: NetworkPage, step: Step) -> list[Block] | None:
    of, formula = events_of(step), page.formula(step)
    if not is_worked(step):
        return []
    if isinstance(step.value, Ratio) and formula:
        line = entry_line(page, step, page.symbol(step), step.value, page.forms(step)[0], terms_for(page, step))
        return [*_lead(page, step), Lines([replace(line, right=row("=", formula, line.right), id=page.html_id(step))])]
    if not isinstance(step.value, Vector):
        return None
    is_one_line = len(of.scopes[0].nodes) == 1 and not of.eliminated and (step.role in (JOINT, WEIGHED) or not formula)
    if is_one_line:
        return None
    heading = [Lines([Line(page.symbol(step), row("=", formula), id=page.html_id(step))])] if formula else []
    return [*_lead(page, step), *heading, *_table(page, step)]


def _lead(page: NetworkPage, step: Step) -> list[Block]:
    if not (eliminated := events_of(step).eliminated):
        return []
    return [
        page.lead(
            "words.maximise-over" if step.rule is max_out else "words.sum-out", variables=InProse(unvalued(eliminated))
        )
    ]


def _table(page: NetworkPage, step: Step[Vector]) -> list[Block]:
    if len(step.value) > LISTED_ROWS:
        return page.note("words.factor-left-out", symbol=page.symbol(step), count=len(step.value))
    terms, values, rows = terms_for(page, step), page.unrounded(step), []
    for index, label in enumerate(step.axes[0]):
        result = page.forms(step)[index] if len(values) <= FEW_STATES else page.numbers.working([values[index]])[0]
        line = entry_line(page, step, EMPTY, step.value[index], result, terms[index] if terms else None)
        rows.append([page.label_of(label), (_without_equals(line.right),)])
    scope = page.words.events(unvalued(events_of(step).scopes[0].nodes))
    return [Table([(scope,), (page.symbol(step),)], rows, prose=(0, 1))]


def _without_equals(chain: Math) -> Math:
    first, *others = items_of(chain)
    return Row(tuple(others)) if first == Glyph("=") else chain


FACTOR_DISPLAYS: Displays = dict.fromkeys(
    (FACTOR, PRODUCT, TERMS, JOINT, WEIGHED, EVIDENCE, QUERY, BEST_JOINT, PREDICTION, UPDATE, BELIEF), _factor_blocks
)
