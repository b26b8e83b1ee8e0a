"""Plain data (text, lists and mappings) as checked values, and the keys that they stand under.

One declaration of a `Key` gives its name, its checks, its help and its JSON Schema.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from flint import fmpq, fmpz

from derivhmm.errors import Count, InputError, Message, Noun, quoted, unknown, within
from derivhmm.exact.bridge import expression_of
from derivhmm.exact.expression import INVISIBLE, evaluate
from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Ratio
from derivhmm.reading.containers import as_list, labelled

_T = TypeVar("_T", covariant=True)
Schema = Mapping[str, Any]

# Editors see YAML's own types, so a label may look like a number or a boolean.
SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
SEVERAL: Schema = {"type": ["string", "number", "array", "object"]}
MAPPING: Schema = {"type": "object"}
_DASHES = str.maketrans(dict.fromkeys("_−–‐‑", "-"))


def clean(text: object) -> str:
    """Text with accents composed, invisible marks dropped, and any run of spaces made one plain space."""
    return " ".join(INVISIBLE.sub("", unicodedata.normalize("NFC", str(text))).split())


def keyword(text: object) -> str:
    """Text as it is compared with one of the product's own words."""
    return clean(text).casefold().translate(_DASHES)


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip())


def as_text(raw: object) -> str:
    if isinstance(raw, Mapping) or as_list(raw) is not None:
        raise InputError("text-expected")
    return "" if raw is None else str(raw)


def as_prose(raw: object) -> str:
    return as_text(raw).strip()


def as_mapping(raw: Any, example: str) -> Mapping[Any, Any]:
    if is_blank(raw):
        return {}
    if not isinstance(raw := labelled(raw), Mapping):
        raise InputError("mapping-expected", example=example)
    return raw


def choice(raw: object, choices: Collection[str], kind: str) -> str:
    if (word := keyword(as_text(raw))) not in choices:
        raise unknown(kind, raw, choices)
    return word


def flag(raw: object) -> bool:
    return choice(raw, ("true", "false", "yes", "no"), "answer") in ("true", "yes")


def whole_number(raw: object, what: str, least: int = 0, most: int | None = None) -> int:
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


@dataclass(frozen=True)
class Key(Generic[_T]):
    name: str
    about: str = ""
    schema: Schema = field(default_factory=lambda: SCALAR)
    read: Callable[[Any], _T] = lambda raw: raw
    default: object = None  # as it would be typed
    needs: str = ""  # another key
    excludes: tuple[str, ...] = ()
    is_named: bool = True  # its errors start with its name; not where they have the name in them already

    @property
    def words(self) -> list[str]:
        """Its values, or examples of them."""
        return [word for word in self.schema.get("enum", self.schema.get("examples", ())) if isinstance(word, str)]

    def value_in(self, given: Mapping[str, object]) -> _T:
        with within(self.name, called=self.name if self.is_named else ""):
            return self.read(given.get(self.name, self.default))


def choice_key(name: str, about: str, choices: Sequence[str], kind: str = "") -> Key[str]:
    """One of some words, by default the first. `kind` is what errors call them."""
    schema = {"enum": [*choices, *(int(word) for word in choices if word.isdigit())]}
    return Key(name, about, schema, lambda raw: choice(raw, choices, kind or name), choices[0], is_named=False)


def number_key(name: str, about: str, default: int | None, least: int, most: int | None = None) -> Key[int]:
    return Key(name, about, SCALAR, lambda raw: whole_number(raw, f"`{name}`", least, most), default, is_named=False)


def read_keys(raw: object, keys: Iterable[Key[object]]) -> dict[str, Any]:
    """A mapping's entries under the keys' own names. An entry left blank counts as absent."""
    allowed = [key.name for key in keys]
    found: dict[str, Any] = {}
    for typed, value in as_mapping(raw, f"{allowed[0]}: ...").items():
        name = keyword(typed)
        if name not in allowed:
            raise unknown("key", typed, allowed, typed)
        if name in found:
            raise InputError("given-twice", typed, name=quoted(name))
        found[name] = value
    return {name: value for name, value in found.items() if not is_blank(value)}


def require_compatible(given: Container[str], keys: Iterable[Key[object]]) -> None:
    present = [key for key in keys if key.name in given]
    for key in present:
        if others := [name for name in key.excludes if name in given]:
            raise InputError("keys-exclude", key.name, name=key.name, other=others[0])
    for key in present:
        if key.needs and key.needs not in given:
            raise InputError("key-needs", key.name, name=key.name, needs=key.needs)


def schema_of(keys: Iterable[Key[object]]) -> Schema:
    properties = {key.name: {**key.schema, "description": key.about} if key.about else key.schema for key in keys}
    return {"type": "object", "properties": properties, "additionalProperties": False}
