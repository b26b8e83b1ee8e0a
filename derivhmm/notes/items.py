"""A row of text as numbers, words and signs, nested by their brackets and scripts; and the key of a name."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from derivhmm import limits
from derivhmm.exact.letters import GREEK
from derivhmm.notes.macros import JOINT
from derivhmm.notes.tex import NEXT_ROW

# A sign joins the links of a chain, and a stop ends one.
ItemKind = Literal["number", "word", "sign", "arrow", "operator", "stop", "mark", "group", "below", "above"]
Key = tuple[str, ...]
WIDE = 2
INEQUALITIES = frozenset("<>≤≥≠")
_GLUED = "glued"  # the text of a script that was typed straight after its letter, as in f2


@dataclass(slots=True, eq=False)
class Item:
    kind: ItemKind
    text: str  # of a group, its two brackets
    line: int
    gap: int  # before it: 0, 1 for a space, or WIDE
    inner: Sequence["Item"] = ()


_BELOW, _ABOVE = "₀-₎ₐ-ₜᵢ-ᵥⱼ", "⁰¹²³⁴-ⁿᵀᵏᵈᵗᵘ"
_LETTER = rf"[^\W\d_{_BELOW}{_ABOVE}¼-¾⅐-⅞α-ωΣϵ]"
_ACCENTS = "\u0300-\u036f"
_WHOLE = r"[0-9]+"
_COMMON = rf"""
    (?P<space>[\s{JOINT}]+)
  | (?P<below>[{_BELOW}]+(?:[:,][{_BELOW}]+)*)
  | (?P<above>[{_ABOVE}]+)
  | (?P<times>(?<=[\w)\]>⟩][ ])x(?=[ ][\w(<⟨\[.])|(?<=[\d)])x(?=\d*[.,]\d|\(|10\^))
  | (?P<word>[α-ωΣϵ][{_ACCENTS}]*|(?:pi|[a-z])(?=[A-Z])|{_LETTER}(?:{_LETTER}|[{_ACCENTS}])*)
    (?P<index>{_WHOLE}(?::{_WHOLE})?(?!\d|\.\d)|(?<=[a-zπ])[A-Z][A-Za-z]*\d*)?
  | (?P<number>(?:DECIMAL{_WHOLE}(?:\.{_WHOLE})?|(?<![\w.)\]])\.{_WHOLE})(?:[eE][-+−]?[0-9]{{1,4}}(?!\d))?)(?:\.\.\.|…)?
  | (?P<vulgar>[¼-¾⅐-⅞])
  | (?P<arrow>-+>|=+>|[→⇒⟶⟹])
  | (?P<sign>[~:=]=|=~|[=≈≃≅∝∈]|[~∼](?![^\W\d]))
  | (?P<other>\*\*|\.\*|_\|\|?_|<-(?![\d.])|<=|!=|.)
"""
# Not in a run of commas, not in 1/2,1/2, and not the pair of labels after a name, as in ξ₁(1,2).
_PAIR = r"(?:(?<=[^\W\d]\()|(?<=[^\W\d]\d\()|(?<=_\d\()|(?<=_\{\d\}\())\d,\d\)"
_COMMA_DECIMAL = rf"(?<!\d,)(?!(?<=/)[1-9]\d*,\d+/|{_PAIR})[0-9]+,[0-9]+(?!\d|[.,]\d)|"
_PATTERNS = {
    True: re.compile(_COMMON.replace("DECIMAL", _COMMA_DECIMAL), re.VERBOSE | re.DOTALL),
    False: re.compile(_COMMON.replace("DECIMAL", r"(?<!\d,)0,[0-9]{2,}(?!\d|[.,]\d)|"), re.VERBOSE | re.DOTALL),
}
_SAME = {
    **dict.fromkeys("−–‐‑", "-"),
    **dict.fromkeys(("·", "×", "⋅", "∗", "⊙", "∘", ".*", "@", "•"), "*"),
    **dict.fromkeys("÷⁄∕", "/"),
    **dict.fromkeys("〈⟨‹", "⟨"),
    **dict.fromkeys("〉⟩›", "⟩"),
    **dict.fromkeys("~∼!", "¬"),
    **dict.fromkeys("′’", "'"),
    **dict.fromkeys(("_|_", "_||_"), "⊥"),
} | {"**": "^", "∣": "|", "<-": "←", "<=": "≤", "!=": "≠", "∑": "Σ", "∧": ","}
_OTHERS: dict[str, ItemKind] = {**dict.fromkeys("+-*/^", "operator"), **dict.fromkeys(",;:.?—←<>≤≥≠&", "stop")}
_SPELT = {name.removeprefix("var"): letter for letter, name in GREEK.items() if len(name) > 1 and name != "varsigma"}
_SPELT |= {
    "alfa": "α",
    "eps": "ε",
    "ϵ": "ε",
    "csi": "ξ",
    "Pr": "P",
    "Prob": "P",
    "inf": "∞",
    "oo": "∞",
    "infinity": "∞",
}
_CLOSING = {"(": ")]", "[": "])", "{": "}", "⟨": "⟩", "<": ">"}
# A comma that cannot be a separator: after a lone 0, in a rounded figure or a factor, or in a list that has semicolons.
_PLAINLY_DECIMAL = re.compile(r"(?:(?<![\d.,])0,(?![01]\b)|[≈·]\W?\d{1,9},|;\s\d{1,9},(?=\d[\d⟩]))\d+(?![.,]?\d)")
_SILENT = frozenset(",;_&*")


def has_decimal_commas(text: str) -> bool:
    """Whether `1,5` is one number in this text."""
    return len(_PLAINLY_DECIMAL.findall(text)) > len(re.findall(r"\b0\.\d", text))


def items_of(text: str, line: int = 0, decimal_commas: bool = False) -> list[Item]:
    return _nested(list(_flat(text, line, decimal_commas)))


def _flat(text: str, line: int, decimal_commas: bool) -> Iterator[Item]:
    gap = 0
    for match in _PATTERNS[decimal_commas].finditer(text):
        kind, found = match.lastgroup, match[0]
        if kind == "space":
            line += found.count("\n")
            spaces = found.replace(JOINT, "")
            gap = WIDE if "  " in spaces or "\t" in spaces else min(1, len(spaces))
            continue
        if kind in ("word", "index"):
            yield Item("word", _SPELT.get(match["word"], match["word"]), line, gap)
            if kind == "index":
                yield Item("below", _GLUED, line, 0, list(_flat(match["index"], line, False)))
        elif kind == "below" or kind == "above":
            small = unicodedata.normalize("NFKC", found.replace("ᵀ", "⊤"))
            yield Item("below" if kind == "below" else "above", "", line, 0, items_of(small, line))
        elif kind == "number":
            yield Item("number", match["number"].replace("−", "-"), line, gap)
        elif kind == "vulgar":
            yield Item("group", "{}", line, gap, items_of(unicodedata.normalize("NFKC", found), line))
        elif kind == "sign" or kind == "arrow":
            yield Item("sign" if kind == "sign" else "arrow", found, line, gap)
        else:
            char = "*" if kind == "times" else _SAME.get(found, found)
            yield Item("word" if char in "∞Σ" else _OTHERS.get(char, "mark"), char, line, gap)
        gap = 0


def _nested(flat: Sequence[Item]) -> list[Item]:
    """A bracket that has no partner stays as it is."""
    items: list[Item] = []
    opened: list[int] = []
    for item in flat:
        if item.text in _CLOSING and item.kind != "group":
            if len(opened) < limits.NESTING:
                opened.append(len(items))
        elif item.text in (")", "]", "}", "⟩", ">"):
            while opened and items[opened[-1]].text == "<" and item.text != ">":
                opened.pop()
            if opened and item.text in _CLOSING[(first := items[opened[-1]]).text] and _encloses(items, opened[-1]):
                start = opened.pop()
                brackets = "⟨⟩" if first.text == "<" else first.text + item.text
                items[start:] = [Item("group", brackets, first.line, first.gap, _scripted(items[start + 1 :]))]
                continue
        elif item.kind == "sign" and opened and items[opened[-1]].text == "<":
            opened.pop()
        items.append(item)
    return _scripted(items)


def _encloses(items: Sequence[Item], start: int) -> bool:
    """`<` and `>` are brackets only around a list."""
    if items[start].text != "<":
        return True
    inside = items[start + 1 : start + 200]
    return len(inside) > 1 and (any(item.text in (",", ";") for item in inside) or not inside[0].gap)


def _scripted(flat: Sequence[Item]) -> list[Item]:
    """With each `_` or `^` and what follows it as one item."""
    items, index = list[Item](), 0
    while index < len(flat):
        item, index = flat[index], index + 1
        end = _script_end(flat, index, item.text == "_") if item.text in ("_", "^") else index
        if end > index and items:
            inner = flat[index:end]
            if len(inner) == 1 and inner[0].text == "{}":
                inner = inner[0].inner
            item, index = Item("below" if item.text == "_" else "above", "", item.line, 0, inner), end
        if item.text != "()" or item.inner:
            items.append(item)
    return items


def _script_end(flat: Sequence[Item], start: int, is_below: bool) -> int:
    following = flat[start : start + 3]
    kinds, texts = [item.kind for item in following], [item.text for item in following]
    if is_below and kinds == ["number", "stop", "number"] and texts[1] == ":" and not following[2].gap:
        return start + (3 if texts[2].isdigit() else 1)
    if kinds[:2] == ["word", "below"]:
        return start + 2
    if texts[:1] in (["-"], ["¬"]) and kinds[1:2] in (["number"], ["word"]) and not following[1].gap:
        return start + 2
    return start + 1 if kinds[:1] in (["number"], ["word"], ["group"]) or texts[:1] in (["*"], ["+"], ["⊤"]) else start


def key_of(items: Sequence[Item]) -> Key:
    """What is left of a name without its typography: `f2`, `f_{2}`, `f₂` and `f(2)` have one key."""
    key: list[str] = []
    above: list[str] = []  # it waits, so that x^*_1 is x_1^*
    for index, item in enumerate(items):
        if above and item.kind != "below":
            key += above
            above = []
        if item.kind == "above":
            inner = key_of(item.inner) or ("∗",)
            above = [*inner] if inner == ("∗",) else ["^", *(("⊤",) if inner in (("T",), ("t",)) else inner)]
        elif item.kind in ("group", "below"):
            key += key_of(item.inner)
        elif item.text == "*" and _is_star(items, index):
            above = ["∗"]
        elif item.kind == "number":
            key += item.text.split(",")
        elif item.text not in _SILENT:
            key.append("→" if item.kind == "arrow" else unicodedata.normalize("NFD", item.text))
    return (*key, *above)


def _is_star(items: Sequence[Item], index: int) -> bool:
    """As in x*, and not a product."""
    return index + 1 == len(items) or items[index + 1].kind not in ("word", "number", "group")


@lru_cache(maxsize=8192)
def key_of_text(text: str) -> Key:
    return key_of(items_of(text))


def text_of(items: Sequence[Item]) -> str:
    """On one line, in plain characters."""
    parts = []
    for item in items:
        inner = text_of(item.inner)
        if item.text == _GLUED and item.kind == "below":
            parts.append(inner)
        elif item.text == "*" and _is_star(items, len(parts)):
            parts.append("*")
        elif item.kind in ("below", "above"):
            is_single = inner.isalnum() or (len(item.inner) == 1 and item.inner[0].kind == "group")
            parts.append(("_" if item.kind == "below" else "^") + (inner if is_single else f"{{{inner}}}"))
        elif item.text == "{}" and len(item.inner) == 1:
            parts.append(" " * bool(item.gap) + inner)
        elif item.kind == "group":
            parts.append(" " * bool(item.gap) + inner.join(item.text.replace("{}", "()")))
        else:
            parts.append(" " * bool(item.gap) + item.text.replace("*", "·").replace(NEXT_ROW, ";"))
    return "".join(parts).strip()


def is_fractional(item: Item) -> bool:
    """Whether it is a figure with decimals."""
    return item.kind == "number" and not item.text.isdigit()


def all_items(items: Sequence[Item]) -> Iterator[Item]:
    """With those inside brackets, but not those in scripts."""
    for item in items:
        yield item
        if item.kind == "group":
            yield from all_items(item.inner)
