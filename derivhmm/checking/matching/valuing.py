"""The links of a statement as a chain of values, under each way of reading the names in them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain as chained

from derivhmm.checking.lines import Line
from derivhmm.checking.matching.claims.cells import Cells, Spreader, scalar
from derivhmm.checking.matching.claims.chains import Chain, Side
from derivhmm.checking.matching.claims.links import Link
from derivhmm.checking.matching.known.catalogue import Meaning
from derivhmm.checking.matching.known.naming import Naming, Options
from derivhmm.checking.matching.position import Position
from derivhmm.checking.matching.systems import System
from derivhmm.checking.written.typed import parameters_of
from derivhmm.errors import InputError
from derivhmm.exact.decimals import Decimal
from derivhmm.exact.expression import Expression, evaluate
from derivhmm.exact.values import Ratio
from derivhmm.notes.grammar import Grammar
from derivhmm.notes.items import Key, key_of
from derivhmm.trace import Step, is_algebraic

_MOST_WAYS = 10
Values = Callable[[Meaning], Sequence[Expression]]


@dataclass(frozen=True)
class Valued:
    chain: Chain
    unknown: Step | None = None  # the vector whose entries it has for unknowns
    way: Hashable = None
    chosen: dict[str, Meaning] = field(default_factory=dict)  # for each name
    rests_on: Line | None = None  # the wrong line under which it was valued


@dataclass
class Valuer:
    naming: Naming
    grammar: Grammar
    position: Position
    meant: dict[Key, Meaning] = field(default_factory=dict)  # the writer's own names, once their lines are known
    defined: dict[Key, Cells] = field(default_factory=dict)  # and those that only stand for a value, as q for 1 − p
    ways: dict[str, Hashable] = field(default_factory=dict)  # by the letter of an unknown, how it was last read
    systems: dict[Step, System] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.model, self.progress = self.naming.catalogue.problem.model, self.position.progress

    def _rank(self, meaning: Meaning) -> tuple[bool, ...]:
        """A name inside a formula is mostly that of an earlier line."""
        return not self.progress.is_written(meaning), *self.position.rank(meaning)

    def define(self, name: Link, chain: Chain) -> None:
        self.defined[name.key] = chain.sides[-1].cells
        if len(name.key) == 1 and not chain.shape:
            self.grammar.letters.add(name.key[0])

    def knows(self, link: Link) -> bool:
        """Whether its only names are the writer's own, or unknowns of their equations."""
        keys = ((name, key_of(self.grammar.names[name])) for name in link.names)
        return bool(link.names) and all(
            key in self.defined or key in self.meant or self.is_settled(own) for own, key in keys
        )

    def soundest(self, links: Sequence[Link], base: str = "") -> Valued:
        """The first reading under which the links hold, or else the first of all."""
        readings = self.readings(links, base)
        first = next(readings)
        if not first.chosen:
            return first
        sound = (own for own in chained([first], readings) if not own.chain.false_link(self.model.given_numbers))
        return next(sound, first)

    def value(self, expression: Expression) -> Ratio:
        return evaluate(expression, self.model.ring.one, parameters_of(self.model.ring))

    def options(self, name: str) -> Options:
        key = key_of(self.grammar.names[name])
        known = [self.meant[key]] if key in self.meant else self.naming.meanings(key, name)
        found: Options = {}
        for meaning in sorted((own for own in known if not is_algebraic(own.step)), key=self._rank):
            found.setdefault((meaning.step, True) if is_unknown(meaning) else meaning.step, meaning)
        found = found | self.naming.unknowns(key) | found
        way = self.ways.get(_letter(key))
        return {way: found[way]} | found if way in found else found

    def is_settled(self, name: str) -> bool:
        """Whether it is an unknown by the tables, or by the writer's earlier equations."""
        if not self.naming.catalogue.unknowns:
            return False
        key = key_of(self.grammar.names[name])
        return self.ways.get(_letter(key)) in self.options(name) or any(map(is_unknown, self.naming.meanings(key, "")))

    def unknowns_called(self, name: str) -> set[Step]:
        """By the writer's earlier equations, or on the problem's sheet."""
        key, on_sheet = key_of(self.grammar.names[name]), self.naming.catalogue.on_sheet
        printed = {own.step for own in self.naming.meanings(key, "") if is_unknown(own) and own.step in on_sheet}
        settled = self.options(name).get(self.ways.get(_letter(key)))
        return printed | {settled.step} if settled else printed

    def settle(self, links: Sequence[Link], way: Hashable) -> None:
        for name in (name for link in links for name in link.names if way in self.options(name)):
            self.ways[_letter(key_of(self.grammar.names[name]))] = way

    def readings(self, links: Sequence[Link], base: str = "") -> Iterator[Valued]:
        """By the key first, and then by the writer's own lines. Raises the first error, if there is no way."""
        options = {name: self.options(name) for link in links for name in link.names}
        ways = list(dict.fromkeys(way for own in options.values() for way in own))[:_MOST_WAYS] or [None]
        errors, is_read = list[InputError](), False
        for is_own in (False, True) if options else (False,):
            for way in ways:
                chosen = {name: own.get(way) or next(iter(own.values())) for name, own in options.items() if own}
                unknown = next((own.step for own in chosen.values() if is_unknown(own)), None)
                for values, rests_on in self._own_values(chosen, unknown) if is_own else [(self.progress.by_key, None)]:
                    try:
                        chain = self._chain(links, chosen, values, base)
                    except InputError as error:
                        errors.append(error)
                        continue
                    is_read = True
                    yield Valued(chain, unknown, way, chosen, rests_on)
        if not is_read:
            raise errors[0]

    def _own_values(self, chosen: dict[str, Meaning], unknown: Step | None) -> Iterator[tuple[Values, Line | None]]:
        progress = self.progress
        stated = [progress.stated.get(own.step, {}).get(cell) for own in chosen.values() for cell in own.cells]
        if any(stated) or progress.errors:
            lines = (own.line for own in stated if own and own.line.step in progress.astray.lines)
            yield self._as_written, next(lines, None)
        if unknown and (system := self.systems.get(unknown)):
            yield from ((self.with_unknowns(unknown, solution), system.first_wrong) for solution in system.solutions)

    def with_unknowns(self, step: Step, solution: Sequence[Ratio]) -> Values:
        return lambda own: [solution[cell] for cell in own.cells] if own.step is step else self.progress.by_key(own)

    def _as_written(self, meaning: Meaning) -> list[Expression]:
        """A figure stays one, so that the digits hidden behind it are allowed for."""
        stated, values = self.progress.stated.get(meaning.step, {}), list[Expression]()
        for cell, value in zip(meaning.cells, self.progress.after_errors(meaning)):
            entry = stated[cell].entry if cell in stated else None
            if entry and isinstance(figure := entry.expression, Decimal) and not meaning.is_inverse:
                values.append(Decimal(figure.mantissa, figure.exponent))
            else:
                values.append(value if entry is None else entry.value.inverse if meaning.is_inverse else entry.value)
        return values

    def _chain(self, links: Sequence[Link], chosen: dict[str, Meaning], values: Values, base: str) -> Chain:
        def named(name: str) -> Cells | None:
            if name not in self.grammar.names:
                return scalar(self.model.values.get(name, name))
            if (key := key_of(self.grammar.names[name])) in self.defined:
                return self.defined[key]
            return Cells(chosen[name].shape, values(chosen[name])) if name in chosen else None

        spread = Spreader(named, self.value)
        spread.base = base
        sides = [Side(spread(link.expression), link.line) for link in links]
        if len({side.cells.shape for side in sides}) > 1:
            sides = self._of_one_shape(links, sides, spread)
        return Chain(sides, self.model.ring, base)

    @staticmethod
    def _of_one_shape(links: Sequence[Link], sides: list[Side], spread: Spreader) -> list[Side]:
        """Two lists may have been a dot product, and the 1 of b = 1 = ⟨1, 1⟩ is only a symbol."""
        shape = sides[-1].cells.shape
        if not shape:
            spread.is_dot = True
            return [Side(spread(link.expression), link.line) for link in links]
        return [side for link, side in zip(links, sides) if side.cells.shape == shape or link.key != ("1",)]

    def at(self, links: Sequence[Link], valued: Valued, solution: Sequence[Ratio]) -> Chain:
        """The same reading, with other values for its unknowns."""
        assert valued.unknown is not None
        return self._chain(links, valued.chosen, self.with_unknowns(valued.unknown, solution), "")


def is_unknown(meaning: Meaning) -> bool:
    return meaning.step.role.is_unknown and not meaning.shape


def _letter(key: Key) -> str:
    """Bare letters are all read in one way."""
    return key[0] if len(key) > 1 else ""
