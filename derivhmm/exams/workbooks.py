"""The visible sheets of a workbook, as the text that a person sees in them."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from derivhmm import limits
from derivhmm.errors import InputError
from derivhmm.exams.marking.sitting import Sheet

Cells = list[list[Any]]


def read_sheets(content: bytes) -> list[Sheet]:
    try:
        parts = ZipFile(io.BytesIO(content)).infolist() if is_zipfile(io.BytesIO(content)) else []
        limits.at_most(8 * limits.FILE_BYTES, sum(part.file_size for part in parts), "bytes in the unpacked workbook")
        sheets = dict(_stored_values(content))
    except (CalamineError, BadZipFile) as error:
        raise InputError("not-a-workbook", error=error) from None
    if any(part.filename == "xl/workbook.xml" for part in parts):
        _add_formulas_and_formats(content, sheets)
    return [
        Sheet(name, [(number, list(map(_text, row))) for number, row in enumerate(cells, 1)])
        for name, cells in sheets.items()
    ]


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


def _text(cell: Any) -> str:
    """A spreadsheet shows 15 digits, and hides the float's own error behind them."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    return cell.value if isinstance(cell, CellError) else "" if cell is None else str(cell)
