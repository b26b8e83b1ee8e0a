"""What was observed, step by step."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from derivhmm import limits
from derivhmm.errors import InputError, quoted, within
from derivhmm.models.containers import as_list, columns_of, is_frame, with_gaps
from derivhmm.models.data import as_text, clean, is_blank
from derivhmm.models.labels import MISSING, Labels
from derivhmm.models.model import Model


class Reading(NamedTuple):
    """What is known of one step: each sensor's observation, if any, and the state where a question fixes it."""

    seen: tuple[int | None, ...]
    state: int | None = None

    @property
    def is_empty(self) -> bool:
        return self.state is None and all(seen is None for seen in self.seen)


Evidence = tuple[Reading, ...]


def nothing_seen(model: Model) -> Reading:
    return Reading((None,) * len(model.sensors))


def reading_text(model: Model, reading: Reading) -> str:
    """As a problem file writes it."""
    labels = (MISSING if seen is None else sensor.alphabet[seen] for sensor, seen in zip(model.sensors, reading.seen))
    return "+".join(labels) or MISSING


def read_evidence(model: Model, raw: Any) -> Evidence:
    if is_frame(raw := with_gaps(raw)) and len(model.sensors) > 1:
        raw = columns_of(raw)
    if is_blank(raw) or ((items := as_list(raw)) is not None and not items):
        return ()
    if not model.sensors:
        raise InputError("a Markov chain has nothing to observe. Add `alphabet` and `emission`, or drop the evidence")
    if isinstance(raw, str) and re.fullmatch(r"(?i)random\s+\d+", raw.strip()):
        raise InputError("`random` evidence is drawn by `derivhmm exam`. To solve one case, give --evidence")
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
            with within(keys.index(key), called=f"observation {keys.index(key) + 1}"):
                raise
    return tuple(map(readings.__getitem__, keys))


def read_reading(model: Model, raw: Any) -> Reading:
    """One step: a label; or for several sensors `a+b`, a list in their order, or a mapping by their names."""
    if raw is None or (isinstance(raw, str) and raw.strip() == MISSING):
        return nothing_seen(model)
    if isinstance(raw, Mapping):
        by_place = {_sensor_names(model).place(name): label for name, label in raw.items()}
        labels: list[Any] = [by_place.get(place) for place in range(len(model.sensors))]
    else:
        labels = as_list(raw) or (as_text(raw).split("+") if len(model.sensors) > 1 else [raw])
    if len(labels) != len(model.sensors):
        raise InputError(f"{quoted(raw)} needs one observation for each sensor, joined by +, with {MISSING} for none")
    return Reading(
        tuple(
            None if label is None or clean(label) == MISSING else sensor.alphabet.place(label)
            for sensor, label in zip(model.sensors, labels)
        )
    )


def _sensor_names(model: Model) -> Labels:
    if not model.sensors[0].name:
        raise InputError("expected observations, such as `[u, u, n]`, not `name: value`")
    return Labels((sensor.name for sensor in model.sensors), "sensor")


def _by_sensor(model: Model, raw: Mapping[Any, Any]) -> Evidence:
    sequences = {}
    for name, observed in raw.items():
        with within(name):
            place = _sensor_names(model).place(name)
            sequences[place] = model.sensors[place].alphabet.words(observed)
    lengths = {len(sequence) for sequence in sequences.values()}
    if len(lengths) > 1:
        raise InputError(f"the sensors' sequences differ in length. Write {MISSING} for a step with no observation")
    unused = [None] * max(lengths, default=0)
    return read_evidence(model, list(zip(*(sequences.get(place, unused) for place in range(len(model.sensors))))))
