"""The `exam` key of a problem file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from flint import fmpq

from derivhmm.errors import InputError
from derivhmm.reading.fields import Key, as_text, clean, flag, number_key, read_keys, read_number, schema_of

DETAILS = ("title", "institution", "course", "date")  # of the papers' header


def read_penalty(raw: object) -> fmpq:
    if not 0 <= (penalty := read_number(raw, "`penalty`")) <= 1:
        raise InputError("penalty-range")
    return penalty


@dataclass(frozen=True)
class Settings:
    details: Mapping[str, str] = field(default_factory=dict)
    penalty: fmpq = field(default_factory=lambda: fmpq(1, 4))  # of a question's points, for each mistake in it
    room: int = 4  # cm under each question
    max_denominator: int | None = None
    allow_ties: bool = False
    allow_hidden_mistakes: bool = False
    best_path_differs: bool = False


_KEYS: tuple[Key[Any], ...] = (
    *(Key(name, read=lambda raw: clean(as_text(raw)), is_named=False) for name in DETAILS),
    Key("penalty", read=read_penalty, is_named=False),
    number_key("room", "", None, 0, 20),
    number_key("max-denominator", "", None, 1),
    *(Key(name, read=flag, is_named=False) for name in ("allow-ties", "allow-hidden-mistakes", "best-path-differs")),
)


def _read_settings(raw: object) -> Settings:
    given = read_keys(raw, _KEYS)
    values = {key.name.replace("-", "_"): key.value_in(given) for key in _KEYS if key.name in given}
    return Settings({name: values.pop(name) for name in given if name in DETAILS}, **values)


EXAM = Key("exam", "The papers' header, the penalty and the screens.", schema_of(_KEYS), _read_settings)
