"""Problem files in Python."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from derivhmm.api.report import Report
from derivhmm.api.shown import Locating
from derivhmm.api.solution import Answer, Solution
from derivhmm.errors import within
from derivhmm.files.yaml_file import YamlFile, read_yaml
from derivhmm.inference.solve import solve
from derivhmm.models import problem as core
from derivhmm.models.build import build_model
from derivhmm.models.data import fields
from derivhmm.models.evidence import read_evidence
from derivhmm.render.tables import is_scaled

if TYPE_CHECKING:
    from derivhmm.api.models import MarkovChain


class Problem:
    """A model with its evidence and questions; from `load`, or from a model's `problem`."""

    def __init__(self, problem: core.Problem, locating: Locating = nullcontext) -> None:
        self._problem, self._locating = problem, locating

    @property
    def model(self) -> MarkovChain:
        """An `HMM` if there is anything to observe."""
        from derivhmm.api.models import model_around

        return model_around(self._problem)

    @property
    def questions(self) -> list[str]:
        return [question.text for question in self._problem.questions]

    def with_options(self, **options: Any) -> Problem:
        """With these display options as its own."""
        return Problem(replace(self._problem, options=self._problem.options.changed(options)), self._locating)

    def _asking(self, questions: Sequence[Any]) -> core.Problem:
        problem = self._problem
        asked = tuple(core.read_question(problem.model, problem.evidence, question) for question in questions)
        return replace(problem, questions=asked) if asked else problem

    def solve(self, *questions: str | Mapping[str, Any]) -> Solution:
        """The questions given, or else the problem's own."""
        problem = self._asking(questions)
        with self._locating():
            return Solution(solve(problem, is_scaled(problem.options)), self._locating)

    def ask(self, question: str, **options: Any) -> Answer:
        """One question, with the options of its long form."""
        return self.solve({"ask": question, **options})[0]

    def check(self, answers: Mapping[str, Any] | str | Path) -> Report:
        """`answers` maps line names to what was written, or is the path of an answers file."""
        from derivhmm.marking.check import check
        from derivhmm.marking.routes import Routes

        file = read_yaml(Path(answers)) if isinstance(answers, str | PathLike) else None
        with self._locating():
            scaled = is_scaled(self._problem.options)
        with file.locating() if file else nullcontext():
            return Report(check(Routes(self._problem, scaled), file.data if file else answers), self._locating)

    def line_names(self) -> dict[str, tuple[str, ...]]:
        """The lines of the working, each with the labels of its entries."""
        from derivhmm.marking.scheme import schemes_of
        from derivhmm.marking.shapes import axes_of

        lines: dict[str, tuple[str, ...]] = {}
        for scheme in schemes_of(self.solve()._solved):
            joints = {step: name for step, name in scheme.extras.items() if name.endswith(" joint")}
            lines |= {name: (axes_of(step) or ((),))[-1] for step, name in (scheme.steps | joints).items()}
        return lines

    def _repr_html_(self) -> str:
        return self.model._repr_html_()

    def __repr__(self) -> str:
        return f"<Problem {self._problem.title!r}: {', '.join(self.questions)}>"


def load(path: str | Path, *, evidence: Any = None, let: Mapping[Any, Any] | None = None) -> Problem:
    """Read a problem file. `evidence` and `let` take the place of the file's own."""
    return from_file(read_yaml(path), evidence, let)


def from_file(
    file: YamlFile, evidence: Any = None, let: Mapping[Any, Any] | None = None, free: bool = False
) -> Problem:
    """With `free`, a model that `let` leaves without a parameter gets its parameters back."""
    with file.locating():
        keys = fields(file.data, core.PROBLEM_KEYS)
        if evidence is not None:
            keys["evidence"] = evidence
            model = build_model(keys, let)
    if evidence is not None:
        with within(called="--evidence"):
            read_evidence(model, evidence)
    with file.locating():
        problem = core.read_problem(keys, let)
        if free and not problem.model.ring.names and "let" in keys:
            dependent = {name: raw for name, raw in keys["let"].items() if core.mentions_parameter(raw)}
            problem = core.read_problem(keys | {"let": dependent}, let)
    if folder := problem.options.templates:
        problem = replace(problem, options=replace(problem.options, templates=str(Path(file.path).parent / folder)))
    return Problem(problem, file.locating)
