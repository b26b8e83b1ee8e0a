"""Answers that a working gives in words: its clauses, and the words of the language tables in them."""

import re
from functools import lru_cache

from derivhmm.problems import Options
from derivhmm.problems.languages import languages_read


@lru_cache(maxsize=64)
def phrases(options: Options, key: str) -> re.Pattern[str]:
    """Those under `notes`, in any language. One that ends in a star may have any ending."""
    tables = languages_read(options)
    listed = sorted({phrase for table in tables for phrase in table["notes"][key].split(", ")}, key=len, reverse=True)
    words = "|".join(re.escape(phrase).replace(r"\*", r"\w*") for phrase in listed if phrase[0].isalpha())
    signs = (re.escape(phrase) for phrase in listed if not phrase[0].isalpha())
    return re.compile("|".join([rf"(?<![\w-])(?:{words})(?![^\W_])", *signs]), re.IGNORECASE)


def with_commas(options: Options, text: str) -> str:
    """In place of each `and`. Italian's is e, which is a name or a value unless it stands between two words."""

    def comma(found: re.Match[str]) -> str:
        is_between = re.search(r"[^,\s]\s+$", text[: found.start()]) and re.match(r"\s+[^,\s]", text[found.end() :])
        return "," if found[0].islower() and is_between else found[0]

    return phrases(options, "and").sub(comma, text)


def clauses(options: Options, text: str) -> list[str]:
    """A question mark stays with its clause."""
    parted = phrases(options, "connectives").sub("\n", text)
    return [
        own.strip(" ,")
        for own in re.split(r"(?<=\?)|[\n:;—⇒]|=>|->|\.(?!\d)| - |\((?=[^\W\d]{4})", parted)
        if own.strip(" ,")
    ]
