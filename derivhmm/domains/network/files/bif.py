"""The Bayesian Interchange Format, as JavaBayes, bnlearn, pgmpy and aGrUM write it."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from derivhmm.domains.network.files.imported import Imported, require_count
from derivhmm.errors import InputError, quoted, unknown

# A comment or a property. Quoted text is matched first, so that nothing inside it is taken for one.
_ASIDE = re.compile(r'("[^"\n]*")|//[^\n]*|/\*.*?(?:\*/|\Z)|(?<=[{;])\s*+property\b(?:"[^"\n]*"|[^;}])*+;', re.DOTALL)
_BLOCK = re.compile(r'\s*+(\w+)((?:"[^"\n]*"|[^{}"])*+)\{((?:[^{}]++|\{[^{}]*+\})*+)\};?')
_TYPE = re.compile(r"\s*type\s+discrete\s*\[\s*(\d{1,9})\s*\]\s*\{([^{}]*)\}\s*;?\s*")
_STATEMENT = re.compile(r"(?s)(table|default|\(.*\))(.*)")


class _Block(NamedTuple):
    kind: str
    head: str
    body: str
    line: int
    body_line: int


def read_bif(text: str, network: Imported) -> None:
    blocks = list(_blocks(_ASIDE.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)))
    for block in blocks:
        if block.kind == "variable":
            _variable(block, network)
        elif block.kind not in ("network", "probability"):
            cause = unknown("key", block.kind, ("network", "variable", "probability")).cause
            raise InputError(cause, line=block.line)
    for block in blocks:
        if block.kind == "probability":
            _probability(block, network)


def _blocks(text: str) -> Iterator[_Block]:
    place, line = 0, 1
    while match := _BLOCK.match(text, place):
        first, opening = (line + text.count("\n", place, match.start(group)) for group in (1, 3))
        yield _Block(match[1].lower(), match[2].strip(), match[3], first, opening)
        place, line = match.end(), opening + match[3].count("\n")
    if rest := text[place:].strip():
        raise _unreadable(rest, line + text.count("\n", place, text.index(rest[0], place)))


def _unreadable(text: str, line: int) -> InputError:
    return InputError("bif-unreadable", line=line, text=quoted(text.strip().partition("\n")[0]))


def _names(text: str) -> list[str]:
    """Separated by commas if there are any, since a name may then have spaces in it, and else by spaces."""
    if '"' in text:
        return [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|([^\s,"]+)', text)]
    return [name.strip() for name in text.split(",") if name.strip()] if "," in text else text.split()


def _variable(block: _Block, network: Imported) -> None:
    if not (declared := _TYPE.fullmatch(block.body)):
        raise _unreadable(block.body or block.head, block.line)
    name, values = block.head.strip('"'), _names(declared[2])
    if len(values) != int(declared[1]):
        raise InputError("value-count", line=block.line, name=name, found=len(values), needed=int(declared[1]))
    network.declare(name, values, block.line)


def _probability(block: _Block, network: Imported) -> None:
    inside = block.head.removeprefix("(").removesuffix(")")
    parts = (part.strip() for part in inside.split("|", 1))
    if not (names := [name for part in parts for name in ([part] if part in network.variables else _names(part))]):
        raise _unreadable(block.head, block.line)
    name, *parents = names
    count, width = network.relate(name, parents, block.line)
    places = {values: index for index, values in enumerate(product(*(network.values_of(own, 0) for own in parents)))}
    rows: dict[int, tuple[list[str], int]] = {}
    default = None
    for opening, entries, line in _statements(block):
        require_count(name, entries, count * width if opening == "table" else width, line)
        if opening == "default":
            default = entries, line
        elif opening == "table":  # the variable's own value varies slowest
            rows |= {index: (entries[index::count], line) for index in range(count)}
        else:
            index = places.get(values := _row_name(opening[1:-1], parents))
            if index is None or index in rows:
                raise _wrong_row(network, name, values, line)
            rows[index] = entries, line
    found = [rows.get(index, default) for index in range(count)]
    if None in found:
        label = quoted(" ".join(list(places)[found.index(None)]))
        raise InputError("within", line=block.line, called=name, cause=InputError("row-missing", label=label).cause)
    network.fill(name, *zip(*filter(None, found)))


def _statements(block: _Block) -> Iterator[tuple[str, list[str], int]]:
    line = block.body_line
    for part in block.body.split(";"):
        if text := part.strip():
            first = line + part.count("\n", 0, part.index(text[0]))
            if not (match := _STATEMENT.fullmatch(text)):
                raise _unreadable(text, first)
            yield match[1], match[2].replace(",", " ").split(), first
        line += part.count("\n")


def _row_name(text: str, parents: list[str]) -> tuple[str, ...]:
    return (text.strip().strip('"'),) if len(parents) == 1 else tuple(_names(text))


def _wrong_row(network: Imported, name: str, values: tuple[str, ...], line: int) -> InputError:
    parents, label = network.variables[name]["given"], quoted(" ".join(values))
    error = InputError("given-twice", name=label)
    if len(values) != len(parents):
        error = InputError("row-name", name=label, parents=", ".join(parents))
    for parent, value in zip(parents, values):
        if value not in (known := network.values_of(parent, line)):
            error = unknown("value", value, known)
    return InputError("within", line=line, called=name, cause=error.cause)
