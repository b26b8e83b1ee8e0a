"""Tables from data: count, expected-counts and baum-welch."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, within
from derivhmm.exact.decimals import rounded
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference import rules
from derivhmm.inference.filtering import forward_total
from derivhmm.inference.finding import Finding, Remark, parts_of, require_evidence, solves
from derivhmm.inference.smoothing import both_passes, paired, smoothed
from derivhmm.inference.working import Tables, Working
from derivhmm.models import problem
from derivhmm.models.data import whole_number
from derivhmm.models.evidence import Evidence
from derivhmm.models.problem import Question, read_number
from derivhmm.trace.step import Step, lookup, opaque

_STOP = "end"
_CLOSE_DIGITS = 12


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


def tally(seen: tuple[int, ...], counts: tuple[int, ...], size: int, *beliefs: Vector) -> Matrix:
    """For each observation, the beliefs added up over the times when it was `seen`."""
    columns = []
    for observation in range(size):
        chosen = [place for place, own in enumerate(seen) if own == observation]
        weights = [counts[place] for place in chosen] or [0]
        columns.append(rules.weighted_sum(weights, *([beliefs[place] for place in chosen] or beliefs[:1])))
    return Matrix(tuple(columns)).transposed


@lookup
def with_stops(table: Matrix, stops: Vector) -> Matrix:
    return Matrix(tuple(Vector.of([*row, stop]) for row, stop in zip(table, stops)))


@lookup
def without_stops(table: Matrix) -> Matrix:
    return Matrix(tuple(Vector(row.nums[:-1], row.den) for row in table))


@lookup
def stops_of(table: Matrix) -> Any:
    stops = tuple(row[-1] for row in table)
    return Vector.of(stops) if all(stop.den for stop in stops) else stops


@opaque
def round_rows(table: Any, digits: int) -> Any:
    """To significant digits; the largest entry of each row takes up what is needed for a sum of 1."""
    if isinstance(table, Matrix):
        return Matrix(tuple(round_rows(row, digits) for row in table))
    values = [rounded(entry.num, entry.den, digits).value for entry in table]
    values[values.index(max(values))] += 1 - sum(values)
    if min(values) < 0:
        raise InputError("rounded so coarsely, a row cannot sum to 1. Raise `round`")
    return Vector.of([Ratio.of(value) for value in values])


def _first_order(work: Working) -> None:
    if work.model.pairs:
        raise InputError("learning works on first-order models. Write the pairs as states of their own")


def _by_sensor(work: Working, tables: Sequence[Step]) -> dict[str, Any]:
    named = {sensor.name: table for sensor, table in zip(work.model.sensors, tables)}
    return {"emission": named.get("", named)} if named else {}


def _moves(work: Working, table: Step) -> dict[str, Step]:
    """The transition table and, where the model can end, the column for that split off."""
    if not work.model.end:
        return {"transition": table}
    return {
        "transition": work.write("new-transition", None, without_stops, table, **table.facts),
        "end": work.write("new-end", None, stops_of, table, **table.facts),
    }


def _empty_rows(counts: Sequence[Step], sentence: str) -> tuple[Remark, ...]:
    notes = []
    for step in counts:
        if empty := tuple(label for label, row in zip(step.axes[0], step.value) if not any(row.nums)):
            notes.append(Remark(f"{sentence}-{step.role.split('-')[0]}", {"states": empty}))
    return tuple(notes)


@solves("count", options=("add",))
def count(work: Working, question: Question) -> Finding:
    _first_order(work)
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
    value |= _moves(work, estimate("transition", moves, (*model.states, *[_STOP] * bool(model.end))))
    sensors = zip(model.sensors, emitted)
    value |= _by_sensor(work, [estimate("emission", rows, own.alphabet, sensor=own.name) for own, rows in sensors])
    outline = (Remark("pseudocount", {"amount": Ratio.of(added)}),) * bool(added)
    return Finding("count", value, {"evidence": ()}, outline, _empty_rows(tables, "no-data"))


class _Expectations:
    """The expected counts over some sequences, under the tables of `work`."""

    def __init__(self, work: Working, data: Sequence[problem.Sequence]) -> None:
        model, first = work.model, work.model.start_time
        self.outline: list[Remark] = []
        beliefs: list[tuple[int, Evidence, dict[int, Step]]] = []
        pairs: list[tuple[int, Step]] = []
        for number, sequence in enumerate(data, 1):
            evidence, last = sequence.evidence, len(sequence.evidence)
            with within(called=f"sequence {number}" * (len(data) > 1)):
                work.afford_every_time(evidence, 6 + 2 * len(model.states))
                both_passes(work, evidence)
                gammas = {time: smoothed(work, evidence, time, last, True) for time in range(first, last + 1)}
            xis = [paired(work, evidence, time) for time in range(first, last)]
            beliefs.append((sequence.times, evidence, gammas))
            pairs += [(sequence.times, step) for step in xis]
            facts = {"number": number, "count": sequence.times, "evidence": evidence}
            self.outline.append(Remark("sequence" * (len(data) > 1), facts, (*gammas.values(), *xis)))

        def added(role: str, parts: Sequence[tuple[int, Step]]) -> Step:
            counts, steps = zip(*parts) if parts else ((0,), (work.transition,))
            return work.write(role, None, rules.weighted_sum, counts, *steps)

        self.starts = added("initial-expected", [(times, gammas[first]) for times, _, gammas in beliefs])
        self.moves = added("transition-expected", pairs)
        self.stops = model.end and added(
            "end-expected", [(times, gammas[len(seen)]) for times, seen, gammas in beliefs]
        )
        self.emitted = []
        for place, sensor in enumerate(model.sensors):
            rows = [(r.seen[place], times, gammas[t]) for times, seen, gammas in beliefs for t, r in enumerate(seen, 1)]
            observations, counts, steps = zip(*rows)
            inputs, axes = (observations, counts, len(sensor.alphabet), *steps), (model.states, sensor.alphabet)
            self.emitted.append(work.write("emission-expected", None, tally, *inputs, axes=axes, sensor=sensor.name))


@solves("expected-counts")
def expected_counts(work: Working, question: Question) -> Finding:
    _first_order(work)
    require_evidence(work, question)
    expected = _Expectations(work, [problem.Sequence(question.evidence)])
    value = {"transition": expected.moves} | _by_sensor(work, expected.emitted)
    return Finding(
        "expected-counts", value | ({"end": expected.stops} if expected.stops else {}), outline=tuple(expected.outline)
    )


def powers_multiplied(counts: tuple[int, ...], *chances: Ratio) -> Ratio:
    return rules.product(*(chance for chance, count in zip(chances, counts) for _ in range(count)))


def _likelihood_digits(work: Working, data: Sequence[problem.Sequence]) -> int:
    return work.size(sum(len(sequence.evidence) * sequence.times for sequence in data)).digits


def _data_chance(work: Working, data: Sequence[problem.Sequence], number: int) -> Step:
    if (digits := _likelihood_digits(work, data)) > limits.LEARNING_DIGITS:
        remedy = "Add `round: 4`, or lower it, to round the tables after each round" if number else "Use less data"
        raise InputError(
            f"exact numbers explode: after {number} rounds the likelihood needs about {limits.roughly(digits)} digits, "
            f"and the limit is {limits.LEARNING_DIGITS:,}. {'Set the parameters' if work.model.ring.names else remedy}"
        )
    chances = [forward_total(work, sequence.evidence) for sequence in data]
    return work.write(
        "data-likelihood", number, powers_multiplied, tuple(sequence.times for sequence in data), *chances
    )


@lookup
def in_lowest_terms(table: Any) -> Any:
    """Common factors would otherwise multiply up from round to round."""
    if isinstance(table, Matrix):
        return Matrix(tuple(map(in_lowest_terms, table)))
    return table if table.den == 1 else Vector.of(table.reduced())


def _maximised(work: Working, expected: _Expectations, digits: int | None) -> tuple[Tables, dict[str, Any], list[Step]]:
    """The next tables, the same as an answer, and the counts that they came from."""

    def estimate(name: str, counts: Step, earlier: Step | None) -> Step:
        facts = {"axes": counts.axes, "sensor": counts.facts.get("sensor", "")}
        step = work.write(f"new-{name}", None, by_row_totals, counts, earlier, **facts)
        if digits:
            return work.write(f"rounded-{name}", None, round_rows, step, digits, **facts)
        return step if work.model.ring.names else work.write(f"new-{name}", None, in_lowest_terms, step, **facts)

    old, moves, before = work.tables, expected.moves, work.transition
    if expected.stops:
        axes = (work.model.states, (*work.model.states, _STOP))
        moves = work.write("transition-expected", None, with_stops, moves, expected.stops, axes=axes)
        before = work.write("transition", None, with_stops, before, old.end, axes=axes)
    start_key = "initial" if work.model.start_time else "prior"
    start, table = estimate(start_key, expected.starts, old.start), estimate("transition", moves, before)
    split = _moves(replace(work, scope={}), table)
    emissions = [estimate("emission", *both) for both in zip(expected.emitted, old.emissions)]
    tables = Tables(start, split["transition"], tuple(emissions), split.get("end"))
    return tables, {start_key: start} | split | _by_sensor(work, emissions), [moves, *expected.emitted]


@solves("baum-welch", "1", ("round",))
def baum_welch(work: Working, question: Question) -> Finding:
    _first_order(work)
    rounds = whole_number(question.argument, "the number of rounds", 1, limits.LEARNING_ROUNDS)
    data = work.problem.data or (require_evidence(work, question) and (problem.Sequence(question.evidence),)) or ()
    if not all(sequence.evidence for sequence in data):
        raise InputError("every sequence in `data` needs its `evidence`")
    with within("round"):
        digits = question.options.get("round") and whole_number(
            question.options["round"], "`round`", 1, limits.SHOWN_DIGITS
        )
        if digits and work.model.ring.names:
            raise InputError("formulas cannot be rounded. Set the parameters, or drop `round`")
    work = replace(work, scaled=False)
    outline = [Remark("rounded-between", {"count": digits})] * bool(digits)
    chances, notes, after = [_data_chance(work, data, 0)], dict[str, Remark](), "after"
    for number in range(1, rounds + 1):
        expected = _Expectations(work, data)
        tables, value, counts = _maximised(work, expected, digits)
        notes |= {note.sentence: note for note in _empty_rows(counts, "never-visited")}
        results = (chances[-1], *(step for _, step in parts_of(value)))
        outline += [Remark("round", {"number": number}), *(expected.outline if number == 1 else ())]
        outline.append(
            Remark("re-estimate", steps=results) if number == 1 else Remark("likewise", {}, results, "results")
        )
        updated = replace(work, tables=tables, scope={"round": number})
        # The last tables can fit where their likelihood, a whole round larger, does not.
        if (
            number == rounds
            and not (digits or work.model.ring.names)
            and _likelihood_digits(updated, data) > limits.LEARNING_DIGITS
        ):
            updated, after = replace(updated, tables=_maximised(work, expected, _CLOSE_DIGITS)[0]), "after-rounding"
        work = updated
        chances.append(_data_chance(work, data, number))
    outline.append(Remark(f"likelihood-{after}", {"count": _CLOSE_DIGITS}, (chances[-1],), "results"))
    facts = {"count": rounds} | ({"evidence": ()} if work.problem.data else {})
    value["likelihood"] = {"before": chances[0], after: chances[-1]}
    return Finding("baum-welch", value, facts, tuple(outline), tuple(notes.values()))
