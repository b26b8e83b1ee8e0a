"""The result of checking a calculation."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from derivhmm.api.renderable import Renderable
from derivhmm.problems import Options, language_of
from derivhmm.reading.yaml_file import Locating
from derivhmm.sheets.solution import as_json

if TYPE_CHECKING:
    from derivhmm.checking import judge
    from derivhmm.checking.check import Checked


class Verdict(NamedTuple):
    name: str
    verdict: judge.Verdict
    mistake: str | None
    alternatives: tuple[str, ...]


class Skipped(NamedTuple):
    source: int
    text: str
    reason: str


class Report(Renderable):
    def __init__(self, checked: Checked, locating: Locating) -> None:
        super().__init__(checked.work.problem.options, locating)
        self._checked, self._hint = checked, False

    @property
    def lines(self) -> list[Verdict]:
        """In the order of a working's file, or else of the derivation."""
        return [Verdict(j.line.name, j.verdict, next(iter(j.causes), None), j.causes[1:]) for j in self._checked.lines]

    @property
    def sources(self) -> list[int | None]:
        """For each of the `lines`, its line in the file."""
        return [judged.line.source for judged in self._checked.lines]

    @property
    def skipped(self) -> list[Skipped]:
        """What looked like a calculation in a working, and was not understood."""
        language = language_of(self._options)
        return [Skipped(own.source, own.text, own.reason.text(language)) for own in self._checked.skipped]

    @property
    def first_error(self) -> str | None:
        first = self._checked.first_error
        return first.line.name if first else None

    @property
    def passed(self) -> bool:
        """Whether every line is correct."""
        return self._checked.passed

    def hint(self) -> Report:
        """The same report, which renders the place and the cause but not the answers."""
        other = copy(self)
        other._hint = True
        return other

    def __getitem__(self, name: str) -> Verdict:
        """The first line of that name."""
        return {line.name: line for line in reversed(self.lines)}[name]

    def _render(self, options: Options) -> str | bytes:
        from derivhmm.checking.report import report_part
        from derivhmm.checking.report_data import report_data

        if options.format == "json":
            return as_json(report_data(self._checked, options, self._hint))
        from derivhmm.output.templates import rendered

        return rendered(report_part(self._checked, options, self._hint), options)

    def __repr__(self) -> str:
        return f"<Report: {', '.join(f'{line.name} {line.verdict}' for line in self.lines)}>"
