"""The tree of a formula."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache


class Node:
    """Nodes never change, and are shared between lines and pages, so each keeps what has been found out about it."""

    known_width: float | None = None
    known_tall: bool | None = None
    known_tex: str | None = None


@dataclass(unsafe_hash=True)
class Glyph(Node):
    """One letter or symbol, by its Unicode character."""

    char: str


@dataclass(unsafe_hash=True)
class Word(Node):
    """Text, which stays text."""

    text: str
    font: str = "text"  # or "italic" for a name, or "operator" for max and log


@dataclass(unsafe_hash=True)
class Digits(Node):
    text: str


@dataclass(unsafe_hash=True)
class Row(Node):
    items: tuple[Math, ...]


@dataclass(unsafe_hash=True)
class Fraction(Node):
    top: Math
    bottom: Math


@dataclass(unsafe_hash=True)
class Script(Node):
    base: Math
    below: Math | None = None
    above: Math | None = None


@dataclass(unsafe_hash=True)
class Fence(Node):
    opening: str
    body: Math
    closing: str


@dataclass(unsafe_hash=True)
class Bracket(Node):
    """One side of a fence that a line break has opened up."""

    char: str
    tall: bool
    opens: bool


@dataclass(unsafe_hash=True)
class Grid(Node):
    rows: tuple[tuple[Math, ...], ...]


@dataclass(unsafe_hash=True)
class Marked(Node):
    mark: str  # bold, winner, root, bar, hat, or together: never broken across lines
    body: Math


@dataclass(unsafe_hash=True)
class Under(Node):
    body: Math
    note: Math


@dataclass(unsafe_hash=True)
class Hole(Node):
    """A place in a language or notation table, to be filled in."""

    name: str


Math = Glyph | Word | Digits | Row | Fraction | Script | Fence | Bracket | Grid | Marked | Under | Hole

EMPTY = Row(())
THIN, GAP, BREAK = "\u2009", "\u2002", "\u200b"  # a thin space; a space where a line may break; just the break

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau "
    "upsilon varphi chi psi omega"
)
_CAPITALS = "Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega ϵ epsilon ϕ phi"
_SYMBOLS = (
    "· cdot ÷ div ∙ bullet × times ± pm ∧ land ∨ lor ∪ cup ∩ cap ≈ approx "
    "≤ le ≥ ge ≠ ne ∣ mid → to ← leftarrow ↔ leftrightarrow "
    "⇒ Rightarrow ∈ in ∝ propto ∼ sim ¬ neg ⊤ top ∞ infty … ldots ⋯ cdots ∑ sum ∏ prod ⟨ langle ⟩ rangle "
    "{ lbrace } rbrace ∂ partial ∅ emptyset ∗ ast ℓ ell ′ prime ∀ forall ∃ exists"
)


def _pairs(listing: str) -> Iterable[tuple[str, str]]:
    words = listing.split()
    return zip(words[::2], words[1::2])


# TeX's name for each character that is not ASCII, or is special there.
COMMANDS = dict(zip(map(chr, range(ord("α"), ord("ω") + 1)), _GREEK.split())) | dict(_pairs(f"{_CAPITALS} {_SYMBOLS}"))
del COMMANDS["ο"]
RELATIONS = frozenset("=≈<>≤≥≠∣→←↔⇒∈∝∼")
OPERATORS = frozenset("+−·÷×±∧∨∪∩")


_glyph = lru_cache(maxsize=1024)(Glyph)


def row(*items: Math | str) -> Math:
    """Items side by side; each character of a string is a glyph."""
    flat: list[Math] = []
    for item in items:
        if type(item) is str:
            flat += map(_glyph, item)
        elif type(item) is Row:
            flat += item.items
        else:
            flat.append(item)  # type: ignore[arg-type]
    return flat[0] if len(flat) == 1 else Row(tuple(flat))


def joined(separator: Math | str, items: Iterable[Math]) -> Math:
    return row(*[part for item in items for part in (separator, item)][1:])


def items_of(math: Math) -> tuple[Math, ...]:
    return math.items if isinstance(math, Row) else (math,)


def signed(math: Math, is_negative: bool) -> Math:
    return row("−", math) if is_negative else math


def summed(terms: Iterable[Math]) -> Math:
    """Terms that each start with their sign, less a first +."""
    items = items_of(row(*terms))
    return row(*items[1:]) if items[0] == Glyph("+") else row(*items)


def is_tall(math: Math) -> bool:
    if math.known_tall is None:
        math.known_tall = _is_tall(math)
    return math.known_tall


def _is_tall(math: Math) -> bool:
    if isinstance(math, Row):
        return any(map(is_tall, math.items))
    if isinstance(math, Fence | Marked | Under):
        return is_tall(math.body)
    return is_tall(math.base) if isinstance(math, Script) else isinstance(math, Fraction | Grid)


def is_sum(math: Math) -> bool:
    """Whether it needs brackets as a factor."""
    return any(isinstance(item, Glyph) and item.char in "+−" for item in items_of(math))


def bracketed(math: Math) -> Math:
    return Fence("(", math, ")")


def factor(math: Math) -> Math:
    return bracketed(math) if is_sum(math) else math
