"""Expected counts under a model: the question expected-counts, and the first half of a round of Baum-Welch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import is_not
from typing import Any

from derivhmm.errors import within
from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference import rules
from derivhmm.inference.counting import by_sensor, require_first_order
from derivhmm.inference.finding import Finding, Remark, require_evidence, solves
from derivhmm.inference.smoothing import both_passes, paired, smoothed
from derivhmm.inference.working import Tables, Working
from derivhmm.models import problem
from derivhmm.models.evidence import Evidence
from derivhmm.models.problem import Question
from derivhmm.trace.step import Axes, Notebook, Step, opaque


def tally(seen: tuple[int, ...], counts: tuple[int, ...], size: int, *beliefs: Vector) -> Matrix:
    """For each observation, the beliefs added up over the times when it was `seen`."""
    columns = []
    for observation in range(size):
        chosen = [place for place, own in enumerate(seen) if own == observation]
        weights = [counts[place] for place in chosen] or [0]
        columns.append(rules.weighted_sum(weights, *([beliefs[place] for place in chosen] or beliefs[:1])))
    return Matrix(tuple(columns)).transposed


@dataclass(frozen=True)
class Expectations:
    """The expected counts over some sequences."""

    starts: Step
    moves: Step
    stops: Step | None
    emitted: list[Step]
    outline: Sequence[Remark] = ()


def vectors_per_time(work: Working) -> int:
    return 6 + 2 * len(work.model.states)


def expectations(work: Working, data: Sequence[problem.Sequence]) -> Expectations:
    model, first = work.model, work.model.start_time
    outline: list[Remark] = []
    beliefs: list[tuple[int, Evidence, dict[int, Step]]] = []
    pairs: list[tuple[int, Step]] = []
    for number, sequence in enumerate(data, 1):
        evidence, last = sequence.evidence, len(sequence.evidence)
        with within(called=f"sequence {number}" * (len(data) > 1)):
            work.afford_every_time(evidence, vectors_per_time(work))
            both_passes(work, evidence)
            gammas = {time: smoothed(work, evidence, time, last, True) for time in range(first, last + 1)}
        xis = [paired(work, evidence, time) for time in range(first, last)]
        beliefs.append((sequence.times, evidence, gammas))
        pairs += [(sequence.times, step) for step in xis]
        facts = {"number": number, "count": sequence.times, "evidence": evidence}
        outline.append(Remark("sequence" * (len(data) > 1), facts, (*gammas.values(), *xis)))

    def added(role: str, parts: Sequence[tuple[int, Step]]) -> Step:
        counts, steps = zip(*parts) if parts else ((0,), (work.transition,))
        return work.write(role, None, rules.weighted_sum, counts, *steps)

    starts = added("initial-expected", [(times, gammas[first]) for times, _, gammas in beliefs])
    moves = added("transition-expected", pairs)
    stops = work.tables.end and added("end-expected", [(times, gammas[len(seen)]) for times, seen, gammas in beliefs])
    emitted = []
    for place, sensor in enumerate(model.sensors):
        rows = [(r.seen[place], times, gammas[t]) for times, seen, gammas in beliefs for t, r in enumerate(seen, 1)]
        observations, counts, steps = zip(*rows)
        inputs, axes = (observations, counts, len(sensor.alphabet), *steps), (model.states, sensor.alphabet)
        emitted.append(work.write("emission-expected", None, tally, *inputs, axes=axes, sensor=sensor.name))
    return Expectations(starts, moves, stops, emitted, outline)


class Unwritten:
    """Finds a round's expected counts in a notebook of its own, and keeps nothing else of it."""

    def __init__(self, work: Working, data: Sequence[problem.Sequence]) -> None:
        self._work, self._data = work, data
        self._tables: tuple[Any, ...] = ()
        self._counts: list[Any] = []

    def counts(self, tables: tuple[Any, ...]) -> list[Any]:
        if len(tables) != len(self._tables) or any(map(is_not, tables, self._tables)):
            book = Notebook()
            start, transition, end, *emissions = (
                table and book.given("table", place, table) for place, table in enumerate(tables)
            )
            scratch = replace(self._work, book=book, tables=Tables(start, transition, tuple(emissions), end))
            found = expectations(scratch, self._data)
            scratch.kept.clear()  # its passes point back to it, so it would wait for the garbage collector
            self._tables = tables
            self._counts = [step and step.value for step in (found.starts, found.moves, found.stops, *found.emitted)]
        return self._counts

    def exported(self, axes: Axes) -> str:
        return "data"


@opaque
def counts_in_one(data: Unwritten, which: int, *tables: Any) -> Any:
    return data.counts(tables)[which]


def expectations_in_one(work: Working, data: Unwritten, like: Expectations) -> Expectations:
    """With one step for each table of counts, named as those of an earlier round are."""
    tables = work.start, work.transition, work.tables.end, *work.tables.emissions

    def counted(which: int, earlier: Step) -> Step:
        facts = {"axes": earlier.axes, "sensor": earlier.facts.get("sensor", "")}
        return work.write(earlier.role, None, counts_in_one, data, which, *tables, **facts)

    emitted = [counted(which, earlier) for which, earlier in enumerate(like.emitted, 3)]
    return Expectations(counted(0, like.starts), counted(1, like.moves), like.stops and counted(2, like.stops), emitted)


@solves("expected-counts")
def expected_counts(work: Working, question: Question) -> Finding:
    require_first_order(work)
    require_evidence(work, question)
    expected = expectations(work, [problem.Sequence(question.evidence)])
    value = {"transition": expected.moves} | by_sensor(work, expected.emitted)
    return Finding(
        "expected-counts", value | ({"end": expected.stops} if expected.stops else {}), outline=tuple(expected.outline)
    )
