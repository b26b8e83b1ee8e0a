"""The names of lines, and the questions in whose working they may be."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from derivhmm.errors import InputError, unknown
from derivhmm.problems.domain import Domain
from derivhmm.problems.model import Evidence
from derivhmm.problems.problem import Problem, Question
from derivhmm.problems.problem_file import read_question
from derivhmm.problems.result import AnswerPart
from derivhmm.reading.fields import clean, keyword

_NAME = re.compile(r"(?i)(?:q?(?P<number>[0-9]{1,4})[.):]?\s+)?(?:(?P<log>ln|log\s?_?(?:2|10|e)?)[\s-]+)?(?P<rest>.+)")


@dataclass(frozen=True)
class Name:
    """A line's name, taken apart."""

    typed: str
    text: str  # as the trace has it, without the question's number and the logarithm
    questions: tuple[Question, ...]  # that it may belong to, likeliest first
    rank: tuple[int, int]  # where it comes in a derivation
    log: str = ""  # the base; "any" where the name does not say
    is_inverse: bool = False  # it is 1 over that line

    def without_labels(self, stem: str) -> str:
        """As it was typed, less the labels that follow `stem` in its text."""
        return self.typed.removesuffix(self.text[len(stem) :])


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    return re.sub(r"[\s-]", "", keyword(text))


def read_name(problem: Problem, typed: object, raw: object = None, scaled: bool = True) -> Name:
    """`raw` is what was written for it, and `scaled` whether the course normalises at every step."""
    if not (match := _NAME.fullmatch(clean(typed))):
        raise InputError("line-without-name")
    domain, (asked, evidence) = problem.domain, _scope(problem, match["number"])
    first, _, rest = re.sub(r"^([^\W\d_]+)_?(?=\d)", r"\1 ", match["rest"]).partition(" ")
    word, is_inverse = domain.line_word(problem, keyword(first), rest, raw, scaled), False
    if word in domain.lines:
        role = domain.lines[word][1]
        word, is_inverse = role.name, word in role.inverses
    text = f"{word} {rest}".strip() if word in domain.tasks or word in domain.lines else match["rest"]
    questions = [question for question in asked if _belongs_to(text, word, question)]
    implied = _implied_question(domain, text, word, rest, evidence)
    if implied and all(name_key(implied) != name_key(question.text) for question in questions):
        questions.append(read_question(problem, evidence, implied))
    # Failing all else, a line of some question's own working, such as `weights 1`.
    if not (questions := questions or list(asked)):
        raise unknown_line(typed, problem)
    rank, base = domain.rank_of_question(questions[0]), _base(match["log"], problem)
    return Name(clean(typed), text, tuple(questions), rank, base, is_inverse)


def _scope(problem: Problem, number: str | None) -> tuple[tuple[Question, ...], Evidence]:
    """The questions that a name with this number may belong to, and the evidence of any that it implies."""
    asked = problem.questions
    if number is None:
        return asked, problem.evidence or (asked[0].evidence if asked else ())
    if not 1 <= int(number) <= len(asked):
        raise InputError("no-such-question", number=number, count=len(asked))
    return (asked[int(number) - 1],), asked[int(number) - 1].evidence


def _belongs_to(text: str, word: str, question: Question) -> bool:
    is_prefix = bool(re.match(rf"{re.escape(keyword(question.text))}(?!\w)", keyword(text)))
    return is_prefix or name_key(question.text) == name_key(text) or (question.kind == word and question.asks_all)


def _implied_question(domain: Domain, text: str, word: str, rest: str, evidence: Evidence) -> str | None:
    """The question whose answer or working has the line, whether or not the problem asks it."""
    if task := domain.tasks.get(word):
        return f"{word} {task.argument_in(rest)}" if task.argument else word
    if word in domain.lines and (time := re.match("[0-9]{1,9}", rest)):
        return domain.question_with(*domain.lines[word], int(time[0]), evidence)
    task = domain.tasks.get(word.partition("(")[0])
    return text if task and task.argument.startswith("(") else None


def _base(log: str | None, problem: Problem) -> str:
    if not log:
        return ""
    base = re.sub(r"(?i)log\s?_?", "", log).lower().replace("ln", "e") or problem.options.log
    return "any" if base == "none" else base


def unknown_line(typed: object, problem: Problem) -> InputError:
    time, tasks = re.search(r"\d+", str(typed)), problem.domain.tasks.values()
    timed = (f"{word} {time[0] if time else 1}" for word in problem.domain.lines)
    whole = (f"{task.name} {part}".strip() for task in tasks if not task.argument for part in ("", *task.parts))
    return unknown("line", typed, dict.fromkeys([*(question.text for question in problem.questions), *timed, *whole]))


def name_of_part(question: Question, part: AnswerPart) -> str:
    """`filter 2`, `viterbi joint`, `absorption steps`, and so on."""
    return " ".join([question.kind if question.asks_all else question.text, *said_keys(part.keys)])


def said_keys(keys: Iterable[str]) -> list[str]:
    """Those of the keys to a part of an answer that its name has."""
    return [key for key in keys if key not in ("paths", "pieces", "value")]
