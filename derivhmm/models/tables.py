"""Rows and tables of probabilities: first their shape, then, once parameters are known, their values."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, counted, quoted, within
from derivhmm.exact.decimals import terminating
from derivhmm.exact.forms import exact_text
from derivhmm.exact.ring import Ring, constant
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.models.data import as_list, is_blank, keyword
from derivhmm.models.labels import Labels
from derivhmm.models.parameters import REST, Entries

POLICIES = ("exact", "as-given", "rescale")
DECIMAL_COMMA = "YAML splits a decimal comma in two. Write the row as `0,7; 0,3`, without brackets, or use points"


def row_items(raw: Any, size: int) -> list[Any]:
    """A row's entries from a list, or from one string such as `0,7; 0,3` or `⟨0.7, 0.3⟩`."""
    if (items := as_list(raw)) is not None:
        if items and (inner := as_list(items[0])) is not None and 1 in (len(items), len(inner)):
            return [cell for part in items for cell in as_list(part) or [part]]  # a matrix of one row or column
        is_one_string = len(items) == 1 and isinstance(items[0], str)
        if not is_one_string and not any(isinstance(item, str) and ";" in item for item in items):
            return items
        raw = ",".join(map(str, items))
    if not isinstance(raw, str):
        return [raw]
    text = raw.strip()
    if size > 1 and (bracketed := re.fullmatch(r"[⟨〈<\[](.*)[⟩〉>\]]|\(([^()]*)\)", text, re.DOTALL)):
        text = bracketed[1] or bracketed[2] or ""
    if ";" in text or size == 1:
        return [item.strip() for item in text.rstrip(";").split(";")]
    if len(words := text.split()) == size and all(word[0] not in "+*/^" and word[-1] not in "+-*/^," for word in words):
        return words
    return re.split(r",\s+|(?<=[\d%])\s+(?=[\d.])" if " " in text or "." not in text else ",", text)


def comma_was_split(items: Sequence[Any]) -> bool:
    texts = [str(item) for item in items]
    return any(left == "0" and right.isdigit() and right not in ("0", "1") for left, right in pairwise(texts))


@dataclass(frozen=True)
class Row:
    """Where a row stands in the file, what it is called, and its entries as `Entries` numbers them."""

    path: tuple[Any, ...]
    called: str
    columns: Labels
    places: Sequence[int]
    typed: Sequence[Any] = ()


class TableReader:
    def __init__(self, entries: Entries, policy: str) -> None:
        self.entries, self.policy = entries, policy
        self.adjusted = False  # whether some row needed the policy

    def row(self, raw: Any, columns: Labels, called: str, *path: Any) -> Row:
        with within(*path, called=called):
            if isinstance(raw, str) and keyword(raw) == "uniform":
                return Row(path, called, columns, [self.entries.note(f"{len(columns)}^-1")] * len(columns))
            if isinstance(raw, Mapping):
                places = [self.entries.note("0")] * len(columns)
                for column, (key, item) in _by_label(raw, columns).items():
                    places[column] = self._entry(item, columns[column], key)
                return Row(path, called, columns, places)
            items = [] if is_blank(raw) else row_items(raw, len(columns))
            if len(items) != len(columns):
                cause = DECIMAL_COMMA if comma_was_split(items) else f"Give one for each {columns.kind}"
                raise InputError(f"{counted(len(items), 'entry', 'entries')}, where {len(columns)} are needed. {cause}")
            try:
                return Row(path, called, columns, list(map(self.entries.note, items)), items)
            except InputError:
                # Naming each entry costs too much for large tables, so it waits until one is wrong.
                for column, item in enumerate(items):
                    self._entry(item, columns[column], column)
                raise

    def _entry(self, item: Any, column: str, key: Any) -> int:
        with within(key, called=f"entry {quoted(column)}"):
            return self.entries.note(item)

    def table(self, raw: Any, rows: Labels, columns: Labels, called: str, *path: Any) -> list[Row]:
        with within(*path, called=called):
            limits.at_most(limits.TABLE_ENTRIES, len(rows) * len(columns), "entries in one table")
            if isinstance(raw, Mapping):
                given = _by_label(raw, rows)
            elif (items := as_list(raw)) is not None:
                if len(items) != len(rows):
                    raise InputError(f"{len(items)} rows, where {len(rows)} are needed: one for each {rows.kind}")
                given = {place: (place, item) for place, item in enumerate(items)}
            else:
                raise InputError(f"expected a row for each {rows.kind}, such as `{rows[0]}: [...]`")
            if missing := [label for place, label in enumerate(rows) if place not in given]:
                raise InputError(f"there is no row for {quoted(missing[0])}")
        return [
            self.row(given[place][1], columns, f"{called}, row {quoted(label)}", *path, given[place][0])
            for place, label in enumerate(rows)
        ]

    def values(self, row: Row, taken: Ratio | None = None, counts: bool = False) -> Vector:
        """The row's entries, with `rest` filled in from what they and `taken` leave of 1."""
        ring = self.entries.ring
        with within(*row.path, called=row.called):
            if row.places.count(REST) > 1:
                raise InputError("only one entry can be `rest`")
            known = {REST: Ratio.of(0, ring.one)}
            for place in set(row.places) - {REST}:
                with within(called=f"entry {quoted(row.columns[row.places.index(place)])}"):
                    known[place] = self.entries.value(place)
            distinct = Vector.of(list(known.values()))
            vector = Vector(tuple(map(dict(zip(known, distinct.nums)).__getitem__, row.places)), distinct.den)
            if REST in row.places:
                known[REST] = Ratio.of(1, ring.one) - _sum(vector, taken)
                vector = Vector.of([known[place] for place in row.places])
            for place, entry in known.items():
                value = entry.rational
                if value is not None and (value < 0 or (value > 1 and not counts)):
                    cause = f". {DECIMAL_COMMA}" if comma_was_split(row.typed) else ""
                    raise InputError(
                        f"entry {quoted(row.columns[row.places.index(place)])} is {shown(entry, ring)}, which is not "
                        f"between 0 and 1 (the row sums to {shown(_sum(vector, taken), ring)}){cause}"
                    )
            return vector

    def distributions(self, rows: Sequence[Row], stops: Vector | None = None) -> tuple[Matrix, Vector | None]:
        """The table, held to the `rows` policy; with `stops`, each row and its stop count together."""
        stop_of: list[Ratio | None] = list(stops) if stops else [None] * len(rows)
        vectors = [self.values(row, stop, self.policy == "rescale") for row, stop in zip(rows, stop_of)]
        for place, (row, stop) in enumerate(zip(rows, stop_of)):
            total = _sum(vectors[place], stop)
            if total.num == total.den:
                continue
            self.adjusted = True
            if self.policy == "exact" or (self.policy == "rescale" and not total):
                raise InputError(f"{row.called}: {self._complaint(total, vectors, stop is not None)}", *row.path)
            if self.policy == "rescale":
                vectors[place] = Vector.of([entry / total for entry in vectors[place]])
                stop_of[place] = stop / total if stop is not None else None
        return Matrix(tuple(vectors)), stops and Vector.of([stop for stop in stop_of if stop is not None])

    def _complaint(self, total: Ratio, table: Sequence[Vector], with_stop: bool) -> str:
        found = f"the row{', with its `end`,' * with_stop} sums to {shown(total, self.entries.ring)}, not 1."
        columns = Matrix(tuple(table)).transposed
        if len(table) > 1 and not with_stop and all(sum(column.nums) == column.den for column in columns):
            return f"{found} The columns sum to 1, so the table looks transposed: each row is for the given state"
        if total.rational is not None and 50 * abs(total.rational - 1) <= 1:
            return f"{found} If the entries are rounded, write fractions such as 1/3, or add `rows: rescale`"
        return f"{found} Correct it, or write `rest` for one entry; `rows: as-given` keeps an excerpt as it is"


def _by_label(raw: Mapping[Any, Any], labels: Labels) -> dict[int, tuple[Any, Any]]:
    given: dict[int, tuple[Any, Any]] = {}
    for key, item in raw.items():
        with within(key):
            place = labels.place(" ".join(map(str, key)) if isinstance(key, tuple) else key)
            if place in given:
                raise InputError(f"{quoted(labels[place])} is given twice")
        given[place] = key, item
    return given


def _sum(vector: Vector, more: Ratio | None) -> Ratio:
    total = Ratio(sum(vector.nums), vector.den)
    return total + more if more is not None else total


def shown(value: Ratio, ring: Ring) -> str:
    """A number for a message: a short decimal where that is exact."""
    value = value.reduced()
    if constant(value.num) is not None and (rational := value.rational) is not None:
        return str(terminating(rational, 12) or rational)[:80]
    return str(exact_text(value, ring))[:80]
