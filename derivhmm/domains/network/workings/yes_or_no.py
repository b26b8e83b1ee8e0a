"""Whether some words affirm an independence or deny it."""

import re
from collections.abc import Callable
from itertools import pairwise

from derivhmm.domains.network.workings.sentences import clauses, phrases
from derivhmm.errors import InputError
from derivhmm.problems import Options

_IN_ONE_SIGN = {**dict.fromkeys("yt1v", True), **dict.fromkeys("nf0", False)}
_REPLY_WORDS = 5


def _polarity(options: Options, word: str) -> bool | None:
    is_yes = bool(phrases(options, "yes").fullmatch(word))
    return is_yes if is_yes or phrases(options, "no").fullmatch(word) else None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|[✓✔✗✘]", text) or [""]


def _is_negated(options: Options, text: str) -> bool:
    return len(phrases(options, "negations").findall(text)) % 2 == 1


def _reply(options: Options, text: str) -> bool | None:
    """A yes or no that opens it, or that ends a few words such as `not true` or `not guaranteed`."""
    words = _words(text)
    if (first := _polarity(options, words[0])) is not None or len(words) > _REPLY_WORDS:
        return first
    last = True if phrases(options, "assured").fullmatch(words[-1]) else _polarity(options, words[-1])
    return None if last is None else last != _is_negated(options, text)


def _asserted(options: Options, text: str) -> bool | None:
    """Whether it says that something is independent, or that it is not. It may end in `is false` or `is not true`."""
    is_dependent = bool(phrases(options, "dependent").search(text))
    if not (is_dependent or phrases(options, "independent").search(text)):
        return None
    is_denied = _is_negated(options, text) != (_polarity(options, _words(text)[-1]) is False)
    return is_dependent == is_denied


def _clauses(options: Options, text: str) -> list[str]:
    return clauses(options, phrases(options, "denials").sub(" not ", text))


def as_answer(options: Options, text: str) -> bool:
    """All of the text is the answer to one question."""
    first = next(iter(_clauses(options, text)), "")
    outright = _IN_ONE_SIGN.get(text.casefold()), _polarity(options, _words(first)[0])
    for holds in (*outright, _asserted(options, first), _reply(options, first)):
        if holds is not None:
            return holds
    raise InputError("yes-or-no")


def in_sentence(options: Options, text: str, is_about_it: Callable[[str], bool]) -> bool | None:
    """`B ⊥ E | A? No`, or `so B and E are not independent given A`. None if no clause says."""
    for clause, following in pairwise([*_clauses(options, text), ""]):
        if (asserted := _asserted(options, clause)) is None or not is_about_it(clause):
            continue
        if _polarity(options, _words(clause)[0]) is not None:
            return asserted  # `No, B and E are not independent` says it twice
        reply = None if _polarity(options, _words(clause)[-1]) is not None else _reply(options, following)
        if reply is not None or not clause.endswith("?"):
            return asserted == (reply is not False)
    return None
