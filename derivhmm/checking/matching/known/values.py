"""The catalogue's numbers in order of size, to find what a figure may be."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any, Generic, TypeVar

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.matching.known.catalogue import Catalogue, Meaning, has_numbers
from derivhmm.exact.ring import evaluated
from derivhmm.exact.values import Ratio, entries, entry_count
from derivhmm.trace import Step, is_algebraic

_MOST_ENTRIES = 400  # of a step whose numbers may be written without its name
_Found = TypeVar("_Found")


def size_of(value: Ratio) -> fmpq | None:
    """The number or, for a formula, its value at one arbitrary point."""
    if (number := value.rational) is not None or not value.den:
        return number
    point = [fmpq(29 + 8 * index, 211) for index in range(20)]
    return evaluated(value.num, point) / den if (den := evaluated(value.den, point)) else None


class Sorted(Generic[_Found]):
    def __init__(self, pairs: Iterable[tuple[Ratio, _Found]]) -> None:
        sized = ((size_of(value), found) for value, found in pairs)
        self._pairs = sorted((pair for pair in sized if pair[0] is not None), key=itemgetter(0))

    def around(self, value: Ratio, margin: fmpq) -> list[_Found]:
        if (size := size_of(value)) is None:
            return []
        low = bisect_left(self._pairs, size - margin, key=itemgetter(0))
        return [found for _, found in self._pairs[low : bisect_right(self._pairs, size + margin, key=itemgetter(0))]]


def sorted_entries(steps: Iterable[Step], value_of: Callable[[Step], Any]) -> Sorted[tuple[Step, int, bool]]:
    """Each with its step, its cell, and whether it is the inverse of that."""

    def listed() -> Iterator[tuple[Ratio, tuple[Step, int, bool]]]:
        for step in steps:
            if has_numbers(step) and not is_algebraic(step) and entry_count(step.value) <= _MOST_ENTRIES:
                for cell, value in enumerate(entries(value_of(step))):
                    yield value, (step, cell, False)
                    if step.role.inverses:
                        yield value.inverse, (step, cell, True)

    return Sorted(listed())


def shaped(found: Iterable[tuple[Step, int, bool]], place: int, shape: tuple[int, ...]) -> Iterator[Meaning]:
    """The values of that shape that have one of the entries found at that place."""
    for step, cell, is_inverse in found:
        whole = replace(Meaning.whole(step), is_inverse=is_inverse)
        row, column = divmod(cell, whole.shape[-1]) if len(whole.shape) > 1 else (cell, None)
        parts = [whole.part((row, column))] if not shape else [whole, whole.part((row,)), whole.part((None, column))]
        yield from dict.fromkeys(own for own in parts if own.shape == shape and own.cells[place] == cell)


class ValueIndex:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self._size = catalogue, 0
        self._parts: list[Sorted[tuple[Step, int, bool]]] = []

    def around(self, value: Ratio, margin: fmpq) -> list[tuple[Step, int, bool]]:
        steps = self.catalogue.sources
        if len(steps) > self._size:
            self._parts.append(sorted_entries(list(steps)[self._size :], lambda step: step.value))
            self._size = len(steps)
        return [found for part in self._parts for found in part.around(value, margin)]

    def equal_to(self, values: Sequence[Ratio], shape: tuple[int, ...]) -> list[Meaning]:
        found = shaped(self.around(values[0], fmpq(0)), 0, shape)
        return [own for own in found if not own.is_inverse and _values(own) == list(values)]


def _values(meaning: Meaning) -> list[Ratio]:
    every = entries(meaning.step.value)
    return [every[cell] for cell in meaning.cells]


def margin_of(value: Ratio, unit: fmpq | None) -> fmpq:
    return max(unit or fmpq(0), abs(value.rational or fmpq(0)) * policy.MATCH_SHARE)
