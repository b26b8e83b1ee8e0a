"""What was observed, step by step."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from derivhmm import limits
from derivhmm.domains.markov.model.markov_model import MarkovModel
from derivhmm.errors import InputError, Message, counted, quoted, within
from derivhmm.problems import Evidence, Example, Reading
from derivhmm.reading.containers import as_list, columns_of, is_frame, with_gaps
from derivhmm.reading.fields import SEVERAL, Key, as_text, clean, is_blank, number_key, read_keys, schema_of
from derivhmm.reading.labels import MISSING, Labels

_TIMES = number_key("times", "", 1, 1, 10**12)
_EXAMPLE_KEYS = (Key[Any]("evidence", "Observations.", SEVERAL), Key[Any]("states", "Their states.", SEVERAL), _TIMES)
_EXAMPLE = {"anyOf": [schema_of(_EXAMPLE_KEYS), {"type": ["array", "string"]}]}
DATA: Key[Any] = Key("data", "Training sequences.", {"type": "array", "items": _EXAMPLE})


def nothing_seen(model: MarkovModel) -> Reading:
    return Reading((None,) * len(model.sensors))


def reading_text(model: MarkovModel, reading: Reading) -> str:
    """As a problem file writes it."""
    labels = (MISSING if seen is None else sensor.alphabet[seen] for sensor, seen in zip(model.sensors, reading.seen))
    return "+".join(labels) or MISSING


def read_evidence(model: MarkovModel, raw: Any) -> Evidence:
    if is_frame(raw := with_gaps(raw)) and len(model.sensors) > 1:
        raw = columns_of(raw)
    if is_blank(raw) or ((items := as_list(raw)) is not None and not items):
        return ()
    if not model.sensors:
        raise InputError("nothing-to-observe")
    if isinstance(raw, str) and re.fullmatch(r"(?i)random\s+\d+", raw.strip()):
        raise InputError("random-outside-exam")
    if isinstance(raw, Mapping):
        return _by_sensor(model, raw)
    steps = model.sensors[0].alphabet.words(raw if items is None else items) if len(model.sensors) == 1 else items
    if steps is None:
        steps = re.sub(r"\s*\+\s*", "+", clean(as_text(raw))).replace(",", " ").split()
    limits.at_most(limits.OBSERVATIONS, len(steps), "observations")
    # Long evidence repeats a few words, so each is read once.
    keys = steps if set(map(type, steps)) == {str} else list(map(repr, steps))
    readings: dict[str, Reading] = {}
    for key, step in dict(zip(keys, steps)).items():
        try:
            readings[key] = read_reading(model, step)
        except InputError:
            with within(keys.index(key), called=Message("observation", number=keys.index(key) + 1)):
                raise
    return tuple(map(readings.__getitem__, keys))


def read_reading(model: MarkovModel, raw: Any) -> Reading:
    """One step: a label; or for several sensors `a+b`, a list in their order, or a mapping by their names."""
    if raw is None or (isinstance(raw, str) and raw.strip() == MISSING):
        return nothing_seen(model)
    if isinstance(raw, Mapping):
        by_index = {_sensor_names(model).index_of(name): label for name, label in raw.items()}
        labels: list[Any] = [by_index.get(index) for index in range(len(model.sensors))]
    else:
        labels = as_list(raw) or (as_text(raw).split("+") if len(model.sensors) > 1 else [raw])
    if len(labels) != len(model.sensors):
        raise InputError("one-for-each-sensor", text=quoted(raw), missing=MISSING)
    known = (None if label is None or clean(label) == MISSING else label for label in labels)
    pairs = zip(model.sensors, known)
    return Reading(tuple(None if label is None else sensor.alphabet.index_of(label) for sensor, label in pairs))


def _sensor_names(model: MarkovModel) -> Labels:
    if not model.sensors[0].name:
        raise InputError("observations-expected")
    return Labels((sensor.name for sensor in model.sensors), "sensor")


def _by_sensor(model: MarkovModel, raw: Mapping[Any, Any]) -> Evidence:
    sequences = {}
    for name, observed in raw.items():
        with within(name):
            index = _sensor_names(model).index_of(name)
            sequences[index] = model.sensors[index].alphabet.words(observed)
    lengths = {len(sequence) for sequence in sequences.values()}
    if len(lengths) > 1:
        raise InputError("sensors-differ-in-length", missing=MISSING)
    unused = [None] * max(lengths, default=0)
    return read_evidence(model, list(zip(*(sequences.get(index, unused) for index in range(len(model.sensors))))))


def read_data(model: MarkovModel, raw: object) -> tuple[Example, ...]:
    if (items := as_list(raw)) is None and raw is not None:
        raise InputError("sequences-expected")
    are_states = (isinstance(item, str | int) and model.singles.find(item) is not None for item in items or ())
    if items and not model.sensors and all(are_states):
        items = [items]  # a chain learns nothing from single states, so they are one sequence
    examples = []
    for index, item in enumerate(items or ()):
        with within(index, called=Message("sequence", number=index + 1)):
            examples.append(_read_example(model, item))
    return tuple(examples)


def _read_example(model: MarkovModel, raw: object) -> Example:
    bare = "evidence" if model.sensors else "states"  # what a sequence alone is
    keys = read_keys(raw, _EXAMPLE_KEYS) if isinstance(raw, Mapping) else {bare: raw}
    with within("evidence"):
        evidence = read_evidence(model, keys.get("evidence"))
    with within("states"):
        states = model.singles.indices_of(keys["states"]) if "states" in keys else None
    if not evidence and not states:
        raise InputError("sequence-empty")
    if evidence and states is not None:
        require_one_each(states, evidence)
    return Example(evidence, states, _TIMES.value_in(keys))


def require_one_each(states: Sequence[int], evidence: Evidence) -> None:
    if len(states) != len(evidence):
        given, needed = counted(len(states), "state", "states"), counted(len(evidence), "observation", "observations")
        raise InputError("states-for-observations", given=given, needed=needed)
