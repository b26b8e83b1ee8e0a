"""What a name may stand for: a symbol of the tables, a question, a line's own name, or an unknown of an equation."""

import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import starmap

from derivhmm.checking.matching.known.catalogue import Catalogue, Meaning, underlying
from derivhmm.checking.matching.known.symbols import Symbols
from derivhmm.checking.matching.known.values import ValueIndex
from derivhmm.errors import InputError
from derivhmm.exact.values import Ratio, entries
from derivhmm.notes.items import Key
from derivhmm.reading.fields import keyword
from derivhmm.trace import Labelling, Step, axes_of, is_algebraic

_LETTER_RUNS = ("xyzw", "abcdef", "pqrs", "uvw")  # in which people name the unknowns, state by state
Options = dict[Hashable, Meaning]  # by the way of reading a statement that has the name mean that


class Naming:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.symbols, self.values = catalogue, Symbols(catalogue), ValueIndex(catalogue)
        self._asked: dict[str, list[Meaning]] = {}
        self._unknowns: dict[tuple[Key, int], Options] = {}

    def meanings(self, key: Key, text: str) -> list[Meaning]:
        """`text` is the name as it was written, where it is one name and may be a question."""
        found, catalogue = self.symbols.printed(key), self.catalogue
        if not text or len(text) > 400:
            return found
        called = catalogue.problem.domain.entries_called(catalogue.routes.own, text, catalogue.sources)
        if found := list(dict.fromkeys([*found, *starmap(Meaning, called)])):
            return found
        if text not in self._asked:
            self._asked[text] = list(self._as_question(text))
        return [twin for own in self._asked[text] for twin in self.with_twins(own)]

    def _as_question(self, text: str) -> Iterator[Meaning]:
        problem = self.catalogue.problem
        for evidence in self.catalogue.evidences:
            for question in problem.domain.questions_called(problem, text, evidence):
                with suppress(InputError):
                    yield from map(Meaning.whole, self.catalogue.ask(question, evidence).answer_steps)

    def with_twins(self, meaning: Meaning) -> list[Meaning]:
        """An exact value tells a quantity on every route, so P(u₂ | u₁) is found to be a normaliser."""
        *_, last = same = list(underlying(meaning))
        if is_algebraic(last.step) or last.step in self.catalogue.on_sheet:
            return [last]
        twins = self.values.equal_to([entries(last.step.value)[cell] for cell in last.cells], last.shape)
        is_telling = any(own.rational is None or own.rational.q > 20 for own in entries(last.step.value))
        return [*(own for own in twins if is_telling and own.step in self.catalogue.on_sheet), last, *same[:-1]]

    def line_called(self, text: str, is_list: bool) -> list[Meaning]:
        """By a name of an answers file, such as `filter 2`."""
        routes, domain = self.catalogue.routes, self.catalogue.problem.domain
        words = re.sub(r"(?i)^q_?\d+ ", "", text).split()
        if len(text) > 200 or not words or not (keyword(words[0]) in domain.tasks or keyword(words[0]) in domain.lines):
            return []
        try:
            name = routes.name(re.sub(r"(?i)^q_", "Q", text), [0, 0] if is_list else None)
            found = routes.find(name)
        except InputError:
            return []
        self.catalogue.add(found.question, found.result, 0)
        meanings = [replace(Meaning.whole(step), is_inverse=name.is_inverse) for step in found.steps]
        for step in found.steps:
            self.catalogue.sources.setdefault(step, self.catalogue.sources[found.steps[0]])
        if isinstance(found.steps[0].value, Labelling) or not found.labels:
            return meanings
        axes = map(self.symbols.axis, axes_of(found.steps[0]))
        indices = [axis.find_text(label) for axis, label in zip(axes, found.labels)]
        return [] if None in indices else [own.part(indices) for own in meanings]

    def unknowns(self, key: Key) -> Options:
        """As an entry of each vector that equations are written for: by a letter and a label, or by a letter alone."""
        if (known := (key, len(self.catalogue.unknowns))) not in self._unknowns:
            self._unknowns[known] = self._as_unknown(key)
        return self._unknowns[known]

    def _as_unknown(self, key: Key) -> Options:
        found: Options = {}
        for step in self.catalogue.unknowns:
            for labels in (key[1:], key):
                for meaning in self.symbols.labelled(step, labels) if key[0].isalpha() else ():
                    found.setdefault((step, len(labels) < len(key)), meaning)
            for letters in _LETTER_RUNS if len(key) == 1 and len(key[0]) == 1 else ():
                for states in _unknown_states(step):
                    if 0 <= (place := letters.find(key[0])) < len(states) <= len(letters):
                        found[step, letters, states] = Meaning.whole(step).part([states[place]])
        return found


def _unknown_states(step: Step) -> list[tuple[int, ...]]:
    """All of them, or those whose value is not plain from the start."""
    values: list[Ratio] = entries(step.value)
    inner = tuple(state for state, own in enumerate(values) if own and own.den and own.num != own.den)
    return list(dict.fromkeys((tuple(range(len(values))), inner)))
