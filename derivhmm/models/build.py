"""A model from the keys of a problem file, or from the same arguments in Python."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from derivhmm.errors import InputError, within
from derivhmm.exact.values import Matrix, Vector
from derivhmm.models import grid, second_order
from derivhmm.models.data import as_mapping, choice, clean, fields, keyword, whole_number
from derivhmm.models.domain import require_domain
from derivhmm.models.labels import Labels, read_labels
from derivhmm.models.model import Model, Sensor
from derivhmm.models.parameters import Entries
from derivhmm.models.tables import ORIENTATIONS, POLICIES, Row, TableReader

MODEL_KEYS = (
    *("states", "alphabet", "prior", "initial", "transition", "emission", "end", "let", "rows", "orientation"),
    *("grid", "error", "sensors", "order", "first-step"),
)
_EXCLUDES = {
    "initial": ("prior",),
    "grid": ("states", "alphabet", "transition", "emission", "end", "sensors", "order"),
    "sensors": ("alphabet", "emission"),
}
_NEEDS = {"grid": "error", "error": "grid", "emission": "alphabet", "first-step": "order", "end": "transition"}

_SensorRows = tuple[str, Labels, list[Row] | None]


def build_model(keys: Mapping[str, Any], settings: Mapping[Any, Any] | None = None) -> Model:
    _check_keys(keys)
    with within("rows"):
        policy = choice(keys.get("rows", "exact"), POLICIES, "`rows` policy")
    with within("orientation"):
        orientation = choice(keys["orientation"], ORIENTATIONS, "orientation") if "orientation" in keys else None
    reader = TableReader(Entries(keys.get("let"), settings or {}), policy, orientation)
    model = _robot(keys, reader) if "grid" in keys else _tabled(keys, reader)
    entries = reader.entries
    model = replace(
        model,
        start_time=int("initial" in keys),
        rows=policy if reader.adjusted else "exact",
        values={name: entries.named(name) for name in entries.definitions if name in entries.used},
        fractions=entries.typed_as_fractions,
    )
    require_domain(model)
    return model


def _check_keys(keys: Mapping[str, Any]) -> None:
    for key, others in _EXCLUDES.items():
        for other in others:
            if key in keys and other in keys:
                meaning = ": `prior` is P(X0), and `initial` is P(X1)" * (key == "initial")
                raise InputError(f"give `{key}` or `{other}`, not both{meaning}", key)
    for key, needed in _NEEDS.items():
        if key in keys and needed not in keys:
            raise InputError(f"`{key}` needs `{needed}` beside it", key)
    if "states" not in keys and "grid" not in keys:
        raise InputError("`states` is missing. List them, as in `states: [rain, dry]`")


def _start_row(keys: Mapping[str, Any], reader: TableReader, states: Labels) -> Row | None:
    key = "initial" if "initial" in keys else "prior"
    if (raw := keys.get(key)) is None:
        return None
    if isinstance(raw, str | int) and keyword(raw) != "uniform":
        with within(key, called=key):
            named = states.find(raw) is not None or (len(states) > 1 and clean(raw).replace("_", "").isalnum())
            raw = {states[states.place(raw)]: "1"} if named else raw
    return reader.row(raw, states, key, key)


def _distribution(reader: TableReader, row: Row | None) -> Vector | None:
    return reader.distributions([row])[0].rows[0] if row else None


def _table(reader: TableReader, rows: list[Row] | None) -> Matrix | None:
    return reader.distributions(rows)[0] if rows else None


def _robot(keys: Mapping[str, Any], reader: TableReader) -> Model:
    with within("grid", called="grid"):
        rows = grid.read_map(keys["grid"])
    states = grid.cell_labels(rows)
    start = _start_row({"prior": "uniform", **keys}, reader, states)
    error = reader.row([keys["error"]], Labels(["error"]), "error", "error")
    transition, sensor, layout = grid.robot(rows, reader.values(error)[0].reduced())
    return Model(reader.entries.ring, states, transition, (sensor,), _distribution(reader, start), grid=layout)


def _sensor_rows(keys: Mapping[str, Any], reader: TableReader, states: Labels) -> list[_SensorRows]:
    def read(name: str, own: Mapping[str, Any], *path: Any) -> _SensorRows:
        with within(*path, "alphabet", called=f"{name} alphabet".strip()):
            alphabet = read_labels(own.get("alphabet", []), "observation")
        if "emission" not in own:
            return name, alphabet, None
        return (
            name,
            alphabet,
            reader.table(own["emission"], states, alphabet, f"{name} emission".strip(), *path, "emission"),
        )

    if "sensors" not in keys:
        return [read("", keys)] if "alphabet" in keys else []
    with within("sensors", called="sensors"):
        declared = as_mapping(keys["sensors"], "umbrella: {alphabet: [...], emission: [...]}")
        names = read_labels(list(declared), "sensor")
    sensors = []
    for name, (key, raw) in zip(names, declared.items()):
        with within("sensors", key, called=f"sensor {name}"):
            own = fields(raw, ("alphabet", "emission"))
        sensors.append(read(name, own, "sensors", key))
    return sensors


def _tabled(keys: Mapping[str, Any], reader: TableReader) -> Model:
    with within("states", called="states"):
        states = read_labels(keys["states"], "state")
    with within("order"):
        second = whole_number(keys.get("order", 1), "`order`", 1, 2) == 2
        if second and ("end" in keys or "transition" not in keys):
            raise InputError(f"a second-order model {'cannot have `end`' if 'end' in keys else 'needs `transition`'}")
        if not second and "first-step" in keys:
            raise InputError("`first-step` belongs to a model with `order: 2`")
        sources = second_order.pair_labels(states) if second else states

    def table(key: str, rows: Labels) -> list[Row] | None:
        return reader.table(keys[key], rows, states, key, key) if key in keys else None

    transition_rows, first_rows = table("transition", sources), table("first-step", states)
    try:
        start_row = _start_row(keys, reader, states if first_rows else sources)
    except InputError as error:
        error.message += ". A second-order start is over pairs, unless there is a `first-step` table" * second
        raise
    end_row = reader.row(keys["end"], states, "end", "end") if "end" in keys else None
    sensor_rows = _sensor_rows(keys, reader, states)

    start, end, transition = _distribution(reader, start_row), None, None
    if transition_rows:
        transition, end = reader.distributions(transition_rows, reader.values(end_row) if end_row else None)
    sensors = tuple(Sensor(name, alphabet, _table(reader, rows)) for name, alphabet, rows in sensor_rows)
    model = Model(reader.entries.ring, states, transition, sensors, start, end=end)
    if not second:
        return model
    first_step = _table(reader, first_rows)
    if start and not first_step:
        start, first_step = second_order.split_start(start, len(states))
    return second_order.on_pairs(replace(model, start=start), first_step)
