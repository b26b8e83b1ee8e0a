"""A class's answers, from the rows of a table: the lecturer's own, or Moodle's responses export."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise

from derivhmm import limits
from derivhmm.errors import InputError, quoted
from derivhmm.inference.solve import solve
from derivhmm.marking.lines import find_line, read_name
from derivhmm.marking.scheme import schemes_of
from derivhmm.models.data import clean, keyword
from derivhmm.models.problem import Problem

Rows = Sequence[tuple[int, Sequence[str]]]  # each with its number in the file
_STUDENT = ("student", "studente", "name", "nome", "matricola")
_VARIANT = ("variant", "variante")
_CODE = re.compile(r"\bV[0-9]{2,5}\b")
_PART = re.compile(r"(?:^|;)\s*[^\d;:：]{0,20}?([0-9]{1,3})\s*[:：] ?")
POINTS = re.compile(r"(?i)q?([0-9]{1,4})\.? (?:points|punti)")


@dataclass
class Sitting:
    """One row of the table."""

    row: int
    student: str
    codes: dict[str, str]  # by exercise, as typed; Moodle draws one for each
    answers: dict[str, dict[str, str]] = field(default_factory=dict)  # by exercise, then line
    misaligned: bool = False


@dataclass(frozen=True)
class Responses:
    sittings: list[Sitting]
    notes: list[str]


def _header_place(cells: Sequence[str], names: Sequence[str]) -> int | None:
    folded = list(map(keyword, cells))
    return next((folded.index(name) for name in names if name in folded), None)


def is_header(cells: Sequence[str]) -> bool:
    return None not in (_header_place(cells, _STUDENT), _header_place(cells, _VARIANT))


def has_moodle_question(cells: Sequence[str]) -> bool:
    return any(len(cell) > 8 and _CODE.search(cell) and _PART.match(after) for cell, after in pairwise(cells))


def read_responses(
    rows: Rows, problems: Mapping[str, Problem], gaps: Mapping[str, Mapping[str, Sequence[str]]]
) -> Responses:
    """`problems` has one variant of each exercise, to tell which columns are whose."""
    rows = [(number, cells) for number, cells in rows if any(cell.strip() for cell in cells)]
    limits.at_most(limits.CLASS_ROWS, len(rows), "rows")
    for place, (number, cells) in enumerate(rows):
        if is_header(cells):
            try:
                return _own_table(cells, [row for row in rows[place + 1 :] if row[1] != cells], problems)
            except InputError as error:
                error.line = number
                raise
    if any(has_moodle_question(cells) for _, cells in rows):
        if not gaps:
            raise InputError("this is a Moodle export, and the exam was made without --moodle")
        header = next(place for place, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 2)
        first = header + (not has_moodle_question(rows[header][1]))
        # The lecturer may add columns to the export, to set marks by hand.
        added = {
            place: _owner(clean(cell), problems, {name: set() for name in problems})
            for place, cell in enumerate(rows[header][1])
            if first > header and POINTS.search(cell)
        }
        sittings = [_moodle_row(*row, list(problems), gaps) for row in rows[first:]]
        for sitting, (_, cells) in zip(sittings, rows[first:]):
            for place, owner in added.items():
                if owner and place < len(cells):
                    sitting.answers.setdefault(owner[0], {})[owner[1]] = cells[place].strip()
        return Responses(sittings, [])
    if not rows:
        raise InputError("the file is empty. It needs a header with `student` and `variant`")
    raise InputError(
        "no row has the headers `student` and `variant`. For a Moodle export, download it with the question text, "
        "which holds the variant's code"
    )


def _owner(header: str, problems: Mapping[str, Problem], asked: Mapping[str, set[str]]) -> tuple[str, str] | None:
    """The exercise and the line that a column stands for."""
    for name in sorted(problems, key=len, reverse=True):
        if (match := re.fullmatch(rf"(?i){re.escape(name)}\s*[:/. ]\s*(.+)", header)) and _is_line(
            problems[name], match[1]
        ):
            return name, match[1]
    owners = [name for name, problem in problems.items() if _is_line(problem, header)]
    owners = [
        name for name in owners if any(f"{keyword(header)} ".startswith(f"{line} ") for line in asked[name])
    ] or owners
    if len(owners) > 1:
        raise InputError(
            f"the column {quoted(header)} could belong to several exercises. Name it `{owners[0]}: {header}`"
        )
    return (owners[0], header) if owners else None


def _is_line(problem: Problem, header: str) -> bool:
    if match := POINTS.fullmatch(header):
        return 1 <= int(match[1]) <= len(problem.questions)
    try:
        find_line(solve(problem).work, read_name(problem, header), "")
    except InputError:
        return False
    return True


def _own_table(header: Sequence[str], rows: Rows, problems: Mapping[str, Problem]) -> Responses:
    student, variant = _header_place(header, _STUDENT) or 0, _header_place(header, _VARIANT) or 0
    schemes = {name: schemes_of(solve(problem)) for name, problem in problems.items()}
    asked = {name: {keyword(line) for scheme in own for line in scheme.steps.values()} for name, own in schemes.items()}
    columns: dict[int, tuple[str, str]] = {}
    ignored = []
    for place, cell in enumerate(map(clean, header)):
        if cell and place not in (student, variant):
            if (owner := _owner(cell, problems, asked)) is None:
                ignored.append(cell)
            elif (owner[0], keyword(owner[1])) in {(name, keyword(line)) for name, line in columns.values()}:
                raise InputError(f"the column {quoted(cell)} is there twice")
            else:
                columns[place] = owner
    # A misspelt header would cost the whole class that question.
    missing = [
        line
        for name, lines in asked.items()
        for line in lines - {keyword(own) for owner, own in columns.values() if owner == name}
    ]
    for cell in ignored:
        if close := get_close_matches(keyword(cell.rpartition(":")[2]), missing, 1, 0.75):
            raise InputError(f"the column {quoted(cell)} is no line of this exam. Did you mean {quoted(close[0])}?")
    if not columns:
        raise InputError(
            f"no column is named after a line of this exam, such as {quoted(min(missing, default='filter 1'))}"
        )
    width, sittings = max(place for place, cell in enumerate(header) if cell.strip()) + 1, []
    for number, cells in rows:
        padded = [*cells, *[""] * width]
        sitting = Sitting(number, clean(padded[student]), dict.fromkeys(problems, clean(padded[variant])))
        sitting.misaligned = any(cell.strip() for cell in cells[width:])
        for place, (exercise, line) in columns.items():
            sitting.answers.setdefault(exercise, {})[line] = padded[place].strip()
        sittings.append(sitting)
    return Responses(
        sittings,
        [f"These columns are not lines of the exam, and were not marked: {', '.join(ignored)}."] * bool(ignored),
    )


def _moodle_row(
    number: int, cells: Sequence[str], exercises: Sequence[str], gaps: Mapping[str, Mapping[str, Sequence[str]]]
) -> Sitting:
    """By position and content alone, since Moodle translates its headers."""
    questions = [
        (cell, after)
        for cell, after in zip(cells, [*cells[1:], ""])
        if len(cell) > 8 and _CODE.search(cell) and "@" not in cell[:60]
    ]
    about = cells[: cells.index(questions[0][0])] if questions else cells
    address = next((f" <{cell.strip()}>" for cell in about[2:] if re.fullmatch(r"\S+@\S+", cell.strip())), "")
    sitting = Sitting(number, clean(" ".join(about[:2])) + address, {})
    for place, (text, response) in enumerate(questions):
        code = _CODE.findall(text)[0]
        named = [name for name in exercises if f"({name})".casefold() in text.casefold()]
        exercise = named[0] if named else exercises[min(place, len(exercises) - 1)]
        lines, parts = gaps.get(code, {}).get(exercise, ()), _PART.split(response.strip())
        typed = dict(zip(map(int, parts[1::2]), parts[2::2]))
        sitting.codes[exercise] = code
        sitting.answers[exercise] = {line: typed.get(gap, "").strip() for gap, line in enumerate(lines, 1)}
        sitting.misaligned |= bool(lines) and (
            max(typed, default=0) > len(lines) or len(typed) < len(parts) // 2 or parts[0] not in ("", "-")
        )
    return sitting
