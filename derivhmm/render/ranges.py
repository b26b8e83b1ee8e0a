"""Sets of values of a parameter: intervals, points, and the sentence that says where a formula is valid."""

from derivhmm.exact.roots import Root
from derivhmm.exact.values import Ratio
from derivhmm.formulas.validity import Range, Region
from derivhmm.render.document import Block, Inline, Paragraph
from derivhmm.render.maths.nodes import Math, row
from derivhmm.render.numbers import ANSWER, name_of
from derivhmm.render.page import Page


def _parameter(page: Page) -> Math:
    return name_of(page.model.ring.names[0])


def point_of(page: Page, root: Root) -> Inline:
    """`ε = 1/3 ≈ 0.333`; a root that has no radicals is rounded, with its equation beside it."""
    exact, near = page.numbers.root(root)
    math = row(_parameter(page), *(("=", exact) if exact else ()), *(("≈", near) if near else ()))
    if exact:
        return (math,)
    polynomial = page.numbers.formula(Ratio(root.polynomial, root.polynomial**0), ANSWER[1] / 3).math
    return page.say("words.root-of", point=math, formula=polynomial)


def interval_of(page: Page, low: Root, high: Root, low_open: bool, high_open: bool | None = None) -> Inline:
    """`0 < ε ≤ 1/2`. An end that is not a short fraction is given as well in decimals, or by a letter."""
    ends, asides = [], []
    for letter, root in (("a", low), ("b", high)):
        exact, near = page.numbers.root(root)
        ends.append(exact or row(letter))
        if near and (root.rational is None or root.rational.q > 12):
            whose = row(exact or letter, "≈", near)
            equation = page.numbers.formula(Ratio(root.polynomial, root.polynomial**0), ANSWER[1] / 3).math
            asides.append((whose,) if exact else page.say("words.root-of", point=whose, formula=equation))
    signs = ["<" if is_open else "≤" for is_open in (low_open, low_open if high_open is None else high_open)]
    math = row(ends[0], signs[0], _parameter(page), signs[1], ends[1])
    if near and exact and len(asides) == 1 and (high.rational is None or high.rational.q > 12):
        return (row(math, "≈", near),)
    return (math, " (", *listed(page, asides), ")") if asides else (math,)


def listed(page: Page, items: list[Inline], last: str = "words.and") -> Inline:
    parts: list[Inline] = []
    for place, item in enumerate(items):
        parts += [() if not place else page.say(last) if place == len(items) - 1 else (", ",), item]
    return tuple(piece for part in parts for piece in part)


def validity_blocks(page: Page, validity: Range | Region | None, generic: bool = False) -> list[Block]:
    if validity is None:
        return []
    if isinstance(validity, Region):
        conditions: list[Inline] = [(row("0≤", page.words.listed(map(name_of, validity.names)), "≤1"),)]
        for formulas, relation in ((validity.nonnegative, "≥0"), (validity.nonzero, "≠0")):
            conditions += [(row(page.numbers.formula(formula, ANSWER[1] / 3).math, relation),) for formula in formulas]
        return [page.paragraph("words.valid-region", range=listed(page, conditions))]
    spans = [
        interval_of(page, low, high, low in validity.excluded, high in validity.excluded)
        for low, high in validity.intervals
    ]
    text = page.say("words.valid", range=listed(page, spans))
    if validity.excluded:
        points = listed(page, [point_of(page, root) for root in validity.excluded])
        key = "generic" if generic else "impossible" if page.evidence else "singular"
        text += (" ", *page.say(f"words.undefined-{key}", points=points))
    return [Paragraph(text)]
