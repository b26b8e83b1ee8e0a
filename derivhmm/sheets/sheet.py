"""The worked solution: the model, then each question with whatever working is not on the sheet yet."""

from collections.abc import Hashable, Iterator, Sequence

from derivhmm.document.blocks import (
    Block,
    Inline,
    Line,
    Lines,
    Paragraph,
    ParagraphStyle,
    Part,
    Section,
    Strong,
    merged,
    side_by_side,
)
from derivhmm.document.maths.layout import width
from derivhmm.document.maths.rows import row
from derivhmm.document.numbers import chain_of, name_of
from derivhmm.document.prose import authored, title_of
from derivhmm.problems import Options, Problem, Question, Remark, Result, Solved, begin, is_by_time
from derivhmm.sheets.answers import answer_blocks
from derivhmm.sheets.page import Page, page_for
from derivhmm.sheets.ranges import validity_blocks
from derivhmm.sheets.working import is_printed, results, working
from derivhmm.trace import Holes, Step, ancestry

_CITED = 4  # earlier lines named by their symbols


def authored_blocks(page: Page, text: str) -> list[Block]:
    values: dict[str, Inline] = {name: (typed,) for name, typed in page.solved.problem.values.items()}
    values |= {name: (page.numbers.given(value).math,) for name, value in page.model.values.items()}
    if "eps" in values:
        values["ε"] = values["eps"]
    values["evidence"] = page.say("words.evidence-list")
    return [Paragraph(paragraph) for paragraph in authored(text, values)]


def model_blocks(page: Page, worked: bool = True, values: bool = True, story: bool = True) -> list[Block]:
    """Without `worked`, as an exam paper states it: nothing that a student should find.

    Without `values`, the parameters that were set go unmentioned.
    """
    model, problem = page.model, page.solved.problem
    page.evidence = problem.evidence
    blocks = authored_blocks(page, problem.story) if story else []
    blocks += problem.domain.statement(page, worked)
    if forms := [page.say("model.stands-for", formula=page.words.label(own), name=own) for own in problem.typeset]:
        blocks.append(page.paragraph("model.typeset", forms=page.words.conjoined(forms)))
    blocks += [Paragraph((alias, ": ", label), "note") for label, alias in page.words.aliases.items()]
    if model.values and values:
        settings = (row(name_of(name), chain_of(own, page.numbers.given(own))) for name, own in model.values.items())
        blocks.append(page.paragraph("model.let", values=page.words.listed(settings)))
    if model.rows != "exact":
        blocks.append(page.paragraph(f"model.{model.rows}"))
    if problem.data:
        blocks += problem.domain.data_blocks(page)
    if problem.evidence:
        blocks.append(page.paragraph("model.evidence"))
    return merged(blocks)


class Sheet:
    def __init__(self, solved: Solved, options: Options) -> None:
        self.page = page_for(solved, options)
        self._worked: dict[Step, int] = {}  # in which question
        self._said: set[Hashable] = set()

    def part(self) -> Part:
        page = self.page
        if page.options.detail == "answers":
            return Part(_title(page), page.say("words.answers"), self.sections())
        return Part(_title(page), page.say("words.worked"), [*self.opening(), *self.sections()])

    def opening(self, values: bool = True) -> list[Block]:
        return [*model_blocks(self.page, values=values), Paragraph(self.page.conventions(), "note")]

    def sections(self) -> list[Section]:
        return [self.section(number, *answer) for number, answer in enumerate(self.page.solved.answers, 1)]

    def enter(self, question: Question, result: Result) -> list[Block]:
        """Turn to a question, and state its evidence if that is not the problem's."""
        page = self.page
        page.turn_to(question, result)
        if result.evidence is not None or question.evidence == page.solved.problem.evidence:
            return []
        return [page.paragraph("model.own-evidence" if question.evidence else "model.no-evidence")]

    def title(self, number: int, result: Result) -> Inline:
        page, value = self.page, result.value
        title = (f"{number}. ", *page.say(f"titles.{result.title}", result.holes))
        if isinstance(value, Step) and "meaning" in page.style(value).forms and width(page.meaning(value)) < 24:
            return (*title, ": ", page.meaning(value))
        return (*title, *page.say("words.every-time")) if is_by_time(value) else title

    def section(self, number: int, question: Question, result: Result) -> Section:
        page = self.page
        evidence = self.enter(question, result)
        title, statement = self.title(number, result), authored_blocks(page, question.wording) + evidence
        if isinstance(result.value, str):
            return Section(title, statement, authored_blocks(page, result.value))
        page.numbers.shortened.clear()
        blocks = [] if page.options.detail == "answers" else self._solution(number, result)
        blocks += answer_blocks(page, result)
        blocks += [page.paragraph(f"remarks.{note.sentence}", note.holes) for note in result.notes]
        blocks += validity_blocks(page, result) + shortening_notes(page)
        return Section(title, statement, side_by_side(merged(blocks)))

    def _is_new(self, said: Hashable) -> bool:
        """True the first time only, for what a sheet says once."""
        is_new = said not in self._said
        self._said.add(said)
        return is_new

    def _solution(self, number: int, result: Result) -> list[Block]:
        needed = [step for remark in result.outline if remark.shown == "full" for step in remark.steps]
        needed += result.answer_steps
        unworked = {
            step for remark in result.outline if remark.shown in ("results", "nothing") for step in remark.steps
        }
        fresh = ancestry(needed, self._worked.keys() | unworked)
        blocks = [self._remark(result.lead)] if result.lead else []
        blocks += self._method(result)
        if self.page.options.explain:
            blocks += self._derivations(fresh, self.page.shared_holes(result.answer_steps))
        blocks += self._cited([*needed, *(source for step in fresh for source in step.inputs)])
        return blocks + self._outline(number, result)

    def _method(self, result: Result) -> list[Block]:
        page, name = self.page, result.method or result.title
        shared = page.shared_holes(result.answer_steps)
        if (sentence := page.words.language["methods"].get(name)) and self._is_new((sentence, *shared.items())):
            method = page.paragraph(f"methods.{name}", {**result.holes, **shared})
            return [method, *page.method_notes(result.answer_steps)]
        return []

    def _outline(self, number: int, result: Result) -> list[Block]:
        page, blocks, evidence = self.page, [], self.page.evidence
        tabled: dict[Step, int] = {}
        for remark in (*result.outline, Remark("", steps=tuple(result.answer_steps))):
            page.evidence = remark.evidence or page.evidence
            steps = ancestry(remark.steps, self._worked.keys() | tabled.keys())
            if remark.shown in ("full", "table"):
                own = working(page, steps, in_full=remark.shown == "full")
            else:
                own = results(page, remark.steps) if remark.shown == "results" else []
            if remark.sentence:
                blocks.append(self._remark(remark, "lead" if own else "body"))
            blocks += own
            # What was only tabled is worked in full if a later question asks for it.
            (self._worked if remark.shown == "full" else tabled).update(dict.fromkeys(steps, number))
        page.evidence = evidence
        return blocks

    def _remark(self, remark: Remark, style: ParagraphStyle = "body") -> Block:
        text = self.page.say(f"remarks.{remark.sentence}", remark.holes)
        return Paragraph((Strong(text),), "lead") if remark.is_heading else Paragraph(text, style)

    def _cited(self, steps: Sequence[Step]) -> list[Block]:
        """A pointer to the earlier lines that this question starts from."""
        page, earlier = self.page, dict[int, dict[Step, None]]()
        for step in sorted(set(steps), key=lambda step: step.position):
            while step in self._worked and not is_printed(page, step) and step.source:
                step = step.source
            if step in self._worked and is_printed(page, step):
                earlier.setdefault(self._worked[step], {})[step] = None
        citations = []
        for number, own in sorted(earlier.items()):
            if len(own) <= _CITED:
                symbols = page.words.conjoined([(page.symbol(step),) for step in own])
                citations.append(page.say("words.cited", number=number, symbols=symbols))
            else:
                citations.append(page.say("words.cited-all", number=number))
        return [page.paragraph("words.reuse", citations=page.words.conjoined(citations))] if citations else []

    def _derivations(self, steps: Sequence[Step], holes: Holes) -> Iterator[Block]:
        """Why the recurrences behind these steps hold."""
        page = self.page
        names = dict.fromkeys(page.style(step).derivation for step in steps if is_printed(page, step))
        for name in filter(None, names):
            lines = []
            for source, reason in page.words.notation.derivations[name]:
                left, right = (page.words.maths(side, holes) for side in source.partition("&")[::2])
                lines.append(Line(left, right, aside=page.say(f"reasons.{reason}")))
            if self._is_new(tuple(lines)):
                yield from (page.lead(f"derivations.{name}"), Lines(lines), Paragraph(()))


def shortening_notes(page: Page) -> list[Block]:
    return [page.paragraph(f"words.{what}-left-out", style="note") for what in sorted(page.numbers.shortened)]


def _title(page: Page) -> Inline:
    return title_of(page.solved.problem.title) or page.subject()


def model_part(problem: Problem, options: Options) -> Part:
    page = page_for(Solved(problem, begin(problem)), options)
    return Part(_title(page), page.say("words.model"), model_blocks(page))
