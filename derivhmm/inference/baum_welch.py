"""Tables from unlabelled data: baum-welch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, within
from derivhmm.exact.decimals import rounded
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference import rules
from derivhmm.inference.counting import STOP, by_row_totals, by_sensor, empty_rows, require_first_order, split_stops
from derivhmm.inference.expectations import Expectations, Unwritten, expectations, expectations_in_one, vectors_per_time
from derivhmm.inference.filtering import forward_total
from derivhmm.inference.finding import Finding, Remark, parts_of, require_evidence, solves
from derivhmm.inference.working import Tables, Working
from derivhmm.models import problem
from derivhmm.models.data import whole_number
from derivhmm.models.problem import Question
from derivhmm.trace.step import Step, lookup, opaque

_CLOSE_DIGITS = 12
_WRITTEN_OBSERVATIONS = 500  # over all rounds; with more, only the first round keeps its working


@lookup
def with_stops(table: Matrix, stops: Vector) -> Matrix:
    return Matrix(tuple(Vector.of([*row, stop]) for row, stop in zip(table, stops)))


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


def _maximised(work: Working, expected: Expectations, digits: int | None) -> tuple[Tables, dict[str, Any], list[Step]]:
    """The next tables, the same as an answer, and the counts that they came from."""

    def estimate(name: str, counts: Step, earlier: Step | None) -> Step:
        facts = {"axes": counts.axes, "sensor": counts.facts.get("sensor", "")}
        step = work.write(f"new-{name}", None, by_row_totals, counts, earlier, **facts)
        if digits:
            return work.write(f"rounded-{name}", None, round_rows, step, digits, **facts)
        return step if work.model.ring.names else work.write(f"new-{name}", None, in_lowest_terms, step, **facts)

    old, moves, before = work.tables, expected.moves, work.transition
    if expected.stops:
        axes = (work.model.states, (*work.model.states, STOP))
        moves = work.write("transition-expected", None, with_stops, moves, expected.stops, axes=axes)
        before = work.write("transition", None, with_stops, before, old.end, axes=axes)
    start_key = "initial" if work.model.start_time else "prior"
    start, table = estimate(start_key, expected.starts, old.start), estimate("transition", moves, before)
    split = split_stops(replace(work, scope={}), table)
    emissions = [estimate("emission", *both) for both in zip(expected.emitted, old.emissions)]
    tables = Tables(start, split["transition"], tuple(emissions), split.get("end"))
    return tables, {start_key: start} | split | by_sensor(work, emissions), [moves, *expected.emitted]


@solves("baum-welch", "1", ("round",))
def baum_welch(work: Working, question: Question) -> Finding:
    require_first_order(work)
    rounds = whole_number(question.argument, "the number of rounds", 1, limits.LEARNING_ROUNDS)
    stored = work.problem.data if question.evidence is work.problem.evidence else ()
    data = stored or (require_evidence(work, question) and (problem.Sequence(question.evidence),)) or ()
    if not all(sequence.evidence for sequence in data):
        raise InputError("every sequence in `data` needs its `evidence`")
    with within("round"):
        digits = question.options.get("round") and whole_number(
            question.options["round"], "`round`", 1, limits.SHOWN_DIGITS
        )
        if digits and work.model.ring.names:
            raise InputError("formulas cannot be rounded. Set the parameters, or drop `round`")
    work = replace(work, scaled=work.long_way)
    outline = [Remark("rounded-between", {"count": digits})] * bool(digits)
    chances, notes, after = [_data_chance(work, data, 0)], dict[str, Remark](), "after"
    observations = sum(len(sequence.evidence) for sequence in data)
    unwritten = Unwritten(work, data) if observations * rounds > _WRITTEN_OBSERVATIONS else None
    expected = expectations(work, data)
    for number in range(1, rounds + 1):
        if number > 1:
            for sequence in data if number == 2 else ():
                work.afford_every_time(sequence.evidence, vectors_per_time(work), (rounds - 1) * len(data))
            expected = expectations_in_one(work, unwritten, expected) if unwritten else expectations(work, data)
        tables, value, counts = _maximised(work, expected, digits)
        notes |= {note.sentence: note for note in empty_rows(counts, "never-visited")}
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
    facts = {"count": rounds} | ({"evidence": ()} if stored else {})
    value["likelihood"] = {"before": chances[0], after: chances[-1]}
    return Finding("baum-welch", value, facts, tuple(outline), tuple(notes.values()))
