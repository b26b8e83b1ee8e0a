"""What was observed in a dynamic network, step by step. A reading has a place for each variable."""

import re
from collections.abc import Mapping, Sequence
from itertools import product, zip_longest
from math import prod
from typing import Any

from derivhmm import limits
from derivhmm.domains.network.model.build import declarations
from derivhmm.domains.network.model.network import Event, Network
from derivhmm.errors import InputError, Message, within
from derivhmm.problems import Evidence, Reading
from derivhmm.reading.containers import as_list, columns_of, is_frame, with_gaps
from derivhmm.reading.fields import as_text, clean, is_blank
from derivhmm.reading.labels import MISSING, Labels

_MOST_READINGS = 100_000


def read_evidence(network: Network, raw: Any) -> Evidence:
    """A sequence for each variable, by name; or a list of steps, such as `U=push+Z=open`."""
    if is_frame(raw := with_gaps(raw)):
        raw = columns_of(raw)
    if is_blank(raw) or as_list(raw) == []:
        return ()
    if not network.is_dynamic:
        raise InputError("evidence-in-question")
    if isinstance(raw, str) and re.fullmatch(r"(?i)random\s+\d+", raw.strip()):
        raise InputError("random-outside-exam")
    names = Labels((own.name for own in network.variables), "variable")
    if isinstance(raw, Mapping):
        return _by_variable(network, names, raw)
    steps = as_list(raw) or clean(as_text(raw)).replace(",", " ").split()
    limits.at_most(limits.OBSERVATIONS, len(steps), "observations")
    keys, readings = list(map(str, steps)), {}
    for key, step in dict(zip(keys, steps)).items():  # long evidence repeats a few steps, so each is read once
        with within(place := keys.index(key), called=Message("observation", number=place + 1)):
            readings[key] = _reading(network, names, step)
    return tuple(map(readings.__getitem__, keys))


def _value(values: Labels, label: object) -> int | None:
    return None if label is None or label == MISSING else values.index_of(label)


def _by_variable(network: Network, names: Labels, raw: Mapping[Any, Any]) -> Evidence:
    columns: list[list[int | None]] = [[] for _ in names]
    for key, labels in raw.items():
        with within(key, called=str(key)):
            values = network.variables[variable := names.index_of(key)].values
            limits.at_most(limits.OBSERVATIONS, len(words := values.words(labels)), "observations")
            indices = {word: _value(values, word) for word in dict.fromkeys(words)}
            columns[variable] = list(map(indices.__getitem__, words))
    if len(lengths := sorted({len(column) for column in columns if column})) > 1:
        raise InputError("sequences-differ", shortest=lengths[0], longest=lengths[-1], missing=MISSING)
    steps = list(zip_longest(*columns))
    readings = {seen: Reading(seen) for seen in set(steps)}
    return tuple(map(readings.__getitem__, steps))


def _reading(network: Network, names: Labels, raw: Any) -> Reading:
    if isinstance(raw, Mapping):
        pairs = list(raw.items())
    elif raw is None or (text := clean(as_text(raw))) == MISSING:
        pairs = []
    elif "=" in text:
        pairs = [part.partition("=")[::2] for part in re.split(r"[+,;]\s*(?=[^=+,;]+=)", text)]
    else:
        pairs = [(names[_only_sensor(network)], text)]
    seen: list[int | None] = [None] * len(names)
    for name, label in pairs:
        variable = names.index_of(name)
        seen[variable] = _value(network.variables[variable].values, label)
    return Reading(tuple(seen))


def _only_sensor(network: Network) -> int:
    parents = {parent.variable for own in network.variables for parent in own.table.parents}
    if len(sensors := [index for index in range(len(network.variables)) if index not in parents]) != 1:
        last = network.variables[-1]
        raise InputError("name-what-is-seen", name=last.name, value=last.values[0])
    return sensors[0]


def reading_text(network: Network, reading: Reading) -> str:
    pairs = zip(network.variables, reading.seen)
    return "+".join(f"{own.name}={own.values[seen]}" for own, seen in pairs if seen is not None) or MISSING


def possible_readings(keys: Mapping[str, Any]) -> Sequence[str]:
    """Of the actions, and of the variables that nothing depends on."""
    declared = declarations(keys)
    parents = {parent.variable for own in declared for parent in own.parents}
    seen = [own for index, own in enumerate(declared) if index not in parents or "table" not in own.keys]
    limits.at_most(_MOST_READINGS, prod(len(own.values) for own in seen), "possible readings")
    return ["+".join(parts) or MISSING for parts in product(*([f"{own.name}={x}" for x in own.values] for own in seen))]


def observed(network: Network, evidence: Evidence, first: int, last: int) -> list[Event]:
    if not 1 <= first <= last <= len(evidence):
        raise InputError("not-observed", first=first, last=last, count=len(evidence))
    every = (seen for reading in evidence[first - 1 : last] for seen in reading.seen)
    return [Event(node, seen) for node, seen in enumerate(every, network.node(0, first)) if seen is not None]
