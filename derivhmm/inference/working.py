"""A model's tables as steps, and the notebook in which its questions are worked."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from derivhmm.errors import InputError
from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference import rules
from derivhmm.inference.budget import Size
from derivhmm.inference.leaps import Stretch
from derivhmm.models.evidence import Reading
from derivhmm.models.model import Model
from derivhmm.models.problem import Problem
from derivhmm.trace.replay import Order
from derivhmm.trace.step import Axes, Notebook, Rule, Step

_T = TypeVar("_T")
STEPWISE = 64  # a longer run of steps that nobody asked about becomes a leap
_STEPWISE_DIGITS = 40_000_000


@dataclass(frozen=True)
class Tables:
    start: Step | None
    transition: Step | None
    emissions: tuple[Step | None, ...]
    end: Step | None


def given_tables(model: Model, book: Notebook) -> Tables:
    def given(role: str, value: Any, *columns: tuple[str, ...], **facts: Any) -> Step | None:
        return value and book.given(role, facts.get("sensor"), value, (model.states, *columns), **facts)

    return Tables(
        given("initial" if model.start_time else "prior", model.start),
        given("transition", model.transition, model.states),
        tuple(given("emission", sensor.table, sensor.alphabet, sensor=sensor.name) for sensor in model.sensors),
        given("end", model.end),
    )


@dataclass(frozen=True, eq=False)
class Working:
    problem: Problem
    book: Notebook
    tables: Tables
    scaled: bool  # normalise at every step, as against once at the end
    order: Order = field(default_factory=Order)
    stepwise: int = STEPWISE
    # Routes that people take and sheets do not. The `long_way` normalises the forward message even for a likelihood or
    # for learning, and finds powers one by one. `rescaled` normalises each backward message, and a trellis's start.
    long_way: bool = False
    rescaled: bool = False
    scope: Mapping[str, Any] = field(default_factory=dict)  # facts that every step carries
    kept: dict[Hashable, Any] = field(default_factory=dict, init=False)

    @staticmethod
    def begin(problem: Problem, scaled: bool = True, **settings: Any) -> "Working":
        book, model = Notebook(), problem.model
        return Working(problem, book, given_tables(model, book), scaled and not model.ring.names, **settings)

    @property
    def model(self) -> Model:
        return self.problem.model

    @property
    def start(self) -> Step:
        if self.tables.start is None:
            raise InputError("it needs to know where the chain starts. Add `prior` for P(X0), or `initial` for P(X1)")
        return self.tables.start

    @property
    def transition(self) -> Step:
        if self.tables.transition is None:
            raise InputError("it needs a `transition` table")
        return self.tables.transition

    @cached_property
    def ordering(self) -> Step:
        return self.book.given("order", self.order, self.order)

    def once(self, key: Any, make: Callable[[], _T]) -> _T:
        if key not in self.kept:
            self.kept[key] = make()
        return self.kept[key]

    def write(
        self, role: str, time: int | None, rule: Rule, *inputs: Any, axes: Axes | None = None, **facts: Any
    ) -> Step:
        """A step, labelled by the states unless `axes` say otherwise. An input that is not a step is a constant."""
        sources = [source if type(source) is Step else self.book.constant(source) for source in inputs]
        labels = (self.model.states,) * 2 if axes is None else axes
        return self.book.write(role, time, rule, *sources, axes=labels, **self.scope, **facts)

    def in_singles(self, role: str, step: Step, **facts: Any) -> Step:
        """A vector over the model's states, as one over the states that the user named."""
        if self.model.pairs is None:
            return step
        pairs = self.model.pairs
        rule = rules.block_totals if isinstance(step.value, Matrix) else rules.group_totals
        return self.write(f"{role}-singles", step.time, rule, step, pairs.groups, axes=(pairs.singles,) * 2, **facts)

    def sensor(self, reading: Reading) -> Step | None:
        """P(reading | state); None where the reading says nothing."""
        return self.once(reading, lambda: self._sensor(reading))

    def _sensor(self, reading: Reading) -> Step | None:
        model, parts = self.model, []
        for sensor, table, seen in zip(model.sensors, self.tables.emissions, reading.seen):
            if seen is not None:
                if table is None:
                    raise InputError(f"it needs an `emission` table {sensor.name and f'for {sensor.name}'}".strip())
                parts.append(self.write("sensor", None, rules.column_of, table, seen, label=sensor.alphabet[seen]))
        if reading.state is not None:
            parts.append(self.certainty(reading.state, "mask"))
        while len(parts) > 1:
            parts[:2] = [self.write("sensors", None, rules.weigh, *parts[:2])]
        return parts[0] if parts else None

    def certainty(self, single: int, role: str, **facts: Any) -> Step:
        """1 where the state is `single`, and 0 elsewhere."""
        model = self.model
        vector = Vector.indicator(len(model.states), model.members(single), model.ring.one)
        key = (single, *facts.values())
        return self.book.given(role, key, vector, (model.states,), label=model.singles[single], **facts)

    def size(self, steps: int, observed: int | None = None) -> Size:
        """Of a number after so many transitions, `observed` of them with a reading."""
        factors = [(self.transition.value, steps)]
        factors += [(table.value, steps if observed is None else observed) for table in self.tables.emissions if table]
        factors += [(given.value, 1) for given in (self.tables.start, self.tables.end) if given]
        return Size.after(self.model.ring, *factors)

    def afford_every_time(self, readings: Sequence[Reading], vectors: int, rounds: int = 1) -> None:
        """Refuse a question that keeps so many vectors for each reading, if they cannot fit."""
        size, states = self.size(len(readings)), len(self.model.states)
        products = len(readings) * vectors * (self.transition.value.filled * size.small_product + states * 200)
        size.require(len(readings) * states * vectors // 2, products * rounds)

    def stretch(self, first: int, readings: Sequence[Reading], as_tree: bool = False) -> Stretch:
        sensors = {
            reading: step.value if (step := self.sensor(reading)) else None for reading in dict.fromkeys(readings)
        }
        return Stretch(first, readings, sensors, as_tree)

    def plan(self, first: int, readings: Sequence[Reading], done: int) -> Step | None:
        """The stretch to leap over, or None to go step by step; `done` steps come before. Refuses what cannot fit."""
        length, states = len(readings), len(self.model.states)
        observed = done + length - readings.count(Reading((None,) * len(self.model.sensors)))
        size = self.size(done + length + 3, observed + 3)
        looping = length * (self.transition.value.filled + states) * size.small_product
        if length <= 0 or (length <= self.stepwise and size.digits * states * length <= _STEPWISE_DIGITS):
            size.require(3 * states, looping)
            return None
        tree = states**3 * (
            size.full_product * length.bit_length() // 4 + length * (40 if self.model.ring.names else 2)
        )
        as_tree = tree < looping and size.digits * states * states < _STEPWISE_DIGITS * 10
        size.require(3 * states, (tree if as_tree else looping) + states * size.full_product * 10)
        return self.stretch_step(first, readings, as_tree)

    def stretch_step(self, first: int, readings: Sequence[Reading], as_tree: bool = False) -> Step:
        key = (first, readings, as_tree, self.tables.emissions)
        return self.book.given("evidence", key, self.stretch(first, readings, as_tree))
