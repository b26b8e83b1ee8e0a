"""The keys of a problem file. One declaration gives a key's name, its checks, its help and its JSON Schema."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from derivhmm.errors import InputError, quoted, unknown, within
from derivhmm.reading.fields import as_mapping, choice, is_blank, keyword, whole_number

_T = TypeVar("_T", covariant=True)
Schema = Mapping[str, Any]

# Editors see YAML's own types, so a label may look like a number or a boolean.
SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
SEVERAL: Schema = {"type": ["string", "number", "array", "object"]}
MAPPING: Schema = {"type": "object"}


def _as_it_is(raw: Any) -> Any:
    return raw


@dataclass(frozen=True)
class Key(Generic[_T]):
    name: str
    about: str = ""
    schema: Schema = field(default_factory=lambda: SCALAR)
    read: Callable[[Any], _T] = _as_it_is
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
        for other in filter(given.__contains__, key.excludes):
            raise InputError("keys-exclude", key.name, name=key.name, other=other)
    for key in present:
        if key.needs and key.needs not in given:
            raise InputError("key-needs", key.name, name=key.name, needs=key.needs)


def schema_of(keys: Iterable[Key[object]]) -> Schema:
    properties = {key.name: {**key.schema, "description": key.about} if key.about else key.schema for key in keys}
    return {"type": "object", "properties": properties, "additionalProperties": False}
