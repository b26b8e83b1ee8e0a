"""CSV files and workbooks, in and out. A workbook is read as the text that a person sees in its visible sheets."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from derivhmm import limits
from derivhmm.errors import InputError
from derivhmm.exact.decimals import Decimal
from derivhmm.exams.marking.responses import holds_responses
from derivhmm.exams.marking.sitting import Sheet
from derivhmm.textfiles import read_bytes, read_text

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
Cells = list[list[Any]]


def read_tables(path: str | Path) -> list[Sheet]:
    """A workbook's visible sheets; or a text file's rows, split at the delimiter that shows a table of responses."""
    if Path(path).suffix.lower() in _WORKBOOKS:
        return read_sheets(read_bytes(path))
    lines = list(io.StringIO(read_text(path), newline=""))
    for delimiter in ",;\t|":
        rows = list(_records(lines, delimiter))
        if holds_responses(rows):
            break
    return [Sheet("", rows)]


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """A quote that is never closed would swallow the rows after it, so its row is read by itself."""
    first = 0
    while first < len(lines):
        rest = map(lines.__getitem__, range(first, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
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


def read_sheets(content: bytes) -> list[Sheet]:
    try:
        parts = ZipFile(io.BytesIO(content)).infolist() if is_zipfile(io.BytesIO(content)) else []
        limits.at_most(8 * limits.FILE_BYTES, sum(part.file_size for part in parts), "bytes in the unpacked workbook")
        sheets = dict(_stored_values(content))
    except (CalamineError, BadZipFile) as error:
        raise InputError("not-a-workbook", error=error) from None
    if any(part.filename == "xl/workbook.xml" for part in parts):
        _add_formulas_and_formats(content, sheets)
    texts = {name: [list(map(_text, row)) for row in cells] for name, cells in sheets.items()}
    return [Sheet(name, list(enumerate(rows, 1))) for name, rows in texts.items()]


def _stored_values(content: bytes) -> Iterator[tuple[str, Cells]]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            cells: Cells = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
            # A cell that is merged down several rows speaks for each of them.
            for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                for row in cells[top + 1 : bottom + 1]:
                    row[left : left + 1] = cells[top][left : left + 1]
            yield about.name, cells


def _add_formulas_and_formats(content: bytes, sheets: dict[str, Cells]) -> None:
    """calamine reads neither. A formula with no stored value would pass for a blank, and 000123 for 123."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(io.BytesIO(content), read_only=True)
        for name, cells in sheets.items():
            workbook[name].reset_dimensions()
            for cell in (cell for row in workbook[name].iter_rows() for cell in row if cell.value is not None):
                cells += [[] for _ in range(cell.row - len(cells))]
                row = cells[cell.row - 1]
                row += [None] * (cell.column - len(row))
                row[cell.column - 1] = _as_shown(row[cell.column - 1], cell)


def _as_shown(stored: Any, cell: Any) -> Any:
    if stored is None and cell.data_type == "f":
        return cell.value if isinstance(cell.value, str) else "=?"
    if isinstance(stored, float) and "%" in cell.number_format:
        return f"{stored * 100:.15g}%"
    if isinstance(stored, float) and stored.is_integer() and re.fullmatch("0+", cell.number_format):
        return _text(stored).zfill(len(cell.number_format))
    return stored


def _text(cell: object) -> str:
    """A spreadsheet shows 15 digits, and hides the float's own error behind them."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    if isinstance(cell, CellError):
        return cell.value
    return "" if cell is None else str(cell)
