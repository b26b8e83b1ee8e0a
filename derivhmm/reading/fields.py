"""Reading plain data (text, lists and mappings) with errors that say where."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from flint import fmpq, fmpz

from derivhmm.errors import Count, InputError, Message, Noun, quoted, unknown
from derivhmm.exact.bridge import expression_of
from derivhmm.exact.expression import INVISIBLE, evaluate
from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Ratio
from derivhmm.reading.containers import as_list, labelled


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
        raise InputError("text-expected")
    return "" if raw is None else str(raw)


def as_mapping(raw: Any, example: str) -> Mapping[Any, Any]:
    if is_blank(raw):
        return {}
    if not isinstance(raw := labelled(raw), Mapping):
        raise InputError("mapping-expected", example=example)
    return raw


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
        span = Message("from-up", least=least) if most is None else Message("from-to", least=least, most=Count(most))
        raise InputError("whole-number-expected", what=Noun(what), span=span, text=quoted(text))
    return number


def read_number(raw: object, what: str) -> fmpq:
    """A rational that holds no parameter."""

    def refuse(name: str) -> Ratio:
        raise InputError("number-expected", what=Noun(what), text=quoted(raw))

    return evaluate(expression_of(raw, {}), Ring().one, refuse).number
