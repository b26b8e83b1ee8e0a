"""The language and notation tables in `templates/`."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from derivhmm.bundled import TEMPLATES
from derivhmm.errors import InputError, unknown
from derivhmm.models.options import Options
from derivhmm.textfiles import read_text
from derivhmm.yaml_classes import TextLoader


def _merged(base: Any, over: Any) -> Any:
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merged(base.get(key), value) for key, value in over.items()}
    return over


def _table(kind: str, name: str, default: str, own: str) -> dict[str, Any]:
    """The default table, overlaid with the named one, and with the user's own."""
    folders = [os.path.join(folder, f"{kind}s") for folder in (TEMPLATES, own) if folder]
    files = [os.path.join(folder, f"{stem}.yaml") for stem in dict.fromkeys((default, name)) for folder in folders]
    if not re.fullmatch(r"[\w. -]{1,100}", name) or not any(map(os.path.isfile, files[-len(folders) :])):
        known = sorted({file.stem for folder in folders for file in Path(folder).glob("*.yaml")})
        raise unknown(kind, name, known, "lang" if kind == "language" else kind)
    stats = ((file, os.stat(file)) for file in files if os.path.isfile(file))
    return _overlaid(tuple((file, stat.st_mtime_ns, stat.st_size) for file, stat in stats))


@lru_cache(maxsize=16)
def _overlaid(versions: tuple[tuple[str, int, int], ...]) -> dict[str, Any]:
    """Each file comes with its time and size, so that an edited one is read again."""
    table: dict[str, Any] = {}
    for file, _, _ in versions:
        try:
            table = _merged(table, dict(yaml.load(read_text(file), TextLoader) or {}))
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
