"""A whole problem: a model, its evidence, and what is asked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from flint import fmpq

from derivhmm import limits
from derivhmm.errors import InputError, Key, counted, quoted, unknown, within
from derivhmm.exact.bridge import expression_of
from derivhmm.exact.expression import evaluate, names_in
from derivhmm.exact.ring import Ring
from derivhmm.exact.values import Ratio
from derivhmm.models.build import MODEL_KEYS, build_model
from derivhmm.models.containers import as_list
from derivhmm.models.data import as_mapping, as_text, clean, fields, keyword, whole_number
from derivhmm.models.evidence import Evidence, read_evidence
from derivhmm.models.labels import Labels
from derivhmm.models.model import Model
from derivhmm.models.options import OPTION_KEYS, Options

PROBLEM_KEYS = (
    *MODEL_KEYS,
    *("title", "story", "evidence", "questions", "data", "names", "typeset", "vary", "exam"),
    *OPTION_KEYS,
)
QUESTION_OPTIONS = ("add", "start", "random", "method", "round", "answer")
QUESTION_KEYS = ("ask", "prose", "evidence", "points", "text", *QUESTION_OPTIONS)
NAME_KEYS = ("state", "evidence", "time")


@dataclass(frozen=True)
class Question:
    text: str  # as asked: `filter 2`
    kind: str
    argument: str
    evidence: Evidence
    options: Mapping[str, Any] = field(default_factory=dict)
    points: fmpq = field(default_factory=lambda: fmpq(1))
    wording: str = ""  # the author's own, for papers
    path: tuple[Key, ...] = ()


@dataclass(frozen=True)
class Sequence:
    """One entry of `data`."""

    evidence: Evidence
    states: tuple[int, ...] | None = None
    times: int = 1


@dataclass(frozen=True, eq=False)
class Problem:
    model: Model
    evidence: Evidence = ()
    questions: tuple[Question, ...] = ()
    data: tuple[Sequence, ...] = ()
    title: str = ""
    story: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
    typeset: Mapping[str, str] = field(default_factory=dict)
    options: Options = field(default_factory=Options)
    values: Mapping[str, str] = field(default_factory=dict)  # of `let`, as typed, for the story to cite


def read_number(raw: Any, what: str) -> fmpq:
    """A rational that holds no parameter."""

    def refuse(name: str) -> Ratio:
        raise InputError(f"{what} must be a number, not {quoted(raw)}")

    return evaluate(expression_of(raw, {}), Ring().one, refuse).rational


def mentions_parameter(raw: Any) -> bool:
    return bool(names_in(expression_of(raw, {})))


def read_problem(raw: Any, settings: Mapping[Any, Any] | None = None) -> Problem:
    keys = fields(raw, PROBLEM_KEYS)
    model = build_model(keys, settings)
    with within("evidence", called="evidence"):
        evidence = read_evidence(model, keys.get("evidence"))
    texts = {}
    for key in ("title", "story"):
        with within(key, called=key):
            texts[key] = as_text(keys.get(key)).strip()
    with within("names", called="names"):
        names = {key: clean(as_text(name)) for key, name in fields(keys.get("names"), NAME_KEYS).items()}
        limits.at_most(24, max(map(len, names.values()), default=0), "characters in a name")
    with within("typeset", called="typeset"):
        typeset = _read_typeset(model, keys.get("typeset"))
    with within("data", called="data"):
        data = read_data(model, keys.get("data"))
    asked = keys.get("questions", [])
    with within("questions"):
        listed = as_list(asked)
        questions = tuple(
            read_question(model, evidence, question, "questions", place)
            for place, question in enumerate([asked] if listed is None else listed)
        )
    options = Options().changed({key: keys[key] for key in OPTION_KEYS if key in keys})
    values = {str(name): str(value) for name, value in {**keys.get("let", {}), **(settings or {})}.items()}
    return Problem(model, evidence, questions, data, texts["title"], texts["story"], names, typeset, options, values)


def _read_typeset(model: Model, raw: Any) -> dict[str, str]:
    labels = Labels(dict.fromkeys([*model.singles, *(label for sensor in model.sensors for label in sensor.alphabet)]))
    forms = {}
    for label, form in as_mapping(raw, r"none: \neg u").items():
        with within(label):
            if not (written := clean(as_text(form)).strip("$")).strip("{} "):
                raise InputError(f"the form of {quoted(label)} is empty")
            forms[labels[labels.place(label)]] = written
    return forms


def read_question(model: Model, evidence: Evidence, raw: Any, *path: Key) -> Question:
    with within(*path[1:]):
        if isinstance(raw, Mapping) and len(raw) == 1 and keyword(kind := next(iter(raw))) not in QUESTION_KEYS:
            raw = f"{kind} {as_text(raw[kind])}"  # `- filter: 2`
        keys = fields(raw, QUESTION_KEYS) if isinstance(raw, Mapping) else {"ask": raw}
        if ("ask" in keys) == ("prose" in keys):
            raise InputError("a question in the long form needs `ask`, as in `ask: filter 2`, or else `prose`")
        if "evidence" in keys:
            with within("evidence", called="evidence"):
                evidence = read_evidence(model, keys["evidence"])
        with within("points"):
            points = read_number(keys["points"], "`points`") if "points" in keys else fmpq(1)
            if not 0 <= points <= 1000:
                raise InputError("`points` must be from 0 to 1000")
        text = clean(as_text(keys.get("ask", "prose")))
        if not (parts := re.fullmatch(r"([^\W\d][\w−–‐‑-]*?)(?:\s+|(?=[\d(])|$)(.*)", text)):
            raise unknown("question", text, ["filter 2", "viterbi", "P(X2 | E1=u)"])
        options = {name: keys[name] for name in QUESTION_OPTIONS if name in keys}
        wording = as_text(keys.get("prose", keys.get("text"))).strip()
        return Question(text, keyword(parts[1]), parts[2], evidence, options, points, wording, path)


def read_data(model: Model, raw: Any) -> tuple[Sequence, ...]:
    if (items := as_list(raw)) is None and raw is not None:
        raise InputError("expected a list of sequences, such as `- {evidence: [u, n], states: [rain, dry]}`")
    sequences, shown = [], "evidence" if model.sensors else "states"
    if (
        items
        and not model.sensors
        and all(isinstance(i, str | int) and model.singles.find(i) is not None for i in items)
    ):
        items = [items]  # a chain learns nothing from single states, so they are one sequence
    for place, item in enumerate(items or ()):
        with within(place, called=f"sequence {place + 1}"):
            keys = fields(item, ("evidence", "states", "times")) if isinstance(item, Mapping) else {shown: item}
            with within("evidence"):
                evidence = read_evidence(model, keys.get("evidence"))
            with within("states"):
                states = model.singles.places(keys["states"]) if "states" in keys else None
            if not evidence and not states:
                raise InputError("it is empty")
            if evidence and states is not None and len(states) != len(evidence):
                raise InputError(f"{counted(len(states), 'state')} for {counted(len(evidence), 'observation')}")
            sequences.append(Sequence(evidence, states, whole_number(keys.get("times", 1), "`times`", 1, 10**12)))
    return tuple(sequences)
