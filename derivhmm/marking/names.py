"""The names of lines, and the questions in whose working they may be."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from derivhmm.errors import InputError, unknown
from derivhmm.inference.finding import KINDS, Finding, parts_of
from derivhmm.models.containers import as_list
from derivhmm.models.data import clean, keyword
from derivhmm.models.problem import Problem, Question, read_question
from derivhmm.trace.step import Step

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

    def without_labels(self, stem: str) -> str:
        """As it was typed, less the labels that follow `stem` in its text."""
        return self.typed.removesuffix(self.text[len(stem) :])

    @property
    def rank(self) -> tuple[int, int]:
        """Its place in a derivation."""
        question = self.questions[0]
        time = int(digits[0]) if (digits := re.match("[0-9]{1,9}", question.argument)) else 0
        kind = _ORDER.index(question.kind) if question.kind in _ORDER else len(_ORDER)
        return kind, -time if question.kind == "backward" else time


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    return re.sub(r"[\s-]", "", keyword(text))


def read_name(problem: Problem, typed: Any, raw: Any = None, scaled: bool = True) -> Name:
    """`scaled` is False where the course works without normalising, and so has no α but the forward message."""
    if not (match := _NAME.fullmatch(clean(typed))):
        raise InputError("a line needs a name, such as `filter 2`")
    asked, evidence = problem.questions, problem.evidence
    if match["number"]:
        if not 1 <= int(match["number"]) <= len(asked):
            raise InputError(f"there is no question {match['number']}: the problem has {len(asked)}")
        asked = (asked[int(match["number"]) - 1],)
    if asked and (match["number"] or not evidence):
        evidence = asked[0].evidence
    word, _, rest = re.sub(r"^([^\W\d_]+)_?(?=\d)", r"\1 ", match["rest"]).partition(" ")
    word = _SYNONYMS.get(keyword(word), keyword(word))
    if word == "alpha" and (not scaled or " " in rest or _is_vector(raw)):
        word = "forward"  # Rabiner's α
    if word == "predicted" and not problem.model.sensors:
        word = "predict"
    text = f"{word} {rest}".strip() if word in KINDS or word in _INTERMEDIATE else match["rest"]
    questions = [question for question in asked if _belongs_to(text, word, question)]
    implied = _implied_question(text, word, rest, len(evidence))
    if implied and all(name_key(implied) != name_key(question.text) for question in questions):
        questions.append(read_question(problem.model, evidence, implied))
    # Failing all else, a line of some question's own working, such as `weights 1`.
    if not (questions := questions or list(asked)):
        raise unknown_line(typed, problem)
    return Name(clean(typed), text, tuple(questions), _base(match["log"], problem))


def _belongs_to(text: str, word: str, question: Question) -> bool:
    return (
        bool(re.match(rf"{re.escape(keyword(question.text))}(?!\w)", keyword(text)))
        or name_key(question.text) == name_key(text)
        or (question.kind == word and keyword(question.argument) == "all")
    )


def _implied_question(text: str, word: str, rest: str, observations: int) -> str | None:
    """The question whose answer or working has the line, whether or not the problem asks it."""
    if word in _INTERMEDIATE and (time := re.match("[0-9]{1,9}", rest)):
        kind, earlier = _INTERMEDIATE[word]
        kind = "predict" if word == "predicted" and int(time[0]) > observations else kind
        return f"{kind} {int(time[0]) - earlier}"
    if word == "hitting":
        return re.sub(r"(?i)(?<=hitting )(.+?)(?: return)? (?:probability|steps)\b.*", r"\1", text)
    if word in ("p", "path", "filter-limit") or name_key(text).startswith("p("):
        return text
    if word in KINDS:
        return f"{word} {re.split('[ [(]', rest)[0]}" if KINDS[word].argument else word
    return None


def _base(log: str | None, problem: Problem) -> str:
    if not log:
        return ""
    base = re.sub(r"(?i)log\s?_?", "", log).lower().replace("ln", "e") or problem.options.log
    return "any" if base == "none" else base


def _is_vector(raw: Any) -> bool:
    if isinstance(raw, str):
        return bool(re.search(r";|[\d%],?\s+[\d.]", raw))
    return isinstance(raw, Mapping) or len(as_list(raw) or ()) > 1


def unknown_line(typed: Any, problem: Problem) -> InputError:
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
