"""CSV files and workbooks, in and out."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook

from derivhmm import limits
from derivhmm.errors import InputError
from derivhmm.exact.decimals import Decimal
from derivhmm.exams.responses import Rows, has_moodle_question, is_header
from derivhmm.files.text import read_bytes

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")


def read_rows(path: str | Path) -> Rows:
    """From the sheet, or with the delimiter, that shows a table of responses."""
    content = read_bytes(path)
    candidates = _sheets(content) if Path(path).suffix.lower() in _WORKBOOKS else _delimited(content)
    rows: Rows = []
    for rows in candidates:
        if any(is_header(cells) or has_moodle_question(cells) for _, cells in rows):
            break
    return rows


def _cell_text(cell: Any) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _sheets(content: bytes) -> Iterator[Rows]:
    try:
        if content.startswith(b"PK"):
            limits.at_most(
                8 * limits.FILE_BYTES,
                sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()),
                "bytes in the unpacked workbook",
            )
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield [(number, list(map(_cell_text, cells))) for number, cells in enumerate(rows, 1)]
    except (CalamineError, BadZipFile) as error:
        raise InputError(f"this is not a workbook that can be read ({error}). Save it as .xlsx or .csv") from None


def _delimited(content: bytes) -> Iterator[Rows]:
    text = str(from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best() or "")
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


def as_workbook(sheets: dict[str, Sequence[Sequence[str | Decimal]]]) -> bytes:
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
