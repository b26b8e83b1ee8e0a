"""The JSON Schema of a problem file. Editors see YAML's own types, so a label may look like a number or a boolean."""

import json
from typing import Any

from derivhmm.exams.settings import EXAM_KEYS
from derivhmm.inference.finding import KINDS
from derivhmm.models.options import CHOICES
from derivhmm.models.problem import NAME_KEYS, PROBLEM_KEYS, QUESTION_KEYS
from derivhmm.models.tables import ORIENTATIONS, POLICIES

_SCALAR = {"type": ["string", "number", "boolean", "null"]}
_SEVERAL = {"type": ["string", "number", "array", "object"]}
_MAPPING = {"type": "object"}


def _object(keys: tuple[str, ...], known: dict[str, tuple[dict[str, Any], str]]) -> dict[str, Any]:
    properties = {key: known[key][0] | {"description": known[key][1]} if key in known else _SCALAR for key in keys}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def schema_text() -> str:
    asked = {
        "type": "string",
        "examples": [
            f"{kind} {own.argument}".strip().replace("p (", "P(")
            for kind, own in sorted(KINDS.items())
            if kind != "prose"
        ],
    }
    question: dict[str, tuple[dict[str, Any], str]] = {
        "ask": (asked, "The question."),
        "prose": (_SCALAR, "A question in words, in place of `ask`."),
        "answer": (_SCALAR, "The model answer to a `prose` question."),
        "text": (_SCALAR, "The question's wording on an exam paper."),
        "evidence": (_SEVERAL, "Observations for this question alone."),
        "points": (_SCALAR, "For exams; 1 by default."),
        "method": ({"enum": ["recurrence", "enumeration"]}, "`enumeration` tabulates every path."),
        "add": (_SCALAR, "For `count`: a pseudocount."),
        "round": (_SCALAR, "For `baum-welch`: significant digits kept between rounds."),
        "start": (_SEVERAL, "For `particles`: their states."),
        "random": (_SEVERAL, "For `particles`: the random numbers, in order."),
    }
    emission, alphabet = (
        (_SEVERAL, "P(observation | state): a row for each state."),
        (_SEVERAL, "What can be observed."),
    )
    sensor = _object(("alphabet", "emission"), {"alphabet": alphabet, "emission": emission})
    sequence = _object(
        ("evidence", "states", "times"),
        {"evidence": (_SEVERAL, "Observations."), "states": (_SEVERAL, "Their states.")},
    )
    known: dict[str, tuple[dict[str, Any], str]] = {
        "title": (_SCALAR, "The sheet's title."),
        "story": (_SCALAR, "The exercise's prose. $...$ is maths, and {name} cites a parameter."),
        "states": (_SEVERAL, "The states, in order."),
        "alphabet": alphabet,
        "emission": emission,
        "prior": (_SEVERAL, "P(X0): a row, `uniform`, or a state. One transition comes before the first observation."),
        "initial": (_SEVERAL, "P(X1): a row, `uniform`, or a state."),
        "transition": (_SEVERAL, "A row for each state that is left."),
        "end": (_SEVERAL, "The probability of stopping, for each state."),
        "let": (_MAPPING, "Values for parameters."),
        "rows": ({"enum": list(POLICIES)}, "What to do with a row that does not sum to 1; `exact` refuses it."),
        "orientation": ({"enum": list(ORIENTATIONS)}, "`columns` if the tables have a column for each given state."),
        "grid": (_SEVERAL, "The robot's map: . is free and # is blocked."),
        "error": (_SCALAR, "The chance that one bit of the robot's reading is wrong."),
        "sensors": (_MAPPING | {"additionalProperties": sensor}, "Several sensors, by name."),
        "order": ({"enum": [1, 2, "1", "2"]}, "2 if a transition depends on the last two states."),
        "first-step": (_SEVERAL, "For `order: 2`: the first transition, which has only one state before it."),
        "evidence": (_SEVERAL, "The observations; _ is a missing one. For exams, `random 3`."),
        "questions": (
            {"type": ["array", "string"], "items": {"anyOf": [asked, _object(QUESTION_KEYS, question)]}},
            "What is asked.",
        ),
        "data": (
            {"type": "array", "items": {"anyOf": [sequence, {"type": ["array", "string"]}]}},
            "Training sequences.",
        ),
        "names": (_object(NAME_KEYS, {}), "What the variables and the time unit are called."),
        "typeset": (_MAPPING, "A form in TeX maths for any label."),
        "vary": (_MAPPING, "For exams, each parameter's choices: a list, or `0.6 .. 0.9 step 0.1`."),
        "exam": (_object(EXAM_KEYS, {}), "The papers' header, the penalty and the screens."),
        "lang": ({"type": "string", "examples": ["en", "it"]}, "The sheet's language."),
        "notation": ({"type": "string", "examples": ["aima", "rabiner"]}, "The course's notation."),
        **{
            name: ({"enum": [*own, *(int(word) for word in own if word.isdigit())]}, "A display option.")
            for name, own in CHOICES.items()
        },
    }
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "derivhmm problem file"}
    return json.dumps(header | _object(PROBLEM_KEYS, known), indent=1) + "\n"
