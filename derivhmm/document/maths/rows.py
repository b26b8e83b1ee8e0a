"""Putting formulas together."""

from collections.abc import Iterable
from functools import lru_cache

from .nodes import Fence, Fraction, Glyph, Grid, Marked, Math, Row, Script, Under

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
