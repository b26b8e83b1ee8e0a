"""A class's answers, from the sheets of a table: the lecturer's own, or Moodle's responses export."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from derivhmm import limits
from derivhmm.errors import InputError, Message, quoted, within
from derivhmm.exams.marking.columns import Columns
from derivhmm.exams.marking.downloads import has_moodle_question, read_download
from derivhmm.exams.marking.marks import Note
from derivhmm.exams.marking.sitting import Gaps, Responses, Rows, Sheet, Sitting
from derivhmm.problems import Problem
from derivhmm.reading.fields import clean, keyword

_STUDENT = ("student", "studente", "name", "nome", "matricola")
_VARIANT = ("variant", "variante")
_FOOTERS = ("total", "totals", "sum", "mean", "average", "totale", "totali", "somma", "media")
_IDENTITY = (*_STUDENT, "id", "id number", "student number", "surname", "cognome", "email")


def _header_index(cells: Sequence[str], names: Sequence[str]) -> int | None:
    folded = list(map(keyword, cells))
    return next((folded.index(name) for name in names if name in folded), None)


def _is_header(cells: Sequence[str]) -> bool:
    return None not in (_header_index(cells, _STUDENT), _header_index(cells, _VARIANT))


def holds_responses(rows: Rows) -> bool:
    return any(_is_header(cells) or has_moodle_question(cells) for _, cells in rows)


def read_responses(sheets: Sequence[Sheet], problems: Mapping[str, Problem], gaps: Gaps) -> Responses:
    """From every sheet that has some. `problems` has one variant of each exercise, to tell the columns apart."""
    filled = [Sheet(name, [row for row in rows if any(cell.strip() for cell in row[1])]) for name, rows in sheets]
    filled = [sheet for sheet in filled if sheet.rows]
    limits.at_most(limits.CLASS_ROWS, sum(len(sheet.rows) for sheet in filled), "rows")
    if not filled:
        raise InputError("responses-empty")
    if not (used := [sheet for sheet in filled if holds_responses(sheet.rows)]):
        raise InputError("responses-without-header")
    columns, sittings = Columns(problems), []
    notes = [f"The sheet {quoted(sheet.name)} has no table of responses." for sheet in filled if sheet not in used]
    for name, rows in used:
        with within(called=Message("sheet", name=quoted(name)) if len(used) > 1 else ""):
            tables = _tables_in(rows, columns, gaps)
        for table in tables:
            sittings += [replace(sitting, sheet=name if len(used) > 1 else "") for sitting in table.sittings]
            notes += table.notes
    return Responses(sittings, list(dict.fromkeys(notes)))


def _tables_in(rows: Rows, columns: Columns, gaps: Gaps) -> list[Responses]:
    headers = [index for index, (_, cells) in enumerate(rows) if _is_header(cells)]
    if not headers:
        return [read_download(rows, columns, gaps)]
    # A second header starts a second table, whose columns may be in another order.
    spans = zip(headers, [*headers[1:], None])
    return [_own_table(rows[start], rows[start + 1 : end], columns) for start, end in spans]


def _own_table(first: tuple[int, Sequence[str]], rows: Rows, columns: Columns) -> Responses:
    line, header = first
    student, variant = _header_index(header, _STUDENT) or 0, _header_index(header, _VARIANT) or 0
    others = (index for index, cell in enumerate(header) if cell.strip() and index not in (student, variant))
    named = {index: clean(header[index]) for index in others}
    identity = {index: name for index, name in named.items() if keyword(name) in _IDENTITY}
    try:
        lines, ignored = columns.read({index: name for index, name in named.items() if index not in identity})
    except InputError as error:
        error.line = line
        raise
    width, sittings = max(student, variant, *named) + 1, []
    unnamed = [index for index in range(min(lines), width) if not header[index].strip()]
    for number, cells in rows:
        padded = [*cells, *[""] * width]
        sitting = Sitting(number, clean(padded[student]), dict.fromkeys(columns.routes, clean(padded[variant])))
        sitting.identity = {name: clean(padded[index]) for index, name in identity.items()}
        for index, (exercise, name) in lines.items():
            sitting.answers.setdefault(exercise, {})[name] = padded[index].strip()
        if any(cell.strip() for cell in cells[width:]):
            sitting.doubts.append(Note("review-misaligned"))
            sitting.unmarkable = True
        elif keyword(sitting.student).removesuffix(":") in _FOOTERS and not padded[variant].strip():
            sitting.doubts.append(Note("review-footer"))
            sitting.unmarkable = True
        elif stray := [padded[index] for index in unnamed if padded[index].strip()]:
            sitting.doubts.append(Note("review-unnamed", {"typed": quoted(stray[0])}))
        sittings.append(sitting)
    notes = [f"These columns are not lines of the exam, and were not marked: {', '.join(ignored)}."] if ignored else []
    return Responses(sittings, notes)
