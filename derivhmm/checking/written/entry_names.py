"""Entries that say whose they are: `rain: 0.883`, `P(X2=dry | u, u) = 0.117`, `α_2(rain) = 0.31` or `π_a = 0.8`."""

import re

from derivhmm.errors import InputError, quoted
from derivhmm.reading.labels import Labels

_SYMBOL = re.compile(
    r"(?<![\w\\])(?!sqrt)\\?[^\W\d][\w^*{}\\]{0,40}\s*(?:\((?P<round>[^()]*)\)|\[(?P<square>[^][]*)\])?\s*[=≈≃~]"
)
_NEGATED = re.compile(r"(?i)\s*(?:[¬~!]|\\neg|\\lnot|not |non )\s*(.*)|(.*?)\s*=\s*(?:false|falso|f)\s*")


def by_label(text: str, labels: Labels) -> dict[str, str]:
    """What is written for each label; nothing where the entries go by position."""
    pairs = re.findall(r"([^:=;,{}]+?)\s*[:=]\s*((?:[^;,}]|,(?=\d))+)", text)
    if all(labels.find(name) is not None for name, _ in pairs) and pairs:
        return dict(pairs)
    symbols = list(_SYMBOL.finditer(text))
    places = [_place_named(symbol, labels, alone=len(symbols) == 1) for symbol in symbols]
    if all(place is None for place in places):
        return {}
    ends = [*(symbol.start() for symbol in symbols[1:]), len(text)]
    values = [text[symbol.end() : end].strip(" ;,") for symbol, end in zip(symbols, ends)]
    if len(symbols) == 1 and re.search(r"[;⟨〈<\[]|\d,? +\d", values[0]):
        return {}  # the symbol is for the whole row
    if None in places or len(set(places)) < len(places) or text[: symbols[0].start()].strip(" {"):
        raise InputError("entries-unclear", text=quoted(text), label=labels[0])
    return {labels[place]: value for place, value in zip(places, values) if place is not None}


def _place_named(symbol: re.Match[str], labels: Labels, alone: bool) -> int | None:
    bracketed = symbol["round"] or symbol["square"]
    event = re.split(r"\||\\mid", bracketed)[0] if bracketed else symbol[0][:-1].partition("_")[2].strip("{} ")
    if alone and event.strip().isdigit():
        return None  # in f(2), that may be the time
    if (place := _place_of(event, labels)) is not None:
        return place
    if len(labels) == 2 and (negated := _NEGATED.fullmatch(event)):
        other = _place_of(negated[1] or negated[2] or "", labels)
        return None if other is None else 1 - other
    return None


def _place_of(event: str, labels: Labels) -> int | None:
    """Of `dry`, `X2=dry`, `dry_2` or `d2`. Observations may stand beside it, after a comma."""
    for word in (part.rpartition("=")[2].strip() for part in event.split(",")):
        stem = re.sub(r"_?\{?\d+\}?$", "", word)
        for name in filter(None, (word, stem)):
            if (place := labels.find(name)) is not None:
                return place
    initial = re.fullmatch(r"\s*([a-df-pr-w])_?\d*\s*", event)  # e, q, x, y and z are variables
    places = [place for place, label in enumerate(labels) if initial and label.casefold().startswith(initial[1])]
    return places[0] if len(places) == 1 else None
