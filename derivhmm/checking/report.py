"""The report on a checked calculation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from flint import fmpq

from derivhmm.checking.check import Checked
from derivhmm.checking.judge import Judged
from derivhmm.checking.lines import Line
from derivhmm.checking.mistakes.candidates import Mistake
from derivhmm.checking.rounding.fit import adds_up
from derivhmm.document.blocks import Block, Inline, Paragraph, Part, Section, Strong, Table, separated
from derivhmm.document.maths.nodes import Math
from derivhmm.document.maths.rows import items_of, row
from derivhmm.document.numbers import name_of
from derivhmm.exact.ring import Ring, evaluated
from derivhmm.exact.values import Ratio, entries
from derivhmm.problems import Model, Options, Solved, language_of
from derivhmm.problems.admissible import inner_points
from derivhmm.sheets.answers import Answers
from derivhmm.sheets.page import Page, page_for
from derivhmm.sheets.working import working
from derivhmm.trace import Labelling, ancestry, flat_entries, is_algebraic, labels_along
from derivhmm.trace.export import exact_texts, plain

_WORKED_STEPS = 8


class Counterexample(NamedTuple):
    at: dict[str, fmpq]
    written: fmpq
    expected: fmpq


def counterexample(line: Line, model: Model) -> Counterexample | None:
    """Values of the parameters at which a wrong formula differs from the right one."""
    if not model.ring.names or line.written is None or not line.written.entries or is_algebraic(line.step):
        return None
    right = entries(line.step.value)
    for point in inner_points(model):
        for index, entry in line.written.entries.items():
            ends = [(evaluated(value.num, point), evaluated(value.den, point)) for value in (entry.value, right[index])]
            if all(den for _, den in ends) and (theirs := ends[0][0] / ends[0][1]) != (ours := ends[1][0] / ends[1][1]):
                return Counterexample(dict(zip(model.ring.names, point)), theirs, ours)
    return None


def _wrong_sum(judged: Judged) -> fmpq | None:
    """The sum of a distribution that does not add up to 1 within its rounding."""
    line = judged.line
    if judged.verdict not in ("wrong", "imprecise") or not line.written or adds_up(line.step, line.written):
        return None
    return line.written.total


def report_data(checked: Checked, options: Options, hint: bool) -> dict[str, object]:
    lines = [_line_data(judged, checked.work.model, options, hint) for judged in checked.lines]
    first = checked.first_error
    return {"first_error": first and first.line.name, "lines": lines, "blank": list(checked.blank)}


def _line_data(judged: Judged, model: Model, options: Options, hint: bool) -> dict[str, object]:
    line, causes, numbers = judged.line, list(judged.causes), exact_texts(model.ring)
    data: dict[str, object] = {"name": line.name, "verdict": judged.verdict, "mistake": next(iter(causes), None)}
    data |= {"alternatives": causes[1:], "written": _as_text(line.raw), "review": judged.needs_review}
    if judged.mistakes and (holes := judged.mistakes[0].holes):
        data["detail"] = plain(holes, numbers)
    if line.problem:
        data["problem"] = line.problem.text(language_of(options))
    if line.written and line.written.false_link:
        data["unequal"] = list(line.written.false_link)
    if (total := _wrong_sum(judged)) is not None:
        data["sum"] = str(total)
    if not hint:
        data["expected"] = plain(line.step.value.inverse if line.is_inverse else line.step, numbers)
        if judged.verdict == "wrong" and (differs := counterexample(line, model)):
            data["counterexample"] = plain(differs._asdict(), exact_texts(Ring()))
    return data


def _as_text(raw: Any) -> Any:
    if isinstance(raw, dict):
        return {str(key): _as_text(part) for key, part in raw.items()}
    return list(map(_as_text, raw)) if isinstance(raw, list | tuple) else str(raw)


def report_page(checked: Checked, options: Options) -> Page:
    """Exact working, with as many digits as they wrote."""
    figures = (judged.line.written for judged in checked.lines if not judged.line.log)
    digits = max([options.digits, *(own.precision.digits for own in figures if own and own.precision)])
    numbers = "exact" if options.numbers == "hand" else options.numbers
    options = replace(options, digits=min(8, digits), numbers=numbers, detail="full", log="none")
    return page_for(Solved(checked.work.problem, checked.work), options)


def _cause(page: Page, mistake: Mistake) -> Inline:
    labels = {hole: page.words.label(str(mistake.holes[hole])) for hole in ("row", "column") if hole in mistake.holes}
    return page.say(f"mistakes.{mistake.sentence or mistake.name}", {**mistake.holes, **labels})


def _typed(line: Line) -> Inline:
    if line.written and line.written.entries:
        return ("; ".join(entry.typed[:200] for entry in list(line.written.entries.values())[:24]),)
    return (line.typed[:400],)


def value_text(page: Page, line: Line, value: Any) -> Inline:
    """A value of the line's step, in the form and for the entries that were written."""
    step, written, numbers = line.step, line.written, page.numbers
    if isinstance(value, Labelling) and value.is_partition:
        return ("; ".join(" ".join(labels_along(step.axes[0], group)) for group in value.groups)[:400],)
    if isinstance(value, Labelling):
        return page.words.conjoined([page.words.along(step.axes[0], path) for path in value.groups[:3]], "or")
    found = flat_entries(step, value)
    indices = list(written.entries if written and written.entries else range(len(found)))[:24]

    def shown(entry: Any) -> Math:
        if is_algebraic(step):
            return row(*items_of(numbers.algebraic_chain(entry))[1:])
        entry = entry.inverse if line.is_inverse else entry
        if line.log and entry.den:
            return numbers.logarithm(entry, base=line.log).math
        exactly = page.parameters or (written and written.entries and not written.precision)
        return (numbers.given(entry) if exactly and entry.den else numbers.rounded(entry)).math

    return separated("; ", ((shown(found[index]),) for index in indices))


def _reasons(page: Page, judged: Judged, hint: bool) -> Iterator[Inline]:
    line, say = judged.line, page.say
    if line.problem:
        problem = line.problem.text(page.words.language).removesuffix(".")
        sentence = say("report.unreadable", problem=problem)
        yield sentence[:-1] if problem.endswith("?") and sentence[-1] == "." else sentence
    elif judged.verdict == "imprecise":
        yield say("report.imprecise")
    elif line.written and line.written.false_link:
        before, after = (side[:200] for side in line.written.false_link)
        yield say("report.unequal", left=before, right=after)
    elif judged.mistakes:
        cause = _cause(page, judged.mistakes[0])
        yield cause if judged.mistakes[0].standard else say("report.possibly", cause=cause)
        if others := [say(f"mistake-names.{name}") for name in judged.causes[1:]]:
            yield say("report.alternatives", causes=page.words.conjoined(others, "or"))
    elif judged.verdict == "wrong" and hint:
        yield say("report.no-cause-hint")
    elif judged.verdict == "wrong":
        yield say("report.no-cause", value=value_text(page, line, line.step.value))


def _further_remarks(page: Page, judged: Judged, hint: bool) -> Iterator[Inline]:
    line, say, numbers = judged.line, page.say, page.numbers
    if judged.verdict == "wrong" and page.evidence and page.evidence != page.solved.problem.evidence:
        yield say("model.own-evidence")
    if judged.impossible:
        yield say("report.impossible")
    if (total := _wrong_sum(judged)) is not None:
        yield say("report.sum", total=numbers.working([Ratio.of(total)])[0].math)
    if judged.verdict != "wrong" or hint:
        return
    if entries(judged.given_theirs) not in ([], entries(line.step.value)):
        yield say("report.given-theirs", value=value_text(page, line, judged.given_theirs))
    if differs := counterexample(line, page.model):
        point = page.words.listed(row(name_of(name), "=", numbers.fraction(x.p, x.q)) for name, x in differs.at.items())
        theirs, right = Ratio.of(differs.written), Ratio.of(differs.expected)
        yield say("report.counterexample", point=point, value=theirs, right=right)


def report_blocks(page: Page, checked: Checked, hint: bool = False, level: int = 2) -> list[Block]:
    first, say = checked.first_error, page.say
    rows: list[Sequence[Inline]] = []
    remarks: list[Block] = []
    for judged in checked.lines:
        line = judged.line
        page.turn_to(line.question, line.result)
        verdict = (Strong(say("report.first-error")),) if judged is first else say(f"verdicts.{judged.verdict}")
        rows.append([(line.name,), _typed(line), *([] if hint else [value_text(page, line, line.step.value)]), verdict])
        if text := separated(" ", [*_reasons(page, judged, hint), *_further_remarks(page, judged, hint)]):
            remarks.append(Paragraph((Strong((line.name, ".")), " ", *text)))
    if not rows:
        return [page.paragraph("report.nothing")]
    header = [say(f"report.{name}") for name in ("line", "written", "right", "verdict") if name != "right" or not hint]
    if first:
        summary = say("report.found", name=first.line.name)
    else:
        summary = say("report.passed" if checked.passed else "report.doubtful")
    blocks = [Paragraph(summary), Table(header, rows, prose=tuple(range(len(header) - 1))), *remarks]
    if first and not hint:
        step = first.line.step
        page.turn_to(first.line.question, first.line.result)
        earlier = {own for judged in checked.lines for own in judged.line.steps} - {step}
        worked = working(page, ancestry([step], earlier)[-_WORKED_STEPS:]) or Answers(page).step(step)
        blocks.append(Section(say("report.worked", name=first.line.name), worked, level=level))
    return blocks


def report_part(checked: Checked, options: Options, hint: bool) -> Part:
    page, title = report_page(checked, options), checked.work.problem.title
    heading = (title,) if title else page.say("report.title")
    return Part(heading, page.say("report.subtitle"), report_blocks(page, checked, hint))
