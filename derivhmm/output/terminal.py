"""Text, lines of working, tables and boxes, laid out for a terminal."""

from collections.abc import Sequence

from derivhmm.document.blocks import Inline, Line, Strong, Table
from derivhmm.document.fitting import aligned, column_shares
from derivhmm.document.maths.layout import wrapped
from derivhmm.document.maths.nodes import Math, Node
from derivhmm.document.maths.plain import columns, plain, unrolled

TERMINAL = 100  # columns


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)


def in_plain(part: str | Math | Strong | Inline) -> str:
    if isinstance(part, str):
        return printable(part)
    if isinstance(part, Node):
        return printable(plain(part))
    return "".join(map(in_plain, part.text if isinstance(part, Strong) else part))


def _padded(text: str, size: int) -> str:
    return text + " " * (size - columns(text))


def filled_lines(text: str, room: int = TERMINAL) -> list[str]:
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and columns(lines[-1]) + 1 + columns(word) > room:
            lines.append(word)
        else:
            lines[-1] += f" {word}" if lines[-1] else word
    return lines


def terminal_lines(lines: Sequence[Line]) -> list[str]:
    lines = aligned(lines)
    labels, lefts = [in_plain(line.label) for line in lines], [in_plain(line.left) for line in lines]
    label_room = max(map(columns, labels))
    margin_room = (label_room + 2 if label_room else 0) + max(map(columns, lefts))
    room = TERMINAL - 2 - margin_room
    printed = []
    for line, label, left in zip(lines, labels, lefts):
        pieces = wrapped(unrolled(line.right), room - 3, lambda math: columns(plain(math)))
        parts = [in_plain(piece).strip() for piece in pieces]
        parts[1:] = [part if part[:1] in "=≈" else f"  {part}" for part in parts[1:]]
        if (aside := in_plain(line.aside)) and columns(parts[-1] + aside) + 6 < room:
            parts[-1] += f"   ({aside})"
        elif aside:
            parts += filled_lines(f"({aside})", room)
        printed.append(f"{_padded(label, margin_room - columns(left))}{left} {parts[0]}")
        printed += [f"{' ' * margin_room} {part}" for part in parts[1:]]
    return printed


def terminal_table(table: Table) -> list[str]:
    cells = [[in_plain(cell).strip() for cell in line] for line in (table.header, *table.rows)]
    rooms = [int(share * TERMINAL) or 10**9 for share in column_shares(table)]
    split = [[filled_lines(cell, room) for cell, room in zip(line, rooms)] for line in cells]
    sizes = [max(columns(part) for cell in column for part in cell) for column in zip(*split)]
    printed = [
        "   ".join(_padded(cell[depth] if depth < len(cell) else "", size) for cell, size in zip(line, sizes)).rstrip()
        for line in split
        for depth in range(max(map(len, line)))
    ]
    printed.insert(max(map(len, split[0])), ("═" if table.framed else "─") * (sum(sizes) + 3 * len(sizes) - 3))
    return printed


def terminal_box(text: Inline) -> list[str]:
    lines = filled_lines(in_plain(text), TERMINAL - 6)
    size = max(map(columns, lines))
    return [f"┌{'─' * (size + 2)}┐", *(f"│ {_padded(line, size)} │" for line in lines), f"└{'─' * (size + 2)}┘"]
