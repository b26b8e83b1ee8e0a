"""One variant's exam paper, and its solutions with a mark scheme."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from flint import fmpq

from derivhmm.exact.decimals import to_decimals
from derivhmm.exact.values import Ratio
from derivhmm.exams.settings import Settings
from derivhmm.exams.variants import Variant, points_of
from derivhmm.inference.finding import Finding
from derivhmm.marking.lines import Line
from derivhmm.marking.scheme import Scheme
from derivhmm.models.problem import Question
from derivhmm.render.document import Blanks, Block, Inline, Paragraph, Part, Room, Section, Strong, Table, separated
from derivhmm.render.model import authored_blocks, model_blocks
from derivhmm.render.page import Page
from derivhmm.render.prose import title_of
from derivhmm.render.report import value_text
from derivhmm.render.sheet import Sheet
from derivhmm.render.steps import merged
from derivhmm.trace.step import Step

_LISTED_LINES = 6  # with more, the scheme lists them by time


def points_text(page: Page, points: fmpq) -> Inline:
    return page.say(
        "exam.point" if points == 1 else "exam.points",
        amount=page.numbers.decimal(to_decimals(points, 2).trimmed()).math,
    )


def wording_of(sheet: Sheet, question: Question, finding: Finding) -> list[Block]:
    page = sheet.page
    evidence, value = sheet.enter(question, finding), finding.value
    if question.wording:
        return authored_blocks(page, question.wording) + evidence
    first = finding.results[0]
    key = question.kind + ("-all" if isinstance(value, Mapping) and question.argument.casefold() == "all" else "")
    key = finding.method if finding.method.startswith("viterbi-") else key
    key = "particles-initial" if key == "particles" and page.model.start_time else key
    key = key if page.words.has(f"asks.{key}") and not finding.method.endswith("-closed") else "value"
    facts = {"t": first.time, **finding.facts, "target": lambda: page.meaning(first)}
    text = page.say(f"asks.{key}", facts)
    extras = {name: f"asks.with-{name}" for name in question.options} | (
        {"": "asks.as-formula"} if page.model.ring.names else {}
    )
    for name, sentence in extras.items():
        if name != "method" or finding.facts.get("enumerated") or question.kind == "p":
            raw = question.options.get(name, "")
            text += (
                " ",
                *page.say(sentence, given=(), typed="; ".join(map(str, raw)) if isinstance(raw, list) else str(raw)),
            )
    return [Paragraph(text), *evidence]


def _exercise_title(page: Page, number: int, count: int) -> Inline:
    title = title_of(page.solved.problem.title)
    if count == 1:
        return title or page.say("exam.exercise-alone")
    return (*page.say("exam.exercise", number=number), *((": ", *title) if title else ()))


def _part(page: Page, settings: Settings, code: str, subtitle: str, blocks: Sequence[Block]) -> Part:
    details = dict(settings.details)
    title = (details.pop("title"),) if "title" in details else page.say("exam.title")
    footer = "".join(map(str, page.say("exam.variant", code=code)))
    return Part(title, page.say(subtitle, code=code), blocks, footer, details)


def paper_of(code: str, variants: Sequence[Variant], settings: Sequence[Settings], shared: Settings) -> Part:
    sheets = [Sheet(variant.solved, replace(variant.options, numbers="exact", log="none")) for variant in variants]
    page = sheets[0].page
    blocks: list[Block] = [Blanks([page.say("exam.name"), page.say("exam.number")])]
    blocks.append(page.paragraph("exam.total", total=points_text(page, sum(map(points_of, variants), fmpq(0)))))
    for number, (variant, sheet, own) in enumerate(zip(variants, sheets, settings), 1):
        page = sheet.page
        body = merged(
            [
                *model_blocks(page, worked=False, values=False),
                page.paragraph("exam.precision", style="note", count=variant.options.digits),
            ]
        )
        for place, (question, finding) in enumerate(variant.solved.answers, 1):
            wording = [*wording_of(sheet, question, finding), *[Room(own.room)] * bool(own.room)]
            body.append(
                Section(
                    page.say("exam.question", number=place), wording, aside=points_text(page, question.points), level=3
                )
            )
        blocks.append(
            Section(_exercise_title(page, number, len(variants)), body, aside=points_text(page, points_of(variant)))
        )
    return _part(sheets[0].page, shared, code, "exam.variant", blocks)


def _mark_scheme(page: Page, scheme: Scheme, penalty: fmpq) -> Block:
    def batch(step: Step) -> object:
        return (
            (page.role(step).get("phase"), step.time)
            if len(scheme.steps) > _LISTED_LINES and step.time is not None
            else step
        )

    parts: list[Inline] = []
    for _, group in groupby(scheme.steps, batch):
        names = [page.symbol(step) for step in group]
        share = page.numbers.given(Ratio.of(scheme.share * len(names))).math
        parts.append((page.words.listed(names), " (", share, ")"))
    lines = separated("; ", parts[:40]) + ("; …",) * (len(parts) > 40)
    cost = page.numbers.decimal(to_decimals(penalty * scheme.question.points, 2).trimmed()).math
    key = "exam.scheme" if len(scheme.steps) > 1 else "exam.scheme-single"
    return Paragraph((Strong(page.say("exam.scheme-title")), " ", *page.say(key, lines=lines, amount=cost)), "note")


def _common_mistakes(page: Page, variant: Variant, scheme: Scheme) -> list[Block]:
    shown = list(scheme.answers)[-1:]
    rows: list[list[Inline]] = []
    for name, answers in variant.wrong.items():
        if any(step in answers and variant.differs(step, answers[step]) for step in shown):
            lines = [Line("", (step,), scheme.question, scheme.finding, None) for step in shown]
            rows.append(
                [
                    page.say(f"mistake-names.{name}"),
                    *(value_text(page, line, answers.get(line.step, line.step.value)) for line in lines),
                ]
            )
    header = [page.say("exam.mistake"), *((page.meaning(step),) for step in shown)]
    return [Table(header, rows, prose=tuple(range(len(header))))] if rows else []


def solution_sections(variant: Variant, settings: Settings, sheet: Sheet) -> list[Section]:
    sections = []
    for scheme in variant.schemes:
        section = sheet.section(scheme.number, scheme.question, scheme.finding)
        notes = (
            [_mark_scheme(sheet.page, scheme, settings.penalty), *_common_mistakes(sheet.page, variant, scheme)]
            if scheme.steps
            else []
        )
        aside = points_text(sheet.page, scheme.question.points)
        sections.append(replace(section, solution=[*section.solution, *notes], aside=aside, level=3))
    return sections


def solutions_of(code: str, variants: Sequence[Variant], settings: Sequence[Settings], shared: Settings) -> Part:
    sheets = [Sheet(variant.solved, variant.options) for variant in variants]
    blocks: list[Block] = []
    for number, (variant, sheet, own) in enumerate(zip(variants, sheets, settings), 1):
        page = sheet.page
        body = [
            *merged([*model_blocks(page, values=False), sheet.conventions()]),
            *solution_sections(variant, own, sheet),
        ]
        blocks.append(
            Section(_exercise_title(page, number, len(variants)), body, aside=points_text(page, points_of(variant)))
        )
    return _part(sheets[0].page, shared, code, "exam.solutions", blocks)
