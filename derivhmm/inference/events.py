"""The text of a `P(... | ...)` question."""

import re
from typing import NamedTuple

from derivhmm.errors import InputError, quoted, unknown
from derivhmm.models.data import whole_number
from derivhmm.models.labels import Labels
from derivhmm.models.model import Model
from derivhmm.models.problem import Problem

STATE = -1
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉∣", "0123456789|")
_VARIABLE = r"\s*([^\W\d][\w-]*?)_?\{?([0-9]+)\}?\s*"


class Event(NamedTuple):
    """A variable (a sensor's number, or STATE) at a time, with its value unless the question leaves that open."""

    time: int
    variable: int
    value: int | None


def labels_of(model: Model, variable: int) -> Labels:
    return model.singles if variable == STATE else model.sensors[variable].alphabet


def read_events(problem: Problem, text: str) -> tuple[list[Event], list[Event]]:
    """What is asked, and what is given."""
    if not (inside := re.fullmatch(r"\((.+)\)", text.translate(_SUBSCRIPTS))):
        raise InputError("write it as in P(X3=A | X1=B). In a [ ] list, put it in quotes, or YAML splits it at commas")
    asked, *given = re.split(rf"\|(?={_VARIABLE.replace('(', '(?:')}(?:=|,|$))", inside[1], maxsplit=1)
    targets, conditions = _events(problem, asked), _events(problem, given[0]) if given else []
    if any(event.value is None for event in conditions):
        raise InputError("every condition needs a value, as in E1=u")
    if sum(event.value is None for event in targets) > 1:
        raise InputError("leave at most one variable without a value. For two states in a row, ask `pairwise t`")
    return targets, conditions


def _events(problem: Problem, text: str) -> list[Event]:
    model, events = problem.model, []
    variables = {"x": STATE, "q": STATE} | ({"e": 0, "o": 0} if len(model.sensors) == 1 else {})
    variables |= {sensor.name.casefold(): place for place, sensor in enumerate(model.sensors) if sensor.name}
    for key, variable in (("state", STATE), ("evidence", 0)):
        if key in problem.names and (key == "state" or len(model.sensors) == 1):
            variables[problem.names[key].casefold()] = variable
    for part in re.split(rf"[,;](?={_VARIABLE.replace('(', '(?:')}(?:=|[,;]|$))", text):
        if not (match := re.fullmatch(rf"{_VARIABLE}(?:=(.+))?", part)):
            raise InputError(f"cannot read {quoted(part)}. Write a variable, its time and a value, as in X2=rain")
        if (variable := variables.get(match[1].casefold(), -2)) == -2:
            if any(sensor.alphabet.find(match[1]) is not None for sensor in model.sensors):
                raise InputError(f"write {quoted(part)} as E{match[2]}={match[1]}")
            error = unknown("variable", match[1], [name.title() for name in variables if name not in "qo"])
            advice = f" Or name the state with `names: {{state: {match[1]}}}`."
            error.message += " A plain chain has no observations." if match[1] == "E" and not model.sensors else advice
            raise error
        time = whole_number(match[2], "the time")
        if time < (model.start_time if variable == STATE else 1):
            cause = "there is no X0 under `initial`" if variable == STATE else "observations are numbered from 1"
            raise InputError(f"{quoted(part)} is too early: {cause}")
        events.append(Event(time, variable, labels_of(model, variable).place(match[3].strip()) if match[3] else None))
    return events
