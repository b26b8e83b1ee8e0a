"""Tables from labelled data, by counting."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from derivhmm.errors import InputError, within
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference import rules
from derivhmm.inference.finding import Finding, Remark, solves
from derivhmm.inference.working import Working
from derivhmm.models.problem import Question, read_number
from derivhmm.trace.step import Step, lookup

STOP = "end"


def add_pseudocount(counts: Any, pseudocount: Ratio) -> Any:
    if isinstance(counts, Matrix):
        return Matrix(tuple(add_pseudocount(row, pseudocount) for row in counts))
    return rules.weighted_sum((1, 1), counts, Vector((pseudocount.num,) * len(counts), pseudocount.den))


def by_row_totals(counts: Any, *earlier: Any) -> Any:
    """Each row over its total. A row with no data stays as it was `earlier`, or else is left undefined."""
    if isinstance(counts, Matrix):
        return Matrix(tuple(by_row_totals(*rows) for rows in zip(counts, *earlier)))
    total = rules.total(counts)
    return rules.divide(counts, total) if total or not earlier else earlier[0]


@lookup
def without_stops(table: Matrix) -> Matrix:
    return Matrix(tuple(Vector(row.nums[:-1], row.den) for row in table))


@lookup
def stops_of(table: Matrix) -> Any:
    stops = tuple(row[-1] for row in table)
    return Vector.of(stops) if all(stop.den for stop in stops) else stops


def require_first_order(work: Working) -> None:
    if work.model.pairs:
        raise InputError("learning works on first-order models. Write the pairs as states of their own")


def by_sensor(work: Working, tables: Sequence[Step]) -> dict[str, Any]:
    named = {sensor.name: table for sensor, table in zip(work.model.sensors, tables)}
    return {"emission": named.get("", named)} if named else {}


def split_stops(work: Working, table: Step) -> dict[str, Step]:
    """The transition table and, where the model can end, the column for that split off."""
    if not work.model.end:
        return {"transition": table}
    return {
        "transition": work.write("new-transition", None, without_stops, table, **table.facts),
        "end": work.write("new-end", None, stops_of, table, **table.facts),
    }


def empty_rows(counts: Sequence[Step], sentence: str) -> tuple[Remark, ...]:
    notes = []
    for step in counts:
        if empty := tuple(label for label, row in zip(step.axes[0], step.value) if not any(row.nums)):
            notes.append(Remark(f"{sentence}-{step.role.split('-')[0]}", {"states": empty}))
    return tuple(notes)


@solves("count", options=("add",))
def count(work: Working, question: Question) -> Finding:
    require_first_order(work)
    model, data = work.model, work.problem.data
    if not data or any(sequence.states is None for sequence in data):
        raise InputError("it needs `data` in which every sequence has its `states`. Without them, ask `baum-welch 1`")
    with within("add"):
        if (added := read_number(question.options.get("add", 0), "`add`")) < 0:
            raise InputError("`add` cannot be negative")
    one, size = model.ring.one, len(model.states)
    starts, moves = [0] * size, [[0] * (size + bool(model.end)) for _ in range(size)]
    emitted = [[[0] * len(sensor.alphabet) for _ in range(size)] for sensor in model.sensors]
    for sequence in data:
        states = sequence.states or ()
        starts[states[0]] += sequence.times
        for before, after in pairwise((*states, size) if model.end else states):
            moves[before][after] += sequence.times
        for state, reading in zip(states, sequence.evidence):
            for table, seen in zip(emitted, reading.seen):
                if seen is not None:
                    table[state][seen] += sequence.times
    tables: list[Step] = []

    def estimate(name: str, rows: list[list[int]], *columns: tuple[str, ...], **facts: str) -> Step:
        counted = Matrix(tuple(Vector(tuple(one * entry for entry in row), one) for row in rows))
        axes = (model.states, *columns)
        step = work.book.given(f"{name}-counts", str(facts), counted if columns else counted.rows[0], axes, **facts)
        if added:
            pseudocount = work.book.given("pseudocount", added, Ratio.of(added, one))
            step = work.write(f"{name}-added", None, add_pseudocount, step, pseudocount, axes=axes, **facts)
        tables.extend([step] * len(columns))
        return work.write(f"new-{name}", None, by_row_totals, step, axes=axes, **facts)

    value = {"initial": estimate("initial", [starts])}
    value |= split_stops(work, estimate("transition", moves, (*model.states, *[STOP] * bool(model.end))))
    sensors = zip(model.sensors, emitted)
    value |= by_sensor(work, [estimate("emission", rows, own.alphabet, sensor=own.name) for own, rows in sensors])
    outline = (Remark("pseudocount", {"amount": Ratio.of(added)}),) * bool(added)
    return Finding("count", value, {"evidence": ()}, outline, empty_rows(tables, "no-data"))
