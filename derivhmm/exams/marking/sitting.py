"""One row of a table of responses."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from flint import fmpq

from derivhmm.exams.marking.marks import Note

Rows = Sequence[tuple[int, Sequence[str]]]  # each with its number in the file
Gaps = Mapping[str, Mapping[str, Sequence[str]]]  # the line that each of Moodle's gaps stands for, by code and exercise
POINTS = re.compile(r"(?i)q?([0-9]{1,4})\.? (?:points|punti)")


class Sheet(NamedTuple):
    name: str  # empty for a CSV file
    rows: Rows


@dataclass
class Sitting:
    row: int
    student: str
    codes: dict[str, str]  # by exercise, as typed; Moodle draws one for each
    answers: dict[str, dict[str, str]] = field(default_factory=dict)  # by exercise, then line
    sheet: str = ""  # where a workbook has several
    identity: dict[str, str] = field(default_factory=dict)  # by header, such as an ID number
    doubts: list[Note] = field(default_factory=list)  # for review
    unmarkable: bool = False
    shown: dict[str, str] = field(default_factory=dict)  # by exercise, the text of the question in Moodle
    moodle_share: fmpq | None = None  # Moodle's own grade, from 0 to 1

    @property
    def place(self) -> str:
        return f"{self.sheet}!{self.row}" if self.sheet else str(self.row)


@dataclass(frozen=True)
class Responses:
    sittings: list[Sitting]
    notes: list[str]
