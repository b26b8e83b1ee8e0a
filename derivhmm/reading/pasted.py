"""Vectors and matrices as people type and paste them: from slides, MATLAB, Mathematica, LaTeX, NumPy, R, spreadsheets.

Tables and working are both taken apart here. The entries stay text.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, Message, quoted
from derivhmm.reading.containers import as_list
from derivhmm.reading.labels import Labels

DECIMAL_COMMA = Message("decimal-comma")

_BRACKET = re.compile(r"[\[({⟨〈<]|([\])}⟩〉>])")
_CALL = re.compile(r"(?:\w+\.)?(?i:(?:immutable(?:dense)?)?matrix|array|vector|tensor|rbind)\s*(?=\()|c(?=\([^()]*,)")
_LATEX = re.compile(
    r"(?:\\left\s*[(\[]\s*)?\\begin\{(?:[pb]?(?:small)?matrix|array\}\s*\{[lcr| ]*)\}"
    r"((?:(?!\\begin).)*?)\\end\{\w+\}(?:\s*\\right\s*[)\]])?",
    re.DOTALL,
)
_R_MATRIX = re.compile(r"matrix\s*\(\s*(?:data\s*=\s*)?c\((?P<entries>[^=]*)\)\s*,(?P<arguments>[^()]*)\)")
_DECORATIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\(?:left|right)\s*(?=[()\[\]]|\\[lr]angle)", ""),
        (r"\\langle", "⟨"),
        (r"\\rangle", "⟩"),
        (r"(?:\w+\.)?(?:Rational|Fraction)\((\d+),\s*(\d+)\)", r"(\1/\2)"),
        (r"\b(?:S|Integer)\((\d+)\)", r"\1"),
        (r"\[,\d+\]|\[\d+,\](?= )|^\[1\](?= +\d)|^\d+×\d+ \w+\{.*\}:", ""),  # R's and Julia's headings
    ]
]
_FACTOR = re.compile(r"(\\[dt]?frac\s*(?:\{\d+\}|\d){2}|\(?\d+/\d+\)?)\s*(?:\*|·|\\cdot)?\s*(?=\[)")
_TRANSPOSED = re.compile(r"(?<=[)\]])\s*(?:'|\^\s*\{?(?:T|\\top)\}?|ᵀ)$")
_NAMED = re.compile(r"\\?[^\W\d][\w{}^]*\s*(?::?=|<-)\s*")


def comma_was_split(items: Sequence[Any]) -> bool:
    texts = [str(item) for item in items]
    return any(left == "0" and right.isdigit() and right not in ("0", "1") for left, right in pairwise(texts))


def in_plain_brackets(text: str) -> str:
    """With each of LaTeX's matrices in square brackets, and without what other programs print around numbers."""

    def bracketed(match: re.Match[str]) -> str:
        lines = re.split(r"\\\\(?:\[[^][]*\])?|\\cr", match[1].replace(r"\hline", ""))
        rows = ["; ".join(cell.strip() for cell in line.split("&")) for line in lines if line.strip()]
        is_vector = len(rows) == 1 or "&" not in match[1]
        return f"[{'; '.join(rows)}]" if is_vector else f"[[{'], ['.join(rows)}]]"

    if "\\" in text:
        text = _LATEX.sub(bracketed, re.sub(r"\$|^\s*\\\[(?![A-Z])|\\\]\s*$", "", text))
    if "\\" in text or _BRACKET.search(text):
        for pattern, replacement in _DECORATIONS:
            text = pattern.sub(replacement, text)
    return text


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
    for _ in range(limits.NESTING):
        groups = _groups(text := re.sub(r",\s*dtype=[\w.']+$", "", text.strip()))
        if not groups or len(groups) > 1:
            break
        text = groups[0]
    return text


def is_several(raw: object) -> bool:
    """Whether it looks like more than one number."""
    if isinstance(raw, str):
        return bool(re.search(r";|[\d%],?\s+[\d.]", raw))
    return isinstance(raw, Mapping) or len(as_list(raw) or ()) > 1


def is_enclosed(text: str) -> bool:
    return len(_groups(_TRANSPOSED.sub("", text.strip())) or ()) == 1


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
    whole = _TRANSPOSED.sub("", in_plain_brackets(raw).strip())
    text = _opened(whole) if size > 1 else whole
    if size > 1 and text.startswith(("[", "{")) and len(column := _groups(text) or ()) == size:
        return list(column)
    if ";" in text or size == 1:
        return [item.strip() for item in text.rstrip(";").split(";")]
    for separator in ("\t", "\n", "&"):
        if len(cells := text.split(separator)) == size:
            return [cell.strip(" ,") for cell in cells]
    if len(words := text.split()) == size and all(word[0] not in "+*/^" and word[-1] not in "+-*/^," for word in words):
        return words
    is_one_number = size == 2 and (text == whole or re.fullmatch(r"\d+,\d+%", text))  # as a bare `0,1` is
    if len(cells := text.split(",")) == size and not (" " in text or is_one_number or comma_was_split(cells)):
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
    text = in_plain_brackets(raw).strip().removesuffix(";")
    text = text[named.end() :] if (named := _NAMED.match(text)) else text
    if call := _R_MATRIX.fullmatch(text):
        return _r_matrix(call)
    if re.match(r"(?:c|cbind|t|matrix\(c)\(", text) or _TRANSPOSED.search(text):
        raise InputError("not-by-rows", text=quoted(text))
    if factor := _FACTOR.match(text):
        rows = table_rows(text[factor.end() :], count, width) or []
        return [[f"({factor[1]})*({cell})" for cell in row_items(row, width or len(rows))] for row in rows]
    if groups := _groups(text := _opened(text)):
        return [f"[{group}]" for group in groups]
    if len(rows := [row.strip(" |;\r") for row in re.split(r"\n|\\\\", text) if row.strip()]) > 1:
        return [f"[{row}]" for row in rows]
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
    cells = [cell.strip() for cell in call["entries"].split(",")]
    parts = [part.replace(" ", "").rpartition("=") for part in call["arguments"].split(",")]
    unnamed = (name for name in ("nrow", "ncol", "byrow") if name not in [part[0] for part in parts])
    given = {name or next(unnamed, ""): value for name, _, value in parts}
    by_row = given.pop("byrow", "F")
    sizes = {name: int(size) for name, size in given.items() if re.fullmatch(r"[1-9]\d{0,6}", size)}
    count = sizes.get("nrow") or len(cells) // sizes.get("ncol", 1)
    width = sizes.get("ncol") or len(cells) // count
    is_known = sizes.keys() == given.keys() <= {"nrow", "ncol"} and by_row in ("T", "TRUE", "F", "FALSE")
    if not is_known or count * width != len(cells):
        raise InputError("shape-unclear", call=quoted(call[0]))
    return [cells[row * width : (row + 1) * width] if by_row[0] == "T" else cells[row::count] for row in range(count)]


def with_headings(lines: list[Any], rows: Labels, columns: Labels) -> Any:
    """The lines of a block by the labels in its first line or its first column, where it has any."""
    if len(lines) < 2 or not all(isinstance(line, str) for line in lines):
        return lines
    between = next((mark for mark in "\t;" if mark in lines[1]), "," if " " not in lines[1] else None)
    body = [[cell.strip() for cell in line.removeprefix("[").removesuffix("]").split(between)] for line in lines]
    heading = body[0][-len(columns) :]
    indices = {columns.find(label) for label in heading}
    has_heading = indices == set(range(len(columns))) and (len(lines) > len(rows) or not heading[0][0].isdigit())
    body = body[has_heading:]
    has_labels = all(cells and rows.find(cells[0]) is not None for cells in body)
    has_labels &= max(map(len, body)) == len(columns) + 1 and len({cells[0] for cells in body if cells}) == len(body)
    if not (has_labels or (has_heading and all(len(cells) == len(columns) for cells in body))):
        return lines[has_heading:]
    # A spreadsheet leaves zeros blank.
    cells_of = ([cell or "0" for cell in cells[has_labels:]] for cells in body)
    found = [dict(zip(heading, cells)) if has_heading else cells for cells in cells_of]
    return dict(zip((cells[0] for cells in body), found)) if has_labels else found
