"""The names of lines: which step each one means, and what was written there."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, quoted, unknown
from derivhmm.exact.bridge import is_sympy
from derivhmm.exact.decimals import logarithm
from derivhmm.exact.values import Matrix, Ratio, entries
from derivhmm.inference.classes import Classes
from derivhmm.inference.finding import KINDS, Finding, parts_of
from derivhmm.inference.particles import Particles
from derivhmm.inference.solve import answer
from derivhmm.inference.working import Working
from derivhmm.marking.written import Written, cells_of, exponentiated, inverted, read_numbers
from derivhmm.models.data import as_list, clean, keyword
from derivhmm.models.labels import Labels
from derivhmm.models.problem import Problem, Question, read_question
from derivhmm.trace.step import Axes, Paths, Step, ancestry

# The question whose working has each intermediate line, and how many steps earlier its time is.
_INTERMEDIATE = {
    **dict.fromkeys(("predicted", "updated", "normaliser", "alpha"), ("filter", 0)),
    "combined": ("smooth", 0),
    "weighted": ("backward", 1),
    "best": ("trellis", 0),
}
_SYNONYMS = {
    "normalizer": "normaliser",
    "beta": "backward",
    "gamma": "smooth",
    "delta": "trellis",
    "xi": "pairwise",
    "α": "alpha",
}
_ORDER = ("filter", "forward", "likelihood", "predict", "backward", "smooth", "pairwise", "trellis", "viterbi")
_NAME = re.compile(r"(?i)(?:q?(?P<number>[0-9]{1,4})[.):]?\s+)?(?:(?P<log>ln|log\s?_?(?:2|10|e)?)[\s-]+)?(?P<rest>.+)")


@dataclass(frozen=True)
class Name:
    """A line's name, taken apart."""

    typed: str
    text: str  # without the question's number and the logarithm
    questions: tuple[Question, ...]  # that it may belong to, likeliest first
    log: str = ""  # the base; "any" where the name does not say

    @property
    def rank(self) -> tuple[int, int]:
        """Its place in a derivation."""
        question = self.questions[0]
        time = int(digits[0]) if (digits := re.match("[0-9]{1,9}", question.argument)) else 0
        kind = _ORDER.index(question.kind) if question.kind in _ORDER else len(_ORDER)
        return kind, -time if question.kind == "backward" else time


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    step: Step
    question: Question
    finding: Finding
    raw: Any
    written: Written | None = None
    problem: str = ""  # why it cannot be read
    log: str = ""

    @property
    def typed(self) -> str:
        """What was written, on one line."""
        raw = self.raw
        while isinstance(raw, Mapping) and len(raw) == 1:
            raw = next(iter(raw.values()))
        return raw if isinstance(raw, str) else re.sub(r"[\[\]']", "", str(raw))

    @property
    def is_alpha(self) -> bool:
        return self.step.role == "normaliser" and "normali" not in self.name.casefold()


def _key(text: str) -> str:
    return re.sub(r"[\s-]", "", keyword(text))


def read_name(problem: Problem, typed: Any, raw: Any = None) -> Name:
    if not (match := _NAME.fullmatch(clean(typed))):
        raise InputError("a line needs a name, such as `filter 2`")
    text, asked = match["rest"], problem.questions
    if match["number"]:
        if not 1 <= int(match["number"]) <= len(asked):
            raise InputError(f"there is no question {match['number']}: the problem has {len(asked)}")
        asked = asked[int(match["number"]) - 1 :][:1]
    log = match["log"] and (re.sub(r"(?i)log\s?_?", "", match["log"]).lower().replace("ln", "e") or problem.options.log)
    word, _, rest = re.sub(r"^([^\W\d_]+)_?(?=\d)", r"\1 ", text).partition(" ")
    word = _SYNONYMS.get(keyword(word), keyword(word))
    if word == "alpha" and (len(as_list(raw) or ()) > 1 or isinstance(raw, Mapping) or ";" in str(raw)):
        word = "forward"  # Rabiner's α is a vector
    text = f"{word} {rest}".strip() if word in KINDS or word in _INTERMEDIATE else text
    evidence = asked[0].evidence if asked and (match["number"] or not problem.evidence) else problem.evidence
    own = [question for question in asked if re.match(rf"{re.escape(keyword(question.text))}(?![\w])", keyword(text))]
    own += [question for question in asked if _key(question.text) == _key(text)]
    own += [question for question in asked if question.kind == word and keyword(question.argument) == "all"]
    if word in _INTERMEDIATE and (time := re.match("[0-9]{1,9}", rest)):
        kind, earlier = _INTERMEDIATE[word]
        kind = "predict" if word == "predicted" and int(time[0]) > len(evidence) else kind
        guesses = [f"{kind} {int(time[0]) - earlier}"]
    elif word in KINDS or _key(text).startswith("p("):
        takes = KINDS.get(word, KINDS["p"]).argument
        guesses = [
            text
            if word not in KINDS or word in ("p", "path", "hitting", "filter-limit")
            else f"{word} {re.split('[ [(]', rest)[0] * bool(takes)}"
        ]
    else:
        guesses = []
    guesses = [guess for guess in guesses if all(_key(guess) != _key(question.text) for question in own)]
    # Failing all else, a line of some question's own working, such as `weights 1`.
    questions = [*own, *(read_question(problem.model, evidence, guess) for guess in guesses)] or list(asked)
    if not questions:
        raise _unknown_line(typed, problem)
    return Name(clean(typed), text, tuple(questions), {None: "", "none": "any"}.get(log, log))


def _unknown_line(typed: Any, problem: Problem) -> InputError:
    time = re.search(r"\d+", str(typed))
    timed = [
        f"{word} {time[0] if time else 1}"
        for word in (*_INTERMEDIATE, "filter", "forward", "backward", "smooth", "trellis")
    ]
    return unknown(
        "line",
        typed,
        dict.fromkeys([*(q.text for q in problem.questions), *timed, "viterbi", "viterbi joint", "likelihood"]),
    )


def result_names(question: Question, finding: Finding) -> Iterator[tuple[str, Step]]:
    """`filter 2`, `viterbi joint`, `absorption steps`, and so on."""
    stem = question.kind if keyword(question.argument) == "all" else question.text
    for keys, step in parts_of(finding.value):
        yield " ".join([stem, *(key for key in keys if key not in ("paths", "pieces", "value"))]), step


def finding_of(work: Working, question: Question) -> Finding:
    key = (question.text, question.path, question.evidence)
    return work.once(key, lambda: answer(work, replace(question, path=())))


def find_line(work: Working, name: Name, raw: Any) -> Line:
    wanted, parts = re.sub(r"^alpha", "normaliser", name.text), list[str]()
    for question in name.questions:
        limits.at_most(limits.CHECKED_OBSERVATIONS, len(question.evidence), "observations in a calculation to check")
        finding = finding_of(work, question)
        named = dict(result_names(question, finding))
        if not any(_key(text) == _key(wanted) for text in named):
            parts += list(named) if _key(wanted).startswith(_key(question.text)) else []
            named = {step.name: step for step in ancestry(finding.steps) if step.rule} | named
        for text, step in sorted(named.items(), key=lambda pair: -len(pair[0])):
            if _key(text) == _key(wanted):
                line = _read(work, name, Line(name.typed, step, question, finding, raw))
                return _by_support(line) if question.kind == "stationary" else line
            # `filter 2 rain` is one entry of `filter 2`.
            labels = re.fullmatch(rf"(?i){re.escape(text)}(?: |(?=[\[(]))[\[(]?(.+?)[\])]?", wanted)
            if labels and axes_of(step) and (entry := _entry(axes_of(step), labels[1], raw)) is not None:
                return _read(work, name, Line(name.typed, step, question, finding, entry))
    if len(parts := list(dict.fromkeys(parts))) > 1:
        raise InputError(f"{quoted(name.typed)} has several parts. Name one: {', '.join(parts[:12])}")
    raise _unknown_line(name.typed, work.problem)


def _by_support(line: Line) -> Line:
    """Stationary distributions come in no particular order, so each is judged against its own closed class."""
    places = {place for place, entry in line.written.entries.items() if entry.value} if line.written else set()
    own = [step for step in line.finding.results if places and all(step.value[place] for place in places)]
    return replace(line, step=own[0]) if own else line


def _entry(axes: Axes, labels: str, raw: Any) -> Any:
    first = Labels(axes[0])
    if first.find(labels) is not None:
        return {labels: raw}
    row, *rest = first.words(labels)
    return {row: {rest[0]: raw}} if len(axes) == 2 and len(rest) == 1 and first.find(row) is not None else None


def axes_of(step: Step) -> Axes:
    """The labels of its numbers; none if it is a single number, or no numbers at all."""
    value = step.value
    if isinstance(value, Ratio | Paths | Particles | Classes) or not hasattr(value, "__iter__"):
        return ()
    return step.axes[:2] if isinstance(value, Matrix) or isinstance(next(iter(value)), tuple) else step.axes[:1]


def is_algebraic(step: Step) -> bool:
    value = step.value
    return isinstance(value, tuple) and (is_sympy(value[0]) or isinstance(value[0], tuple))


def flat_entries(step: Step, value: Any = None) -> list[Any]:
    """A value's numbers row by row, whether they are flint's or sympy's; by default, the step's own."""
    value = step.value if value is None else value
    if not is_algebraic(step):
        return entries(value)
    return [entry for part in value for entry in (part if isinstance(part, tuple) else (part,))]


def _read(work: Working, name: Name, line: Line) -> Line:
    try:
        written = _written(work, name, line)
        if not name.log or not written.entries:
            return replace(line, written=inverted(written) if line.is_alpha else written)
        if work.model.ring.names:
            raise InputError("logarithms can be checked only where every parameter has a value")
        base, terms = _base(name.log, written, line.step), 2 * (line.step.time or len(line.question.evidence)) + 2
        return replace(line, written=exponentiated(written, base, terms), log=base)
    except InputError as error:
        return replace(line, problem=error.message)


def _written(work: Working, name: Name, line: Line) -> Written:
    step, raw = line.step, line.raw
    if isinstance(step.value, Paths | Particles | Classes):
        labels, items = Labels(step.axes[0], "state"), as_list(raw)
        if isinstance(raw, Mapping):
            raise InputError("a list of states is expected here")
        if items and as_list(items[0]) is not None:
            groups = items
        else:
            text = str(raw)
            between = r"[;|]" if isinstance(step.value, Classes) and "|" not in text else r"\||\s+(?:or|oppure)\s+"
            # Brackets around a group are dropped, unless labels have brackets of their own.
            around = " " if any(set(label) & set("[](){}") for label in labels) else "[](){}⟨⟩ "
            between += r"|\}\s*,?\s*\{" * (around != " ")
            groups = [items] if items is not None else [part.strip(around) for part in re.split(between, text)]
        return Written(labels=tuple(labels.places(group) for group in groups))
    if not (isinstance(step.value, Ratio) or axes_of(step)):
        raise InputError(f"{quoted(name.typed)} is not a line that can be checked")
    if not (cells := cells_of(raw, axes_of(step))):
        raise InputError("it has no number")
    return read_numbers(cells, work.model.ring, step.facts.get("n"))


def _base(base: str, written: Written, step: Step) -> str:
    """Where the name does not say, the base under which the figure is nearest to the truth."""
    if base != "any":
        return base
    pairs = [
        (e.value.rational, key.rational)
        for place, e in written.entries.items()
        if e.value.den and (key := entries(step.value)[place])
    ]
    return min(
        ("e", "2", "10"), key=lambda own: sum(abs(theirs - logarithm(key, own, 6)[0].value) for theirs, key in pairs)
    )
