"""The `exam` key of a problem file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from flint import fmpq

from derivhmm.errors import InputError, within
from derivhmm.models.data import as_text, clean, fields, flag, whole_number
from derivhmm.models.problem import read_number

DETAILS = ("title", "institution", "course", "date")
_FLAGS = ("allow-ties", "allow-hidden-mistakes", "best-path-differs")
EXAM_KEYS = (*DETAILS, "penalty", "room", "max-denominator", *_FLAGS)


@dataclass(frozen=True)
class Settings:
    details: Mapping[str, str] = field(default_factory=dict)
    penalty: fmpq = field(default_factory=lambda: fmpq(1, 4))  # of a question's points, for each mistake in it
    room: int = 4  # cm under each question
    max_denominator: int | None = None
    allow_ties: bool = False
    allow_hidden_mistakes: bool = False
    best_path_differs: bool = False


def read_penalty(raw: Any) -> fmpq:
    if not 0 <= (penalty := read_number(raw, "`penalty`")) <= 1:
        raise InputError("`penalty` is a share of a question's points, from 0 to 1")
    return penalty


def read_settings(raw: Any) -> Settings:
    settings = Settings()
    with within("exam", called="exam"):
        for key, value in fields(raw, EXAM_KEYS).items():
            with within(key):
                if key in DETAILS:
                    change: dict[str, Any] = {"details": {**settings.details, key: clean(as_text(value))}}
                elif key == "penalty":
                    change = {key: read_penalty(value)}
                elif key in _FLAGS:
                    change = {key.replace("-", "_"): flag(value)}
                else:
                    change = {
                        key.replace("-", "_"): whole_number(value, f"`{key}`", *((0, 20) if key == "room" else (1,)))
                    }
                settings = replace(settings, **change)
    return settings
