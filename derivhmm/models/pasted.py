"""Vectors and matrices as people type and paste them: from slides, MATLAB, Mathematica, LaTeX, NumPy, R, spreadsheets.

Tables and working are both taken apart here. The entries stay text.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from derivhmm.errors import InputError, quoted
from derivhmm.models.containers import as_list
from derivhmm.models.labels import Labels

DECIMAL_COMMA = "YAML splits a decimal comma in two. Write the row as `0,7; 0,3`, without brackets, or use points"

_BRACKET = re.compile(r"[\[({⟨〈<]|([\])}⟩〉>])")
_CALL = re.compile(r"(?:\w+\.)?(?i:(?:immutable(?:dense)?)?matrix|array|vector|tensor|rbind)\s*(?=\()|c(?=\([^()]*,)")
_LATEX = re.compile(
    r"(?:\\left\s*[(\[]\s*)?\\begin\{(?:[pb]?(?:small)?matrix|array\}\s*\{[lcr| ]*)\}"
    r"(.*?)\\end\{\w+\}(?:\s*\\right\s*[)\]])?",
    re.DOTALL,
)
_R_MATRIX = re.compile(r"matrix\s*\(\s*(?:data\s*=\s*)?c\((?P<entries>[^=]*)\)\s*,(?P<arguments>[^()]*)\)")
_NAMED = re.compile(r"\\?[^\W\d][\w{}]*\s*(?::?=|<-)\s*")


def comma_was_split(items: Sequence[Any]) -> bool:
    texts = [str(item) for item in items]
    return any(left == "0" and right.isdigit() and right not in ("0", "1") for left, right in pairwise(texts))


def without_latex(text: str) -> str:
    """With each of LaTeX's matrices in square brackets."""

    def bracketed(match: re.Match[str]) -> str:
        lines = re.split(r"\\\\(?:\[[^][]*\])?|\\cr", match[1].replace(r"\hline", ""))
        rows = ["; ".join(cell.strip() for cell in line.split("&")) for line in lines if line.strip()]
        is_vector = len(rows) == 1 or "&" not in match[1]
        return f"[{'; '.join(rows)}]" if is_vector else f"[[{'], ['.join(rows)}]]"

    return _LATEX.sub(bracketed, re.sub(r"\$|^\s*\\\[|\\\]\s*$", "", text)) if r"\begin" in text else text


def _groups(text: str) -> list[str] | None:
    """What each outermost pair of brackets holds, if nothing but separators and calls such as `c` lie between them."""
    groups, depth, start = [], 0, 0
    for bracket in _BRACKET.finditer(text):
        depth += -1 if bracket[1] else 1
        if depth == 1 and not bracket[1]:
            before = text[start : bracket.start()].strip(",; \t\n")
            if before and not ((call := _CALL.match(text, text.index(before, start))) and call[0].strip() == before):
                return None
            start = bracket.end()
        elif depth == 0:
            groups.append(text[start : bracket.start()])
            start = bracket.end()
        elif depth < 0:
            return None
    return groups if groups and not depth and not text[start:].strip(",; \t\n") else None


def _opened(text: str) -> str:
    """Without the brackets and calls that enclose all of it."""
    while (groups := _groups(text := re.sub(r",\s*dtype=[\w.']+$", "", text.strip()))) and len(groups) == 1:
        text = groups[0]
    return text


def is_enclosed(text: str) -> bool:
    return len(_groups(text) or ()) == 1


def row_items(raw: Any, size: int) -> list[Any]:
    """A row's entries from a list, or from one string such as `0,7; 0,3`, `⟨0.7, 0.3⟩` or `c(0.7, 0.3)`."""
    if (items := as_list(raw)) is not None:
        if items and (inner := as_list(items[0])) is not None and 1 in (len(items), len(inner)):
            cells = [cell for part in items for cell in as_list(part) or [part]]  # a matrix of one row or column
            return row_items(cells, size) if len(cells) == 1 else cells
        is_one_string = len(items) == 1 and isinstance(items[0], str)
        if not is_one_string and not any(isinstance(item, str) and ";" in item for item in items):
            return items
        raw = ",".join(map(str, items))
    if not isinstance(raw, str):
        return [raw]
    text = _opened(without_latex(raw)) if size > 1 else raw.strip()
    if size > 1 and text.startswith(("[", "{")) and len(column := _groups(text) or ()) == size:
        return list(column)
    if ";" in text or size == 1:
        return [item.strip() for item in text.rstrip(";").split(";")]
    for separator in ("\t", "\n", "&"):
        if len(cells := text.split(separator)) == size:
            return [cell.strip(" ,") for cell in cells]
    if len(words := text.split()) == size and all(word[0] not in "+*/^" and word[-1] not in "+-*/^," for word in words):
        return words
    if len(cells := text.split(",")) == size and "/" in text and " " not in text:
        return cells
    return re.split(r",\s+|(?<=[\d%])\s+(?=[\d.])|(?<=\d\.)\s+" if " " in text or "." not in text else ",", text)


def table_rows(raw: Any, count: int | None = None, width: int | None = None) -> list[Any] | None:
    """A table's rows, each for `row_items`. `count` and `width` are the shape that is expected, where that is known."""
    if (items := as_list(raw)) is not None:
        is_text = bool(items) and all(isinstance(item, str) for item in items)
        if len(items) == count or not is_text or not (len(items) == 1 or any(";" in item for item in items)):
            return items
        # YAML has split MATLAB's form at its commas. Where spaces separate the entries, those were decimal commas.
        raw = ("," if any(re.search(r"\d\s+\d", item) for item in items) else ", ").join(items)
    if not isinstance(raw, str):
        return None
    text = without_latex(raw).strip().removesuffix(";")
    text = text[named.end() :] if (named := _NAMED.match(text)) else text
    if call := _R_MATRIX.fullmatch(text):
        return _r_matrix(call)
    if re.search(r"\b(?:c|cbind|t)\(c\(|^c\(|\]'$", text):
        raise InputError(f"it is not clear which way {quoted(text)} runs. Write it row by row")
    if groups := _groups(text := _opened(text)):
        return [f"[{group}]" for group in groups]
    if len(rows := [row.strip().strip("|;") for row in re.split(r"\n|\\\\", text) if row.strip()]) == 1:
        rows = text.split("|")
    return rows if len(rows) > 1 else _on_one_line(text, count, width)


def _on_one_line(text: str, count: int | None, width: int | None) -> list[Any]:
    """MATLAB's form; or else all the entries row by row, as YAML makes of lines that have no `|` before them."""
    rows = text.rstrip("; ").split(";")
    if not (count and width) or (len(rows) == count and all(len(row_items(row, width)) == width for row in rows)):
        return rows
    if len(cells := row_items(text, count * width)) == count * width:
        return [cells[first : first + width] for first in range(0, len(cells), width)]
    return rows if all(len(row.split()) > 1 for row in rows) else [text]


def _r_matrix(call: re.Match[str]) -> list[Any]:
    """R fills a matrix by columns, unless it is told `byrow`."""
    cells, given = [cell.strip() for cell in call["entries"].split(",")], {}
    parts = [part.replace(" ", "").rpartition("=") for part in call["arguments"].split(",")]
    unnamed = (name for name in ("nrow", "ncol", "byrow") if name not in [part[0] for part in parts])
    for name, _, value in parts:
        given[name or next(unnamed, "")] = value
    by_row = given.pop("byrow", "F")
    sizes = {name: int(size) for name, size in given.items() if re.fullmatch(r"[1-9]\d{0,6}", size)}
    count = sizes.get("nrow") or len(cells) // sizes.get("ncol", 1)
    width = sizes.get("ncol") or len(cells) // count
    is_known = sizes.keys() == given.keys() <= {"nrow", "ncol"} and by_row in ("T", "TRUE", "F", "FALSE")
    if not is_known or count * width != len(cells):
        raise InputError(f"the shape of {quoted(call[0])} is not clear. Write it row by row")
    return [cells[row * width : (row + 1) * width] if by_row[0] == "T" else cells[row::count] for row in range(count)]


def with_headings(lines: Sequence[Any], rows: Labels, columns: Labels) -> dict[str, dict[str, Any]] | None:
    """A block whose first line and first column are labels, as a spreadsheet, pandas or R shows it."""
    if len(lines) != len(rows) + 1 or not all(isinstance(line, str) for line in lines):
        return None
    between = "\t" if "\t" in lines[1] else ";" if ";" in lines[1] else None
    heading, *body = ([cell.strip() for cell in line.split(between)] for line in lines)
    heading = heading[-len(columns) :]
    if any(columns.find(label) is None for label in heading) or len(set(heading)) != len(columns):
        return None
    if any(len(cells) != len(columns) + 1 for cells in body):
        return None
    return {cells[0]: dict(zip(heading, cells[1:])) for cells in body}
