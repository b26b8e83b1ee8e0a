"""The links of a statement, each read once: as a name, or as an expression."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from derivhmm.errors import InputError, Message
from derivhmm.exact.expression import Expression, names_in, parameter_name
from derivhmm.notes.grammar import Grammar
from derivhmm.notes.items import Item, Key, all_items, is_fractional, key_of, key_of_text, text_of
from derivhmm.notes.statements import has_figures, is_argument
from derivhmm.problems import Model

_LOGARITHMS = {("ln",): "e", ("log", "2"): "2", ("log", "10"): "10", ("log", "e"): "e", ("log",): "any"}


class Letters:
    """The model's parameters, set or free, as people write them."""

    def __init__(self, model: Model) -> None:
        names = (*model.ring.names, *model.values)
        self._by_key = {key_of_text(name): name for name in names}

    def __call__(self, items: Sequence[Item]) -> list[str] | None:
        """Those that a word, with its index if it has one, is the product of."""
        word, *index = key_of(items)
        if (whole := self._by_key.get((word, *index))) is not None:
            return [whole]
        keys = [*((letter,) for letter in word[:-1]), (word[-1], *index)]
        return [self._by_key[key] for key in keys] if all(key in self._by_key for key in keys) else None

    def is_formula(self, word: str) -> bool:
        return (word,) in self._by_key or parameter_name(word) in self._by_key.values() or self._are_all(word)

    def _are_all(self, word: str) -> bool:
        return all((letter,) in self._by_key for letter in word)


@dataclass(eq=False)
class Link:
    run: Sequence[Item]
    grammar: Grammar

    def __post_init__(self) -> None:
        self.line, self.has_figures = self.run[0].line, has_figures(self.run)
        items = list(all_items(self.run))
        self.has_decimals, self.has_words = (
            any(map(is_fractional, items)),
            any(own.kind == "word" and own.text != "∞" for own in items),
        )

    @cached_property
    def key(self) -> Key:
        return key_of(self.run)

    @cached_property
    def text(self) -> str:
        return text_of(self.run)

    @cached_property
    def _parsed(self) -> Expression | Message:
        try:
            return self.grammar.link(self.run)
        except InputError as error:
            return error.cause

    @property
    def is_readable(self) -> bool:
        return self.problem is None

    @property
    def problem(self) -> Message | None:
        return self._parsed if isinstance(self._parsed, Message) else None

    @property
    def expression(self) -> Expression:
        if isinstance(self._parsed, Message):
            raise InputError(self._parsed)
        return self._parsed

    @cached_property
    def names(self) -> list[str]:
        """Other than parameters."""
        if isinstance(self._parsed, Message) or not self.has_words:
            return []
        return sorted(name for name in names_in(self._parsed) if name in self.grammar.names)

    @property
    def is_formula(self) -> bool:
        """Whether it says how, in symbols, rather than how much."""
        return self.has_words and not self._has_values and (bool(self.names) or not self.is_readable)

    @cached_property
    def _has_values(self) -> bool:
        """Decimals, fractions or lists of numbers, as against the small whole numbers of a formula."""
        items = list(all_items(self.run))
        triples = zip(items, items[1:], items[2:])
        has_fraction = any(top.kind == bottom.kind == "number" and slash.text == "/" for top, slash, bottom in triples)
        pairs = zip([None, *self.run], self.run)
        lists = (own for before, own in pairs if own.kind == "group" and not (before and is_argument(before, own)))
        has_list = any(
            has_figures(own.inner) and any(item.text in ",;&⏎" for item in own.inner if item.text) for own in lists
        )
        return self.has_decimals or has_fraction or (has_list and self.is_readable)

    @property
    def is_one_name(self) -> bool:
        return self.is_readable and isinstance(self.expression, str) and bool(self.names)

    @property
    def is_general(self) -> bool:
        """Whether it has a sum sign or a running index, as the statement of a recurrence does."""
        return not {"Σ", "∏", "i", "j", "t", "n", "x", "…", "⋯"}.isdisjoint(self.key[1:]) or self.key[:1] == ("Σ",)


def without_normaliser(links: Sequence[Link]) -> list[Link]:
    """In `α · 0.25 · 0.36 = α · 0.09`, what α multiplies; nothing unless every link is α times one number."""
    found = []
    for link in links:
        if len(link.run) < 2 or link.run[0].text not in ("α", "η"):
            return []
        rest = link.run[2:] if link.run[1].text == "*" else link.run[1:]
        if not rest or rest[0].kind == "operator":
            return []
        if any(item.kind in ("stop", "below", "word") or item.text in ("⟨⟩", "[]") for item in all_items(rest)):
            return []
        found.append(Link(rest, link.grammar))
    return found


def without_logarithm(key: Key) -> tuple[str, Key]:
    """The base, if the key is that of a logarithm, and the key of what it is the logarithm of."""
    for start, base in _LOGARITHMS.items():
        if key[: len(start)] == start:
            return base, key[len(start) :]
    return "", key
