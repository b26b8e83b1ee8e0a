"""Moodle's responses export. Moodle translates its headers, so it is read by position and content.

Its columns are: the two names, other identity fields, status, started, completed, duration, the grade if it may be
shown, and then for each question its text, the response and the right answer, as far as those were asked for.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from flint import fmpq

from derivhmm.errors import InputError, quoted
from derivhmm.exams.marking.columns import Columns
from derivhmm.exams.marking.marks import Note
from derivhmm.exams.marking.sitting import POINTS, Gaps, Responses, Rows, Sitting
from derivhmm.reading.fields import clean, read_number

_HEADING = re.compile(r"\s*\D{0,30}?\b(?P<code>V[0-9]{2,5})\b\D{0,12}?\((?P<rest>.*)", re.DOTALL)
_PART = re.compile(r"(?:^|;)\s*[^\d;:：]{0,20}?([0-9]{1,3})\s*[:：] ?")
_GRADE = re.compile(r".*/\s*([0-9]+(?:[.,][0-9]+)?)")
_RIGHT_ANSWER = re.compile(r"(?i)right answer|corre[ct]t|esatta|giusta|richtig|bonne r")
_ATTEMPT_COLUMNS = 4  # status, started, completed and duration


def has_moodle_question(cells: Sequence[str]) -> bool:
    return any(_HEADING.match(cell) for cell in cells[2:])


@dataclass(frozen=True)
class _Layout:
    header: Sequence[str]
    questions: Sequence[int]  # the columns of their texts; each response is in the next
    grade: int | None
    identity: Sequence[int]


def _stem(header: str) -> str:
    return re.sub(r"[\d\s]+", " ", header).strip().casefold()


def _layout(header: Sequence[str], rows: Rows) -> _Layout:
    # A student's essay can look like a question, but not in the first such column, nor under the same header.
    first = min(index for _, cells in rows for index, cell in enumerate(cells) if index > 1 and _HEADING.match(cell))
    header = [*map(clean, header), *[""] * (first + 2)]
    texts = [index for index, name in enumerate(header) if name and _stem(name) == _stem(header[first])] or [first]
    after = header[texts[0] + 1]
    if texts[0] + 1 in texts or not after or _RIGHT_ANSWER.search(after):
        raise InputError("download-without-responses")
    grade = next((index for index in range(2, texts[0]) if _GRADE.fullmatch(header[index])), None)
    return _Layout(header, texts, grade, range(2, (grade or texts[0]) - _ATTEMPT_COLUMNS))


def read_download(rows: Rows, columns: Columns, gaps: Gaps) -> Responses:
    if not gaps:
        raise InputError("exam-without-moodle")
    start = next(index for index, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 2)
    header = rows[start][1]
    if has_moodle_question(header):
        raise InputError("download-without-header")
    body = [row for row in rows[start + 1 :] if row[1] != header]
    layout = _layout(header, body)
    # The lecturer may add columns to the export, to set marks by hand.
    added = {index: columns.owner(name) for index, name in enumerate(layout.header) if POINTS.search(name)}
    sittings, others = [], dict[str, None]()
    for number, cells in body:
        padded = [cell.strip() for cell in (*cells, *[""] * len(layout.header))]
        sitting = _attempt(number, padded, layout)
        for index in layout.questions:
            foreign = _read_question(sitting, padded[index], padded[index + 1], list(columns.routes), gaps)
            others |= dict.fromkeys(foreign)
        for index, owner in added.items():
            if owner:
                sitting.answers.setdefault(owner[0], {})[owner[1]] = padded[index]
        sittings.append(sitting)
    if not any(sitting.shown for sitting in sittings):
        raise InputError("download-of-other-exercises", others=", ".join(others), own=", ".join(columns.routes))
    notes = [f"The questions of {name} are not this exam's, and were not marked." for name in others]
    return Responses(sittings, notes)


def _attempt(number: int, cells: Sequence[str], layout: _Layout) -> Sitting:
    address = next((index for index in range(2, layout.questions[0]) if re.fullmatch(r"\S+@\S+", cells[index])), None)
    sitting = Sitting(number, clean(" ".join(cells[:2])) + (f" <{cells[address]}>" if address else ""), {})
    sitting.identity = {layout.header[index]: clean(cells[index]) for index in layout.identity if index != address}
    if layout.grade:
        sitting.moodle_share = _share(cells[layout.grade], layout.header[layout.grade])
    # An attempt that was never submitted has no duration.
    if cells[(layout.grade or layout.questions[0]) - 1] == "-":
        sitting.doubts.append(Note("review-unsubmitted"))
    return sitting


def _share(grade: str, header: str) -> fmpq | None:
    try:
        return read_number(grade, "the grade") / read_number(header.rpartition("/")[2], "the grade")
    except (InputError, ZeroDivisionError):
        return None  # it is unfinished, or waits for an essay to be marked


def _read_question(sitting: Sitting, text: str, response: str, exercises: Sequence[str], gaps: Gaps) -> list[str]:
    """Put one question's response into the sitting. Returns its exercise, if that is not one of `exercises`."""
    if not (heading := _HEADING.match(text)):
        return []  # an essay, or a question from elsewhere
    rest, code = clean(heading["rest"][:300]).casefold(), heading["code"]
    exercise = next((name for name in exercises if rest.startswith(f"{clean(name).casefold()})")), None)
    if exercise is None:
        return [quoted(rest.partition(")")[0])]
    if exercise in sitting.shown:
        sitting.doubts.append(Note("review-twice", {"name": exercise}))
        return []
    lines, parts = gaps.get(code, {}).get(exercise, ()), _PART.split(response)
    typed = dict(zip(map(int, parts[1::2]), parts[2::2]))
    sitting.codes[exercise], sitting.shown[exercise] = code, text
    sitting.answers[exercise] = {line: typed.get(gap, "").strip() for gap, line in enumerate(lines, 1)}
    if response in ("", "-"):
        if (note := Note("review-unsubmitted")) not in sitting.doubts:
            sitting.doubts.append(note)
    elif lines and (parts[0] or list(map(int, parts[1::2])) != list(range(1, len(lines) + 1))):
        sitting.answers[exercise] = dict.fromkeys(lines, "")
        sitting.doubts.append(Note("review-parts", {"name": exercise, "typed": quoted(response)}))
    return []
