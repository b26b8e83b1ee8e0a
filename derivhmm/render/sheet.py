"""The worked solution: the model, then each question with whatever working is not on the sheet yet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from derivhmm.formulas.validity import validity_of
from derivhmm.inference.finding import Finding, Remark
from derivhmm.inference.solve import Solved
from derivhmm.models.options import Options
from derivhmm.models.problem import Question
from derivhmm.render.answers import answer_blocks
from derivhmm.render.document import Block, Inline, Line, Lines, Paragraph, Part, Section, Strong, side_by_side
from derivhmm.render.maths.layout import width
from derivhmm.render.maths.nodes import EMPTY
from derivhmm.render.model import authored_blocks, model_blocks
from derivhmm.render.page import Page
from derivhmm.render.prose import title_of
from derivhmm.render.ranges import listed, validity_blocks
from derivhmm.render.steps import merged
from derivhmm.render.working import is_printed, results, working
from derivhmm.trace.step import Step, ancestry

_CITED = 4  # earlier lines named by their symbols


class Sheet:
    def __init__(self, solved: Solved, options: Options) -> None:
        self.page = Page(solved, options)
        self._worked: dict[Step, int] = {}  # in which question
        self._said: set[str] = set()

    def part(self) -> Part:
        page = self.page
        answers_only = page.options.detail == "answers"
        opening = [] if answers_only else [*model_blocks(page), self.conventions()]
        return Part(
            _title(page),
            page.say("words.answers" if answers_only else "words.worked"),
            [*merged(opening), *self.sections()],
        )

    def conventions(self) -> Block:
        page = self.page
        numbers = page.numbers.mode if not page.model.ring.names else "symbolic" if page.model.sensors else "formulas"
        rows = (*page.say("model.rows"), " ") if page.model.transition and not page.model.grid else ()
        return Paragraph((*rows, *page.say(f"model.{numbers}", count=page.options.digits)), "note")

    def sections(self) -> list[Section]:
        return [self.section(number, *answer) for number, answer in enumerate(self.page.solved.answers, 1)]

    def enter(self, question: Question, finding: Finding) -> list[Block]:
        """Turn to a question, and state its evidence if that is not the problem's."""
        page = self.page
        page.evidence = finding.facts.get("evidence", question.evidence)
        if "evidence" in finding.facts or question.evidence == page.solved.problem.evidence or not page.model.sensors:
            return []
        return [page.paragraph("model.own-evidence" if question.evidence else "model.no-evidence")]

    def title(self, number: int, finding: Finding) -> Inline:
        page, value = self.page, finding.value
        title = (f"{number}. ", *page.say(f"titles.{finding.method}", finding.facts))
        if isinstance(value, Step) and "meaning" in page.role(value) and width(meaning := page.meaning(value)) < 24:
            return (*title, ": ", meaning)
        timed = isinstance(value, Mapping) and all(map(str.isdigit, value))
        return (*title, *page.say("words.every-time")) if timed else title

    def section(self, number: int, question: Question, finding: Finding) -> Section:
        page = self.page
        statement = self.enter(question, finding)
        statement = authored_blocks(page, question.wording) + statement
        title = self.title(number, finding)
        if isinstance(finding.value, str):
            return Section(title, statement, authored_blocks(page, finding.value))
        page.numbers.shortened.clear()
        blocks = [] if page.options.detail == "answers" else self._working(number, finding)
        blocks += answer_blocks(page, finding)
        blocks += [page.paragraph(f"remarks.{note.sentence}", note.facts) for note in finding.notes]
        blocks += validity_blocks(page, validity_of(finding, page.model), finding.generic or bool(finding.closed))
        blocks += [page.paragraph(f"words.{what}-left-out", style="note") for what in sorted(page.numbers.shortened)]
        return Section(title, statement, side_by_side(merged(blocks)))

    def _is_new(self, key: str) -> bool:
        """True the first time only, for what a sheet says once."""
        is_new = key not in self._said
        self._said.add(key)
        return is_new

    def _working(self, number: int, finding: Finding) -> list[Block]:
        page = self.page
        method = "enumeration" if finding.facts.get("enumerated") else finding.method
        stops = any(map(page.stops, finding.results))
        blocks = [
            self._remark(remark) for remark in finding.outline if not remark.steps and remark.sentence.startswith("as-")
        ]
        if page.words.has(f"methods.{method}") and self._is_new(f"{page.words.language['methods'][method]} {stops}"):
            blocks.append(page.paragraph(f"methods.{method}", finding.facts, stops=stops))
            blocks += [page.paragraph("words.with-stop")] * stops
        needed = [
            step for remark in finding.outline if remark.shown == "full" for step in remark.steps
        ] + finding.results
        fresh = ancestry(needed, self._worked)
        if page.options.explain:
            names = dict.fromkeys(page.role(step).get("derivation") for step in fresh if is_printed(page, step))
            for name in filter(None, names):
                own_stops = stops and name in ("backward", "smooth")
                blocks += self._derived(name, own_stops) if self._is_new(f"why {name} {own_stops}") else []
        blocks += self._cited([*needed, *(source for step in fresh for source in step.inputs)])
        tabled: dict[Step, int] = {}
        evidence = page.evidence
        for remark in (*finding.outline, Remark("", steps=tuple(finding.results))):
            if remark.sentence.startswith("as-"):
                continue
            page.evidence = remark.facts.get("evidence", page.evidence)
            steps = ancestry(remark.steps, self._worked.keys() | tabled.keys())
            own = (
                results(page, remark.steps)
                if remark.shown == "results"
                else working(page, steps, remark.shown == "full")
            )
            blocks += [self._remark(remark, "lead" if own else "body")] * bool(remark.sentence) + own
            # What was only tabled is worked in full if a later question asks for it.
            (self._worked if remark.shown == "full" else tabled).update(dict.fromkeys(steps, number))
        page.evidence = evidence
        return blocks

    def _remark(self, remark: Remark, style: str = "body") -> Block:
        text = self.page.say(f"remarks.{remark.sentence}", remark.facts) if remark.sentence else ()
        return Paragraph((Strong(text),), "lead") if "number" in remark.facts and text else Paragraph(text, style)

    def _cited(self, steps: Sequence[Step]) -> list[Block]:
        """A pointer to the earlier lines that this question starts from."""
        page, earlier = self.page, dict[int, list[Step]]()
        for step in sorted(set(steps), key=lambda step: step.position):
            while step in self._worked and not is_printed(page, step) and step.inputs:
                step = step.inputs[0]
            if (
                step in self._worked
                and is_printed(page, step)
                and step not in earlier.setdefault(self._worked[step], [])
            ):
                earlier[self._worked[step]].append(step)
        citations = [
            page.say("words.cited", number=number, symbols=listed(page, [(page.symbol(step),) for step in own]))
            if len(own) <= _CITED
            else page.say("words.cited-all", number=number)
            for number, own in sorted(earlier.items())
        ]
        return [page.paragraph("words.reuse", citations=listed(page, citations))] if citations else []

    def _derived(self, name: str, stops: bool) -> list[Block]:
        page, lines = self.page, []
        for source, reason in page.words.notation["derivations"][name]:
            left, _, right = source.partition("&")
            lines.append(
                Line(
                    page.words.maths(left, stops=stops) if left else EMPTY,
                    page.words.maths(right, stops=stops),
                    aside=page.say(f"reasons.{reason}"),
                )
            )
        return [page.paragraph(f"derivations.{name}", style="lead"), Lines(lines), Paragraph(())]


def _title(page: Page) -> Inline:
    title = page.solved.problem.title
    return title_of(title) if title else page.say("words.hmm" if page.model.sensors else "words.chain")


def model_part(solved: Solved, options: Options) -> Part:
    page = Page(solved, options)
    return Part(_title(page), page.say("words.model"), merged(model_blocks(page)))


def sheet_part(solved: Solved, options: Options, more: Callable[[Page], list[Block]] | None = None) -> Part:
    sheet = Sheet(solved, options)
    part = sheet.part()
    return replace(part, blocks=[*part.blocks, *more(sheet.page)]) if more else part
