"""A validated model."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.models.labels import Labels

Cell = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Sensor:
    name: str  # empty for a model's only sensor
    alphabet: Labels
    table: Matrix | None


@dataclass(frozen=True, eq=False)
class Grid:
    """The map behind a robot's model. Rows and columns count from 0, and `cells` are in the order of the states."""

    height: int
    width: int
    cells: tuple[Cell, ...]
    stuck: tuple[int, ...]
    error: Ratio


@dataclass(frozen=True, eq=False)
class Pairs:
    """How a second-order model became a first-order one on (previous, current) states.

    `members` has one such pair for each of the model's states; at the start, there is no previous one.
    """

    singles: Labels
    members: tuple[tuple[int | None, int], ...]

    @cached_property
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """For each original state, the pairs that end in it."""
        return tuple(
            tuple(place for place, (_, current) in enumerate(self.members) if current == single)
            for single in range(len(self.singles))
        )


@dataclass(frozen=True, eq=False)
class Model:
    ring: Ring
    states: Labels
    transition: Matrix | None  # absent where only counting is asked
    sensors: tuple[Sensor, ...] = ()
    start: Vector | None = None
    start_time: int = 0  # 0 under `prior`, 1 under `initial`
    end: Vector | None = None
    rows: str = "exact"  # the `rows` policy, if some row needed it
    grid: Grid | None = None
    pairs: Pairs | None = None
    values: Mapping[str, Ratio] = field(default_factory=dict)  # of the parameters that were set
    fractions: bool = False  # the author writes fractions, not decimals

    @property
    def singles(self) -> Labels:
        """The states that the user named."""
        return self.pairs.singles if self.pairs else self.states

    def members(self, single: int) -> tuple[int, ...]:
        """The states that stand for one that the user named."""
        return self.pairs.groups[single] if self.pairs else (single,)

    @cached_property
    def stochastic(self) -> bool:
        """Whether every transition row sums to 1."""
        return all(sum(row.nums) == row.den for row in self.transition or ())

    def vectors(self) -> Iterator[Vector]:
        """Every row of every table."""
        yield from filter(None, (self.start, self.end))
        for table in (self.transition, *(sensor.table for sensor in self.sensors)):
            yield from table or ()
