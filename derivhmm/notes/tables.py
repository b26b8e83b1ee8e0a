"""Tables, in LaTeX, in Markdown, or laid out with spaces."""

import re
from collections.abc import Sequence
from itertools import pairwise

from derivhmm.notes.macros import JOINT
from derivhmm.notes.tex import CELL, Row

RULE = re.compile(r"[ |+:]*+[-─═=_][-─═=_ |+:]{2,}")
_SPACED = re.compile(r"\S+(?: \S+)*")
_VALUE = re.compile(r"[=≈ ]*[-−(<⟨\[]?\.?\d")
_NO_HEAD = re.compile(r"\d[.,/]\d|:(?!\d)|≈|=(?! ?[\w-]+$)(?![^(]*\))")
_BARS = re.compile(r"\([^()]*\)|(\|)")
Cells = list[list[Row]]


def table_at(rows: Sequence[Row], first: int) -> tuple[Cells, int] | None:
    """The cells of the table that starts at that row, if one does, and the row after it."""
    text = rows[first].text
    if text.startswith(CELL):
        cells, end = _separated(rows, first, CELL)
    elif "|" in text and len(_between_bars(rows[first])) > 1 and (text.lstrip()[0] == "|" or _is_ruled(rows, first)):
        cells, end = _separated(rows, first, "|")
    elif rows[first].is_typeset or RULE.fullmatch(text):
        return None
    else:
        cells, end = _in_columns(rows, first)
    return (cells, end) if len(cells) > 1 else None


def _is_ruled(rows: Sequence[Row], first: int) -> bool:
    return first + 2 < len(rows) and bool(RULE.fullmatch(rows[first + 1].text))


def _split(row: Row, cuts: Sequence[int]) -> list[Row]:
    cells, line = [], row.line
    for start, end in pairwise([-1, *cuts, len(row.text)]):
        cells.append(row._replace(line=line, text=row.text[start + 1 : end]))
        line += cells[-1].text.count("\n")
    return cells


def _between_bars(row: Row) -> list[Row]:
    """A bar inside brackets is a condition."""
    cells = _split(row, [bar.start() for bar in _BARS.finditer(row.text) if bar[1]])
    if row.text.lstrip().startswith("|"):
        del cells[0]
    return cells[:-1] if row.text.rstrip(f" {JOINT}").endswith("|") else cells


def _separated(rows: Sequence[Row], first: int, separator: str) -> tuple[Cells, int]:
    cells: Cells = []
    end = first
    while end < len(rows) and (separator in (row := rows[end]).text or RULE.fullmatch(row.text)):
        if separator == CELL and RULE.fullmatch(row.text):
            return cells, end + 1
        if separator == CELL:
            cells.append(_split(row, [found.start() for found in re.finditer(CELL, row.text)])[1:])
        elif not RULE.fullmatch(row.text):
            if len(own := _between_bars(row)) < 2:
                break
            cells.append(own)
        end += 1
    return cells, end


def _in_columns(rows: Sequence[Row], first: int) -> tuple[Cells, int]:
    """A header, and then rows whose cells are set apart by two spaces or more."""
    header = rows[first]
    heads = list(_SPACED.finditer(header.text))
    if _is_ruled(rows, first) and rows[first + 1].text.strip()[0] in "─═" and rows[first + 1].text[0] == " ":
        margin = len(rows[first + 1].text) - len(rows[first + 1].text.lstrip())
        return _under_a_rule(rows, first, sorted({margin, *(head.start() for head in heads)}))
    if len(heads) < 2 or any(_NO_HEAD.search(head[0]) for head in heads):
        return [], first
    cells, end = list[list[Row]](), first + 1 + _is_ruled(rows, first)
    while end < len(rows) and len(found := _SPACED.findall(rows[end].text)) - len(heads) in (0, 1):
        if not any(map(_VALUE.match, found[1:])) or found[0][0] in "=≈":
            break
        cells.append([rows[end]._replace(text=text) for text in found])
        end += 1
    corner = [header._replace(text="")] if cells and len(cells[0]) > len(heads) else []
    return [[*corner, *(header._replace(text=head[0]) for head in heads)], *cells], end


def _under_a_rule(rows: Sequence[Row], first: int, starts: Sequence[int]) -> tuple[Cells, int]:
    """As a sheet prints one. Its columns are exact, so a cell may be empty, or run over several lines."""
    cells: Cells = []
    end = first
    while end < len(rows) and (row := rows[end]).text:
        texts = [""] * len(starts)
        for found in _SPACED.finditer(row.text):
            # An accent takes no room, so a cell can start a little to the right or the left of its header.
            texts[max(0, sum(start <= found.start() + 2 for start in starts) - 1)] += found[0]
        if len(cells) > 1 and (not all(texts) or cells[-1][0].text.endswith(",")):
            cells[-1] = [_extended(cell, text, row.line) for cell, text in zip(cells[-1], texts)]
        elif end != first + 1:
            cells.append([row._replace(text=text) for text in texts])
        end += 1
    return cells, end


def _extended(cell: Row, text: str, line: int) -> Row:
    breaks = "\n" * (line - cell.line - cell.text.count("\n"))
    return cell._replace(text=f"{cell.text} {breaks}{text}") if text else cell
