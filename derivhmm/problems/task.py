"""One kind of question: how it is asked and solved, what people get wrong in it, and how it is shown."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from derivhmm.document.blocks import Block
from derivhmm.exact.values import Ratio
from derivhmm.problems.context import Context, Route
from derivhmm.problems.problem import PROSE, Question
from derivhmm.problems.result import Result
from derivhmm.reading.fields import as_text
from derivhmm.reading.keys import Key
from derivhmm.trace.quantity import Quantity, Role
from derivhmm.trace.replay import RuleOverride
from derivhmm.trace.step import Step

Work = TypeVar("Work", bound=Context)

# A display gets its domain's page and a step. One that returns None leaves the step to be shown like any other.
Display = Callable[[Any, Step], list[Block] | None]
# From a step of the real working, what a mistake does in place of its rule; None where it cannot be made.
MethodMistake = Callable[[Work, Step], RuleOverride | None]
# From a line's step, the other quantities that people give for it, each with the name of that mistake.
Rivals = Callable[[Work, Question, Step], Iterable[tuple[str, Step]]]


_RIVAL = Role("rival")


def rival() -> Quantity:
    """For a step on the way to a quantity that is given in place of the right one."""
    return Quantity(_RIVAL)


def first_word(text: str) -> str:
    return re.split("[ [(]", text)[0]


@dataclass(frozen=True)
class Task(Generic[Work]):
    """Only the name and the solver are needed. The rest has defaults that suit a question on one route."""

    name: str
    solve: Callable[[Work, Question], Result]
    argument: str = ""  # an example; empty if it takes none
    _: KW_ONLY
    options: tuple[Key[Any], ...] = ()
    parts: tuple[str, ...] = ()  # of its answer, that can be asked alone

    # For checking.
    lines: tuple[Role, ...] = ()  # that can be named with their time, whether or not the problem asks it
    argument_in: Callable[[str], str] = first_word  # from what follows its name in the name of a line
    routes: Callable[[Work, Question, str], Sequence[Route]] | None = None  # the others that have the line named
    mistakes: Mapping[str, MethodMistake[Work]] = field(default_factory=dict)
    rivals: Mapping[Role, Rivals[Work]] = field(default_factory=dict)
    # Where many answers are right: from the entries written, the step to judge them by, and the answer it counts as.
    nearest: Callable[[Work, Result, Mapping[int, Ratio]], tuple[Step, Step] | None] | None = None

    # For sheets: steps that are more than a line of arithmetic, and answers that are more than a box.
    displays: Mapping[Role, Display] = field(default_factory=dict)
    answers: Mapping[Role, Display] = field(default_factory=dict)

    @property
    def example(self) -> str:
        if self.argument.startswith("("):
            return self.name.upper() + self.argument
        return f"{self.name} {self.argument}".strip()


_MODEL_ANSWER = Key(
    "answer", "The model answer to a `prose` question.", read=lambda raw: as_text(raw).strip(), is_named=False
)


def _in_words(work: Context, question: Question) -> Result:
    return Result(PROSE, _MODEL_ANSWER.value_in(question.options), evidence=())


IN_WORDS: Task[Any] = Task(PROSE, _in_words, options=(_MODEL_ANSWER,))
