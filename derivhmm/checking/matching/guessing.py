"""What a statement is about where no name settles it: by its value, if more than chance speaks for that."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.matching.claims.cells import figures_in
from derivhmm.checking.matching.claims.chains import Chain
from derivhmm.checking.matching.known.catalogue import Meaning, has_numbers
from derivhmm.checking.matching.known.naming import Naming
from derivhmm.checking.matching.known.values import Sorted, margin_of, shaped, sorted_entries
from derivhmm.checking.matching.operands import Calculations, Comparison, Expected, operands_of
from derivhmm.checking.matching.progress import Grade, Progress, nearness
from derivhmm.checking.written.figures import Entry
from derivhmm.exact.decimals import power_of_ten
from derivhmm.exact.expression import Expression
from derivhmm.exact.values import Ratio, entries, entry_count, numbers_in
from derivhmm.notes.items import Key
from derivhmm.trace import Scale, Stage, Step, axes_of, descendants, is_algebraic, is_given, is_worked

_DEPTH = 4  # how many steps back the numbers put into a calculation may come from
_RECENT = 8  # steps whose users may be what comes next
_MOST_FIGURES = 80  # in a calculation, for it to be known by its shape
_MOST_STEPS = 1500  # for the pieces of their calculations to be sought


@dataclass(frozen=True)
class Hints:
    """From a name that is not known, or from the words around a value."""

    times: frozenset[int] = frozenset()  # one of these is its time, or else a label
    words: Key = ()  # any labels among them are its entry's


@dataclass
class Guesser:
    naming: Naming
    progress: Progress
    by_key: Calculations
    value: Callable[[Expression], Ratio]
    _astray: tuple[int, Sorted[tuple[Step, int, bool]] | None] = (0, None)
    _pieces: dict[tuple[int, int], Sorted[tuple[Step, Expected]]] = field(default_factory=dict)

    def by_value(self, chain: Chain, hints: Hints) -> list[Meaning]:
        """By the result or, where the links disagree, by the first of them."""
        for figures in (own for link in (None, 0)[: len(chain.sides)] for own in chain.figures(link)):
            graded = ((self.progress.nearness(figures, own).grade, own) for own in self._around(figures, chain.shape))
            near = (pair for pair in graded if pair[0] < Grade.FAR)
            if found := [own for grade, own in near if self._is_likely(chain, figures, grade, own, hints)]:
                return found
        return []

    def _around(self, figures: Sequence[Entry], shape: tuple[int, ...]) -> Iterator[Meaning]:
        place = max(range(len(figures)), key=lambda index: abs(figures[index].value.rational or fmpq(0)))
        value, margin = figures[place].value, margin_of(figures[place].value, figures[place].unit)
        found = self.naming.values.around(value, margin)
        if self.progress.errors:
            found += self._after_errors().around(value, margin)
        return shaped(dict.fromkeys(found), place, shape)

    def _after_errors(self) -> Sorted[tuple[Step, int, bool]]:
        errors, known = self._astray
        if known is None or errors != self.progress.errors:
            steps = sorted(self.naming.catalogue.sources, key=lambda step: step.position)
            moved = descendants(self.progress.astray.lines, steps)
            known = sorted_entries(filter(moved.__contains__, steps), self.progress.astray.carried)
            self._astray = self.progress.errors, known
        return known

    def _is_likely(self, chain: Chain, figures: Sequence[Entry], grade: Grade, meaning: Meaning, hints: Hints) -> bool:
        """Numbers lie so densely between 0 and 1 that a near value alone says little."""
        step, digits = meaning.step, most_digits(figures)
        is_exact = [own.value for own in figures] == self.progress.by_key(meaning)
        if not _suits_the_time(meaning, hints, is_calculated=chain.is_calculated):
            return False
        if chain.is_calculated:
            if grade is Grade.NEAR and digits < policy.MATCH_DIGITS and not self._is_in_view(step):
                return False
            is_clear = grade is Grade.HOLDS and digits >= policy.MATCH_DIGITS and step in self.naming.catalogue.on_sheet
            return (is_exact or digits >= policy.FEWEST_DIGITS) and self._is_related(chain, meaning, is_clear)
        if grade is Grade.NEAR and (digits < policy.MATCH_DIGITS or not self._is_a_unit_off(figures, meaning)):
            return False
        has_label = bool(self.labels_in(hints, meaning) & set(meaning.labels))
        if has_time(step, hints) and (has_label or chain.shape or not axes_of(step)):
            return True
        if self.progress.is_written(meaning) or step in self.naming.catalogue.asked:
            return grade is Grade.HOLDS or bool(chain.shape)
        if step.role.stage is Stage.PART and step not in self.progress.stated and not hints.times:
            return False
        is_in_view = self._is_in_view(step) or (has_label and step in self.naming.catalogue.on_sheet)
        if is_exact:
            return is_in_view or digits >= policy.MATCH_DIGITS or bool(chain.shape) or is_given(step)
        if grade is Grade.HOLDS and digits > policy.MATCH_DIGITS:
            return True
        return is_in_view and digits >= policy.MATCH_DIGITS and (grade is Grade.HOLDS or bool(chain.shape))

    def _is_a_unit_off(self, figures: Sequence[Entry], meaning: Meaning) -> bool:
        """At most; by the key, or from their own errors."""
        ways = (self.progress.by_key(meaning), self.progress.after_errors(meaning))
        return any(
            all(own.units_from(value) <= policy.CLOSE_UNITS for own, value in zip(figures, way) if value.rational)
            for way in ways
        )

    def _is_in_view(self, step: Step) -> bool:
        """Whether it is begun, or only a line or two on from what has been written."""
        stated = self.progress.stated
        inputs = [own for source in step.inputs for own in (source, *source.inputs)]
        return step in stated or any(own in stated and not is_given(own) for own in inputs)

    def names_another(self, hints: Hints, meaning: Meaning) -> bool:
        named = self.labels_in(hints, meaning) if meaning.labels else set()
        return bool(named) and named.isdisjoint(meaning.labels)

    def sibling(self, hints: Hints, meaning: Meaning) -> Meaning | None:
        """The entry that was named, where the value is that of another in the same vector."""
        named, axes = self.labels_in(hints, meaning), axes_of(meaning.step)
        return replace(meaning, cells=(axes[0].index(named.pop()),)) if len(named) == len(axes) == 1 else None

    def is_on_the_way(self, chain: Chain) -> bool:
        """Whether it is only a product or a sum within a line, or a check that something sums to 1."""
        if chain.shape or not chain.is_calculated:
            return False
        return chain.results[0].value.rational == 1 or self._is_a_piece(chain)

    def labels_in(self, hints: Hints, meaning: Meaning) -> set[str]:
        """The labels of its step that the hints name. A number may be a time, so it counts only as a label in full."""
        words, found = hints.words, set()
        for labels in axes_of(meaning.step):
            axis = self.naming.symbols.axis(labels)
            start = 0
            while start < len(words):
                keys = (words[start : start + size] for size in (3, 2, 1))
                key = next((own for own in keys if axis.find(own) is not None), ())
                if key and (key in axis.in_full or not key[-1].isdigit()):
                    found.add(labels[axis.find(key) or 0])
                start += max(1, len(key))
        return found

    def _is_related(self, chain: Chain, meaning: Meaning, is_clear: bool = False) -> bool:
        """Whether most of the figures put in are numbers that this step is worked from, or its own other entries.

        Where the value `is_clear`, any that were written earlier count too, since there are other ways to a line.
        """
        parts = chain.sides[chain.calculations[0]].cells.parts
        figures = {figure for part in parts for figure in figures_in(part) if figure.exponent < 0}
        steps = layer = {meaning.step}
        for _ in range(_DEPTH):
            layer = {own for step in layer for own in step.inputs} - steps
            steps = steps | layer
        small = [step for step in steps if has_numbers(step) and entry_count(step.value) <= 100]
        values = [value for step in small for value in (step.value, self.progress.theirs(step))]
        numbers = [own for value in values for own in numbers_in(value) or ()]
        for expected in self.by_key.of(meaning.step)[: len(entries(meaning.step.value))]:
            numbers += filter(None, (piece.value.rational for piece in self.by_key.pieces(expected)))

        numbers += filter(None, self.progress.said.get(None, ())) if is_clear else ()

        def is_known(value: fmpq, unit: fmpq) -> bool:
            return any(abs(value - own) <= min(2 * unit, policy.MATCH_SHARE * value) for own in numbers)

        known = sum(is_known(figure.value, power_of_ten(figure.exponent)) for figure in figures)
        return 3 * known >= 2 * len(figures) or bool(chain.base) or bool(self.naming.catalogue.problem.model.ring.names)

    def _is_a_piece(self, chain: Chain) -> bool:
        if len(self.naming.catalogue.sources) > _MOST_STEPS:
            return False
        figures = chain.figures()[0]
        if "−" in chain.typed[0][0].text and not chain.base:
            return False  # no rule subtracts
        found = self._all_pieces().around(figures[0].value, margin_of(figures[0].value, figures[0].unit))
        near = ((step, piece) for step, piece in found if nearness(figures, [piece.value]).grade < Grade.FAR)
        return any(
            _has_its_tables(chain, piece) and self._is_related(chain, Meaning.whole(step)) for step, piece in near
        )

    def _all_pieces(self) -> Sorted[tuple[Step, Expected]]:
        steps, progress = self.naming.catalogue.sources, self.progress
        if (state := (len(steps), progress.errors)) not in self._pieces:
            moved = descendants(progress.astray.lines, sorted(steps, key=lambda step: step.position))
            sums = [(self.by_key, step) for step in steps] + [(progress.calculations, step) for step in moved]
            worked = ((own, step, whole) for own, step in sums for whole in own.of(step))
            pieces = ((step, piece) for own, step, whole in worked for piece in own.pieces(whole))
            self._pieces = {state: Sorted((piece.value, (step, piece)) for step, piece in pieces)}
        return self._pieces[state]

    def by_shape(self, chain: Chain, hints: Hints) -> Meaning | None:
        """The line that comes next, if the calculation has its shape and most of its numbers."""
        if not chain.is_calculated or chain.base:
            return None
        parts = chain.sides[chain.calculations[0]].cells.parts
        figures = sum(len(figures_in(part)) for part in parts)
        if not 2 < figures <= _MOST_FIGURES:
            return None
        comparison = Comparison(Calculations(self.progress.theirs), self.value, {})
        counts = {}
        for meaning in self._coming(chain.shape, hints):
            if expected := comparison.calculations.of(meaning.step):
                pairs = zip(parts, meaning.cells)
                found = [own for part, cell in pairs for own in comparison.differences(part, expected[cell])]
                counts[meaning] = sum(max(1, len(figures_in(own.written))) for own in found)
        best = min(counts, key=counts.__getitem__, default=None)
        return best if best and 2 * counts[best] <= figures else None

    def _coming(self, shape: tuple[int, ...], hints: Hints) -> Iterable[Meaning]:
        catalogue = self.naming.catalogue
        recent = [*list(self.progress.stated)[-_RECENT:], *(step for step in catalogue.on_sheet if is_given(step))]
        users = [user for step in recent for user in catalogue.users.get(step, ())]
        users += [user for step in users if step not in self.progress.stated for user in catalogue.users.get(step, ())]
        for step in sorted({*recent, *users}, key=lambda step: (step not in catalogue.on_sheet, step.position)):
            if not is_worked(step) or not has_numbers(step) or is_algebraic(step) or entry_count(step.value) > 36:
                continue
            if hints.times and step.time is not None and step.time not in hints.times:
                continue
            whole = Meaning.whole(step)
            for meaning in [whole] if shape else (Meaning(step, (cell,), ()) for cell in whole.cells):
                named = self.labels_in(hints, meaning) if not shape else set()
                fits = meaning.shape == shape and (not named or named & set(meaning.labels))
                if fits and not self.progress.is_written(meaning):
                    yield meaning


def _has_its_tables(chain: Chain, piece: Expected) -> bool:
    """Whether a product that is written out in full has the numbers that the piece takes from the tables."""
    figures = {own.value for own in figures_in(chain.sides[chain.calculations[0]].cells.parts[0])}
    operands = operands_of(piece)
    if piece.operator == "max":
        return "max" in chain.typed[0][0].text
    if piece.operator != "*" or len(figures) <= len(operands) or any(own.q == 1 for own in figures):
        return True
    given = (own.value.rational for own in operands if own.source and is_given(own.source.renames[-1]))
    return all(own in figures or own == 1 for own in given)


def has_time(step: Step, hints: Hints) -> bool:
    """Some people number a backward message by the first observation that it covers."""
    return step.time in hints.times or (step.role.scale is Scale.ANY and (step.time or 0) + 1 in hints.times)


def _suits_the_time(meaning: Meaning, hints: Hints, is_calculated: bool) -> bool:
    step = meaning.step
    if not hints.times or step.time is None or has_time(step, hints):
        return True
    is_numbered = any(label.isdigit() for label in meaning.labels) or meaning.cells[0] + 1 in hints.times
    is_next = is_calculated and any(abs(time - step.time) == 1 for time in hints.times)
    return is_next or (is_numbered and not meaning.shape and len(hints.times) == 1)


def most_digits(figures: Sequence[Entry]) -> int:
    """The most that any has. A fraction or a formula has as many as can be."""

    def digits(entry: Entry) -> int:
        if entry.unit is None:
            return policy.MOST_DIGITS
        width = entry.loose[1] - entry.loose[0] if entry.loose else entry.unit
        return len(str((abs(entry.value.number) / width * 3 / 2).floor()))

    return max(map(digits, figures))
