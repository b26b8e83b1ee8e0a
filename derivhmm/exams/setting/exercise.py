"""An exercise as its author wrote it: a problem with choices left open, each variant of which has a number."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from math import prod
from random import Random
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, quoted, within
from derivhmm.exact.decimals import terminating
from derivhmm.exact.expression import parameter_name
from derivhmm.problems import Problem
from derivhmm.problems.domain import DomainOf
from derivhmm.problems.exam_settings import EXAM, Settings
from derivhmm.problems.problem_file import problem_keys, read_problem
from derivhmm.reading.containers import as_list
from derivhmm.reading.fields import as_mapping, as_text, clean, keyword, read_keys, read_number, whole_number
from derivhmm.reading.pasted import comma_was_split
from derivhmm.reading.yaml_file import Locating

_CHOICES = 100_000


def _choices(raw: object) -> list[str]:
    if (items := as_list(raw)) is not None:
        if any(";" in str(item) for item in items):
            items = ",".join(map(str, items)).split(";")
        if comma_was_split(texts := [clean(as_text(item)) for item in items]):
            raise InputError("decimal-comma-in-choices")
    elif ".." in (text := clean(as_text(raw))) or "…" in text:
        return _range(text)
    else:
        texts = [part.strip() for part in re.split(r";|,\s", text)]
    if not texts:
        raise InputError("choices-empty")
    return list({read_number(text, "each choice"): text for text in texts}.values())


def _range(text: str) -> list[str]:
    if not (match := re.fullmatch(r"(?i)(.+?)\s*(?:\.\.\.?|…)\s*(.+?)\s+step\s+(.+)", text)):
        raise InputError("range-without-step", text=quoted(text))
    low, high, step = (read_number(part, "each end and the step") for part in match.groups())
    if step <= 0 or high < low:
        raise InputError("range-falls")
    limits.at_most(_CHOICES, count := int(((high - low) / step).floor()) + 1, "choices")
    values = (low + step * index for index in range(count))
    return [short.positional() if "/" not in text and (short := terminating(x, 30)) else str(x) for x in values]


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    raw: Any
    domain_of: DomainOf
    locating: Locating = nullcontext

    def read(self, data: object) -> Problem:
        """One of its variants."""
        return read_problem(self.domain_of(data), data)

    @cached_property
    def keys(self) -> dict[str, Any]:
        return read_keys(self.raw, problem_keys(self.domain_of(self.raw)))

    @cached_property
    def settings(self) -> Settings:
        return EXAM.value_in(self.keys)

    @cached_property
    def choices(self) -> dict[str, list[str]]:
        choices = {}
        with within("vary", called="vary"):
            for name, raw in as_mapping(self.keys.get("vary"), "p: 0.6 .. 0.9 step 0.1").items():
                with within(name, called=str(name)):
                    choices[parameter_name(str(name))] = _choices(raw)
        return choices

    @cached_property
    def _readings(self) -> Sequence[str]:
        return self.domain_of(self.raw).random_readings(self.keys)

    @cached_property
    def _random_lengths(self) -> dict[int | None, int]:
        """By the question whose evidence it is, or None for the problem's."""
        evidence: dict[int | None, object] = {None: self.keys.get("evidence")}
        for index, question in enumerate(as_list(self.keys.get("questions")) or ()):
            if isinstance(question, Mapping):
                evidence[index] = next((raw for key, raw in question.items() if keyword(key) == "evidence"), None)
        lengths = {}
        for owner, raw in evidence.items():
            if isinstance(raw, str) and (match := re.fullmatch(r"(?i)random\s+(\S+)", clean(raw))):
                with within("evidence"):
                    what = "the length of `random` evidence"
                    lengths[owner] = whole_number(match[1], what, 1, limits.CHECKED_OBSERVATIONS)
        return lengths

    @cached_property
    def size(self) -> int:
        """How many variants there are before screening."""
        length = sum(self._random_lengths.values())
        return prod(map(len, self.choices.values())) * (len(self._readings) ** length if length else 1)

    @property
    def varies(self) -> bool:
        return bool(self.choices or self._random_lengths)

    def variant(self, number: int) -> dict[str, Any]:
        """The data of an ordinary problem file."""

        def pick(options: Sequence[str]) -> str:
            nonlocal number
            number, place = divmod(number, len(options))
            return options[place]

        data = {key: value for key, value in self.keys.items() if key not in ("vary", "templates")}
        if self.choices:
            fixed = {parameter_name(str(name)): own for name, own in as_mapping(data.get("let"), "eps: 1/5").items()}
            data["let"] = fixed | {name: pick(options) for name, options in self.choices.items()}
        for index, length in self._random_lengths.items():
            evidence = [pick(self._readings) for _ in range(length)]
            if index is None:
                data["evidence"] = evidence
            else:
                data["questions"] = questions = list(data["questions"])
                questions[index] = {k: evidence if keyword(k) == "evidence" else v for k, v in questions[index].items()}
        return data

    def shuffled(self, seed: str) -> Iterator[dict[str, Any]]:
        """Every variant once, in an order that the seed fixes. The shuffle is lazy, since there may be billions."""
        random, moved = Random(f"{seed}/{self.name}"), dict[int, int]()
        for index in range(self.size):
            other = random.randrange(index, self.size)
            number, moved[other] = moved.get(other, other), moved.get(index, index)
            yield self.variant(number)
