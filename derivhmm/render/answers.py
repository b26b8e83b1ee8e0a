"""A question's results: boxed where they fit a line, and else as tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from derivhmm.exact.bridge import is_sympy
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference.classes import Classes
from derivhmm.inference.finding import Finding, parts_of
from derivhmm.inference.particles import Particles
from derivhmm.render.document import Block, Boxed, Inline, Paragraph, Strong, Table, inline_width, tables
from derivhmm.render.figures.heat_map import heat_map
from derivhmm.render.lines import equal_groups, in_logs, in_numbers, log_chain, log_of
from derivhmm.render.maths.layout import width
from derivhmm.render.maths.nodes import Digits, Math, Row, items_of, row
from derivhmm.render.matrices import labelled_table, too_large
from derivhmm.render.numbers import ANSWER, WORKING, Shown, name_of
from derivhmm.render.page import FEW_STATES, Page, alone, chain, origin_of, together
from derivhmm.render.ranges import interval_of, listed
from derivhmm.trace.step import Paths, Step

_BOX_WIDTH = 41.0
_LISTED_GROUPS = 45
_LISTED_TIMES = 400
_BOXED_PATHS = 4


class Answers:
    """`exact` is False for the values that rounded working arrives at."""

    def __init__(self, page: Page, exact: bool = True) -> None:
        self.page, self.numbers, self.exact = page, page.numbers, exact
        self.fractions = exact and page.numbers.mode != "decimal"

    def value(self, step: Step) -> Any:
        return step.value if self.exact else self.page.unrounded(origin_of(step))

    def shown(self, values: Sequence[Ratio], room: tuple[int, float] = ANSWER) -> list[list[Shown]]:
        """The values in each form in which they are given: exact, rounded, or both."""
        forms = [self.numbers.exact(values, room, 0)] if self.fractions else []
        return forms + ([] if self.page.model.ring.names else [list(map(self.numbers.rounded, values))])

    def number(self, truth: Ratio, value: Ratio, room: tuple[int, float] = ANSWER) -> Math:
        forms = [form[0] for form in self.shown([value], room)]
        if (
            len(forms) > 1
            and room is ANSWER
            and value.den
            and isinstance((decimal := self.numbers.working([value])[0]).math, Digits)
            and decimal.value == value
        ):
            forms.insert(1, decimal)
        return chain([truth], list(map(alone, forms)))

    def cell(self, truth: Ratio, value: Ratio) -> Math:
        items = items_of(self.number(truth, value, ANSWER if self.page.model.ring.names else WORKING))
        return Row(items[items[0] == row("=") :]) if truth.den else items[-1]

    def of(self, finding: Finding) -> list[Block]:
        value = finding.value
        if isinstance(value, Mapping) and "pieces" in value:
            return self._pieces(value["pieces"])
        return self._tree(value)

    def _tree(self, value: Any) -> list[Block]:
        if isinstance(value, Step):
            return [] if self.page.role(value).get("quiet") else self.step(value)
        parts = list(value.values()) if isinstance(value, Mapping) else value if isinstance(value, list) else []
        if (
            isinstance(value, Mapping)
            and len(parts) > 1
            and all(map(str.isdigit, value))
            and isinstance(parts[0].value, Vector)
        ):
            return self._over_time(parts)
        if len(parts) > _LISTED_TIMES // 10:
            return [
                *self._tree(parts[:5]),
                self.page.paragraph("words.times-left-out", style="note"),
                *self._tree(parts[-5:]),
            ]
        return [block for part in parts for block in self._tree(part)]

    def _pieces(self, pieces: Sequence[Mapping[str, Any]]) -> list[Block]:
        page = self.page
        if "paths" not in pieces[0]:
            return [block for piece in pieces for block in self._piece(piece)]
        rows = []
        for piece in pieces:
            paths = piece["paths"].value
            more = (
                page.say("words.more-paths", total=self.numbers.given(Ratio.of(paths.count)).math)
                if paths.count > 3
                else ()
            )
            best = (*listed(page, [page.words.path(path) for path in paths.listed[:3]], "words.or"), *more)
            joint = [(self.cell(piece["joint"].value, piece["joint"].value),)] if "joint" in piece else []
            rows.append([interval_of(page, piece["from"], piece["to"], True), best, *joint])
        header = [page.say("words.piece-range"), page.say("words.piece-path")]
        header += [(page.meaning(pieces[0]["joint"]),)] if "joint" in pieces[0] else []
        return [Table(header, rows, prose=tuple(range(len(header))), framed=True)]

    def _piece(self, piece: Mapping[str, Any]) -> list[Block]:
        lead = Paragraph(
            self.page.say("words.piece", range=interval_of(self.page, piece["from"], piece["to"], True)), "lead"
        )
        return [lead, *(block for _, step in parts_of(piece) for block in self._tree(step))]

    def step(self, step: Step) -> list[Block]:
        page, value = self.page, self.value(step)
        if isinstance(value, Ratio):
            boxes: list[Block] = [Boxed((row(page.meaning(step), self.number(step.value, value)),))]
            if in_logs(page, step) and self.exact:
                boxes.append(Boxed((row(log_of(page, page.meaning(step)), log_chain(page, value)),)))
            return boxes
        if isinstance(value, Paths):
            return self._paths(value)
        if isinstance(value, Classes):
            return self._classes(step, value)
        if isinstance(value, Particles):
            return [Boxed(page.say(f"words.{step.role}", t=step.time, path=value.states))]
        if isinstance(value, Matrix):
            return self._matrix(step, value)
        if isinstance(value[0], tuple) or is_sympy(value[0]):
            return self._algebraic(step, value)
        return self._vector(step, value)

    def _paths(self, paths: Paths) -> list[Block]:
        page = self.page
        texts = [page.words.path(path) for path in paths.listed[: max(1, 400 // len(paths.listed[0]))]]
        count = self.numbers.exact([Ratio.of(paths.count)], ANSWER, 0)[0].math
        key = "words.tied" if paths.count == len(texts) else "words.tied-first"
        lead = [page.paragraph(key, style="lead", total=count, count=len(texts))] * (paths.count > 1)
        boxed = len(texts) <= _BOXED_PATHS and max(map(inline_width, texts)) < 15 * _BOX_WIDTH
        return lead + [Boxed(text) if boxed else Paragraph(text) for text in texts]

    def _classes(self, step: Step, classes: Classes) -> list[Block]:
        say = self.page.say
        rows = [
            [
                say("words.class-members", states=tuple(step.axes[0][state] for state in found.states)),
                say(
                    "words.transient"
                    if not found.recurrent
                    else "words.recurrent"
                    if len(found.states) > 1
                    else "words.absorbing"
                ),
                (Digits(str(found.period)),) if found.period else ("–",),
            ]
            for found in classes.classes
        ]
        header = [say(f"words.class-{name}") for name in ("states", "kind", "period")]
        return [
            Table(header, rows, prose=(0,), framed=True),
            Paragraph(say("words.irreducible" if len(rows) == 1 else "words.reducible")),
        ]

    def _algebraic(self, step: Step, value: Any) -> list[Block]:
        from derivhmm.render.algebraic import algebraic_chain

        nested = isinstance(value[0], tuple)
        if nested and not any(entry.is_number and not entry.is_Rational for line in value for entry in line):
            table = [list(map(self.numbers.algebraic, line)) for line in value]
            return labelled_table(self.page, step, table, self.page.meaning(step), framed=True)
        cells = (
            [((i, j), e) for i, line in enumerate(value) for j, e in enumerate(line)]
            if nested
            else [((i,), e) for i, e in enumerate(value)]
        )
        return [
            Boxed((row(self.page.entry(step, *places, meaning=True), algebraic_chain(e, self.numbers)),))
            for places, e in cells
        ]

    def _vector(self, step: Step, value: Vector | tuple[Ratio, ...]) -> list[Block]:
        page, truth = self.page, list(step.value)
        if len(value) > FEW_STATES:
            return self._many(step, value)
        if in_logs(page, step) and self.exact:
            logs = [
                Boxed((row(log_of(page, page.entry(step, i, meaning=True)), log_chain(page, e)),))
                for i, e in enumerate(truth)
            ]
            return list(logs)
        values = value.reduced() if isinstance(value, Vector) else list(value)
        forms = [together(form, self.numbers.vector) for form in self.shown(values)]
        line = row(page.meaning(step), chain(truth, forms))
        if width(line) <= _BOX_WIDTH and step.axes[0] == page.model.singles:
            return [Boxed((line,))]
        entries_ = [
            (page.entry(step, place, meaning=True), self.number(truth[place], v)) for place, v in enumerate(values)
        ]
        if len(values) <= 4 or any(width(right) > 25 for _, right in entries_):
            return [Boxed((row(*parts),)) for parts in entries_]
        rows = [[page.label_of(label), (right,)] for label, (_, right) in zip(step.axes[0], entries_)]
        return [Table([(), (page.meaning(step),)], rows, framed=True)]

    def _many(self, step: Step, value: Vector | tuple[Ratio, ...]) -> list[Block]:
        """Entries with equal values share a row."""
        page = self.page
        groups = equal_groups(page, value) if isinstance(value, Vector) else [[place] for place in range(len(value))]
        blocks: list[Block] = []
        on_map = isinstance(value, Vector) and page.model.grid and len(value) == len(page.model.states)
        if isinstance(value, Vector) and on_map and (belief := in_numbers(page, value)):
            settings = zip(page.model.ring.names, page.sample_point if page.model.ring.names else ())
            point = page.words.listed(
                row(name_of(name), "=", self.numbers.given(Ratio.of(x)).math) for name, x in settings
            )
            key = "words.heat-map-at" if page.model.ring.names else "words.heat-map"
            blocks += [
                heat_map(page, belief),
                page.paragraph(key, style="note", symbol=page.meaning(step), point=point),
            ]
        listed = groups[: 10 if blocks or page.model.ring.names else _LISTED_GROUPS]
        room = (WORKING[0], 60.0)
        rows = [
            [
                page.say("words.class-members", states=tuple(step.axes[0][place] for place in group)),
                (self.number(step.value[group[0]], value[group[0]], room),),
            ]
            for group in listed
        ]
        blocks.append(Table([page.say("words.class-states"), (page.meaning(step),)], rows, prose=(0, 1), framed=True))
        left = len(value) - sum(map(len, listed))
        return blocks + [page.paragraph("words.other-entries-json", style="note", count=left)] * (left > 0)

    def _matrix(self, step: Step, value: Matrix) -> list[Block]:
        page = self.page
        if too_large(value):
            return [
                page.paragraph(
                    "words.table-left-out", symbol=page.meaning(step), count=len(value), columns=len(value.rows[0])
                )
            ]
        if page.model.ring.names:
            cells = [[self.shown([entry])[0][0].math for entry in line.reduced()] for line in value]
        else:
            cells = [list(map(self.cell, truth, line)) for truth, line in zip(step.value, value)]
        return labelled_table(page, step, cells, page.meaning(step), framed=True)

    def _over_time(self, steps: Sequence[Step]) -> list[Block]:
        page, size = self.page, len(steps[0].value)
        if size > FEW_STATES or page.model.ring.names:
            shown = steps if len(steps) <= 6 else [*steps[:2], steps[-1]]
            blocks = [block for step in shown for block in self.step(step)]
            return blocks + [page.paragraph("words.times-left-out", style="note")] * (len(shown) < len(steps))
        shown = steps if len(steps) <= _LISTED_TIMES else [*steps[:50], *steps[-10:]]
        logs = in_logs(page, steps[0]) and self.exact
        rows: list[list[Inline]] = []
        for step in shown:
            cells = (
                [log_chain(page, e) for e in step.value] if logs else list(map(self.cell, step.value, self.value(step)))
            )
            rows.append(
                [(log_of(page, page.meaning(step)) if logs else page.meaning(step),), *((cell,) for cell in cells)]
            )
        blocks = tables([(), *map(page.label_of, steps[0].axes[0])], rows, framed=True)
        return blocks + [page.paragraph("words.times-left-out", style="note")] * (len(shown) < len(steps))


def answer_blocks(page: Page, finding: Finding) -> list[Block]:
    exact = Answers(page).of(finding)
    if not page.by_hand or not any(map(_holds_numbers, finding.results)):
        return exact
    lead = Paragraph((Strong(page.say("words.exactly")),), "lead")
    return [*Answers(page, exact=False).of(finding), lead, *exact]


def _holds_numbers(step: Step) -> bool:
    return isinstance(step.value, Ratio | Vector | Matrix) and step.role != "decode count"
