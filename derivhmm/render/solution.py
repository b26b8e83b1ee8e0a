"""A solved problem in any format."""

from collections.abc import Callable
from typing import Any

import orjson

from derivhmm.formulas.validity import validity_of
from derivhmm.inference.solve import Solved
from derivhmm.models.options import Options
from derivhmm.trace.export import exact_texts, plain


def as_json(data: Any) -> str:
    return orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE).decode()


def exported(solved: Solved, options: Options) -> dict[str, Any]:
    model = solved.problem.model
    numbers, answers = exact_texts(model.ring), []
    for question, finding in solved.answers:
        answers.append({"question": question.text, "value": plain(finding.value, numbers)})
        if validity := validity_of(finding, model):
            answers[-1]["valid"] = plain(validity, numbers)
    named = {"parameters": list(model.ring.names)} if model.ring.names else {}
    return {"answers": answers} | named | ({} if options.detail == "answers" else {"steps": solved.trace.exported()})


def solution_in(solved: Solved, options: Options, more: Callable[..., Any] | None = None) -> str | bytes:
    """`more` gives blocks to follow the last question."""
    if options.format == "json":
        return as_json(exported(solved, options))
    # Loaded late: JSON needs none of the typesetting.
    from derivhmm.render.output import rendered
    from derivhmm.render.sheet import sheet_part

    return rendered(sheet_part(solved, options, more), options)
