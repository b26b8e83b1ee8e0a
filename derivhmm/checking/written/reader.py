"""What somebody wrote on one line, taken apart into its entries, by position or by their names, and read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from flint import fmpq

from derivhmm.checking.written.figures import Typed, Written, as_written, is_counted
from derivhmm.checking.written.typed import are_equal, as_quotient, links_of, read_typed
from derivhmm.errors import InputError, Message, quoted
from derivhmm.exact.values import entries
from derivhmm.problems import Model
from derivhmm.reading.containers import as_list, labelled
from derivhmm.reading.fields import clean, is_blank
from derivhmm.reading.labels import Labels
from derivhmm.reading.pasted import (
    DECIMAL_COMMA,
    comma_was_split,
    in_plain_brackets,
    is_enclosed,
    row_items,
    table_rows,
    with_headings,
)
from derivhmm.trace import Action, Axes, Combinations, InLetter, Step

_MONTHS = "jan|gen|feb|mar|apr|may|mag|jun|giu|jul|lug|aug|ago|sep|set|oct|ott|nov|dec|dic"
DATE = re.compile(
    r"(?i)\d{1,4}([-/.])\d{1,2}\1\d{2,4}(?:[ T][\d:]+)?"
    rf"|(?:\d{{1,2}}[- ])?(?:{_MONTHS})[a-z]*\.?(?:[- ]\d{{1,4}})?"
)
_LEFT_OUT = ("-", "–", "_", "null")
_SCALED = re.compile(r"(?P<before>[^⟨〈<\[]*)[⟨〈<\[](?P<row>[^⟩〉>\]]*)[⟩〉>\]](?P<after>[^⟨〈<\[]*)")
_SYMBOL = re.compile(
    r"(?<![\w\\])(?!sqrt)\\?[^\W\d][\w^*{}\\]{0,40}\s*(?:\((?P<round>[^()]*)\)|\[(?P<square>[^][]*)\])?\s*[=≈≃~]"
)
_NEGATED = re.compile(r"(?i)\s*(?:[¬~!]|\\neg|\\lnot|not |non )\s*(.*)|(.*?)\s*=\s*(?:false|falso|f)\s*")


@dataclass(frozen=True)
class Reader:
    """Reads lines about one model. `asked` is the number of digits that an exam paper asks for."""

    model: Model
    asked: int | None = None

    def numbers(self, raw: Any, axes: Axes, steps: Sequence[Step]) -> tuple[dict[int, Typed], Written]:
        """Each entry's last link, and the line that they make. `steps` are those that the line may be."""
        time, ring = formula.n if isinstance(formula := steps[0].quantity, InLetter) else None, self.model.ring
        if not (cells := self._cells(raw, axes, time)):
            raise InputError("no-number")
        numbers, false_link = {}, None
        for index, links in cells.items():
            chain = [read_typed(link, ring, time) for link in links]
            for left, right in pairwise(chain):
                if false_link is None and not are_equal(left, right, self.model.given_numbers):
                    false_link = left.text, right.text
            numbers[index] = chain[-1]
        numbers, written = self.written(numbers, steps)
        return numbers, replace(written, false_link=false_link)

    def written(self, numbers: Mapping[int, Typed], steps: Sequence[Step]) -> tuple[dict[int, Typed], Written]:
        """The same, from each entry's number. A fraction of rounded figures is taken as that."""
        if is_counted(steps[0]):
            exact = {index: Typed(typed.text, typed.value, typed.expression) for index, typed in numbers.items()}
            return exact, as_written(exact)
        taken, unsure = dict(numbers), False
        fractions = {index: typed for index, typed in numbers.items() if typed.figure is None}
        if fractions and not self.model.ring.names and (right_entries := entries(steps[0].value)):
            for index, typed in fractions.items():
                taken[index], is_sure = as_quotient(typed, right_entries[index], divisors_of(steps))
                unsure |= not is_sure
        return taken, replace(as_written(taken, self.asked), unsure=unsure)

    def _cells(self, raw: Any, axes: Axes, time: str | None) -> dict[int, list[Any]]:
        """The links that were written for each entry, counted row by row."""
        raw = in_plain_brackets(raw) if isinstance(raw, str) else labelled(raw, *axes)
        if is_blank(raw) or (isinstance(raw, str) and raw.strip() in _LEFT_OUT):
            return {}
        if isinstance(raw, str) and DATE.fullmatch(raw.strip()):
            raise InputError("is-a-date", text=quoted(raw))
        if not axes:
            return self._one_cell(raw, time)
        labels = Labels(axes[0], "label", axes[0].aliases if isinstance(axes[0], Combinations) else None)
        stride = len(axes[1]) if len(axes) > 1 else 1
        if isinstance(raw, str) and len(axes) == 1:
            raw = by_label(raw, labels) or raw
        if isinstance(raw, Mapping):
            depth = len(axes[0].parts) if isinstance(axes[0], Combinations) else 1
            parts = {labels.index_of(key): part for key, part in _unnested(raw, labels, depth)}
        elif len(axes) == 1 and (rows := _rows_of_a_factor(raw, axes[0])):
            return self._cells(rows, (_numbered(len(rows)), _numbered(len(labels) // len(rows))), time)
        elif len(axes) > 1:
            rows = table_rows(raw, len(labels), stride) or []
            if isinstance(rows := with_headings(rows, labels, Labels(axes[1])), Mapping):
                return self._cells(rows, axes, time)
            if len(rows) != len(labels):
                return self._cells(raw, (_numbered(len(labels) * stride),), time)
            parts = dict(enumerate(rows))
        elif isinstance(raw, str):
            chain = [_row(link, labels) for link in self._row_links(raw, time)]
            parts = {index: " = ".join(row[index] for row in chain if index in row) for index in chain[-1]}
        else:
            parts = _row(raw, labels)
        return {
            index * stride + inner: links
            for index, part in parts.items()
            for inner, links in self._cells(part, axes[1:], time).items()
        }

    def _one_cell(self, raw: Any, time: str | None) -> dict[int, list[Any]]:
        items = as_list(raw)
        if isinstance(raw, Mapping) or (items is not None and len(items) != 1):
            raise InputError("one-number-expected")
        if items is not None:
            return self._cells(items[0], (), time)
        return {0: (links_of(raw, self.model.ring, time) or [raw]) if isinstance(raw, str) else [raw]}

    def _row_links(self, text: str, time: str | None) -> list[str]:
        """The links of a chain of whole rows; just the text, where each entry has a chain of its own."""
        links = links_of(text, self.model.ring, time)
        are_bracketed = all(_SCALED.fullmatch(link) or is_enclosed(link) for link in links)
        if links and (are_bracketed or not re.search(r";|,\s", text)):
            return links
        return [text]


def _numbered(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(count)))


def _rows_of_a_factor(raw: Any, axis: Sequence[str]) -> list[Any]:
    """If it is typed as a matrix: a column for each value of its last variable, or a row for each of its first."""
    if not isinstance(axis, Combinations) or len(axis.parts) < 2:
        return []
    if isinstance(raw, str) and not re.search(r"\||\[\s*\[|\\\\", raw):
        return []
    rows = table_rows(raw) or []
    while rows and all(as_list(row) and all(map(as_list, row)) for row in rows):
        rows = [inner for row in rows for inner in row]
    return rows if len(rows) in (len(axis.parts[0]), len(axis) // len(axis.parts[-1])) else []


def _unnested(raw: Mapping[Any, Any], labels: Labels, depth: int, before: str = "") -> Iterator[tuple[str, Any]]:
    """`{yes: {no: 0.3}}` is `{yes no: 0.3}`, where each label is the values of `depth` variables."""
    for key, part in raw.items():
        if depth > 1 and isinstance(part, Mapping) and labels.find(f"{before}{key}") is None:
            yield from _unnested(part, labels, depth - 1, f"{before}{key} ")
        else:
            yield f"{before}{key}" if before else key, part


def _row(raw: Any, labels: Labels) -> dict[int, Any]:
    """A row's entries. Of two states, one number is the first's."""
    if isinstance(raw, str) and not is_enclosed(raw) and (scaled := _SCALED.fullmatch(raw)):
        return _scaled_row(scaled, labels)
    words = raw.strip("[]").split() if isinstance(raw, str) and ";" not in raw else []
    # A dash between numbers is a minus, unless that leaves one word for each entry.
    items = words if len(words) == len(labels) and set(words) & set(_LEFT_OUT) else row_items(raw, len(labels))
    if len(items) != len(labels) and (len(items), len(labels)) != (1, 2):
        cause = DECIMAL_COMMA if comma_was_split(items) else Message("give-all-or-name-one", label=labels[0])
        raise InputError("numbers-for-entries", count=len(items), needed=len(labels), advice=cause)
    return dict(enumerate(items))


def _scaled_row(scaled: re.Match[str], labels: Labels) -> dict[int, Any]:
    """Of `α⟨0.45, 0.1⟩`, `1/0.55 ⟨0.45, 0.1⟩` or `⟨0.45, 0.1⟩ / 0.55`."""
    row, factor = _row(scaled["row"], labels), clean(scaled["before"]).rstrip("*·× ") or "1"
    if factor in ("α", "alpha", r"\alpha"):
        factor = f"1/({'+'.join(f'({item})' for item in row.values())})"
    return {index: f"({factor})*({item}){scaled['after']}" for index, item in row.items()}


def divisors_of(steps: Sequence[Step]) -> list[fmpq]:
    """What the line's last division is by, on each route."""
    divisors = []
    for step in steps:
        while step.restated:
            step = step.restated
        if step.action is Action.DIVIDE:
            divisors.append(step.named["divisor"].value.rational)
    return divisors


def by_label(text: str, labels: Labels) -> dict[str, str]:
    """What is written for each label; nothing where the entries go by position."""
    pairs = re.findall(r"([^:=;,{}]+?)\s*[:=]\s*((?:[^;,}]|,(?=\d))+)", text)
    if all(labels.find(name) is not None for name, _ in pairs) and pairs:
        return dict(pairs)
    symbols = list(_SYMBOL.finditer(text))
    indices = [_index_named(symbol, labels, alone=len(symbols) == 1) for symbol in symbols]
    if all(index is None for index in indices):
        return {}
    ends = [*(symbol.start() for symbol in symbols[1:]), len(text)]
    values = [text[symbol.end() : end].strip(" ;,") for symbol, end in zip(symbols, ends)]
    if len(symbols) == 1 and re.search(r"[;⟨〈<\[]|\d,? +\d", values[0]):
        return {}  # the symbol is for the whole row
    if None in indices or len(set(indices)) < len(indices) or text[: symbols[0].start()].strip(" {"):
        raise InputError("entries-unclear", text=quoted(text), label=labels[0])
    return {labels[index]: value for index, value in zip(indices, values) if index is not None}


def _index_named(symbol: re.Match[str], labels: Labels, alone: bool) -> int | None:
    bracketed = symbol["round"] or symbol["square"]
    event = re.split(r"\||\\mid", bracketed)[0] if bracketed else symbol[0][:-1].partition("_")[2].strip("{} ")
    if alone and event.strip().isdigit():
        return None  # in f(2), that may be the time
    if (index := _index_of(event, labels)) is not None:
        return index
    if len(labels) == 2 and (negated := _NEGATED.fullmatch(event)):
        other = _index_of(negated[1] or negated[2] or "", labels)
        return None if other is None else 1 - other
    return None


def _index_of(event: str, labels: Labels) -> int | None:
    """Of `dry`, `X2=dry`, `dry_2` or `d2`. Observations may stand beside it, after a comma."""
    for word in (part.rpartition("=")[2].strip() for part in event.split(",")):
        stem = re.sub(r"_?\{?\d+\}?$", "", word)
        for name in filter(None, (word, stem)):
            if (index := labels.find(name)) is not None:
                return index
    initial = re.fullmatch(r"\s*([a-df-pr-w])_?\d*\s*", event)  # e, q, x, y and z are variables
    indices = [index for index, label in enumerate(labels) if initial and label.casefold().startswith(initial[1])]
    return indices[0] if len(indices) == 1 else None
