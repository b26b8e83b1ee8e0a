"""Sequences of states in a passage, where they are given as a best path or as particles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from derivhmm.checking.lines import Line, Place
from derivhmm.checking.matching.claims.claims import ClaimReader
from derivhmm.checking.matching.claims.cues import stem
from derivhmm.checking.matching.known.symbols import Axis
from derivhmm.checking.matching.ledger import Ledger
from derivhmm.checking.matching.position import Position
from derivhmm.checking.written.figures import Written
from derivhmm.notes.items import Item, key_of, text_of
from derivhmm.notes.layout import Passage
from derivhmm.trace import Path, Paths, Step, labels_along

_LEAD = 16  # items before a sequence that may say what it is
_BETWEEN = (",", ";", "-", "←")
_BY_ITS_LENGTH = 3  # states; a right path of so many is no accident, whatever words are around it


class _Found(NamedTuple):
    """Labels in a row, from one of a passage's items up to another."""

    path: Path
    start: int
    end: int


def _sequences(items: Sequence[Item], axis: Axis) -> Iterator[_Found]:
    start = 0
    while start < len(items):
        path, end = _labels_from(items, start, axis)
        if not path and items[start].kind == "group" and (inner := items[start].inner):
            path, end = _labels_from(inner, 0, axis)
            path, end = path if end == len(inner) and len(path) > 1 else (), start + 1
        if path:
            yield _Found(path, start, end)
        start = max(end, start + 1)


def _labels_from(items: Sequence[Item], start: int, axis: Axis) -> tuple[Path, int]:
    path: list[int] = []
    end = place = start
    while place < len(items) and (found := _label_at(items, place, axis)):
        path += found[0]
        end = place = found[1]
        place += place < len(items) and (items[place].kind == "arrow" or items[place].text in _BETWEEN)
    return tuple(path), end


def _label_at(items: Sequence[Item], start: int, axis: Axis) -> tuple[Path, int] | None:
    """One label or, as in RRD, several initials; and where that ends."""
    item, has_script = items[start], any(own.kind in ("below", "above") for own in items[start + 1 : start + 2])
    for end in range(min(len(items), start + axis.longest), start, -1) if item.text[:1] in axis.initials else ():
        part = items[start:end]
        if all(own.text not in ",;*" for own in part if own.text) and (key := key_of(part)) in axis.in_full:
            return (axis.in_full[key],), end
    if item.kind != "word" or has_script:
        return None
    if (index := axis.find_text(item.text)) is not None and (item.text[0].isupper() or len(item.text) != 2):
        return (index,), start + 1
    initials = [axis.find_text(letter) for letter in item.text] if item.text.isupper() else [None]
    return None if None in initials else (tuple(own for own in initials if own is not None), start + 1)


@dataclass
class PathReader:
    reader: ClaimReader
    position: Position
    ledger: Ledger
    _before: Sequence[Item] = ()  # the end of the passage before, which may announce a path

    def take(self, passage: Passage) -> None:
        items, steps = passage.items, self.ledger.catalogue.sequences
        before, self._before = self._before, items[-_LEAD:]
        for found in _sequences(items, self.reader.symbols.axis(steps[0].axes[0])) if steps else ():
            lead = list(items[max(0, found.start - _LEAD) : found.start])
            del lead[: max((index + 1 for index, item in enumerate(lead) if item.text == "."), default=0)]
            after = items[found.end : found.end + 2]
            is_weighed = any(item.kind in ("number", "sign") for item in after)  # it is one of several that are tried
            is_given = bool(lead) and found.path in self.ledger.catalogue.given_sequences
            if not (is_weighed or is_given):
                self._claimed(found, items, lead if found.start else before)

    def _claimed(self, found: _Found, items: Sequence[Item], lead: Sequence[Item]) -> None:
        catalogue, path = self.ledger.catalogue, found.path
        is_stated = bool(found.start and lead) and (lead[-1].kind == "sign" or lead[-1].text == ":") and len(path) > 1
        if not is_stated and all(len(step.value.groups[0]) != len(path) for step in catalogue.sequences):
            return
        cued = self._cued(lead)
        steps = cued or [
            own for own in catalogue.sequences if own in catalogue.on_sheet and isinstance(own.value, Paths)
        ]
        steps = [step for step in steps if len(step.value.groups[0]) == len(path)] or (cued if is_stated else [])
        is_alone = found.end - found.start == len(items)
        if not steps or (len(path) == 1 and not (cued and is_alone)):
            return
        is_backwards = any(stem(item.text) in self.reader.phrases.backwards for item in lead)
        is_backwards |= any(item.text == "←" for item in items[found.start : found.end])
        ways = [(step, own) for step in self._likeliest(steps) for own in (path, path[::-1])[: 1 + is_backwards]]
        right = next((way for way in ways if way[1] in way[0].value.groups), None)
        is_every_state = path == tuple(range(len(steps[0].axes[0])))
        if cued or (is_alone and (right or not is_every_state)) or (right and len(path) >= _BY_ITS_LENGTH):
            step, path = right or self._after_errors(ways) or ways[is_backwards]
            span = items[found.start].line, items[found.end - 1].line
            self._add(step, steps, path, Place(text_of(lead[-3:]).rstrip(":= ") if is_stated else "", span))

    def _cued(self, lead: Sequence[Item]) -> list[Step]:
        steps = self.ledger.catalogue.sequences
        if lead and lead[-1].kind == "sign" and "∗" in key_of(lead[-5:]):  # x* = ...
            return [step for step in steps if isinstance(step.value, Paths)]
        roles = self.reader.phrases.in_lead(lead).roles
        return [
            step
            for step in steps
            if step.role.name in roles or ("answer" in roles and step in self.position.catalogue.asked)
        ]

    def _add(self, step: Step, others: Sequence[Step], path: Path, place: Place) -> None:
        source, typed = self.ledger.catalogue.sources[step], " ".join(labels_along(step.axes[0], path))
        twins = (own for own in others if own.role is step.role and own.value.groups == step.value.groups)
        line = Line(source.name, tuple(dict.fromkeys([step, *twins])), source.question, source.result, typed)
        line = replace(line, written=Written(labels=(path,)), source=place.span[0], place=place)
        self.ledger.add(line, is_misfit=path not in step.value.groups)

    def _after_errors(self, ways: Sequence[tuple[Step, Path]]) -> tuple[Step, Path] | None:
        astray = self.position.progress.astray
        return next((way for way in ways if way[1] in astray.exact(way[0]).groups), None)

    def _likeliest(self, steps: Sequence[Step]) -> list[Step]:
        """Those of one role: in the question in hand, or else worked from the latest line."""
        position, catalogue = self.position, self.ledger.catalogue
        latest = next(reversed(position.progress.stated), None)

        def rank(step: Step) -> tuple[bool, ...]:
            is_asked = step in catalogue.by_question.get(position.question or -1, ())
            is_answer = step in catalogue.answers.get(position.question or -1, ())
            is_now = step.time in (None, position.time)
            return not is_asked, not is_now, not is_answer, step not in catalogue.on_sheet, latest not in step.inputs

        first, *_ = ordered = sorted(steps, key=rank)
        return [step for step in ordered if (step.role, step.time) == (first.role, first.time)]
