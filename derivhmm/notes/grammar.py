"""One link of a chain as an expression, which may have names, vectors and matrices in it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from flint import fmpz

from derivhmm.errors import InputError, quoted
from derivhmm.exact.decimals import Decimal
from derivhmm.exact.expression import Expression, Operation, Parser, parse
from derivhmm.exact.values import Ratio
from derivhmm.notes.items import WIDE, Item, key_of, text_of
from derivhmm.notes.statements import FUNCTIONS, is_argument
from derivhmm.notes.tex import NEXT_ROW

# Further operators. A `list` may be a row or a column, whichever fits; a `column` of rows is a matrix.
LIST, ROW, COLUMN, TRANSPOSED, DIAGONAL = "list", "row", "column", "⊤", "diag"
_Token = tuple[str, Any]


@dataclass(frozen=True, slots=True, eq=False)
class Figure(Decimal):
    """A number at its place in the file."""

    text: str
    line: int


@dataclass
class Grammar:
    """`parameters` gives the parameters that a name is the product of, if it is one. Any other name stays as text."""

    parameters: Callable[[Sequence[Item]], list[str] | None]
    letters: set[str] = field(default_factory=set)  # that stand for numbers, so that qh₁ is q times h₁
    names: dict[str, Sequence[Item]] = field(default_factory=dict)  # those met so far, by their text

    def link(self, run: Sequence[Item]) -> Expression:
        return self._listed(run, "()")

    def _listed(self, items: Sequence[Item], brackets: str) -> Expression:
        texts = {item.text for item in items}
        if ";" in texts and "," not in texts and brackets != "[]":
            lines = [[cell] for cell in _split(items, (";",))]
        else:
            rows = _split(items, (";", NEXT_ROW))
            if len(rows) == 1 and not texts & {",", "&"}:
                rows = _by_line(items)
            lines = [_cells(row, brackets, len(rows) > 1) for row in rows]
        if all(len(cells) == 1 for cells in lines):
            parts = [self._sum(cells[0]) for cells in lines]
            kind = COLUMN if NEXT_ROW in texts or brackets == "[]" else LIST
            return parts[0] if len(parts) == 1 else Operation(kind, tuple(parts))
        kind = LIST if "," in texts and len(lines) == 1 else ROW
        found = [Operation(kind, tuple(map(self._sum, cells))) for cells in lines]
        return found[0] if len(found) == 1 else Operation(COLUMN, tuple(found))

    def _sum(self, items: Sequence[Item]) -> Expression:
        if len(items) == 1 and items[0].kind == "number":
            return _figure(items[0])
        if len(items) > 1 and all(item.text == "[]" and item.line > items[0].line for item in items[1:]):
            rows = tuple(self._listed(item.inner, "[]") for item in items if item.text == "[]")
            if len(rows) == len(items) and all(getattr(row, "operator", "") in (ROW, LIST) for row in rows):
                return Operation(COLUMN, rows)
        return Parser(self._tokens(items)).whole()

    def _tokens(self, items: Sequence[Item]) -> Iterator[_Token]:
        index = 0
        while index < len(items):
            item, end = items[index], index + 1
            if item.kind == "operator" or item.text == "%":
                yield item.text, None
            elif item.kind == "above":
                yield from (("^", None), ("name", self._sum(item.inner)))
            else:
                operands, end = self._operands(items, index)
                is_figure = item.kind == "number" and (index == 0 or items[index - 1].kind != "word")
                is_after_bracket = index > 0 and items[index - 1].kind in ("group", "above", "below")
                yield from (("number" if is_figure and not is_after_bracket else "name", own) for own in operands)
            index = end

    def _operands(self, items: Sequence[Item], index: int, is_whole: bool = True) -> tuple[list[Expression], int]:
        """Those that start at the index, and where they end. Only parameters that are run together are several."""
        item, end = items[index], index + 1
        if item.kind == "number":
            if is_whole and _is_fraction(items, index):
                return [Operation("/", (_figure(item), _figure(items[index + 2])))], index + 3
            return [_figure(item)], end
        if item.text == "∞":
            return [Ratio(fmpz(1), fmpz(0))], end
        if item.text in FUNCTIONS or item.text == "√":
            found, end = self._function(items, index)
        elif item.kind == "group":
            found = self._listed(item.inner, item.text)
        elif item.kind == "word" or (item.text == "¬" and end < len(items)):
            own = end + (end < len(items) and items[end].kind == "below")
            if letters := self.parameters(items[index:own]):
                return [*letters], own
            if 1 < len(item.text) < 4 and self.letters.issuperset(item.text[:-1]):
                return self._run_together(items, index)
            end = _name_end(items, index + (item.text == "¬"))
            self.names[found := text_of(items[index:end])] = items[index:end]
        else:
            raise InputError("unexpected", text=quoted(item.text or "_"))
        if end < len(items) and (items[end].text == "'" or key_of(items[end : end + 1]) == ("^", "⊤")):
            return [Operation(TRANSPOSED, (found,))], end + 1
        return [found], end

    def _run_together(self, items: Sequence[Item], index: int) -> tuple[list[Expression], int]:
        *factors, last = (replace(items[index], text=letter, gap=0) for letter in items[index].text)
        operands, size = self._operands([last, *items[index + 1 : index + 5]], 0)
        return [*(self._sum([factor]) for factor in factors), *operands], index + size

    def _function(self, items: Sequence[Item], index: int) -> tuple[Expression, int]:
        name, end = items[index].text.replace("sqrt", "√"), index + 1
        if end < len(items) and items[end].kind == "below":
            name, end = name + text_of(items[end].inner) * (name == "log"), end + 1
        if name not in ("max", "min", DIAGONAL, "√", "ln", "log", "log2", "log10") or end == len(items):
            raise InputError("unexpected", text=quoted(name))
        (argument, *_), end = self._operands(items, end, is_whole=name != "√")
        is_several = name in ("max", "min") and getattr(argument, "operator", "") in (LIST, ROW, COLUMN)
        return Operation(
            name, argument.operands if is_several and isinstance(argument, Operation) else (argument,)
        ), end


def _figure(item: Item) -> Figure:
    whole, _, part = item.text.replace(",", ".").partition(".")
    if len(item.text) < 100 and (whole + part).isdigit():
        return Figure(int(whole + part), -len(part), item.text, item.line)
    number = parse(item.text)
    assert isinstance(number, Decimal)
    return Figure(number.mantissa, number.exponent, item.text, item.line)


def _is_fraction(items: Sequence[Item], index: int) -> bool:
    """9/11 is one number, so that 0.7·9/11 is a product of two."""
    top, slash, bottom, *after = [*items[index : index + 4], None, None][:4]
    if not (top and slash and bottom and slash.text == "/" and top.text.isdigit() and bottom.text.isdigit()):
        return False
    is_divisor = index > 0 and items[index - 1].text in ("/", "^")
    return not is_divisor and not any(item and item.kind == "above" for item in after)


def _name_end(items: Sequence[Item], word: int) -> int:
    """A whole number above a name is a power, and anything else there is part of the name."""
    end = word + 1
    while end < len(items):
        item = items[end]
        if item.kind == "above":
            key = key_of(item.inner)
            is_power = "".join(key).lstrip("-").isdigit() and item.inner[0].kind != "group"
            is_indexed = end + 1 < len(items) and items[end + 1].kind == "below"
            if (is_power and not is_indexed) or key in (("T",), ("⊤",), ("t",), ("n",)):
                break
        elif item.kind != "below" and not (item.kind == "group" and is_argument(items[end - 1], item)):
            break
        end += 1
    return end


def _split(items: Sequence[Item], separators: Sequence[str]) -> list[list[Item]]:
    parts: list[list[Item]] = [[]]
    for item in items:
        if item.text in separators:
            parts.append([])
        else:
            parts[-1].append(item)
    return parts[:-1] if len(parts) > 1 and not parts[-1] else parts


def _by_line(items: Sequence[Item]) -> list[list[Item]]:
    """Bare numbers on several lines are a matrix."""
    rows = [list(items[:1])]
    for before, item in pairwise(items):
        if item.line > before.line and before.kind == "number" and (item.kind == "number" or item.text == "-"):
            rows.append([])
        rows[-1].append(item)
    return rows if len(rows) > 1 and len(_cells(rows[0], "[]", False)) > 1 else [list(items)]


def _cells(row: Sequence[Item], brackets: str, has_rows: bool) -> list[list[Item]]:
    if any(item.text in (",", "&") for item in row):
        return _split(row, (",", "&"))
    cells: list[list[Item]] = [list(row[:1])]
    is_bare = brackets != "{}" and all(item.kind == "number" or item.text in "-/" for item in row)
    for before, item, after in zip(row, row[1:], [*row[2:], None]):
        is_wide = brackets == "[]" and (item.gap == WIDE or (has_rows and item.line > before.line))
        is_negative = item.text == "-" and after is not None and not after.gap
        are_figures = before.kind == "number" and (item.kind == "number" or (is_negative and is_bare))
        is_apart = item.gap and before.kind != "operator" and (item.kind != "operator" or is_negative)
        if is_apart and (is_wide or are_figures):
            cells.append([])
        cells[-1].append(item)
    return cells
