"""How a solution is shown. The same names serve the file, the command and Python."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from derivhmm import limits
from derivhmm.errors import unknown, within
from derivhmm.models.data import as_text, choice, flag, keyword, whole_number

CHOICES = {
    "format": ("text", "latex", "pdf", "html", "markdown", "json"),
    "detail": ("full", "brief", "answers"),
    "numbers": ("exact", "decimal", "hand"),
    "form": ("vector", "matrix"),
    "log": ("none", "2", "e", "10"),
}


@dataclass(frozen=True)
class Options:
    format: str = "text"
    detail: str = "full"
    numbers: str = "exact"
    digits: int = 3
    form: str = "vector"
    log: str = "none"
    lang: str = "en"
    notation: str = "aima"
    explain: bool = False
    fragment: bool = False
    templates: str = ""

    def changed(self, given: Mapping[str, Any]) -> "Options":
        """With the given options, as text or as Python values. None changes nothing."""
        changes: dict[str, Any] = {}
        for name, raw in given.items():
            if name not in OPTION_KEYS:
                raise unknown("option", name, OPTION_KEYS)
            if raw is not None:
                with within(name, called=name * (name in ("explain", "fragment"))):
                    changes[name] = _read(name, raw)
        return replace(self, **changes)


OPTION_KEYS = tuple(option.name for option in fields(Options))


def _read(name: str, raw: Any) -> Any:
    if name in CHOICES:
        return choice(raw, CHOICES[name], name)
    if name == "digits":
        return whole_number(raw, "`digits`", 1, limits.SHOWN_DIGITS)
    if name in ("explain", "fragment"):
        return flag(raw)
    return as_text(raw) if name == "templates" else keyword(as_text(raw))
