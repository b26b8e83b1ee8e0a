"""The writer's own names. Once `c1` is seen to be a normaliser, `c2` is held to be the next, whatever its value."""

from collections import Counter
from collections.abc import Iterable

from derivhmm.checking.matching.known.catalogue import Meaning
from derivhmm.checking.matching.known.symbols import COLUMN, ROW, Names, Symbols
from derivhmm.notes.items import Key
from derivhmm.trace import axes_of

_TIME, _NEXT = "\ue002", "\ue003"


class OwnNames:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols, self.names = symbols, Names(symbols)
        self._ballots: list[set[tuple[Key, str]]] = []
        self._votes: dict[Key, Counter[str]] = {}

    def vote(self, key: Key, meanings: Iterable[Meaning]) -> None:
        """For everything that a statement under this name may be."""
        found = {(self._pattern(key, own), own.step.role.name) for own in meanings if key and not own.is_inverse}
        for pattern, role in found:
            if pattern:
                self._votes.setdefault(pattern, Counter())[role] += 1
        self._ballots.append({(pattern, role) for pattern, role in found if pattern})

    def _winners(self, pattern: Key) -> list[str]:
        votes = self._votes[pattern]
        return [role for role, count in votes.items() if 2 * count > max(votes.values())]

    @property
    def has_dissent(self) -> bool:
        """Whether some statement was taken for another kind of line than most of those that are called like it."""
        return any(own and all(role not in self._winners(pattern) for pattern, role in own) for own in self._ballots)

    def _pattern(self, key: Key, meaning: Meaning) -> Key | None:
        """The key with places for the entry's labels and for the time. None if it does not say which entry it is."""
        atoms, axes = list(key), axes_of(meaning.step)
        if len(meaning.shape) < len(axes):
            if len(meaning.labels) < len(axes) - len(meaning.shape) or meaning.shape:
                return None
            if len(axes) == 2 and len(atoms[-1]) == 2 and self.symbols.axis(axes[1]).find_text(atoms[-1]) is None:
                atoms[-1:] = atoms[-1]
            for place, labels, label in reversed(list(zip((ROW, COLUMN), axes, meaning.labels))):
                axis, index = self.symbols.axis(labels), labels.index(label)
                spans = ((start, start + size) for start in reversed(range(1, len(atoms))) for size in (3, 2, 1))
                fitting = (span for span in spans if axis.find(tuple(atoms[slice(*span)])) == index)
                if (span := next(fitting, None)) is None:
                    return None
                start, end = span
                atoms[start - (atoms[start - 1] == "¬") : end] = [place]
        for place, time in ((_TIME, meaning.step.time), (_NEXT, (meaning.step.time or 0) + 1)):
            if meaning.step.time is not None and str(time) in atoms:
                atoms[len(atoms) - 1 - atoms[::-1].index(str(time))] = place
                break
        return tuple(atoms)

    def learn(self) -> bool:
        """Take each name for the kinds of line that it fitted most often. Says whether there were any."""
        by_role = self.symbols.catalogue.by_role
        for pattern in self._votes:
            is_fixed = _TIME not in pattern and _NEXT not in pattern and any(map(str.isdigit, pattern[1:]))
            for role in self._winners(pattern):
                for step in by_role.get(role, ()):
                    if not (is_fixed and step.time is not None):
                        times = {_TIME: str(step.time), _NEXT: str((step.time or 0) + 1)}
                        self.names.add(tuple(times.get(atom, atom) for atom in pattern), step)
        return bool(self._votes)
