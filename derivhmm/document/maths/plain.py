"""Formulas in one line of Unicode."""

from unicodedata import combining, east_asian_width

from derivhmm.document.maths.nodes import (
    BREAK,
    GAP,
    OPERATORS,
    RELATIONS,
    THIN,
    Bracket,
    Digits,
    Fence,
    Fraction,
    Glyph,
    Grid,
    Marked,
    Math,
    Row,
    Script,
    Under,
    Word,
    is_sum,
    items_of,
    joined,
    row,
)

_BELOW = dict(zip("0123456789+−aehijklmnopstx:,", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚₛₜₓ:,"))
_ABOVE = dict(zip("0123456789+−()⊤nkdtu∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵀⁿᵏᵈᵗᵘ*"))
_GLYPHS = {char: f" {char} " for char in RELATIONS | OPERATORS} | {
    "·": "·",
    "∣": " | ",
    THIN: " ",
    GAP: " ",
    BREAK: "",
    "∑": "Σ",
    ",": ", ",
}


def columns(text: str) -> int:
    """The width in a terminal."""
    return len(text) if text.isascii() else sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)


def plain(math: Math) -> str:
    match math:
        case Glyph(char) | Bracket(char, _, _):
            return _GLYPHS.get(char, char)
        case Digits(text) | Word(text, _):
            return text
        case Row(items):
            return _row(items)
        case Fraction(top, bottom):
            if items_of(bottom)[0] in (Glyph("d"), Glyph("∂")) and items_of(top)[0] == items_of(bottom)[0]:
                return f"{plain(top)}/{plain(bottom)}"
            simple = isinstance(top, Digits) and isinstance(bottom, Digits)
            above = _operand(top) if is_sum(top) or isinstance(top, Fraction) else plain(top)
            return above + ("/" if simple else " / ") + _operand(bottom)
        case Script(base, below, above):
            return plain(base) + _script(below, _BELOW, "_") + _script(above, _ABOVE, "^")
        case Fence(opening, body, closing):
            return opening + plain(body) + closing
        case Grid():
            return plain(unrolled(math))
        case Marked(mark, body):
            accent = {"bar": "\u0304", "hat": "\u0302"}.get(mark, "")
            return (
                "√" + _operand(body)
                if mark == "root"
                else f"[{plain(body)}]"
                if mark == "winner"
                else plain(body) + accent
            )
        case Under(body, _):
            return plain(body)
    raise TypeError(math)


def _row(items: tuple[Math, ...]) -> str:
    text = ""
    for place, item in enumerate(items):
        before, after = items[place - 1] if place else None, items[place + 1] if place + 1 < len(items) else None
        printed = plain(item)
        if item == Glyph("−") and (before is None or text[-1:] in " (⟨["):
            printed = "−"
        elif isinstance(item, Fraction) and (
            before in (Glyph("/"), Glyph("÷"))
            or isinstance(after, Fence | Script | Marked | Word)
            or (isinstance(after, Glyph) and after.char.isalpha())
        ):
            printed = f"({printed})"
        elif isinstance(before, Script | Word) and printed[:1].isalnum() and text[-1:] != " ":
            printed = " " + printed
        text += printed.lstrip() if text.endswith(" ") else printed
    return text


def _operand(math: Math) -> str:
    return (
        f"({plain(math)})"
        if len(items_of(math)) > 1 or isinstance(math, Fraction) or getattr(math, "mark", "") == "together"
        else plain(math)
    )


def unrolled(math: Math) -> Math:
    """With each matrix as its rows one after the other, `[a  b; c  d]`, so that a line can break inside it."""
    if not isinstance(math, Grid):
        return row(*map(unrolled, math.items)) if isinstance(math, Row) else math
    rows = (
        joined(BREAK, (Word(" " * 2 * bool(place) + plain(cell).replace(" ", "")) for place, cell in enumerate(cells)))
        for cells in math.rows
    )
    return Fence("[", joined(row(";", GAP), rows), "]")


def _script(math: Math | None, small: dict[str, str], sign: str) -> str:
    if math is None:
        return ""
    text = plain(math)
    if set(tight := text.replace(" ", "")) <= small.keys() and not isinstance(math, Word):
        return "".join(small[char] for char in tight)
    return sign + (text if text.isalnum() else f"({text})")
