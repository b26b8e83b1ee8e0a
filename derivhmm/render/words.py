"""Sentences and symbols, from the language and notation tables in `templates/`."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from derivhmm.errors import InputError, unknown, within
from derivhmm.exact.values import Ratio
from derivhmm.inference.events import STATE, Event, labels_of
from derivhmm.models.evidence import Evidence, Reading
from derivhmm.models.grid import wall_letters
from derivhmm.models.options import Options
from derivhmm.models.problem import Problem
from derivhmm.render.document import Inline, Strong
from derivhmm.render.maths.layout import text_width, width
from derivhmm.render.maths.nodes import EMPTY, GAP, THIN, Digits, Glyph, Hole, Marked, Math, Row, Script, Word, joined, row
from derivhmm.render.maths.reader import filled, read_maths
from derivhmm.render.numbers import Numbers, name_of

TEMPLATES = Path(__file__).parent.parent / "templates"
Facts = Mapping[str, Any]
_LONG_LABEL = 10.5  # ems; a wider label goes by a short name in formulas, tables and figures
_LISTED = 120  # labels in one sentence


def _merged(base: Any, over: Any) -> Any:
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merged(base.get(key), value) for key, value in over.items()}
    return over


@lru_cache(maxsize=16)
def _table(kind: str, name: str, default: str, own: str) -> dict[str, Any]:
    """The default table, overlaid with the named one, and with the user's own."""
    folders = [TEMPLATES / f"{kind}s", *([Path(own) / f"{kind}s"] if own else [])]
    if name not in (known := sorted({file.stem for folder in folders for file in folder.glob("*.yaml")})):
        raise unknown(kind, name, known, "lang" if kind == "language" else kind)
    table: dict[str, Any] = {}
    for file in (folder / f"{stem}.yaml" for stem in dict.fromkeys((default, name)) for folder in folders):
        try:
            table = _merged(table, dict(yaml.load(file.read_bytes(), yaml.CBaseLoader) or {})) if file.exists() else table
        except (yaml.YAMLError, ValueError) as error:
            raise InputError(f"{file} is not a table of words: {' '.join(str(error).split())}") from None
    return table


@lru_cache(maxsize=4096)
def _sentence(source: str) -> tuple[str | Math, ...]:
    """Text, `$maths$` and `@holes`."""
    parts = re.findall(r"\$[^$]*\$|@[a-zA-Z]+|[^$@]+", source)
    return tuple(read_maths(part[1:-1]) if part[0] == "$" else Hole(part[1:]) if part[0] == "@" else part for part in parts)


def authored(text: str, values: Mapping[str, Any]) -> list[Inline]:
    """An author's paragraphs: `{name}` cites a value, and `$...$` is maths. What cannot be read so stays text."""

    def as_maths(value: Any) -> Math:
        return row(*(Word(part) if isinstance(part, str) else part for part in value))

    def prose(part: str) -> Iterable[Any]:
        for place, piece in enumerate(re.split(r"\{(\w+)\}", part.replace(r"\$", "$"))):
            yield from values.get(piece, (f"{{{piece}}}",)) if place % 2 else (re.sub(r"(?<=\w)'(?=\w|\s|$)", "’", piece),)

    def maths(source: str) -> Iterable[Any]:
        # In maths, braces after a command or script are TeX's own: x_{p} stays, and a cited value is x_{{p}}.
        cited: dict[str, Any] = {}

        def hole(match: re.Match[str]) -> str:
            if match[1] not in values:
                return match[0]
            cited[name := "v" * (len(cited) + 1)] = values[match[1]]
            return f"{{@{name}}}"

        try:
            marked = re.sub(r"(?<![_^}a-zA-Z])\{(\w+)\}", hole, source)
            return [filled(read_maths(marked), lambda name: as_maths(cited.get(name, (f"@{name}",))))]
        except InputError:
            return [f"${source}$"]

    paragraphs = []
    for paragraph in re.split(r"\n\s*\n", text.strip()):
        pieces = re.split(r"(?<!\\)\$\$?(?=\S)([^$]+?)(?<=\S)\$\$?(?!\d)", " ".join(paragraph.split()))
        paragraphs.append(tuple(p for place, piece in enumerate(pieces) for p in (maths if place % 2 else prose)(piece) if p))
    return [paragraph for paragraph in paragraphs if paragraph]


def notation_of(options: Options) -> dict[str, Any]:
    return _table("notation", options.notation, "aima", options.templates)


class Words:
    def __init__(self, problem: Problem, options: Options) -> None:
        self.problem, self.model, self.options = problem, problem.model, options
        self.language = _table("language", options.lang, "en", options.templates)
        self.notation = notation_of(options)
        self.numbers = Numbers(problem.model, options, self.language["decimal-mark"], self.language["separator"])
        with within("typeset", called="typeset"):
            self._typeset = {label: filled(read_maths(form), Word) for label, form in problem.typeset.items()}
        self.aliases: dict[str, Math] = {}
        alphabets = [label for sensor in self.model.sensors for label in sensor.alphabet]
        for letter, labels in (("S", self.model.singles), ("V", alphabets)):
            for number, label in enumerate(labels, 1):
                if label not in self._typeset and text_width(label) > _LONG_LABEL:
                    self.aliases.setdefault(label, Script(Glyph(letter), Digits(str(number))))
        self._pairs = dict(zip(self.model.states, self.model.pairs.members)) if self.model.pairs else {}

    def has(self, key: str) -> bool:
        group, _, name = key.partition(".")
        return name in self.language.get(group, ())

    def say(self, key: str, facts: Facts | None = None, **more: Any) -> Inline:
        """The sentence at `group.name`."""
        group, _, name = key.partition(".")
        known = {**(facts or {}), **more}
        said: list[str | Math | Strong] = []
        for part in _sentence(self.language[group][name]):
            if isinstance(part, Hole):
                value = self._hole(part.name, known)
                said += value if isinstance(value, tuple) else [value.text if isinstance(value, Digits) else value]
            else:
                said.append(part if isinstance(part, str) else self._filled(part, known))
        return tuple(said)

    def maths(self, source: str, facts: Facts | None = None, **more: Any) -> Math:
        return self._filled(read_maths(source), {**(facts or {}), **more})

    def _filled(self, math: Math, facts: Facts) -> Math:
        def fill(name: str) -> Math:
            value = self._hole(name, facts)
            return row(*(Word(p) if isinstance(p, str) else p for p in value)) if isinstance(value, tuple) else value

        return filled(math, fill)

    def _hole(self, name: str, facts: Facts) -> Any:
        """Maths, or inline text."""
        value = facts.get(name)
        if callable(value):
            return value()
        match name:
            case "X" | "E":
                return self.variable(STATE if name == "X" else 0, name == "E")
            case "unit" | "Unit":
                unit = self.problem.names.get("time") or self.language["time-unit"]
                return (unit[0].upper() + unit[1:] if name == "Unit" else unit,)
            case "prev" | "next":
                return Digits(str(facts["t"] + (1 if name == "next" else -1)))
            case "past" | "seen":
                return self.observed(facts.get("evidence", ()), facts["t" if name == "past" else "last"])
            case "ifseen" | "ifpast":
                last = facts.get("last" if name == "ifseen" else "t")
                return row("∣", self.observed(facts.get("evidence", ()), last)) if last else EMPTY
            case "asked" | "given":
                listed = self.listed(map(self.event, facts[name]))
                return row("∣", listed) if name == "given" and facts[name] else listed
            case "reading":
                return (self.reading(facts[name]),)
            case "evidence":
                return self.sequence([self.reading(reading) for reading in _ends(facts[name])], len(facts[name]))
            case "path":
                return self.path(facts[name])
            case "states" | "others":
                return self.sequence([self.label(label) for label in _ends(facts[name])], len(facts[name]))
            case "label":
                return self.label(facts[name])
            case "n":
                return Glyph(facts[name])
        if value is None:
            if name not in self.notation["names"]:
                raise InputError(f"a language or notation table uses @{name}, which has no value there")
            return self.maths(self.notation["names"][name], facts)
        if isinstance(value, int):
            return Digits(str(value))
        return self.numbers.given(value).math if isinstance(value, Ratio) else (value,) if isinstance(value, str) else value

    def variable(self, variable: int, any_sensor: bool = False) -> Math:
        key = "state" if variable == STATE else "evidence"
        own = "" if variable == STATE or any_sensor else self.model.sensors[variable].name
        name = own or self.problem.names.get(key) or self.notation[key]
        return name_of(name) if len(name) == 1 else Word(name[:24])

    def label(self, label: str) -> Math:
        if label in self._pairs:
            pair = (Glyph("∗") if part is None else self.label(self.model.singles[part]) for part in self._pairs[label])
            return row("(", joined("," + THIN, pair), ")")
        if self.model.grid and len(label) == 4 and set(label) <= {"0", "1"} and (letters := wall_letters(label)):
            return Word(letters.replace("W", self.language["west"]))
        return self._typeset.get(label) or self.aliases.get(label) or Word(label)

    def listed(self, items: Iterable[Math]) -> Math:
        return joined("," + GAP, items)

    def sequence(self, items: list[Math], length: int) -> Inline:
        """Labels as prose, which wraps. Of a very long run, `items` are the two ends."""
        parts: list[Any] = [item.text if isinstance(item, Word) else item for item in items]
        if length > len(parts):
            parts.insert(len(parts) // 2, self.say("words.omitted", count=length - len(parts)))
        return tuple(piece for part in parts for piece in (", ", *(part if isinstance(part, tuple) else (part,))))[1:]

    def path(self, states: tuple[int, ...]) -> Inline:
        return self.sequence([self.label(self.model.singles[state]) for state in _ends(states)], len(states))

    def reading(self, reading: Reading) -> Math:
        seen = [self.label(s.alphabet[code]) for s, code in zip(self.model.sensors, reading.seen) if code is not None]
        return joined("+", seen) if seen else Word("–")

    def event(self, event: Event) -> Math:
        time = Digits(str(event.time))
        variable = Script(self.variable(event.variable), time)
        if event.value is None:
            return variable
        label = labels_of(self.model, event.variable)[event.value]
        shown = self.label(label)
        # The lecture writes u₁ for "the first observation is u"; that needs a symbol with no subscript of its own.
        if label in self._typeset and width(shown) < 2 and not isinstance(last := (shown.items[-1] if isinstance(shown, Row) else shown), Script | Digits):
            return row(*(shown.items[:-1] if isinstance(shown, Row) else ()), Script(last, time))
        return Marked("together", row(variable, "=", shown))

    def observed(self, evidence: Evidence, last: int) -> Math:
        """The observations up to `last`: spelt out while that is short, and else e₁:ₜ."""
        if last <= min(4, len(evidence)):
            events = [Event(time, *seen) for time, r in enumerate(evidence[:last], 1) for seen in enumerate(r.seen)]
            spelt = self.listed(self.event(event) for event in events if event.value is not None)
            if 0 < width(spelt) < 9:
                return spelt
        return self.maths(self.notation["names"]["single" if last == 1 else "run"], last=last)


def _ends(items: Any) -> Any:
    return items if len(items) <= 3 * _LISTED else (*items[: _LISTED // 2], *items[-_LISTED // 2 :])
