"""What the readers of both formats collect, and the file that it becomes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import prod
from typing import Any

from derivhmm import limits
from derivhmm.domains.network.model.build import VARIABLES
from derivhmm.errors import InputError, PathStep, quoted, unknown
from derivhmm.reading.yaml_file import YamlFile


@dataclass
class Imported:
    """`lines` has the line of the file for each path into `variables`."""

    path: str
    variables: dict[str, dict[str, Any]] = field(default_factory=dict)
    lines: dict[tuple[PathStep, ...], int] = field(default_factory=dict)

    def declare(self, name: str, values: list[str], line: int) -> None:
        if name in self.variables:
            raise InputError("given-twice", line=line, name=quoted(name))
        self.variables[name], self.lines[name,] = {"values": values}, line

    def values_of(self, name: str, line: int) -> list[str]:
        if name not in self.variables:
            raise InputError(unknown("variable", name, self.variables).cause, line=line)
        values: list[str] = self.variables[name]["values"]
        return values

    def relate(self, name: str, parents: list[str], line: int) -> tuple[int, int]:
        """Give a variable its parents. Returns the rows and the columns of its table."""
        columns, rows = len(self.values_of(name, line)), prod(len(self.values_of(own, line)) for own in parents)
        if "given" in self.variables[name]:
            raise InputError("given-twice", line=line, name=quoted(name))
        self.variables[name]["given"], self.lines[name, "given"] = parents, line
        with at_line(line):
            limits.at_most(limits.TABLE_ENTRIES, rows * columns, "entries in one table")
        return rows, columns

    def fill(self, name: str, rows: Sequence[list[str]], lines: Sequence[int]) -> None:
        own = self.variables[name]
        own["table"], self.lines[name, "table"] = list(rows) if own["given"] else rows[0], lines[0]
        if own["given"]:
            self.lines |= {(name, "table", index): line for index, line in enumerate(lines)}


def require_count(name: str, entries: Sequence[str], needed: int, line: int) -> None:
    if len(entries) != needed:
        raise InputError("table-entry-count", line=line, name=name, found=len(entries), needed=needed)


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.line = error.line or line
        raise


@dataclass(frozen=True)
class FileWithNetwork(YamlFile):
    """A problem whose `variables` come from a network file: the file itself, or a problem file that names it."""

    network: Imported

    @contextmanager
    def locating(self) -> Iterator[None]:
        with super().locating():
            try:
                yield
            except InputError as error:
                if error.file is None and error.path[:1] == (VARIABLES,):
                    lines, path = self.network.lines, error.path[1:]
                    error.line = next((lines[path[:end]] for end in (3, 2, 1) if path[:end] in lines), None)
                    error.file = self.network.path
                raise
