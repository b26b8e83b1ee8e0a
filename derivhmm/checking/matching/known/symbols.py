"""From a name as somebody wrote it to the steps that it may mean, by the tables that print those names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from derivhmm.checking.matching.known.catalogue import Catalogue, Meaning
from derivhmm.document.maths.nodes import Glyph
from derivhmm.document.maths.plain import plain
from derivhmm.document.numbers import ANSWER, WORKING
from derivhmm.errors import InputError
from derivhmm.exact.values import Ratio
from derivhmm.notes.items import Key, key_of_text
from derivhmm.problems import Solved
from derivhmm.problems.languages import LANGUAGES
from derivhmm.sheets.page import Page, page_for
from derivhmm.trace import Step, axes_of

ROW, COLUMN = "\ue000", "\ue001"  # in a key, the places of an entry's labels
_PATTERNS: list[list[Key]] = [[], [(ROW,)], [(ROW,), (ROW, COLUMN)]]  # by the number of axes
_LONGEST_NAME = 80  # atoms, before its labels
_ANY = ("∙",)
_RUNNING = ("i", "j", "x", "y")  # these stand for any state, so they abbreviate none
_NOTATIONS = ("aima", "rabiner")


def _folded(key: Key) -> Key:
    return tuple(map(str.casefold, key))


class Axis:
    """Labels as people write them: in full, as typeset, cut short, as the other one negated, or by number from 1."""

    def __init__(self, labels: Sequence[str], page: Page) -> None:
        forms = [(key_of_text(label), key_of_text(plain(page.words.label(label)))) for label in labels]
        self.in_full = {key: index for index, keys in enumerate(forms) for key in keys}
        self._forms = forms
        self.initials = {key[0][:1] for key in self.in_full if key}
        self.longest = 2 * max(map(len, self.in_full))  # in items, of which a hyphen or a script may be one

    @cached_property
    def _loose(self) -> dict[Key, int]:
        shortened: dict[Key, set[int]] = {}
        for index, (key, _) in enumerate(self._forms):
            word = key[0].casefold() if key and key[0].isalpha() else ""
            for size in range(1, len(word) + 1):
                shortened.setdefault((word[:size],), set()).add(index)
        found = {key: min(indices) for key, indices in shortened.items() if len(indices) == 1}
        found |= {_folded(key): index for key, index in self.in_full.items()}
        if len(self._forms) == 2:
            found = {(word, *key): 1 - index for key, index in found.items() for word in ("¬", "not", "non")} | found
        if not any(key[0].isdigit() for key in self.in_full if key):
            numbers = range(len(self._forms))
            found |= {(*letter, str(index + 1)): index for index in numbers for letter in ((), ("s",))} | found
        return found

    def find_text(self, text: str) -> int | None:
        return self.find(key_of_text(text))

    def find(self, key: Key) -> int | None:
        if key in self.in_full:
            return self.in_full[key]
        return None if len(key) == 1 and key[0] in _RUNNING else self._loose.get(_folded(key))


class Names:
    """Keys of whole steps, and keys with places for an entry's labels. A whole step's key may be followed by labels."""

    def __init__(self, symbols: "Symbols") -> None:
        self._symbols = symbols
        self._whole: dict[Key, dict[Step, None]] = {}
        self._entries: dict[Key, dict[Key, dict[Step, None]]] = {}  # by what stands before the first label, and after

    def add(self, key: Key, step: Step) -> None:
        places = [index for index, atom in enumerate(key) if atom in (ROW, COLUMN)]
        if key[:1] == ("1",) and key[1:2] != ("/",):
            return  # the vector of ones, which nobody can tell from the number
        if not places:
            self._whole.setdefault(key, {})[step] = None
        elif len({key[index] for index in places}) == len(axes_of(step)):
            self._entries.setdefault(key[: places[0]], {}).setdefault(key[places[0] :], {})[step] = None

    def find(self, key: Key) -> list[Meaning]:
        found = list(map(Meaning.whole, self._whole.get(key, ())))
        for size in range(min(len(key), _LONGEST_NAME)):
            start, rest = key[:size], key[size:]
            for step in self._whole.get(start, ()) if size else ():
                found += self._symbols.labelled(step, rest)
            for pattern, steps in self._entries.get(start, {}).items():
                if pattern[-1] in (ROW, COLUMN, rest[-1]):
                    found += (meaning for step in steps for meaning in self._symbols.entries(step, rest, pattern))
        return found


def _labels_in(
    key: Key, pattern: Key, axes: dict[str, Axis], known: dict[str, int | None]
) -> dict[str, int | None] | None:
    """The index for each of the pattern's places, if the key fits it."""
    start = 0
    while start < len(pattern) and pattern[start] not in axes:
        start += 1
    if key[:start] != pattern[:start] or start == len(pattern):
        return known if key == pattern else None
    place, key, pattern = pattern[start], key[start:], pattern[start + 1 :]
    for size in range(1, min(len(key), 16) + 1) if pattern else (len(key),):
        index = axes[place].find(key[:size])
        fits = (index is not None or key[:size] == _ANY) and known.get(place, index) == index
        if fits and (found := _labels_in(key[size:], pattern, axes, {**known, place: index})) is not None:
            return found
    return None


class Symbols:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, problem = catalogue, catalogue.problem
        options, solved = replace(problem.options, numbers="exact"), Solved(problem, catalogue.routes.own)
        notations = dict.fromkeys((options.notation, *_NOTATIONS))
        self.pages = [page_for(solved, replace(options, notation=notation)) for notation in notations]
        for lang in LANGUAGES if problem.model.has_translated_labels else ():
            self.pages += [page_for(solved, replace(options, notation=own, lang=lang)) for own in notations]
        self._axes: dict[Sequence[str], Axis] = {}
        self._names, self._done = Names(self), 0
        self._found: dict[Key, list[Meaning]] = {}

    @property
    def states(self) -> Axis:
        """The labels of the model's main variable."""
        return self.axis(self.catalogue.routes.own.main_labels)

    def axis(self, labels: Sequence[str]) -> Axis:
        if labels not in self._axes:
            self._axes[labels] = Axis(labels, self.pages[0])
        return self._axes[labels]

    def entries(self, step: Step, key: Key, pattern: Key) -> Iterator[Meaning]:
        """The entry or the row whose labels the key has at the pattern's places."""
        axes, keys = dict(zip((ROW, COLUMN), map(self.axis, axes_of(step)))), [key]
        if pattern[:2] in ((ROW, COLUMN), (COLUMN, ROW)) and len(key[0]) == 2:
            keys.append((*key[0], *key[1:]))  # a11, or a_HC
        if pattern[:2] == (ROW, COLUMN) and "→" in key:
            keys.append(tuple(atom for atom in key if atom != "→"))
        for own in keys:
            if (indices := _labels_in(own, pattern, axes, {})) is not None:
                yield Meaning.whole(step).part((indices.get(ROW), indices.get(COLUMN)))

    def labelled(self, step: Step, key: Key) -> list[Meaning]:
        """The same, for a key that is nothing but labels."""
        patterns = _PATTERNS[len(axes_of(step))] if key else ()
        return [meaning for pattern in patterns for meaning in self.entries(step, key, pattern)]

    def is_printed_as(self, formula: Ratio, key: Key) -> bool:
        forms = (self.pages[0].numbers.formula(formula.reduced(), room[1]).math for room in (WORKING, ANSWER))
        return any(
            "".join(key_of_text(plain(form))).replace(".", "") == "".join(key).replace(".", "") for form in forms
        )

    def printed(self, key: Key) -> list[Meaning]:
        self._catch_up()
        if key not in self._found:
            inverses = [replace(own, is_inverse=True) for own in self._names.find(("1", "/", *key)) if not own.shape]
            self._found[key] = list(dict.fromkeys([*self._names.find(key), *inverses]))
        return self._found[key]

    def _catch_up(self) -> None:
        """With the steps that the catalogue has taken in since the last name was looked up."""
        for step, evidence in self.catalogue.printed[self._done :]:
            self._found.clear()
            for page in self.pages:
                page.evidence = evidence
                try:
                    names = list(page.names(step, Glyph(ROW), Glyph(COLUMN)))
                except InputError:
                    continue  # it has no symbol, or only inside another's
                for name in names:
                    self._names.add(key_of_text(plain(name)), step)
        self._done = len(self.catalogue.printed)
