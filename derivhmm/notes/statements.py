"""A passage as statements: each a chain `a = b ≈ c` or a lone value, with the words that lead up to it."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field

from derivhmm.notes.items import INEQUALITIES, WIDE, Item, all_items, is_fractional, text_of

Run = list[Item]  # a stretch of mathematics, with no sign in it
FUNCTIONS = frozenset(("max", "min", "log", "ln", "sqrt", "det", "diag", "exp", "Σ", "∞", "argmax"))
_SHORT_WORDS = frozenset(("a", "e", "o", "è", "é", "È", "e\u0300", "i", "I", "A"))
_LONGEST_NAME = 8  # items
_PRECISION = re.compile(r"(?i)\d+ ?(?:s\.? ?f|d\.? ?p|c\.? ?s)\.?")  # 3 s.f.
_ORDINALS = ("st", "nd", "rd", "th")


@dataclass(frozen=True)
class Vocabulary:
    """What the reader must know to tell a formula from a sentence."""

    is_formula: Callable[[str], bool]  # of a word, such as `pq`
    is_label: Callable[[Sequence[Item]], bool]
    copulas: Container[str]  # words that stand for =
    hedges: Container[str]  # such as `about`, which stand between a sign and its value


@dataclass(eq=False)
class Statement:
    lead: list[Item] = field(default_factory=list)  # since the last statement, or the start of the sentence
    links: list[Run] = field(default_factory=list)
    signs: list[str] = field(default_factory=list)  # one before each link but the first
    trail: list[Item] = field(default_factory=list)  # the words straight after it
    opens_sentence: bool = False

    @property
    def line(self) -> int:
        return (self.links[0] if self.links else self.lead)[0].line


def has_figures(run: Sequence[Item]) -> bool:
    """Whether it has a number that is not part of a name."""
    for before, item in zip([None, *run], run):
        if item.kind == "number" or item.text == "∞":
            return True
        if item.kind == "group" and not (before and is_argument(before, item)) and has_figures(item.inner):
            return True
    return False


def is_argument(before: Item, group: Item) -> bool:
    """Whether a group belongs to the name before it, as in f(2) or P(X | e), and is not a factor, as in p(1 − p)."""
    if before.kind not in ("word", "below", "above", "group") or before.text in FUNCTIONS or group.text in ("⟨⟩", "{}"):
        return False
    texts = {item.text for item in group.inner}
    if before.text == "P" and before.kind == "word" and not any(map(is_fractional, group.inner)):
        return group.gap < WIDE
    if group.gap or any(map(is_fractional, all_items(group.inner))):
        return False
    if before.kind == "group":
        return (before.text == "[]" == group.text and len(group.inner) == 1) or all(
            item.kind == "word" for item in group.inner[:1]
        )
    is_hyphenated = "-" in texts and all(item.kind != "number" and len(item.text) != 1 for item in group.inner[::2])
    return "|" in texts or is_hyphenated or _has_signed_values(group) or not texts & {"+", "-", "*", "/", "&", "⏎"}


def _has_signed_values(group: Item) -> bool:
    """As f₁(+b, −e) and f(−e) do, where each sign starts a word."""
    triples = zip([None, *group.inner], group.inner, [*group.inner[1:], None])
    signs = [(left, right) for left, item, right in triples if item.kind == "operator" and item.text in "+-"]
    are_words = all(item.kind in ("word", "below") or item.text in "+-," for item in group.inner)
    return are_words and all((not left or left.text == ",") and right and right.kind == "word" for left, right in signs)


class _Splitter:
    def __init__(self, items: Sequence[Item], vocabulary: Vocabulary) -> None:
        self.items, self.vocabulary = items, vocabulary
        self.found: list[Statement] = []
        self.open = Statement(opens_sentence=True)
        self.sign: Item | None = None  # that waits for its right side

    def statements(self) -> list[Statement]:
        index = 0
        while index < len(self.items):
            end = self._run_end(index)
            if end > index:
                self._run(list(self.items[index:end]), end)
            else:
                self._between(index)
            index = max(end, index + 1)
        self._close()
        return self.found

    def _at(self, index: int) -> Item:
        return self.items[index] if 0 <= index < len(self.items) else _NOTHING

    def _close(self, opens_sentence: bool = False) -> None:
        if self.open.links or self.open.lead:
            self.found.append(self.open)
        self.open, self.sign = Statement(opens_sentence=opens_sentence), None

    def _is_prose(self, index: int) -> bool:
        item, before, after = self._at(index), self._at(index - 1), self._at(index + 1)
        if item.kind != "word" or item.text in FUNCTIONS or self.vocabulary.is_formula(item.text):
            return False
        if after.kind in ("below", "above") or (after.kind == "group" and not after.gap):
            return False
        is_coefficient = before.kind == "number" and not item.gap and item.text not in _ORDINALS
        is_operand = {before.text, after.text} & {"+", "*", "/"} or before.text == "¬" or is_coefficient
        if self._is_marker(index - 1) or (item.text + after.text == "w/" and self._at(index + 2).gap):
            return True
        if item.text in _SHORT_WORDS:
            if before.text == "'" or after.text == "'":
                return True
            is_beside_words = self._is_long(before) or self._is_long(after) or item.text not in ("a", "i", "I", "A")
            is_beside_words |= before.kind == after.kind == "number"
            return is_beside_words and not (is_operand or {before.kind, after.kind} & {"sign", "operator"})
        return self._is_long(item) and not is_operand

    def _is_marker(self, index: int) -> bool:
        """A star that picks out a winner, at the end of a line or before a word such as `best`."""
        item, after = self._at(index), self._at(index + 1)
        if item.text != "*" or self._at(index - 1).kind != "number":
            return False
        is_word = self._is_long(after) and after.text not in FUNCTIONS and self._at(index + 2).kind != "below"
        return after is _NOTHING or (item.gap > after.gap and is_word)

    @staticmethod
    def _is_long(item: Item) -> bool:
        return item.kind == "word" and len(item.text.rstrip("\u0302\u0303\u0304")) > 1 and item.text not in "âôê"

    def _is_aside(self, index: int) -> bool:
        """A bracket with a sentence or a statement of its own in it."""
        item, before = self._at(index), self._at(index - 1)
        if item.kind != "group" or (index and not item.gap and before.kind in ("word", "below", "above")):
            return False
        if before.text == "P" or before.text in FUNCTIONS or self._at(index + 1).kind == "below":
            return False
        if any(inner.kind == "sign" or inner.text == ":" for inner in item.inner):
            return not any(inner.text == "|" for inner in item.inner)
        if self._is_numbering(index):
            return True
        inside = _Splitter(item.inner, self.vocabulary)
        if any(map(inside._is_prose, range(len(item.inner)))) or _PRECISION.fullmatch(text_of(item.inner)):
            return True
        # 0.883 (88.3%), 0.048 (H), or t = 2 (u):
        is_after_value = before.kind in ("number", "group") and item.gap and item.text == "()"
        is_last = self._at(index + 1).kind not in ("sign", "operator", "group")
        is_note = self.vocabulary.is_label(item.inner) or (item.inner[-1:] and item.inner[-1].text == "%")
        return bool(is_after_value and is_last and (is_note or self._at(index + 1).text == ":"))

    def _is_numbering(self, index: int) -> bool:
        """The (2) or (*) at either end of an equation."""
        item, before, after = self._at(index), self._at(index - 1), self._at(index + 1)
        if item.text != "()" or len(item.inner) != 1 or not (item.inner[0].text.isdigit() or item.inner[0].text == "*"):
            return False
        if index == 0:
            return bool(after.gap) and after.kind in ("word", "number")
        return bool(item.gap) and before.kind not in ("operator", "sign") and index + 1 == len(self.items)

    def _is_maths(self, index: int) -> bool:
        item, before, after = self._at(index), self._at(index - 1), self._at(index + 1)
        if item.text in INEQUALITIES:
            return before.kind == "sign"  # a bracket that was never closed
        if item.text == "." and item.kind == "stop":
            return after.kind == "number" and not after.gap and not item.gap
        if item.text == "-" and (self._is_prose(index + 1) or (not item.gap and self._is_prose(index - 1))):
            return False
        if self._is_marker(index) or (item.text == "/" and self._is_prose(index - 1)):
            return False
        if item.text == "'":
            is_transposed = before.text.isupper() and (after.gap > 0 or self._at(index + 2).kind == "below")
            return not self._is_long(before) and (after.kind != "word" or (is_transposed and not self._is_long(after)))
        if item.kind in ("sign", "arrow", "stop") or item is _NOTHING or item.text in ("✓", "✔", "✗", "¬", '"'):
            return item.text == "¬" and after.kind == "word" and not after.gap
        if item.text in (")", "]") and self._at(index - 3) is _NOTHING:
            return False  # the a) of a list
        return not (self._is_prose(index) or self._is_aside(index))

    def _run_end(self, start: int) -> int:
        end = start
        while self._is_maths(end) and (end == start or not self._starts_anew(start, end)):
            end += 1
        return end

    def _starts_anew(self, start: int, index: int) -> bool:
        """Whether a gap parts two statements here, as in `f1 = 0.5   f2 = 0.6` or `R 0.5 D 0.5`."""
        before, item = self._at(index - 1), self._at(index)
        if not item.gap or before.kind == "operator" or item.kind == "operator":
            return False
        if item.kind == "number":
            run = self.items[max(start, index - _LONGEST_NAME) : index]
            is_name = before.kind in ("word", "below") and self.vocabulary.is_label(run)
            is_name |= len(run) == 1 and before.kind == "word" and self._at(start - 1).kind == "arrow"  # a → b 0.3
            is_pair = is_name and self.sign is None and self._at(index + 1).kind != "word"
            is_counter = self.sign is not None and index == start + 1 and before.text.isdigit() and is_fractional(item)
            return is_pair or (item.gap == WIDE and (is_counter or not has_figures(run)))
        if item.kind != "word" and item.text != "¬":
            return False
        if item.gap == WIDE:
            return True
        name_end = index + 1 + (self._at(index + 1).kind == "below")
        is_pair = self._at(name_end).kind == "number" and self.vocabulary.is_label(self.items[index:name_end])
        return before.kind == "number" and is_pair

    def _run(self, run: Run, end: int) -> None:
        statement, after = self.open, self._at(end)
        if self.sign and statement.links:
            statement.signs.append(self.sign.text)
            statement.links.append(run)
        elif statement.links and statement.trail == [] and self._goes_on_listing(run, after):
            statement.links[-1] += [Item("stop", ";", run[0].line, 0), *run]
        else:
            if statement.links:
                self._close()
            if self._is_value(run, end) or after.kind == "sign" or self._is_copula(end):
                self.open.lead += [self.sign] if self.sign else []
                self.open.links.append(run)
            else:
                self.open.lead += run
        self.sign = None

    def _is_value(self, run: Run, end: int) -> bool:
        """A lone whole number among words, as in `day 2`, is one of the words."""
        if not has_figures(run):
            return False
        if len(run) > 1 or run[0].kind != "number" or is_fractional(run[0]):
            return (
                any(item.kind != "word" or self.vocabulary.is_formula(item.text) for item in run[::2]) or len(run) > 2
            )
        before = self._at(end - 2)
        is_announced = before.text == ":" or before.text in self.vocabulary.copulas
        return self.sign is not None or (is_announced and self._at(end).text not in (",", ":"))

    def _goes_on_listing(self, run: Run, after: Item) -> bool:
        """`f = 0.8, 0.2` is one vector."""
        last = self.open.links[-1][-_LONGEST_NAME:]
        are_figures = all(has_figures(own) and not any(item.kind == "word" for item in own) for own in (last, run))
        is_counter = len(last) == 1 and last[0].text.isdigit() and run[0].gap == WIDE and len(run) > 1
        are_figures &= not is_counter  # t = 1   0.8  0.2
        return are_figures and after.kind not in ("sign", "word") and after.text != ":" and last[-1].kind != "group"

    def _is_copula(self, index: int) -> bool:
        after = index + 1
        while self._at(after).text in self.vocabulary.hedges:
            after += 1
        return self._at(index).text in self.vocabulary.copulas and self._at(after).kind in ("number", "group")

    def _between(self, index: int) -> None:
        item, statement = self._at(index), self.open
        is_open = bool(statement.links) and not statement.trail
        if item.kind == "sign" or (is_open and self._is_copula(index) and not has_figures(statement.links[-1])):
            if statement.links and not is_open:
                self._close()
                self.open.lead += statement.trail
            self.sign = item
        elif self.sign and (item.text in self.vocabulary.hedges or self._is_name_in_chain(index)):
            return
        elif item.kind == "group":
            self._aside(item)
        elif item.text in (",", ";") and is_open and not self.sign and self._is_maths(index + 1):
            return  # the run that follows shows whether the list goes on
        elif item.text in (".", "?") and (self._at(index + 1).gap or index + 1 == len(self.items)):
            self._close(opens_sentence=True)
        else:
            self._word(item, index)

    def _is_name_in_chain(self, index: int) -> bool:
        """As the NR of `B = NR = ...`"""
        return bool(self.open.links) and self._at(index).kind == "word" and self._at(index + 1).kind == "sign"

    def _word(self, item: Item, index: int) -> None:
        sign = self.sign
        if statement := self.open if self.open.links else None:
            self._close()
            statement.trail = [own for own in self.items[index : index + 3] if item.kind == "word" or own is item]
        self.open.lead += [sign, item] if sign else [item]
        self.sign = None

    def _aside(self, group: Item) -> None:
        """Its statements count too. Without any, it is part of the words around it."""
        inside = _Splitter(group.inner, self.vocabulary).statements()
        if not any(statement.links for statement in inside):
            if self.open.links and not self.sign:
                self.open.trail = [group]
            else:
                self._word(group, len(self.items))
            return
        name = [item for link in self.open.links for item in link] if self.sign and len(self.open.links) == 1 else []
        if name:  # f2 = {rain: 0.883, dry: 0.117}
            self.open.lead += [*name, Item("stop", ":", group.line, 0)]
            self.open.links = []
        self._close()
        self.found += inside


_NOTHING = Item("mark", "", 0, 0)


def statements_of(items: Sequence[Item], vocabulary: Vocabulary) -> Iterator[Statement]:
    """Words that lead up to no value are a statement without links."""
    return iter(_Splitter(items, vocabulary).statements())
