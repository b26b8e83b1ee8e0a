"""What a question's solver returns, and how solvers make themselves known."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from derivhmm.errors import InputError, counted
from derivhmm.inference.working import Working
from derivhmm.models.data import keyword, whole_number
from derivhmm.models.problem import Question
from derivhmm.trace.step import Step


@dataclass(frozen=True)
class Remark:
    """A sentence of the language tables, then the working that leads to `steps`."""

    sentence: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    shown: str = "full"  # or "table", for each pass as one; or "results", for `steps` alone


@dataclass(frozen=True)
class Finding:
    """`value` is a step, or dicts and lists of steps. `method` names its title and formula in the tables."""

    method: str
    value: Any
    facts: Mapping[str, Any] = field(default_factory=dict)
    outline: tuple[Remark, ...] = ()  # before whatever working is still needed
    notes: tuple[Remark, ...] = ()  # after the answer
    provided: tuple[Step, ...] = ()  # numbers that must not be 0, though the answer no longer divides by them
    generic: bool = False  # it rests on which entries are 0, so it does not hold where a parameter makes another 0
    closed: tuple[tuple[int, ...], ...] = ()  # it holds only where these states are recurrent, and no others

    @property
    def results(self) -> list[Step]:
        return [step for _, step in parts_of(self.value)]

    @property
    def steps(self) -> list[Step]:
        return [*(step for remark in (*self.outline, *self.notes) for step in remark.steps), *self.results]


def parts_of(value: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Step]]:
    """The steps in a finding's value, each with the keys that lead to it."""
    if isinstance(value, Step):
        yield keys, value
    elif isinstance(value, Mapping):
        for key, part in value.items():
            yield from parts_of(part, (*keys, key))
    elif isinstance(value, list):
        for place, part in enumerate(value, 1):
            yield from parts_of(part, (*keys, str(place)) if len(value) > 1 else keys)


Solver = Callable[[Working, Question], Finding]


@dataclass(frozen=True)
class Kind:
    solver: Solver
    argument: str  # an example; empty if it takes none
    options: tuple[str, ...]
    parts: tuple[str, ...]  # of its answer, that can be asked alone


KINDS: dict[str, Kind] = {}


def solves(
    kind: str, argument: str = "", options: tuple[str, ...] = (), parts: tuple[str, ...] = ()
) -> Callable[[Solver], Solver]:
    def register(solver: Solver) -> Solver:
        KINDS[kind] = Kind(solver, argument, options, parts)
        return solver

    return register


def require_evidence(work: Working, question: Question) -> int:
    """The number of observations."""
    if not work.model.sensors:
        raise InputError("it needs observations, and this model is a plain chain. Add `alphabet` and `emission`")
    if not question.evidence:
        raise InputError("it needs observations. Add `evidence`, or give --evidence")
    return len(question.evidence)


def at_times(
    work: Working, question: Question, answer: Callable[[int], Step], earliest: int, latest: int, vectors: int
) -> tuple[Any, dict[str, Any]]:
    """The answer at the time asked, or keyed by every time from 1; and that time as a fact.

    `vectors` is about how many the working keeps for each time.
    """
    if keyword(question.argument) == "all":
        work.afford_every_time(question.evidence, vectors)
        return {str(time): answer(time) for time in range(1, latest + 1)}, {}
    time = whole_number(question.argument, "the time")
    if time < earliest:
        cause = "there is no X0 under `initial`" if work.model.start_time else "observations are numbered from 1"
        raise InputError(f"time {time} is too early: {cause}")
    if time > latest:
        advice = f" For a later time, ask `predict {time}`" * (question.kind in ("filter", "smooth"))
        raise InputError(f"with {counted(len(question.evidence), 'observation')}, the last time is {latest}.{advice}")
    return answer(time), {"t": time}
