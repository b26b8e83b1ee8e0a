"""Reading plain data (text, lists and mappings) with errors that say where."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from flint import fmpz

from derivhmm.errors import InputError, quoted, unknown
from derivhmm.exact.expression import INVISIBLE
from derivhmm.models.containers import as_list, labelled


def clean(text: object) -> str:
    """Text with accents composed, invisible marks dropped, and any run of spaces made one plain space."""
    return " ".join(INVISIBLE.sub("", unicodedata.normalize("NFC", str(text))).split())


def keyword(text: object) -> str:
    """Text as it is compared with one of the product's own words."""
    return re.sub("[_−–‐‑]", "-", clean(text).casefold())


def is_blank(raw: Any) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip())


def as_text(raw: Any) -> str:
    if isinstance(raw, Mapping) or as_list(raw) is not None:
        raise InputError("expected text here, not a list or `name: value`. Put the text in quotes")
    return "" if raw is None else str(raw)


def as_mapping(raw: Any, example: str) -> Mapping[Any, Any]:
    if is_blank(raw):
        return {}
    if not isinstance(raw := labelled(raw), Mapping):
        raise InputError(f"expected `name: value` entries here, such as `{example}`")
    return raw


def fields(raw: Any, allowed: Collection[str], kind: str = "key") -> dict[str, Any]:
    """A mapping's entries under their canonical keys. An entry left blank counts as absent."""
    found: dict[str, Any] = {}
    for key, value in as_mapping(raw, f"{next(iter(allowed))}: ...").items():
        name = keyword(key)
        if name not in allowed:
            raise unknown(kind, key, allowed, key)
        if name in found:
            raise InputError(f"{quoted(name)} is given twice", key)
        found[name] = value
    return {name: value for name, value in found.items() if not is_blank(value)}


def choice(raw: Any, choices: Collection[str], kind: str) -> str:
    if (word := keyword(as_text(raw))) not in choices:
        raise unknown(kind, raw, choices)
    return word


def flag(raw: Any) -> bool:
    return choice(raw, ("true", "false", "yes", "no"), "answer") in ("true", "yes")


def whole_number(raw: Any, what: str, least: int = 0, most: int | None = None) -> int:
    text = clean(as_text(raw))
    number = int(fmpz(text)) if re.fullmatch("[0-9]{1,1000}", text) else None
    if number is None or number < least or (most is not None and number > most):
        span = f"from {least} to {most:,}" if most is not None else f"from {least} up"
        raise InputError(f"{what} must be a whole number {span}, not {quoted(text)}")
    return number
