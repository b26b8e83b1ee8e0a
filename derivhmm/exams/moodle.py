"""Cloze questions for Moodle."""

import html
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import lcm
from xml.etree.ElementTree import Element, SubElement, tostring

from flint import fmpq

from derivhmm.errors import InputError
from derivhmm.exact.decimals import Decimal, leading_power, power_of_ten, rounded
from derivhmm.exact.values import entries
from derivhmm.exams.papers import points_text, wording_of
from derivhmm.exams.variants import Variant
from derivhmm.marking.fit import span
from derivhmm.marking.lines import axes_of
from derivhmm.marking.scheme import Scheme
from derivhmm.render.document import Inline, Paragraph, Strong
from derivhmm.render.formats import TEXT
from derivhmm.render.maths.nodes import row
from derivhmm.render.model import model_blocks
from derivhmm.render.output import from_template
from derivhmm.render.page import Page
from derivhmm.render.sheet import Sheet
from derivhmm.render.steps import merged
from derivhmm.trace.step import Paths, Step

_ALL_PATHS = 32  # are offered; of more, the best and its neighbours
_MOST_GAPS = 100
# Inside a gap, `}`, `#` and `~` are Moodle's own, and only the first two can be escaped.
_IN_GAP = str.maketrans({"}": r"\}", "#": r"\#", "~": r"&\#126;", "\\": r"&\#92;"})


@dataclass(frozen=True)
class Gap:
    line: str  # its name for the checker
    label: Inline
    kind: str
    alternatives: str


def _in_gap(text: str) -> str:
    return html.escape(text, quote=False).translate(_IN_GAP)


def _number_gaps(page: Page, variant: Variant, step: Step, name: str) -> Iterator[Gap]:
    axes, digits = axes_of(step), variant.options.digits
    blurred = entries(variant.accepted.blur(step))
    for index, (places, entry) in enumerate(zip(product(*(range(len(axis)) for axis in axes)), entries(step.value))):
        if (value := entry.rational) is None:
            continue
        key, (low, high) = rounded(value.p, value.q, digits + 3).trimmed(), span(blurred[index]) or (value, value)
        # An exact value can still be given to fewer digits, so the tolerance is never below half a unit.
        reach = (
            max(high - key.value, key.value - low, power_of_ten(leading_power(value.p, value.q) - digits + 1) / 2)
            if value
            else fmpq(0)
        )
        exponent = leading_power(reach.p, reach.q) - 1 if reach else 0
        tolerance = Decimal(int((reach / power_of_ten(exponent)).ceil()), exponent).trimmed()
        options = [f"={key.positional()}:{tolerance.positional()}"]
        for mistake, answers in variant.wrong.items():
            if (
                step in answers
                and (wrong := entries(answers[step])[index].rational) is not None
                and abs(wrong - value) > tolerance.value
            ):
                near = rounded(wrong.p, wrong.q, digits + 3).trimmed()
                slack = tolerance.value * min(wrong / (value or 1), 1)
                feedback = _in_gap(TEXT.inline(page.say(f"mistakes.{mistake}")))
                options.append(
                    f"%0%{near.positional()}:{rounded(slack.p, slack.q, 2).trimmed().positional()}#{feedback}"
                )
        label = page.entry(step, *places, meaning=True) if places else page.meaning(step)
        line = " ".join([name, ", ".join(axis[place] for axis, place in zip(axes, places))]).strip()
        yield Gap(line, (row(label, "="),), "NUMERICAL", "~".join(options))


def _path_gap(page: Page, variant: Variant, step: Step, name: str) -> Gap:
    best, states = step.value.listed, step.axes[0]
    wrong = {answers[step].listed[0]: mistake for mistake, answers in variant.wrong.items() if step in answers}
    length = len(best[0])
    if len(states) ** length <= _ALL_PATHS:
        offered = set(product(range(len(states)), repeat=length))
    else:
        # Every way through a few doubtful places, so that the right path is not the one that the others resemble most.
        doubtful = [0, length // 3, 2 * length // 3, length - 1]
        choices = [
            (state, (state + 1) % len(states)) if time in doubtful else (state,) for time, state in enumerate(best[0])
        ]
        offered = {*best, *wrong, *product(*choices)}
    options = [
        ("=" if path in best else "%0%")
        + _in_gap(", ".join(states[state] for state in path))
        + (
            f"#{_in_gap(TEXT.inline(page.say(f'mistakes.{wrong[path]}')))}"
            if path in wrong and path not in best
            else ""
        )
        for path in sorted(offered)
    ]
    return Gap(name, page.say("exam.path"), "MC", "~".join(options))


def _gaps(page: Page, variant: Variant, scheme: Scheme) -> list[Gap]:
    gaps: list[Gap] = []
    for step in scheme.finals if not page.model.ring.names else ():
        if not isinstance(step.value, Paths):
            gaps += _number_gaps(page, variant, step, scheme.answers[step])
        elif len(step.axes[0]) > 1 and step.value.count == len(step.value.listed):
            gaps.append(_path_gap(page, variant, step, scheme.answers[step]))
    return gaps if len(gaps) <= _MOST_GAPS else []


def _text_element(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def cloze(exercise: str, code: str, variant: Variant) -> tuple[str, list[str], list[int]]:
    """The question's XML, the line that each gap stands for, and the numbers of the questions that have no gap."""
    sheet = Sheet(variant.solved, variant.options)
    page, options = sheet.page, variant.options
    statement = [
        Paragraph((Strong(page.say("exam.variant", code=code)), f" ({exercise})")),
        *merged(model_blocks(page, worked=False, values=False)),
    ]
    statement.append(page.paragraph("exam.moodle-precision", count=options.digits))
    asked = []
    for scheme in variant.schemes:
        lead = Paragraph(
            (
                Strong(page.say("exam.question", number=scheme.number)),
                " (",
                *points_text(page, scheme.question.points),
                ")",
            )
        )
        wording = [lead, *wording_of(sheet, scheme.question, scheme.finding)]
        asked.append((scheme, wording, _gaps(page, variant, scheme) if scheme.question.points else []))
    posed = [(scheme.question.points / len(gaps), wording, gaps) for scheme, wording, gaps in asked if gaps]
    if not posed:
        raise InputError("Moodle can grade rational numbers and paths, and no answer here is either. Drop --moodle")
    # Weights are whole numbers; a quiz scales their sum to the mark that it gives the question.
    scale = lcm(*(int(weight.q) for weight, _, _ in posed))
    questions = [
        (wording, [(gap.label, f"{{{weight * scale}:{gap.kind}:{gap.alternatives}}}") for gap in gaps])
        for weight, wording, gaps in posed
    ]
    question = Element("question", type="cloze")
    _text_element(question, "name", f"{exercise} {code}")
    text = from_template("moodle", "question.html", options, {"statement": statement, "questions": questions})
    _text_element(question, "questiontext", text, format="html")
    feedback = from_template("moodle", "question.html", options, {"statement": sheet.sections(), "questions": []})
    _text_element(question, "generalfeedback", feedback, format="html")
    SubElement(question, "idnumber").text = f"{exercise}-{code}"
    lines = [gap.line for _, _, gaps in posed for gap in gaps]
    return tostring(question, "unicode"), lines, [scheme.number for scheme, _, gaps in asked if not gaps]


def quiz(course: str, questions: dict[str, Sequence[str]]) -> str:
    """`questions` are by exercise, each of which gets a category."""
    parts = ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>"]
    for exercise, own in questions.items():
        category = Element("question", type="category")
        _text_element(
            category,
            "category",
            "/".join(["$course$", *(level.replace("/", "//") for level in (course, exercise) if level)]),
        )
        parts += [tostring(category, "unicode"), *own]
    return "\n".join([*parts, "</quiz>\n"])
