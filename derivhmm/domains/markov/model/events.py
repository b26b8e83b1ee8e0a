"""The text of a `P(... | ...)` question."""

import re
from typing import NamedTuple

from derivhmm.domains.markov.model.markov_model import MarkovModel, markov_model
from derivhmm.errors import InputError, quoted, unknown
from derivhmm.problems import Problem
from derivhmm.reading.fields import whole_number
from derivhmm.reading.labels import Labels

STATE = -1
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉∣", "0123456789|")
_VARIABLE = r"\s*([^\W\d][\w-]*?)_?\{?([0-9]+)\}?\s*"


class Event(NamedTuple):
    """A variable (a sensor's number, or STATE) at a time, with its value unless the question leaves that open."""

    time: int
    variable: int
    value: int | None


def labels_of(model: MarkovModel, variable: int) -> Labels:
    return model.singles if variable == STATE else model.sensors[variable].alphabet


def read_events(problem: Problem, text: str) -> tuple[list[Event], list[Event]]:
    """What is asked, and what is given."""
    if not (inside := re.fullmatch(r"\((.+)\)", text.translate(_SUBSCRIPTS))):
        raise InputError("event-form")
    asked, *given = re.split(rf"\|(?={_VARIABLE.replace('(', '(?:')}(?:=|,|$))", inside[1], maxsplit=1)
    targets, conditions = _events(problem, asked), _events(problem, given[0]) if given else []
    if any(event.value is None for event in conditions):
        raise InputError("condition-without-value")
    if sum(event.value is None for event in targets) > 1:
        raise InputError("several-open-variables")
    return targets, conditions


def _variables(problem: Problem) -> dict[str, int]:
    """By each name that they go by, in lower case."""
    sensors, names = markov_model(problem).sensors, problem.names
    variables = {"x": STATE, "q": STATE} | ({"e": 0, "o": 0} if len(sensors) == 1 else {})
    variables |= {sensor.name.casefold(): index for index, sensor in enumerate(sensors) if sensor.name}
    if "state" in names:
        variables[names["state"].casefold()] = STATE
    if "evidence" in names and len(sensors) == 1:
        variables[names["evidence"].casefold()] = 0
    return variables


def _events(problem: Problem, text: str) -> list[Event]:
    model, variables, events = markov_model(problem), _variables(problem), []
    for part in re.split(rf"[,;](?={_VARIABLE.replace('(', '(?:')}(?:=|[,;]|$))", text):
        if not (match := re.fullmatch(rf"{_VARIABLE}(?:=(.+))?", part)):
            raise InputError("event-unreadable", part=quoted(part))
        name, digits, label = match.groups()
        if (variable := variables.get(name.casefold())) is None:
            if any(sensor.alphabet.find(name) is not None for sensor in model.sensors):
                raise InputError("write-as-event", part=quoted(part), time=digits, name=name)
            cause = unknown("variable", name, [own.title() for own in variables if own not in "qo"]).cause
            if name == "E" and not model.sensors:
                raise InputError("chain-has-no-variable", cause=cause)
            raise InputError("name-the-state", cause=cause, name=name)
        if (time := whole_number(digits, "the time")) < (model.start_time if variable == STATE else 1):
            raise too_early(quoted(part), of_state=variable == STATE)
        events.append(Event(time, variable, labels_of(model, variable).index_of(label.strip()) if label else None))
    return events


def too_early(what: object, of_state: bool) -> InputError:
    if of_state:
        return InputError("no-time-zero", what=what)
    return InputError("no-observation-zero", what=what)
