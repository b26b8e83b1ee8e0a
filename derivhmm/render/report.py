"""The report on a checked calculation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flint import fmpq

from derivhmm.exact.ring import Ring, evaluated
from derivhmm.exact.values import Ratio, entries
from derivhmm.inference.classes import Classes
from derivhmm.inference.particles import Particles
from derivhmm.inference.solve import Solved
from derivhmm.marking.check import Checked
from derivhmm.marking.fit import adds_up
from derivhmm.marking.judge import Judged
from derivhmm.marking.lines import Line
from derivhmm.marking.mistakes import Mistake
from derivhmm.marking.shapes import flat_entries, is_algebraic
from derivhmm.models.domain import inner_points
from derivhmm.models.model import Model
from derivhmm.models.options import Options
from derivhmm.render.answers import Answers
from derivhmm.render.document import Block, Inline, Paragraph, Part, Section, Strong, Table, separated
from derivhmm.render.maths.nodes import row
from derivhmm.render.numbers import name_of
from derivhmm.render.page import Page
from derivhmm.render.ranges import listed
from derivhmm.render.working import working
from derivhmm.trace.export import exact_texts, plain
from derivhmm.trace.step import Paths, ancestry

_WORKED_STEPS = 8


def counterexample(line: Line, model: Model) -> dict[str, Any] | None:
    """Values of the parameters at which a wrong formula differs from the right one."""
    if not model.ring.names or line.written is None or not line.written.entries or is_algebraic(line.step):
        return None
    right = entries(line.step.value)
    for point in inner_points(model):
        for place, entry in line.written.entries.items():
            ends = [(evaluated(value.num, point), evaluated(value.den, point)) for value in (entry.value, right[place])]
            if all(den for _, den in ends) and (theirs := ends[0][0] / ends[0][1]) != (ours := ends[1][0] / ends[1][1]):
                return {"at": dict(zip(model.ring.names, point)), "written": theirs, "expected": ours}
    return None


def _wrong_sum(judged: Judged) -> fmpq | None:
    """The sum of a distribution that does not add up to 1 within its rounding."""
    line = judged.line
    if judged.verdict not in ("wrong", "imprecise") or not line.written or adds_up(line.step, line.written):
        return None
    return line.written.total


def report_data(checked: Checked, hint: bool) -> dict[str, Any]:
    model, lines = checked.work.model, []
    numbers = exact_texts(model.ring)
    for judged in checked.lines:
        line, names = judged.line, list(judged.causes)
        data: dict[str, Any] = {
            "name": line.name,
            "verdict": judged.verdict,
            "mistake": next(iter(names), None),
            "alternatives": names[1:],
        }
        data |= {
            "written": line.raw if isinstance(line.raw, str) else _as_text(line.raw),
            "review": judged.needs_review,
        }
        if judged.mistakes and (facts := judged.mistakes[0].facts):
            data["detail"] = plain({key: value for key, value in facts.items() if value is not None}, numbers)
        if line.problem:
            data["problem"] = line.problem
        if line.written and line.written.false_link:
            data["unequal"] = list(line.written.false_link)
        if (total := _wrong_sum(judged)) is not None:
            data["sum"] = str(total)
        if not hint:
            value = line.step.value
            data["expected"] = plain(Ratio(value.den, value.num) if line.is_alpha else line.step, numbers)
            if judged.verdict == "wrong" and (differs := counterexample(line, model)):
                data["counterexample"] = plain(differs, exact_texts(Ring()))
        lines.append(data)
    first = checked.first_error
    return {"first_error": first and first.line.name, "lines": lines, "blank": list(checked.blank)}


def _as_text(raw: Any) -> Any:
    if isinstance(raw, dict):
        return {str(key): _as_text(part) for key, part in raw.items()}
    return list(map(_as_text, raw)) if isinstance(raw, list | tuple) else str(raw)


def page_for(checked: Checked, options: Options) -> Page:
    """Exact working, with as many digits as they wrote."""
    theirs = [
        j.line.written.precision.digits
        for j in checked.lines
        if j.line.written and j.line.written.precision and not j.line.log
    ]
    options = replace(
        options,
        digits=min(8, max([options.digits, *theirs])),
        numbers=options.numbers.replace("hand", "exact"),
        detail="full",
        log="none",
    )
    return Page(Solved(checked.work.problem, checked.work, ()), options)


def cause_of(page: Page, mistake: Mistake) -> Inline:
    facts = {key: value for key, value in mistake.facts.items() if value is not None and key != "once"}
    if mistake.name == "miscopied-entry":
        for key in ("row", "column"):
            facts[key] = page.words.label(facts.get(key, ""))
        table = "start" if facts["table"] in ("prior", "initial") else facts["table"]
        return page.say(f"mistakes.miscopied-{table}-{'entry' if 'value' in facts else 'row'}", facts)
    return page.say(f"mistakes.{mistake.name}{'-once' * bool(facts)}", facts)


def _typed(line: Line) -> Inline:
    if line.written and line.written.entries:
        return ("; ".join(entry.typed[:200] for entry in list(line.written.entries.values())[:24]),)
    return (line.typed[:400],)


def value_text(page: Page, line: Line, value: Any) -> Inline:
    """A value of the line's step, in the form and for the entries that were written."""
    step, written, numbers = line.step, line.written, page.numbers
    if isinstance(value, Paths):
        return listed(page, [page.words.path(path) for path in value.listed[:3]], "words.or")
    if isinstance(value, Particles):
        return page.words.path(value.states)
    if isinstance(value, Classes):
        return ("; ".join(" ".join(step.axes[0][state] for state in found.states) for found in value.classes)[:400],)
    found = flat_entries(step, value)
    places = list(written.entries if written and written.entries else range(len(found)))[:24]

    def shown(entry: Any) -> Any:
        if is_algebraic(step):
            from derivhmm.render.algebraic import algebraic_chain

            return row(*getattr(algebraic_chain(entry, numbers), "items", ())[1:])
        entry = Ratio(entry.den, entry.num) if line.is_alpha else entry
        if line.log and entry.den:
            return numbers.logarithm(entry, base=line.log).math
        exactly = page.model.ring.names or (written and written.entries and not written.precision)
        return (numbers.given(entry) if exactly and entry.den else numbers.rounded(entry)).math

    return separated("; ", ((shown(found[place]),) for place in places))


def _remarks(page: Page, judged: Judged, hint: bool) -> Inline:
    line, say = judged.line, page.say
    parts: list[Inline] = []
    if judged.verdict == "unreadable":
        parts.append(say("report.unreadable", problem=line.problem.removesuffix(".")))
    elif judged.verdict == "imprecise":
        parts.append(say("report.imprecise"))
    elif line.written and line.written.false_link:
        before, after = (side[:200] for side in line.written.false_link)
        parts.append(say("report.unequal", left=before, right=after))
    elif judged.mistakes:
        cause = cause_of(page, judged.mistakes[0])
        parts.append(cause if judged.mistakes[0].standard else say("report.possibly", cause=cause))
        if others := [say(f"mistake-names.{name}") for name in judged.causes[1:]]:
            parts.append(say("report.alternatives", causes=listed(page, others, "words.or")))
    elif judged.verdict == "wrong":
        parts.append(
            say("report.no-cause-hint")
            if hint
            else say("report.no-cause", value=value_text(page, line, line.step.value))
        )
    if judged.verdict == "wrong" and page.evidence and page.evidence != page.solved.problem.evidence:
        parts.append(say("model.own-evidence"))
    if judged.impossible:
        parts.append(say("report.impossible"))
    if (total := _wrong_sum(judged)) is not None:
        parts.append(say("report.sum", total=page.numbers.working([Ratio.of(total)])[0].math))
    if judged.verdict == "wrong" and not hint:
        if entries(judged.given_theirs) not in ([], entries(line.step.value)):
            parts.append(say("report.given-theirs", value=value_text(page, line, judged.given_theirs)))
        if differs := counterexample(line, page.model):
            point = page.words.listed(
                row(name_of(name), "=", page.numbers.fraction(x.p, x.q)) for name, x in differs["at"].items()
            )
            theirs, right = (page.numbers.given(Ratio.of(differs[key])).math for key in ("written", "expected"))
            parts.append(say("report.counterexample", point=point, value=theirs, right=right))
    return separated(" ", parts)


def report_blocks(page: Page, checked: Checked, hint: bool = False, level: int = 2) -> list[Block]:
    first, say = checked.first_error, page.say
    rows: list[Sequence[Inline]] = []
    remarks: list[Block] = []
    for judged in checked.lines:
        line = judged.line
        page.evidence = line.finding.facts.get("evidence", line.question.evidence)
        verdict = (Strong(say("report.first-error")),) if judged is first else say(f"verdicts.{judged.verdict}")
        rows.append([(line.name,), _typed(line), *([] if hint else [value_text(page, line, line.step.value)]), verdict])
        if text := _remarks(page, judged, hint):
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
        page.evidence = first.line.finding.facts.get("evidence", first.line.question.evidence)
        earlier = {own for judged in checked.lines for own in judged.line.steps} - {step}
        worked = working(page, ancestry([step], earlier)[-_WORKED_STEPS:]) or Answers(page).step(step)
        blocks.append(Section(say("report.worked", name=first.line.name), worked, level=level))
    return blocks


def report_part(checked: Checked, options: Options, hint: bool) -> Part:
    page = page_for(checked, options)
    title = checked.work.problem.title
    return Part(
        (title,) if title else page.say("report.title"), page.say("report.subtitle"), report_blocks(page, checked, hint)
    )
