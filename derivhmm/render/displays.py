"""Steps that are more than a line of arithmetic, by role. A display that returns None leaves the step to be a line."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference import conditional, enumeration, particles, rules
from derivhmm.inference.systems import substituted
from derivhmm.inference.viterbi import backtrack
from derivhmm.render.arithmetic import TooLong, Writer, terms_for
from derivhmm.render.document import Block, Inline, Line, Lines, Paragraph, Table, tables
from derivhmm.render.figures.trellis import trellis_blocks
from derivhmm.render.lines import entry_line
from derivhmm.render.maths.layout import width
from derivhmm.render.maths.nodes import (
    EMPTY,
    GAP,
    THIN,
    Digits,
    Fence,
    Math,
    Script,
    Under,
    factor,
    items_of,
    joined,
    row,
)
from derivhmm.render.matrices import matrix_table
from derivhmm.render.page import FEW_STATES, Page, alone, chain
from derivhmm.render.steps import step_blocks
from derivhmm.trace.step import Step

Display = Callable[[Page, Step], list[Block] | None]
DISPLAYS: dict[str, Display] = {}
_ELIMINATED = 6  # unknowns


def displays(*roles: str) -> Callable[[Display], Display]:
    def register(display: Display) -> Display:
        DISPLAYS.update(dict.fromkeys(roles, display))
        return display

    return register


@displays("viterbi")
def _backtrack(page: Page, step: Step) -> list[Block]:
    if step.rule is not backtrack:
        return []
    path = page.value(step).listed[0][::-1]
    return [
        page.paragraph("words.backtrack" if len(path) <= 30 else "words.backtrack-long", path=path),
        *trellis_blocks(page, step),
    ]


@displays("viterbi joint")
def _best_entry(page: Page, step: Step) -> list[Block]:
    return [page.paragraph("words.best-entry", style="lead"), *step_blocks(page, step)]


@displays("piece joint")
def _along_piece(page: Page, step: Step) -> list[Block]:
    return [Paragraph((*page.words.path(step.facts["path"]), ":"), "lead"), *step_blocks(page, step)]


@displays("probability")
def _middle(page: Page, step: Step) -> list[Block] | None:
    """The lecture's sum, with the state in between under each term."""
    terms = terms_for(page, step) if step.rule is conditional.through_middle else None
    if terms is None or isinstance(terms.num, int) or terms.num.operator != "+" or len(terms.num.parts) > FEW_STATES:
        return None
    transition, middle, target = (page.value(source) for source in step.inputs)
    states = [state for state, chance in enumerate(middle) if chance and transition.rows[state][target]]
    with suppress(TooLong):
        writer, between = Writer(page), step.inputs[1].time or 0
        parts = [writer.term(part).math for part in terms.num.parts]
        if max(map(width, parts)) < 15:
            notes = [page.words.event(step.facts["asked"][0]._replace(time=between, value=state)) for state in states]
            braced = joined("+", map(Under, parts, notes)), [writer.term(terms.num).value]
            rest = entry_line(page, step, EMPTY, braced[1][0] or step.value, page.forms(step)[0], None).right
            return [Lines([Line(page.symbol(step), row(chain([step.value], [braced]), rest))])]
    return None


@displays("paths")
def _enumerated(page: Page, step: Step) -> list[Block] | None:
    terms = terms_for(page, step) if step.rule is enumeration.path_chances else None
    rows = []
    for place, path in enumerate(step.facts["paths"]):
        result = page.numbers.working([page.unrounded(step)[place]])[0]
        line = entry_line(page, step, EMPTY, step.value[place], result, terms[place] if terms else None)
        rows.append([page.words.path(path), (line.right,)])
    first = step.facts["first"]
    span = page.words.maths("@x_{@first:@final}", first=first, final=first + len(step.facts["paths"][0]) - 1)
    return [Table([(span,), (page.symbol(step),)], rows, prose=(0, 1))]


def _linear(
    page: Page, step: Step, coefficients: Sequence[Ratio], known: dict[int, Math] | None = None
) -> tuple[Math, bool]:
    """b + Σ a x, and whether its numbers are exact. Unknowns that are `known` are replaced by their values."""
    *weights, constant = coefficients
    parts: list[Math] = []
    exact = True
    for place, weight in [(None, constant), *enumerate(weights)]:
        if weight:
            shown = page.numbers.given(weight)
            negated = page.numbers.given(-weight)
            negative = items_of(shown.math)[0] == row("−")
            number, exact = (negated if negative else shown).math, exact and shown.value == weight
            if place is not None:
                unknown = factor(known[place]) if known else page.entry(step, place)
                number = unknown if number == Digits("1") else row(factor(number), "·" if known else THIN, unknown)
            parts.append(
                row("−" if negative else "+" * bool(parts), factor(number) if negative and place is None else number)
            )
    return (row(*parts) if parts else Digits("0")), exact


def _equation(page: Page, step: Step, place: int, coefficients: Sequence[Ratio]) -> Line:
    math, exact = _linear(page, step, coefficients)
    return Line(page.entry(step, place), row("=" if exact else "≈", math))


@displays("equations")
def _equations(page: Page, step: Step) -> list[Block]:
    if len(step.value) > FEW_STATES:
        return [page.paragraph("words.equations-left-out", style="note", count=len(step.value))]
    return [Lines([_equation(page, step, place, list(line)) for place, line in enumerate(step.value)])]


@displays("balance", "hit-solved", "hit-steps-solved")
def _elimination(page: Page, step: Step) -> list[Block]:
    equations, size = step.inputs[0], len(step.value)
    if size > _ELIMINATED or page.options.detail != "full":
        return [page.paragraph("words.solving", style="lead"), *step_blocks(page, step)]
    rows = substituted(equations.value)
    if size == 1 and rows[0] == list(equations.value.rows[0]):
        return []
    forwards = [_equation(page, equations, place, line) for place, line in enumerate(rows)]
    # Elimination is exact in every mode, so that rounding cannot build up in it.
    results = [page.numbers.given(entry) for entry in step.value]
    backwards = []
    for place in reversed(range(size - 1)):
        math, exact = _linear(page, equations, rows[place], {later: each.math for later, each in enumerate(results)})
        put_in = [(math, [step.value[place]])] * (exact and all(r.value == v for r, v in zip(results, step.value)))
        backwards.append(
            Line(page.entry(equations, place), chain([step.value[place]], [*put_in, alone(results[place])]))
        )
    lead = page.paragraph("words.eliminate" if size > 1 else "words.solving", style="lead")
    return [
        lead,
        Lines(forwards),
        *([page.paragraph("words.substitute", style="lead"), Lines(backwards)] if backwards else []),
    ]


@displays("fundamental")
def _fundamental(page: Page, step: Step) -> list[Block]:
    within = step.inputs[0]
    identity = [Vector.indicator(len(line), [place], line.den) for place, line in enumerate(within.value)]
    complement = Matrix(tuple(rules.weighted_sum((1, -1), *rows) for rows in zip(identity, within.value)))
    shown = replace(within, value=complement, role="complement")
    return [
        page.paragraph("words.fundamental", style="lead"),
        *matrix_table(page, shown, complement, page.symbol(shown)),
        *step_blocks(page, step),
    ]


def _is_named(page: Page, symbol: str, math: Math) -> Line:
    return Line(page.words.maths(symbol), row("=", math))


@displays("spectrum")
def _spectrum(page: Page, step: Step) -> list[Block]:
    spectrum, show = step.value, page.numbers.algebraic
    roots = joined(page.numbers.separator + GAP, map(show, spectrum.eigenvalues))
    lines = [
        _is_named(page, r"\det(@T-\lambda\mathbf I)", show(spectrum.characteristic)),
        Line(page.words.maths(r"\lambda"), row("∈", Fence("{", roots, "}"))),
    ]
    blocks: list[Block] = [Lines(lines), page.paragraph("words.modes", style="lead", n=spectrum.time.name)]
    parts = []
    for number, mode in enumerate(spectrum.modes, 1):
        name = page.words.maths(r"\mathbf M_@number", number=number)
        parts.append(name if mode.weight == 1 else row(factor(show(mode.weight)), THIN, name))
        cells = [[(show(entry),) for entry in line] for line in mode.matrix]
        labels = list(map(page.label_of, step.axes[0]))
        blocks += tables([(name,), *labels], [[label, *line] for label, line in zip(labels, cells)])
    power = Script(page.words.maths("@T"), above=row(spectrum.time.name))
    return [*blocks[:2], Lines([Line(power, row("=", joined("+", parts)))]), *blocks[2:]]


@displays("dominant")
def _dominant(page: Page, step: Step) -> list[Block]:
    from derivhmm.render.algebraic import algebraic_chain

    found = step.value
    return [
        page.paragraph("words.dominant", style="lead"),
        Lines(
            [
                Line(Digits("0"), row("=", page.numbers.algebraic(found.equation))),
                Line(page.words.maths(r"\lambda"), algebraic_chain(found.eigenvalue, page.numbers, False)),
            ]
        ),
    ]


@displays("moved", "resampled")
def _draws(page: Page, step: Step) -> list[Block]:
    cloud, states = page.value(step), step.axes[0]
    if not cloud.draws:
        return [page.paragraph("words.particles-start", states=tuple(states[state] for state in cloud.states))]
    moved = step.rule is particles.move
    rows: list[list[Inline]] = []
    for number, (state, draw) in enumerate(zip(cloud.states, cloud.draws), 1):
        ends = page.numbers.working([Ratio.of(draw.low), Ratio.of(draw.high)])
        interval = Fence("[", joined(page.numbers.separator + GAP, (end.math for end in ends)), ")")
        before = [page.label_of(states[page.value(step.inputs[1]).states[number - 1]])] if moved else []
        rows.append(
            [
                (str(number),),
                *before,
                (page.numbers.given(Ratio.of(draw.number)).math,),
                (interval,),
                page.label_of(states[state]),
            ]
        )
    header = [
        page.say(f"words.particle-{name}")
        for name in ("number", "from", "random", "interval", "to")
        if moved or name != "from"
    ]
    return [page.paragraph(f"words.particles-{step.role}", style="lead"), Table(header, rows)]
