"""Answers, and the solution that holds them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from derivhmm.api.shown import Locating, Renderable
from derivhmm.inference.solve import Solved, Trace, solve
from derivhmm.models.options import Options
from derivhmm.render.solution import solution_in
from derivhmm.render.tables import is_scaled
from derivhmm.trace.export import exact_texts, plain, sympy_values

if TYPE_CHECKING:
    from derivhmm.api.formula import Formula


class _Worked(Renderable):
    def __init__(self, solved: Solved, locating: Locating = nullcontext) -> None:
        self._solved, self._options, self._locating = solved, solved.problem.options, locating

    @property
    def trace(self) -> Trace:
        """Every step, with its inputs, rule and exact result."""
        return self._solved.trace

    def _render(self, options: Options) -> str | bytes:
        return solution_in(solved_for(self._solved, options), options)


def solved_for(solved: Solved, options: Options) -> Solved:
    """Worked again if the notation asked for takes the other route."""
    scaled = is_scaled(options)
    return solved if scaled == solved.work.scaled or solved.problem.model.ring.names else solve(solved.problem, scaled)


class Answer(_Worked):
    """One question's answer. It indexes, iterates and compares as its `value` does."""

    @property
    def question(self) -> str:
        return self._solved.problem.questions[0].text

    @cached_property
    def value(self) -> Any:
        """A sympy number or expression, or dicts and lists of them, in the shape that JSON has."""
        return plain(self._solved.findings[0].value, sympy_values(self._solved.problem.model.ring))

    def formula(self, entry: str | None = None) -> Formula:
        """The answer, or one entry of it, as a formula to question."""
        from derivhmm.api.formula import Formula

        return Formula(self._solved, entry, self._locating)

    def __getitem__(self, key: Any) -> Any:
        return self.value[str(key) if isinstance(self.value, Mapping) else key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.value)

    def __len__(self) -> int:
        return len(self.value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def keys(self) -> Any:
        return self.value.keys()

    def values(self) -> Any:
        return self.value.values()

    def items(self) -> Any:
        return self.value.items()

    def __eq__(self, other: object) -> bool:
        return self.value == (other.value if isinstance(other, Answer) else other)

    def _sympy_(self) -> Any:
        """Lets a single number take part in sympy's arithmetic."""
        if not hasattr(self.value, "free_symbols"):
            raise AttributeError("the answer has several entries")
        return self.value

    def __float__(self) -> float:
        return float(self.value)

    def __repr__(self) -> str:
        exact = plain(self._solved.findings[0].value, exact_texts(self._solved.problem.model.ring))
        text = str(exact).replace("'", "")
        return f"<{self.question}: {text if len(text) <= 500 else text[:500] + '...'}>"


class Solution(_Worked, Sequence[Answer]):
    """A problem's answers, by position or by the question's text."""

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        solved = self._solved
        return tuple(
            Answer(Solved(replace(solved.problem, questions=(question,)), solved.work, (finding,)), self._locating)
            for question, finding in solved.answers
        )

    @overload
    def __getitem__(self, key: int | str) -> Answer: ...
    @overload
    def __getitem__(self, key: slice) -> Sequence[Answer]: ...
    def __getitem__(self, key: int | str | slice) -> Answer | Sequence[Answer]:
        return (
            {answer.question: answer for answer in reversed(self.answers)}[key]
            if isinstance(key, str)
            else self.answers[key]
        )

    def __len__(self) -> int:
        return len(self.answers)

    def __repr__(self) -> str:
        return f"Solution({', '.join(map(repr, self.answers))})"
