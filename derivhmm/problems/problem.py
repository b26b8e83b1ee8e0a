"""A whole problem: a model, its evidence, and what is asked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from flint import fmpq

from derivhmm.errors import PathStep
from derivhmm.problems.model import Evidence, Example, Model
from derivhmm.problems.options import Options
from derivhmm.reading.fields import keyword

if TYPE_CHECKING:
    from derivhmm.problems.domain import Domain

PROSE = "prose"  # the kind of a question in words


@dataclass(frozen=True)
class Question:
    text: str  # as asked: `filter 2`
    kind: str
    argument: str
    evidence: Evidence
    options: Mapping[str, object] = field(default_factory=dict)
    points: fmpq = field(default_factory=lambda: fmpq(1))
    wording: str = ""  # the author's own, for papers
    path: tuple[PathStep, ...] = ()

    @property
    def asks_all(self) -> bool:
        """Whether it is asked at every time."""
        return keyword(self.argument) == "all"


@dataclass(frozen=True, eq=False)
class Problem:
    domain: Domain
    model: Model
    evidence: Evidence = ()
    questions: tuple[Question, ...] = ()
    data: tuple[Example, ...] = ()
    title: str = ""
    story: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
    typeset: Mapping[str, str] = field(default_factory=dict)
    options: Options = field(default_factory=Options)
    values: Mapping[str, str] = field(default_factory=dict)  # of `let`, as typed, for the story to cite
