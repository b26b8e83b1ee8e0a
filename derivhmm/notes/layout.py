"""A file as passages and tables. A passage is a line of working or of prose, with the lines that continue it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from derivhmm.exact.expression import INVISIBLE
from derivhmm.notes.items import INEQUALITIES, Item, has_decimal_commas, items_of
from derivhmm.notes.macros import JOINT
from derivhmm.notes.tables import RULE, table_at
from derivhmm.notes.tex import NEXT_ROW, Row, rows_of

_LATEX = re.compile(r"\\(?:documentclass|begin\{document\}|(?:sub)*section\*?\{|dhline|item\b|newcommand)")
_DRAWING = re.compile(r"(?ms)^ *``` *(?:mermaid|dot|python|py)\b.*?(?:^ *```|\Z)|<!--.*?(?:-->|\Z)")
_EMPHASIS = re.compile(r"(?<![\w)\]*\\])(\*\*|\*|__)(?=[^\s*])([^*\n]{1,300}?)(?<=\S)\1(?![\w(])")
_DECORATION = re.compile(r"(?m)^ *```.*|(?<!\\)`|[┌└]─+[┐┘]")
_BULLET = re.compile(r"^ *(?:[-*•‣▪>] +)+")
_HEADING = re.compile(rf" *#{{1,6}}[ {JOINT}]+")
_GOES_ON = re.compile(r"(?:[=≈+·×÷/∝]|\s[-−*])$")
_CONTINUES = re.compile(r"\s*(?:[≈·×÷/∝−≃+]|=(?![=>])|~=?\s|\*\s*[\d(.])")
_NAMED = re.compile(r"\s*[^\W\d][^\s=]* *=")  # a statement of its own starts here
_SIGN_OR_BRACKET = re.compile(r"[=≈∈()]")
_FIGURE = re.compile(r"(?<![_^]\{)(?<![\d:])\d")  # and not an index
_NUMBERS = r"(?:[-−]?[\d.][\d.,/]*[ \t]*){2,}+"
_MATRIX_ROW = re.compile(rf"[\[(|⎡⎢⎣⎛⎜⎝][ \t]*({_NUMBERS})[\])|⎤⎥⎦⎞⎟⎠]")
_LONGEST_BRACKET = 60  # rows; a bracket that is open for longer was a slip


@dataclass(frozen=True)
class Passage:
    items: list[Item]
    is_heading: bool = False

    @cached_property
    def has_inequality(self) -> bool:
        return any(item.text in INEQUALITIES for item in self.items)


@dataclass(frozen=True)
class Grid:
    """A table, its header first."""

    rows: list[list[list[Item]]]


def parts_of(source: str, is_latex: bool = False) -> Iterator[Passage | Grid]:
    rows = _stacked(_plain_rows(source, is_latex or bool(_LATEX.search(source))))
    commas = "{,}" in source or has_decimal_commas("\n".join(row.text for row in rows))
    depths = [sum(map(row.text.count, "([⟨")) - sum(map(row.text.count, ")]⟩")) for row in rows]
    index = 0
    while index < len(rows):
        if table := table_at(rows, index):
            cells, index = table
            yield Grid([[items_of(cell.text, cell.line, commas) for cell in line] for line in cells])
        elif not rows[index].text or RULE.fullmatch(rows[index].text):
            index += 1
        else:
            first, end = rows[index], _passage_end(rows, depths, index)
            text, heading = _joined(rows[index:end]), _HEADING.match(first.text)
            is_underlined = end < len(rows) and bool(RULE.fullmatch(rows[end].text))
            body = text[heading.end() :] if heading else _BULLET.sub("", text)
            yield Passage(items_of(body, first.line, commas), bool(heading) or is_underlined)
            index = end


def _plain_rows(source: str, is_latex: bool) -> list[Row]:
    text = INVISIBLE.sub("", re.sub(r"\r\n?", "\n", source))
    text = re.sub(r"[^\S\n\t]", " ", text)
    if not is_latex:
        text = _DRAWING.sub(lambda found: "\n" * found[0].count("\n"), text.expandtabs())
        text = _DECORATION.sub("", _EMPHASIS.sub(r"\2", text))
    return rows_of(text, is_latex)


def _stacked(rows: Sequence[Row]) -> list[Row]:
    """With each matrix that is drawn over several lines, `| 1 2 |` above `| 3 4 |`, moved to the line of its name."""
    stacked, index = [], 0
    while index < len(rows):
        spans, end = list(_MATRIX_ROW.finditer(rows[index].text)), index + 1
        named = index if _MATRIX_ROW.sub("", rows[index].text).strip() else None
        while spans and end < len(rows) and not rows[end].is_typeset and _lines_up(spans, rows[end].text):
            if _MATRIX_ROW.sub("", rows[end].text).strip():
                if named is not None:
                    break
                named = end
            end += 1
        stacked.append(rows[index] if end == index + 1 else _as_matrices(rows[index:end], rows[named or index]))
        index = end
    return stacked


def _lines_up(spans: Sequence[re.Match[str]], text: str) -> bool:
    below = list(_MATRIX_ROW.finditer(text))
    return len(below) == len(spans) and all(abs(one.start() - two.start()) <= 3 for one, two in zip(spans, below))


def _as_matrices(rows: Sequence[Row], named: Row) -> Row:
    *others, last = zip(*(_MATRIX_ROW.findall(row.text) for row in rows))
    # The last matrix can keep its lines, if nothing of the row comes before its first.
    between = f" {NEXT_ROW}\n" if named is rows[0] else f" {NEXT_ROW} "
    matrices = iter([*(f" {NEXT_ROW} ".join(own) for own in others), between.join(last)])
    return named._replace(text=_MATRIX_ROW.sub(lambda _: f"[{next(matrices)}]", named.text))


def _passage_end(rows: Sequence[Row], depths: Sequence[int], first: int) -> int:
    end, depth = first + 1, max(0, depths[first])
    while end < len(rows):
        after = end + 1 if not rows[end].text and end + 1 < len(rows) else end
        if depth and (closing := _closing_row(rows, depths, end, depth)):
            end, depth = closing + 1, 0
        elif _continues(rows[first], rows[end - 1], rows[after], is_apart=after > end):
            end, depth = after + 1, max(0, depths[after])
        else:
            break
    return end


def _closing_row(rows: Sequence[Row], depths: Sequence[int], start: int, depth: int) -> int | None:
    for index in range(start, min(len(rows), start + _LONGEST_BRACKET)):
        if not rows[index].text:
            break
        if (depth := depth + depths[index]) <= 0:
            return index
    return None


def _continues(first: Row, last: Row, row: Row, is_apart: bool) -> bool:
    text = row.text.replace(JOINT, "")
    if not text or RULE.fullmatch(text) or _HEADING.match(first.text):
        return False
    if is_apart:
        return text.lstrip()[:1] in ("=", "≈") and bool(_CONTINUES.match(text))
    if "│" in last.text or "│" in text:
        return "│" in last.text and "│" in text
    if _GOES_ON.search(last.text.rstrip(JOINT)) or _CONTINUES.match(text):
        return True
    if row.is_displayed and last.is_displayed and _sign_column(first.text) and not _sign_column(text):
        is_name = not text.startswith("\t") and not _FIGURE.search(text)
        return not (is_name or last.text.endswith((",", ".", ";")))
    if row.is_typeset or first.is_typeset:
        return text.startswith("\t") or (text.startswith("-") and not text.startswith("- "))
    indent, sign = len(text) - len(text.lstrip()), _sign_column(first.text)
    if not sign:
        return last.text.endswith(",") and not indent
    is_deeper = indent > len(first.text) - len(first.text.lstrip())
    if _NAMED.match(text):
        return False
    return indent >= sign or (is_deeper and not _sign_column(text) and ":" not in text)


def _sign_column(text: str) -> int:
    """Of the first sign that is not inside a name, counted from 1; 0 if there is none."""
    depth = 0
    for found in _SIGN_OR_BRACKET.finditer(text):
        depth = max(0, depth + {"(": 1, ")": -1}.get(found[0], 0))
        if not depth and found[0] != ")":
            return found.end()
    return 0


def _joined(rows: Sequence[Row]) -> str:
    """As one text, with a line break for each line of the file that it passes."""
    parts, line = list[str](), rows[0].line
    for row in rows:
        text = row.text.strip(" \t│")
        parts.append(" " * bool(parts) + "\n" * (row.line - line) + text)
        line = max(line, row.line) + text.count("\n")
    return "".join(parts)
