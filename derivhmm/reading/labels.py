"""The names of states and observations."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, Noun, quoted, unknown, within
from derivhmm.reading.containers import as_list
from derivhmm.reading.fields import as_text, clean

MISSING = "_"


def _loose(label: str) -> str:
    return re.sub("[−–‐‑]", "-", label.casefold().replace("’", "'"))


class Labels(tuple[str, ...]):
    """Labels in their declared order, found as typed or, where only one fits, in another letter case."""

    kind: str
    aliases: Mapping[str, int]

    def __new__(cls, labels: Iterable[str], kind: str = "label", aliases: Mapping[str, int] | None = None) -> "Labels":
        self = super().__new__(cls, labels)
        self.kind, self.aliases = kind, aliases or {}
        return self

    @cached_property
    def _exact(self) -> dict[str, int]:
        return {label: index for index, label in enumerate(self)}

    @cached_property
    def _by_loose(self) -> dict[str, list[int]]:
        indices = {alias: [index] for alias, index in self.aliases.items()}
        for index, label in enumerate(self):
            indices.setdefault(_loose(label), []).append(index)
        return indices

    def find(self, typed: object) -> int | None:
        if isinstance(typed, str) and typed in self._exact:
            return self._exact[typed]
        label = clean(as_text(typed))
        indices = [self._exact[label]] if label in self._exact else self._by_loose.get(_loose(label), [])
        if len(indices) > 1:
            first, second = (quoted(self[index]) for index in indices[:2])
            raise InputError("label-ambiguous", label=quoted(label), first=first, second=second)
        return indices[0] if indices else None

    def index_of(self, typed: object) -> int:
        if (index := self.find(typed)) is None:
            raise unknown(self.kind, typed, self)
        return index

    def words(self, raw: Any) -> list[Any]:
        """A sequence of labels from a list or one string, with spaces, commas or arrows between."""
        if (items := as_list(raw)) is not None:
            if len(items) != 1 or not isinstance(items[0], str):
                return items
            raw = items[0]
        text = clean(as_text(raw))
        if self.find(text) is not None:
            return [text]
        pieces = [piece.strip() for piece in re.split(",|;|->|→", text)]
        short = (piece for piece in set(pieces) if len(piece) <= limits.LABEL_CHARACTERS)
        whole = {piece for piece in short if self.find(piece) is not None}
        if "" in pieces[:-1]:
            raise InputError("empty-between-separators", missing=MISSING)
        words = [word for piece in pieces for word in ([piece] if piece in whole else piece.split())]
        return list("".join(words)) if len(pieces) == 1 and self._are_run_together(words) else words

    def _are_run_together(self, words: list[str]) -> bool:
        """As in `ACG TTA`. Blocks of digits must be even, since the 12 in `3 12 1` is more likely a wrong label."""
        characters = set().union(*words) - {MISSING}
        if any(len(label) > 1 for label in self) or any(self.find(character) is None for character in characters):
            return False
        sizes = list(map(len, words))
        return not "".join(characters).isdigit() or (len(set(sizes[:-1])) <= 1 and sizes[-1] <= sizes[0])

    def indices_of(self, raw: Any) -> tuple[int, ...]:
        words, found = self.words(raw), []
        try:
            for word in words:
                index = self._exact.get(str(word)) if type(word) in (str, int) else None
                found.append(self.index_of(word) if index is None else index)
        except InputError:
            with within(len(found)):
                raise
        return tuple(found)


def read_labels(raw: Any, kind: str) -> Labels:
    items = as_list(raw)
    if items is None:
        text = clean(as_text(raw))
        items = re.split("[,;]", text) if re.search("[,;]", text) else text.split()
    limits.at_most(limits.TABLE_ENTRIES if kind != "state" else limits.STATES, len(items), f"{kind}s")
    labels: dict[str, None] = {}
    for position, item in enumerate(items):
        with within(position):
            label = clean(as_text(item))
            limits.at_most(limits.LABEL_CHARACTERS, len(label), "characters in one label")
            if label in ("", MISSING) or not label.isprintable():
                raise InputError("label-unfit", label=quoted(label), kind=Noun(kind))
            if label in labels:
                raise InputError("label-twice", kind=Noun(kind), label=quoted(label))
            labels[label] = None
    if not labels:
        raise InputError("labels-empty", kind=Noun(kind))
    return Labels(labels, kind)
