"""Sequences of states in a passage, where they are given as a best path or as particles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from derivhmm.checking.lines import Line, Place
from derivhmm.checking.matching.claims import ClaimReader
from derivhmm.checking.matching.cues import stem
from derivhmm.checking.matching.placing import Placer
from derivhmm.checking.matching.symbols import Axis
from derivhmm.checking.written.figures import Written
from derivhmm.notes.items import Item, is_fractional, key_of, text_of
from derivhmm.notes.layout import Passage
from derivhmm.trace import Labelling, Path, Paths, Step, ancestry, labels_along

_LONGEST_LABEL = 6  # items
_BETWEEN = (",", ";", "-")


@dataclass(frozen=True)
class Sequenced:
    """Labels in a row, from one of a passage's items up to another."""

    path: Path
    start: int
    end: int


def sequences(items: Sequence[Item], axis: Axis) -> Iterator[Sequenced]:
    start = 0
    while start < len(items):
        item = items[start]
        if item.kind == "group" and (inner := next(sequences(item.inner, axis), None)):
            if (inner.start, inner.end) == (0, len(item.inner)) and len(inner.path) > 1:
                yield Sequenced(inner.path, start, start + 1)
            start += 1
            continue
        path, end = _labels_from(items, start, axis)
        if path:
            yield Sequenced(path, start, end)
        start = max(end, start + 1)


def _labels_from(items: Sequence[Item], start: int, axis: Axis) -> tuple[Path, int]:
    path: list[int] = []
    end = place = start
    while found := _label_at(items, place, axis):
        path += found[0]
        end = place = found[1]
        place += place < len(items) and (items[place].kind == "arrow" or items[place].text in _BETWEEN)
    return tuple(path), end


def _label_at(items: Sequence[Item], start: int, axis: Axis) -> tuple[Path, int] | None:
    """One label or, as in RRD, several initials; and where that ends."""
    if (
        start == len(items)
        or items[start].kind not in ("word", "number", "group", "mark")
        or is_fractional(items[start])
    ):
        return None
    for end in range(min(len(items), start + _LONGEST_LABEL), start, -1):
        part = items[start:end]
        if part[-1].kind not in ("stop", "operator") and (key := key_of(part)) in axis.in_full:
            if not any(item.text == "," for item in part):
                return (axis.in_full[key],), end
    item, end = items[start], start + 1
    if item.kind != "word" or any(own.kind in ("below", "above") for own in items[end : end + 1]):
        return None
    if (index := axis.find_text(item.text)) is not None and (item.text[0].isupper() or len(item.text) != 2):
        return (index,), end
    initials = [axis.find_text(letter) for letter in item.text] if item.text.isupper() else [None]
    return None if None in initials else (tuple(own for own in initials if own is not None), end)


@dataclass
class PathReader:
    reader: ClaimReader
    placer: Placer
    _announced: tuple[str, ...] = ()  # the roles that the passage before ended by naming

    def lines(self, passage: Passage) -> Iterator[Line]:
        catalogue, items = self.placer.catalogue, passage.items
        announced, self._announced = self._announced, self.reader.phrases.in_lead(items[-12:]).roles
        if not (steps := catalogue.sequences):
            return
        start = 0
        for found in sequences(items, self.placer.symbols.axis(steps[0].axes[0])):
            start = max((index + 1 for index in range(start, found.start) if items[index].text == "."), default=start)
            lead, after = items[max(start, found.start - 16) : found.start], items[found.end : found.end + 2]
            is_alone = not lead and (not after or after[0].text in (".", ",", ":")) and found.start == 0
            roles = self._roles(lead) or (announced if is_alone or not lead else ())
            is_weighed = any(item.kind in ("number", "sign") for item in after)
            if (roles or is_alone) and not is_weighed and (is_alone or found.path not in catalogue.given_sequences):
                if line := self._line(found, passage, lead, roles, is_alone and not after):
                    yield line

    def _roles(self, lead: Sequence[Item]) -> tuple[str, ...]:
        if "∗" in key_of(lead[-5:]) and lead[-1].kind == "sign":  # x* = ...
            return tuple(step.role.name for step in self.placer.catalogue.sequences if isinstance(step.value, Paths))
        return self.reader.phrases.in_lead(lead).roles

    def _line(
        self, found: Sequenced, passage: Passage, lead: Sequence[Item], roles: Sequence[str], is_all: bool
    ) -> Line | None:
        placer, catalogue, path = self.placer, self.placer.catalogue, found.path
        steps = [step for step in catalogue.sequences if step.role.name in roles]
        is_stated = bool(steps and lead) and (lead[-1].kind == "sign" or lead[-1].text == ":") and len(path) > 1
        if not steps and found.start == 0:
            steps = [
                step for step in catalogue.sequences if step in catalogue.on_sheet and isinstance(step.value, Paths)
            ]
        steps = [step for step in steps if len(step.value.groups[0]) == len(path)] or (steps if is_stated else [])
        if not steps or (len(path) == 1 and not roles):
            return None
        is_backwards = any(stem(item.text) in self.reader.phrases.backwards for item in lead)
        ways = [(step, own) for step in self._likeliest(steps) for own in (path, path[::-1])[: 1 + is_backwards]]
        right = next((way for way in ways if way[1] in way[0].value.groups), None)
        if right is None and not roles and (not is_all or path == tuple(range(len(steps[0].axes[0])))):
            return None  # a list of the states, or one path among several that are tried
        step, path = right or self._after_errors(ways) or ways[is_backwards]
        source, items = catalogue.sources[step], passage.items[found.start : found.end]
        twins = tuple(own for own in steps if own.role is step.role and own.value.groups == step.value.groups)
        typed = " ".join(labels_along(step.axes[0], path))
        line = Line(
            source.name, (step, *set(twins) - {step}), source.question, source.result, typed, Written(labels=(path,))
        )
        placer.recent = ()
        return Line(
            **{
                **vars(line),
                "source": items[0].line,
                "place": Place(text_of(lead[-4:]).rstrip(":= "), (items[0].line, items[-1].line)),
            }
        )

    def _after_errors(self, ways: Sequence[tuple[Step, Path]]) -> tuple[Step, Path] | None:
        astray = self.placer.progress.astray
        return next((way for way in ways if way[1] in astray.exact(way[0]).groups), None)

    def _likeliest(self, steps: Sequence[Step[Labelling]]) -> list[Step]:
        """Those of one role: in the question in hand, or else worked from the latest line."""
        placer = self.placer
        latest = next(reversed(placer.progress.stated), None)

        def rank(step: Step) -> tuple[object, ...]:
            is_asked = step in placer.catalogue.by_question.get(placer.question or -1, ())
            is_now = step.time in (None, placer.time)
            return not is_asked, not is_now, step not in placer.catalogue.on_sheet, latest not in ancestry([step])

        first, *_ = ordered = sorted(steps, key=rank)
        return [step for step in ordered if (step.role, step.time) == (first.role, first.time)]
