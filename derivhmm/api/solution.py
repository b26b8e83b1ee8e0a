"""Answers, and the solution that holds them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property
from operator import add, ge, gt, le, lt, matmul, mul, sub, truediv
from typing import TYPE_CHECKING, Any, overload

from derivhmm.api.renderable import Locating, Renderable
from derivhmm.api.values import labels_of, substituted, with_entries
from derivhmm.exact.bridge import is_sympy
from derivhmm.problems.languages import notation_of
from derivhmm.problems.options import Options
from derivhmm.problems.solve import Solved, solve
from derivhmm.reading.containers import HasValue, unwrapped
from derivhmm.sheets.solution import solution_in
from derivhmm.trace.export import Trace, exact_texts, plain, sympy_values

if TYPE_CHECKING:
    from derivhmm.api.formula import Formula


class _Worked(Renderable):
    def __init__(self, solved: Solved, locating: Locating = nullcontext) -> None:
        super().__init__(solved.problem.options, locating)
        self._solved = solved

    @property
    def trace(self) -> Trace:
        """Every step, with its inputs, rule and exact result."""
        return self._solved.trace

    def _render(self, options: Options) -> str | bytes:
        return solution_in(solved_for(self._solved, options), options)


def solved_for(solved: Solved, options: Options) -> Solved:
    """Worked again if the notation asked for takes the other route."""
    is_same = notation_of(options).scaled == solved.work.route.scaled or solved.problem.model.ring.names
    return solved if is_same else solve(solved.problem, options)


def _operator(operation: Callable[[Any, Any], Any], reflected: bool = False) -> Callable[[Answer, Any], Any]:
    def method(self: Answer, other: Any) -> Any:
        if operation in (add, sub):
            mine, theirs = labels_of(self.value), labels_of(unwrapped(other))
            if mine and theirs and mine != theirs:
                raise TypeError("these answers have different labels, or have them in another order")
        operands = self._sympy_(), other._sympy_() if hasattr(other, "_sympy_") else other
        return operation(*operands[:: -1 if reflected else 1])

    return method


class Answer(_Worked, HasValue):
    """One question's answer. It behaves as its `value` does; in arithmetic, a vector or a table is a sympy Matrix."""

    __add__, __radd__ = _operator(add), _operator(add, True)
    __sub__, __rsub__ = _operator(sub), _operator(sub, True)
    __mul__, __rmul__ = _operator(mul), _operator(mul, True)
    __matmul__, __rmatmul__ = _operator(matmul), _operator(matmul, True)
    __truediv__, __rtruediv__ = _operator(truediv), _operator(truediv, True)
    __pow__, __rpow__ = _operator(pow), _operator(pow, True)
    __lt__, __le__, __gt__, __ge__ = _operator(lt), _operator(le), _operator(gt), _operator(ge)

    @property
    def question(self) -> str:
        return self._solved.problem.questions[0].text

    @cached_property
    def value(self) -> Any:
        """A sympy number or expression, or dicts and lists of them, in the shape that JSON has."""
        return with_entries(plain(self._solved.results[0].value, sympy_values(self._solved.problem.model.ring)))

    def formula(self, entry: str | None = None) -> Formula:
        """The answer, or one entry of it, as a formula to question."""
        from derivhmm.api.formula import Formula

        return Formula(self._solved, entry, self._locating)

    def __getitem__(self, key: Any) -> Any:
        return self.value[str(key) if isinstance(self.value, Mapping) else key]

    def __iter__(self) -> Iterator[Any]:
        yield from self.value

    def __len__(self) -> int:
        return len(self.value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __eq__(self, other: object) -> bool:
        return bool(self.value == unwrapped(other))

    def subs(self, *arguments: Any, **options: Any) -> Any:
        return substituted(self.value, *arguments, **options)

    def __hash__(self) -> int:
        return hash(self.value)

    def __getattr__(self, name: str) -> Any:
        """`evalf` and the value's other methods."""
        if name.startswith("_") or name == "value":
            raise AttributeError(name)
        return getattr(self.value, name)

    def _sympy_(self) -> Any:
        return self.value if is_sympy(self.value) else self.value._sympy_()

    def _latex(self, printer: Any) -> Any:
        return printer._print(self.value)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        return numpy.array(self.value, dtype=dtype or object)

    def __neg__(self) -> Any:
        return -self._sympy_()

    def __abs__(self) -> Any:
        return abs(self._sympy_())

    def __round__(self, digits: int | None = None) -> Any:
        return round(self.value, digits)

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value.evalf(60) if is_sympy(self.value) else self.value, spec) if spec else str(self)

    def __repr__(self) -> str:
        exact = plain(self._solved.results[0].value, exact_texts(self._solved.problem.model.ring))
        text = str(exact).replace("'", "")
        return f"<{self.question}: {text if len(text) <= 500 else text[:500] + '...'}>"


class Solution(_Worked, Sequence[Answer]):
    """A problem's answers, by position or by the question's text."""

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        solved = self._solved
        return tuple(
            Answer(Solved(replace(solved.problem, questions=(question,)), solved.work, (result,)), self._locating)
            for question, result in solved.answers
        )

    @overload
    def __getitem__(self, key: int | str) -> Answer: ...
    @overload
    def __getitem__(self, key: slice) -> Sequence[Answer]: ...
    def __getitem__(self, key: int | str | slice) -> Answer | Sequence[Answer]:
        if isinstance(key, str):
            return {answer.question: answer for answer in reversed(self.answers)}[key]
        return self.answers[key]

    def __len__(self) -> int:
        return len(self.answers)

    def __repr__(self) -> str:
        return f"Solution({', '.join(map(repr, self.answers))})"
