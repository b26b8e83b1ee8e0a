"""CSV files and workbooks, in and out."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from derivhmm.exact.decimals import Decimal
from derivhmm.exams.marking.responses import holds_responses
from derivhmm.exams.marking.sitting import Rows, Sheet
from derivhmm.exams.workbooks import read_sheets
from derivhmm.textfiles import read_bytes, read_text

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")


def read_tables(path: str | Path) -> list[Sheet]:
    """A workbook's visible sheets; or a text file's rows, split at the delimiter that shows a table of responses."""
    if Path(path).suffix.lower() in _WORKBOOKS:
        return read_sheets(read_bytes(path))
    rows: Rows = []
    for rows in _delimited(read_text(path)):
        if holds_responses(rows):
            break
    return [Sheet("", rows)]


def _delimited(text: str) -> Iterator[Rows]:
    lines = list(io.StringIO(text, newline=""))
    for delimiter in ",;\t|":
        yield list(_records(lines, delimiter))


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """A quote that is never closed would swallow the rows after it, so its row is read by itself."""
    first = 0
    while first < len(lines):
        reader = csv.reader(
            map(lines.__getitem__, range(first, len(lines))), delimiter=delimiter, strict=True, skipinitialspace=True
        )
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:
            cells, taken = lines[first].rstrip("\r\n").split(delimiter), 1
        yield first + 1, cells
        first += taken


def _inert(cell: str | Decimal) -> str:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(cell, Decimal):
        return cell.positional()
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") else cell


def as_csv(rows: Iterable[Sequence[str | Decimal]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, cells) for cells in rows)
    return text.getvalue().encode()


def as_workbook(sheets: Mapping[str, Sequence[Sequence[str | Decimal]]]) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, Decimal):
                        sheet.write_number(row, column, float(cell.value))
                    else:
                        sheet.write_string(row, column, cell, None if row else bold)
            sheet.freeze_panes(1, 1)
            sheet.autofit()
    return content.getvalue()
