"""Which exercise and line each column of a table of responses stands for."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from derivhmm.checking.names import Routes
from derivhmm.checking.scheme import schemes_of
from derivhmm.errors import InputError, quoted
from derivhmm.exams.marking.sitting import POINTS
from derivhmm.problems import Problem, solve
from derivhmm.reading.fields import keyword

Column = tuple[str, str]  # an exercise, and a line of it


class Columns:
    """`problems` has one variant of each exercise."""

    def __init__(self, problems: Mapping[str, Problem]) -> None:
        self.routes = {name: Routes(problem) for name, problem in problems.items()}
        self.asked = {
            name: {keyword(line) for scheme in schemes_of(solve(problem)) for line in scheme.steps.values()}
            for name, problem in problems.items()
        }

    def read(self, headers: Mapping[int, str]) -> tuple[dict[int, Column], list[str]]:
        """The columns by their indices, and the headers that are no lines."""
        columns: dict[int, Column] = {}
        present: set[Column] = set()  # with their lines as keywords
        ignored = []
        for index, header in headers.items():
            if (owner := self.owner(header)) is None:
                ignored.append(header)
            elif (owner[0], keyword(owner[1])) in present:
                raise InputError("column-twice", header=quoted(header))
            else:
                columns[index] = owner
                present.add((owner[0], keyword(owner[1])))
        self._require_no_misspelling(present, ignored)
        return columns, ignored

    def _require_no_misspelling(self, present: set[Column], ignored: Sequence[str]) -> None:
        """A misspelt header would cost the whole class that question."""
        missing = sorted(line for name, lines in self.asked.items() for line in lines if (name, line) not in present)
        for header in ignored:
            if close := get_close_matches(keyword(header.rpartition(":")[2]), missing, 1, 0.75):
                raise InputError("column-misspelt", header=quoted(header), close=quoted(close[0]))
        if not present:
            raise InputError("no-line-columns", example=quoted(min(missing, default="filter 1")))

    def owner(self, header: str) -> Column | None:
        for name in sorted(self.routes, key=len, reverse=True):
            match = re.fullmatch(rf"(?i){re.escape(name)}\s*[:/. ]\s*(.+)", header)
            if match and self._is_line(name, match[1]):
                return name, match[1]
        owners = [name for name in self.routes if self._is_line(name, header)]
        asking = (name for name in owners for own in self.asked[name] if f"{keyword(header)} ".startswith(f"{own} "))
        owners = list(dict.fromkeys(asking)) or owners
        if len(owners) > 1:
            raise InputError("column-ambiguous", header=quoted(header), exercise=owners[0], name=header)
        return (owners[0], header) if owners else None

    def _is_line(self, exercise: str, header: str) -> bool:
        routes = self.routes[exercise]
        if match := POINTS.fullmatch(header):
            return 1 <= int(match[1]) <= len(routes.problem.questions)
        try:
            routes.find(routes.name(header))
        except InputError:
            return False
        return True
