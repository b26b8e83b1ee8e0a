"""An author's own text: stories, wordings and model answers."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from derivhmm.document.blocks import Inline, as_maths
from derivhmm.document.maths.reader import filled, read_maths
from derivhmm.errors import InputError


def authored(text: str, values: Mapping[str, Any]) -> list[Inline]:
    """An author's paragraphs: `{name}` cites a value, and `$...$` is maths. What cannot be read so stays text."""

    def prose(part: str) -> Iterable[Any]:
        for index, piece in enumerate(re.split(r"\{(\w+)\}", part.replace(r"\$", "$"))):
            if index % 2:
                yield from values.get(piece, (f"{{{piece}}}",))
            else:
                yield re.sub(r"(?<=\w)'(?=\w|\s|$)", "’", piece)

    def maths(source: str) -> Iterable[Any]:
        # In maths, braces after a command or script are TeX's own: x_{p} stays, and a cited value is x_{{p}}.
        cited: dict[str, Any] = {}

        def hole(match: re.Match[str]) -> str:
            if match[1] not in values:
                return match[0]
            cited[name := "v" * (len(cited) + 1)] = values[match[1]]
            return f"{{@{name}}}"

        try:
            marked = re.sub(r"(?<![_^}a-zA-Z])\{(\w+)\}", hole, source)
            return [filled(read_maths(marked), lambda name: as_maths(cited.get(name, (f"@{name}",))))]
        except InputError:
            return [f"${source}$"]

    paragraphs = []
    for paragraph in re.split(r"\n\s*\n", text.strip()):
        pieces = re.split(r"(?<!\\)\$\$?(?=\S)([^$]+?)(?<=\S)\$\$?(?!\d)", " ".join(paragraph.split()))
        parts = (maths(piece) if index % 2 else prose(piece) for index, piece in enumerate(pieces))
        paragraphs.append(tuple(part for own in parts for part in own if part))
    return [paragraph for paragraph in paragraphs if paragraph]


def title_of(text: str) -> Inline:
    return next(iter(authored(" ".join(text.split()), {})), ())
