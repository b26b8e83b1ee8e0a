"""The one exception that bad input raises."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

Key = str | int


class InputError(ValueError):
    """Input that cannot be used. `path` leads to the culprit in the data; the reader of a file makes a line of it."""

    def __init__(self, message: str, *path: Key, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.file: str | None = None
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.file, self.line and f"line {self.line}") if part)
        return f"{place}: {self.message}" if place else self.message


class ImpossibleEvidence(InputError):
    """What a question is conditioned on has probability 0."""


@contextmanager
def within(*path: Key, called: str = "") -> Iterator[None]:
    """Place errors raised inside under `path`, and start their message with `called`."""
    try:
        yield
    except InputError as error:
        error.path = (*path, *error.path)
        if called:
            error.message = f"{called}: {error.message}"
        raise


def quoted(text: object) -> str:
    """Users' text, fit for a one-line message."""
    shown = " ".join(str(text).split())
    shown = "".join(character if character.isprintable() else "?" for character in shown[:61])
    return f"'{shown}'" if len(shown) <= 60 else f"'{shown[:57]}...'"


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def unknown(kind: str, word: object, choices: Iterable[str], *path: Key) -> InputError:
    """The error for a word that is none of `choices`, with the nearest one."""
    known = list(choices)
    by_folded = {choice.casefold(): choice for choice in known}
    if close := get_close_matches(str(word)[:100].casefold(), by_folded, n=1):
        advice = f"Did you mean {quoted(by_folded[close[0]])}?"
    elif known:
        advice = f"Choose from: {', '.join(known[:25])}{', ...' if len(known) > 25 else '.'}"
    else:
        advice = "There are none to choose from."
    return InputError(f"unknown {kind} {quoted(word)}. {advice}", *path)
