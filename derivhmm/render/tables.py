"""The language and notation tables in `templates/`."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from derivhmm.errors import InputError, unknown
from derivhmm.models.options import Options

TEMPLATES = Path(__file__).parent.parent / "templates"


def _merged(base: Any, over: Any) -> Any:
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merged(base.get(key), value) for key, value in over.items()}
    return over


@lru_cache(maxsize=16)
def _table(kind: str, name: str, default: str, own: str) -> dict[str, Any]:
    """The default table, overlaid with the named one, and with the user's own."""
    folders = [TEMPLATES / f"{kind}s", *([Path(own) / f"{kind}s"] if own else [])]
    if name not in (known := sorted({file.stem for folder in folders for file in folder.glob("*.yaml")})):
        raise unknown(kind, name, known, "lang" if kind == "language" else kind)
    table: dict[str, Any] = {}
    for file in (folder / f"{stem}.yaml" for stem in dict.fromkeys((default, name)) for folder in folders):
        try:
            table = (
                _merged(table, dict(yaml.load(file.read_bytes(), yaml.CBaseLoader) or {})) if file.exists() else table
            )
        except (yaml.YAMLError, ValueError) as error:
            raise InputError(f"{file} is not a table of words: {' '.join(str(error).split())}") from None
    return table


def language_of(options: Options) -> dict[str, Any]:
    return _table("language", options.lang, "en", options.templates)


def notation_of(options: Options) -> dict[str, Any]:
    return _table("notation", options.notation, "aima", options.templates)


def is_scaled(options: Options) -> bool:
    """Whether the notation normalises at every step."""
    return notation_of(options)["scaled"] == "true"
