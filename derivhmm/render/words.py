"""Sentences and symbols, from the language and notation tables in `templates/`."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from derivhmm.errors import InputError, within
from derivhmm.exact.letters import replacements
from derivhmm.exact.values import Ratio
from derivhmm.inference.events import STATE, Event, labels_of
from derivhmm.models.evidence import Evidence, Reading
from derivhmm.models.grid import wall_letters
from derivhmm.models.options import Options
from derivhmm.models.problem import Problem
from derivhmm.render.document import Inline, Strong
from derivhmm.render.maths.layout import text_width, width
from derivhmm.render.maths.nodes import (
    BREAK,
    EMPTY,
    Digits,
    Glyph,
    Hole,
    Marked,
    Math,
    Row,
    Script,
    Word,
    bracketed,
    joined,
    row,
)
from derivhmm.render.maths.reader import filled, read_maths
from derivhmm.render.numbers import Numbers, name_of
from derivhmm.render.tables import language_of, notation_of

Facts = Mapping[str, Any]
_LONG_LABEL = 10.5  # ems; a wider label goes by a short name in formulas, tables and figures
_LISTED = 120  # labels in one sentence


@lru_cache(maxsize=4096)
def _sentence(source: str) -> tuple[str | Math, ...]:
    """Text, `$maths$` and `@holes`."""
    parts = re.findall(r"\$[^$]*\$|@[a-zA-Z]+|[^$@]+", source)
    return tuple(
        read_maths(part[1:-1]) if part[0] == "$" else Hole(part[1:]) if part[0] == "@" else part for part in parts
    )


class Words:
    def __init__(self, problem: Problem, options: Options) -> None:
        self.problem, self.model, self.options = problem, problem.model, options
        self.language = language_of(options)
        self.notation = notation_of(options)
        self.numbers = Numbers(problem.model, options, self.language["decimal-mark"], self.language["separator"])
        with within("typeset", called="typeset"):
            self._typeset = {label: filled(read_maths(form), Word) for label, form in problem.typeset.items()}
        self._letters = replacements(self.model.ring.names)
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

        return filled(math, fill, self._letters)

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
            case "past":
                return self.observed(facts.get("evidence", ()), facts["t"])
            case "seen":
                return row(self.observed(facts.get("evidence", ()), facts["last"]), self._hole("stop", facts))
            case "stop" | "stopping":
                return self._hole("ended" if name == "stop" else "ending", facts) if facts.get("stops") else EMPTY
            case "ifseen" | "ifpast" | "ifbefore":
                last = facts.get("last") if name == "ifseen" else facts["t"] - (name == "ifbefore")
                return row("∣", self.observed(facts.get("evidence", ()), last)) if last and last > 0 else EMPTY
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
        return (
            self.numbers.given(value).math
            if isinstance(value, Ratio)
            else (value,)
            if isinstance(value, str)
            else value
        )

    def variable(self, variable: int, any_sensor: bool = False) -> Math:
        key = "state" if variable == STATE else "evidence"
        own = "" if variable == STATE or any_sensor else self.model.sensors[variable].name
        name = own or self.problem.names.get(key) or self.notation[key]
        return name_of(name) if len(name) == 1 else Word(name[:24])

    def label(self, label: str) -> Math:
        if label in self._pairs:
            pair = (Glyph("∗") if part is None else self.label(self.model.singles[part]) for part in self._pairs[label])
            return bracketed(joined(",", pair))
        if self.model.grid and len(label) == 4 and set(label) <= {"0", "1"} and (letters := wall_letters(label)):
            return Word(letters.replace("W", self.language["west"]))
        return self._typeset.get(label) or self.aliases.get(label) or Word(label)

    def listed(self, items: Iterable[Math]) -> Math:
        return joined("," + BREAK, items)

    def sequence(self, items: list[Math], length: int) -> Inline:
        """Labels as prose, which wraps. Of a very long run, `items` are the two ends."""
        parts: list[Any] = [item.text if isinstance(item, Word) else item for item in items]
        if length > len(parts):
            parts.insert(len(parts) // 2, self.say("words.omitted", count=length - len(parts)))
        return tuple(piece for part in parts for piece in (", ", *(part if isinstance(part, tuple) else (part,))))[1:]

    def path(self, states: tuple[int, ...]) -> Inline:
        return self.sequence([self.label(self.model.singles[state]) for state in _ends(states)], len(states))

    def reading(self, reading: Reading) -> Math:
        parts = [
            row(Word(sensor.name[:24]), "=", self.label(sensor.alphabet[code]))
            if sensor.name
            else self.label(sensor.alphabet[code])
            for sensor, code in zip(self.model.sensors, reading.seen)
            if code is not None
        ]
        if reading.state is not None:
            parts.append(row(self.variable(STATE), "=", self.label(self.model.singles[reading.state])))
        return (
            Word("–")
            if not parts
            else parts[0]
            if len(parts) == 1 and len(reading.seen) < 2
            else bracketed(self.listed(parts))
        )

    def column_head(self, time: int, reading: Reading) -> Math:
        """What was observed at a time, in little room."""
        if len(reading.seen) == 1 and reading.seen[0] is not None:
            event = self.event(Event(time, 0, reading.seen[0]))
            return event if width(event) < 5 else row(Digits(str(time)), ":", self.reading(reading))
        return row("t=", Digits(str(time)))

    def event(self, event: Event) -> Math:
        time = Digits(str(event.time))
        variable = Script(self.variable(event.variable), time)
        if event.value is None:
            return variable
        label = labels_of(self.model, event.variable)[event.value]
        shown = self.label(label)
        is_symbol = label in self._typeset or (
            event.variable == 0 and len(self.model.sensors) == len(label) == 1 and label.isalpha()
        )
        # The lecture writes u₁ for "the first observation is u"; that needs a symbol with no subscript of its own.
        if (
            is_symbol
            and width(shown) < 2
            and not isinstance(
                last := (shown.items[-1] if isinstance(shown, Row) and shown.items else shown), Script | Digits
            )
        ):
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
