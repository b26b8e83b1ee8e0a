"""A network's variables and tables, and its nodes once it is unrolled in time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, Literal, NamedTuple

from derivhmm.exact.values import Matrix, Vector
from derivhmm.problems import Model, Problem
from derivhmm.reading.labels import Labels

# A variable at a time: time × the number of variables + the variable's place. A static network has only time 0.
Node = int
ANY_TIME = -1  # the t of a table that holds at every step
TableKey = Literal["table", "prior", "initial"]
_KEPT_FAMILIES = 10_000
_TRUE, _FALSE = ("true", "t", "yes", "vero", "sì", "si"), ("false", "f", "no", "falso")
_NO_AND_YES = {("absent", "present"), ("negative", "positive"), ("neg", "pos"), ("off", "on")}
_NO_AND_YES |= {("assente", "presente"), ("negativo", "positivo"), ("spento", "acceso")}


class Event(NamedTuple):
    """A node with its value, unless that is left open."""

    node: Node
    value: int | None = None


Events = tuple[Event, ...]


class Parent(NamedTuple):
    variable: int
    lag: int = 0


@dataclass(frozen=True, eq=False)
class Table:
    """With parents, a row for each combination of their values, the first varying slowest."""

    key: TableKey
    parents: tuple[Parent, ...] = ()
    numbers: Vector | Matrix | None = None

    @property
    def rows(self) -> Sequence[Vector]:
        return [self.numbers] if isinstance(self.numbers, Vector) else list(self.numbers or ())


_UNKNOWN_START = Table("prior")


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    values: Labels
    table: Table
    start: Table | None = None

    @property
    def tables(self) -> list[Table]:
        return [self.start, self.table] if self.start else [self.table]


def truth_of(values: Sequence[str]) -> int | None:
    """Which of two values such as true and false is the first of those, if they are such a pair."""
    words = [value.casefold() for value in values]
    if len(words) == 2:
        return next((index for index in (0, 1) if words[index] in _TRUE and words[1 - index] in _FALSE), None)
    return None


def affirmed(values: Sequence[str]) -> int:
    """What a name in lower case stands for: the value that says yes, wherever it is listed, or else the first."""
    if (true := truth_of(values)) is not None:
        return true
    if len(values) != 2:
        return 0
    first, second = (value.casefold() for value in values)
    is_signed = first.startswith("-") and second == f"+{first[1:]}"
    is_numbered = first.endswith("0") and second == f"{first[:-1]}1"
    return int(is_signed or is_numbered or (first, second) in _NO_AND_YES)


def event_aliases(name: str, values: Labels) -> dict[str, int]:
    """`rain`, `+r` and `¬r`, as other names of its two values. A lone t or f would be taken for true or false."""
    if len(values) != 2:
        return {}
    yes, stems = affirmed(values), (name.casefold(), name[0].casefold())
    found = {sign + stem: yes for sign in ("", "+") for stem in stems}
    found |= {sign + stem: 1 - yes for sign in "¬-~!" for stem in stems}
    return {word: index for word, index in found.items() if word not in ("t", "f") and values.find(word) is None}


def with_synonyms(values: Labels) -> Labels:
    """True may be written T, yes or 1."""
    if (true := truth_of(values)) is None:
        return values
    synonyms = dict.fromkeys((*_TRUE, "1", "+"), true) | dict.fromkeys((*_FALSE, "0", "-"), 1 - true)
    own = {value.casefold() for value in values}
    return Labels(values, values.kind, {word: index for word, index in synonyms.items() if word not in own})


@dataclass(frozen=True, eq=False)
class Network(Model):
    variables: tuple[Variable, ...]
    arrays: dict[Table, Any] = field(default_factory=dict, init=False)  # kept for elimination

    @property
    def labels(self) -> Iterable[str]:
        return (label for variable in self.variables for label in (variable.name, *variable.values))

    def vectors(self) -> Iterator[Vector]:
        return (row for variable in self.variables for table in variable.tables for row in table.rows)

    @cached_property
    def table_rows(self) -> int:
        return sum(1 for _ in self.vectors())

    @cached_property
    def places(self) -> dict[str, int]:
        return {variable.name: place for place, variable in enumerate(self.variables)}

    @cached_property
    def lagged(self) -> frozenset[int]:
        """The variables that something depends on one step later."""
        return frozenset(parent.variable for own in self.variables for parent in own.table.parents if parent.lag)

    @cached_property
    def is_dynamic(self) -> bool:
        return bool(self.lagged)

    @property
    def has_time(self) -> bool:
        return self.is_dynamic

    @cached_property
    def has_numbers(self) -> bool:
        return any(own.table.numbers for own in self.variables)

    def is_action(self, node: Node) -> bool:
        table = self.variable_of(node).table
        return self.has_numbers and not (table.numbers or table.parents)

    def first_time(self, variable: int) -> int:
        own = self.variables[variable]
        if own.start:
            return int(own.start.key == "initial")
        return int(self.is_dynamic and not (variable in self.lagged and own.table.numbers is None))

    def node(self, variable: int, time: int = 0) -> Node:
        return time * len(self.variables) + variable

    def time_of(self, node: Node) -> int:
        return node // len(self.variables)

    def place_of(self, node: Node) -> int:
        return node % len(self.variables)

    def variable_of(self, node: Node) -> Variable:
        return self.variables[node % len(self.variables)]

    @cached_property
    def size(self) -> Callable[[Node], int]:
        """How many values a node has."""
        sizes = [len(variable.values) for variable in self.variables]
        return (lambda node: sizes[node % len(sizes)]) if self.is_dynamic else sizes.__getitem__

    def name_of(self, node: Node) -> str:
        """As a question writes it: `B`, `X2`, or `S1_2` where the name ends in a digit."""
        name = self.variable_of(node).name
        if not self.is_dynamic:
            return name
        return f"{name}_{self.time_of(node)}" if name[-1].isdigit() else f"{name}{self.time_of(node)}"

    @property
    def nodes_of_any_step(self) -> list[Node]:
        """One for each variable, as the graph and the tables show it."""
        return [self.node(place, ANY_TIME if self.is_dynamic else 0) for place in range(len(self.variables))]

    def nodes_until(self, last: int) -> list[Node]:
        every = range(self.node(0, last + 1))
        return [node for node in every if self.time_of(node) >= self.first_time(self.place_of(node))]

    def table_of(self, node: Node) -> Table:
        if not self.is_dynamic:
            return self.variables[node].table
        time, variable = self.time_of(node), self.variable_of(node)
        if time == 0:
            return variable.start or _UNKNOWN_START
        return variable.start if time == 1 and variable.start and variable.start.key == "initial" else variable.table

    @cached_property
    def family(self) -> Callable[[Node], tuple[Node, ...]]:
        """A node's parents, and then the node. Every question asks for these many times over, so they are kept."""

        def family(node: Node) -> tuple[Node, ...]:
            count = len(self.variables)
            first = node - node % count
            return *[first + variable - lag * count for variable, lag in self.table_of(node).parents], node

        return lru_cache(_KEPT_FAMILIES)(family)

    def parents(self, node: Node) -> tuple[Node, ...]:
        return self.family(node)[:-1]

    def ancestors(self, nodes: Iterable[Node]) -> set[Node]:
        """With the nodes themselves."""
        found, latest = set[Node](), set(nodes)
        while latest:
            found |= latest
            latest = set(chain.from_iterable(map(self.family, latest))) - found
        return found


def network_of(problem: Problem) -> Network:
    assert isinstance(problem.model, Network)
    return problem.model
