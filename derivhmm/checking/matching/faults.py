"""A statement that has found its step, as a line for the judge: its result, and any fault in the way there."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.lines import Line, Misplaced, Place, with_numbers
from derivhmm.checking.matching.claims.cells import figures_in, is_result, text_of
from derivhmm.checking.matching.claims.chains import Chain, FalseLink
from derivhmm.checking.matching.known.catalogue import Meaning
from derivhmm.checking.matching.operands import Calculations, Comparison, Difference, exact_numbers
from derivhmm.checking.matching.placing import Placement
from derivhmm.checking.matching.progress import Grade
from derivhmm.checking.matching.valuing import Valuer
from derivhmm.checking.written.reader import Reader
from derivhmm.exact.values import Ratio
from derivhmm.trace import Step


@dataclass
class ExactNumbers:
    """Those that hide no digits: the tables' own, and the exact values in the working of some steps."""

    given: Container[object]
    calculations: Calculations
    steps: Sequence[Step]

    @cached_property
    def _in_working(self) -> list[fmpq | None]:
        return [own for step in self.steps for whole in self.calculations.of(step) for own in exact_numbers(whole)]

    def __contains__(self, number: object) -> bool:
        return number in self.given or number in self._in_working


@dataclass
class Faults:
    valuer: Valuer
    by_key: Calculations

    def __post_init__(self) -> None:
        self.catalogue, self.progress = self.valuer.naming.catalogue, self.valuer.progress
        self.reader = Reader(self.valuer.model)

    def line(self, chain: Chain, placement: Placement, place: Place) -> Line:
        meaning, steps = placement.meanings[0], tuple(own.step for own in placement.meanings)
        source, typed = self.catalogue.sources[meaning.step], "; ".join(own.text for own in chain.results)
        line = Line(self.catalogue.name_of(meaning, chain.base), steps, source.question, source.result, typed)
        numbers, written = self.reader.written(dict(zip(meaning.cells, chain.results)), steps)
        false = chain.false_link(ExactNumbers(self.valuer.model.given_numbers, self.by_key, steps))
        written = replace(written, false_link=chain.sides_of(false) if false else None)
        line = replace(line, is_inverse=meaning.is_inverse)
        line = with_numbers(self.catalogue.routes.own, self.reader, line, numbers, written, chain.base)
        place, differences = self._with_figures_put_in(place, chain, placement, line, false)
        culprit = self._culprit(chain, meaning, false, differences) if false or differences or placement.grade else 0
        return replace(line, place=replace(place, rests_on=None) if false else place, source=culprit or place.span[0])

    def _with_figures_put_in(
        self, place: Place, chain: Chain, placement: Placement, line: Line, false: FalseLink | None
    ) -> tuple[Place, list[Difference]]:
        meanings = [*placement.meanings, *placement.ties]
        if meanings[0].is_inverse:
            return replace(place, calculated=chain.is_calculated), []
        if not chain.is_calculated:
            miscopied = tuple(self._miscopied(meanings[0], line))[:1] if placement.grade else ()
            return replace(place, misplaced=miscopied), []
        alike = [own for own in meanings if self._has_shape(chain, own)]
        link, differences = self._differences(chain, alike or meanings, line.log)
        if false and link > false.left + 1:
            differences = []  # they only carry the slip on
        place = replace(
            place,
            calculated=True,
            misplaced=tuple(Misplaced(text_of(own.written), own.right) for own in differences),
            has_wrong_inputs=bool(differences) and link == chain.calculations[0],
            is_vouched_for=bool(alike) and placement.grade < Grade.FAR and not (false or differences or chain.base),
        )
        return place, differences

    def _miscopied(self, meaning: Meaning, line: Line) -> Iterator[Misplaced]:
        """A result that is given again, and is neither the figure that it was before nor a rounding of the truth."""
        stated = self.progress.stated.get(meaning.step, {})
        for cell, entry in line.written.entries.items() if line.written else ():
            right = self.progress.entries(meaning.step)[cell]
            if (before := stated.get(cell)) and before.is_result and entry.unit and right.rational is not None:
                figures = [right.number, *filter(None, self.progress.said.get(right.rational, ()))]
                if all(entry.units_from(Ratio.of(own)) > policy.DRIFT_UNITS for own in figures):
                    yield Misplaced(entry.typed, before.value)

    def _has_shape(self, chain: Chain, meaning: Meaning) -> bool:
        comparison, expected = Comparison(self.by_key, self.valuer.value, {}), self.by_key.of(meaning.step)
        pairs = zip(chain.sides[chain.calculations[0]].cells.parts, meaning.cells)
        return bool(expected) and all(
            is_result(part) or comparison.has_shape(part, expected[cell]) for part, cell in pairs
        )

    def _culprit(self, chain: Chain, meaning: Meaning, false: FalseLink | None, found: Sequence[Difference]) -> int:
        """The line of the file that a fault is on, if there is one."""
        if figures := [figure for own in found for figure in figures_in(own.written)]:
            return figures[0].line
        if false:
            entry = replace(meaning, cells=meaning.cells[false.cell :][:1])
            sides = (chain.figures(link)[0][false.cell :][:1] for link in (false.left, false.left + 1))
            left, right = (self.progress.nearness(own, entry) for own in sides)
            is_left_wrong = right.grade < left.grade or (right.grade == left.grade and not right.share)
            return chain.line_of(false.cell, false.left + (0 if is_left_wrong else 1))
        for index, (figure, cell) in enumerate(zip(chain.figures()[0], meaning.cells)):
            if self.progress.nearness([figure], replace(meaning, cells=(cell,))).grade > Grade.HOLDS:
                link = next(link for link, own in enumerate(chain.typed[index]) if own is chain.results[index])
                return chain.line_of(index, link)
        return 0

    def _differences(self, chain: Chain, meanings: Sequence[Meaning], base: str) -> tuple[int, list[Difference]]:
        """In the first link that has any, by the key and by their own lines alike, on the route that has fewest."""
        for link in chain.calculations:
            if link == len(chain.sides) - 1 and self.valuer.model.ring.names:
                break
            fewest: list[Difference] | None = None
            for found in self._on_each_route(chain, link, meanings, base):
                if not (fewest := found if fewest is None else min(fewest, found, key=len)):
                    break
            parts = chain.sides[link].cells.parts
            is_telling = all(is_result(own.written) or self.valuer.model.ring.names for own in fewest or ())
            wrong = {figure for own in fewest or () for figure in figures_in(own.written)}
            if fewest and is_telling and len(wrong) < len({figure for part in parts for figure in figures_in(part)}):
                return link, fewest
            if fewest:
                break
        return 0, []

    def _on_each_route(
        self, chain: Chain, link: int, meanings: Sequence[Meaning], base: str
    ) -> Iterator[list[Difference]]:
        def differences(calculations: Calculations, meaning: Meaning) -> dict[int, Difference]:
            comparison = Comparison(calculations, self.valuer.value, self.progress.said, base)
            pairs = zip(chain.sides[link].cells.parts, (calculations.of(meaning.step)[cell] for cell in meaning.cells))
            found = (own for part, whole in pairs if not is_result(part) for own in comparison.differences(part, whole))
            return {id(own.written): own for own in found}

        for meaning in (own for own in meanings if self.by_key.of(own.step)):
            if not (by_key := differences(self.by_key, meaning)):
                yield []
            elif (theirs := Calculations(self.progress.theirs)).of(meaning.step):
                yield [own for key, own in differences(theirs, meaning).items() if key in by_key]
