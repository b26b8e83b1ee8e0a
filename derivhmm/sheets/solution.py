"""A solved problem in any format."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import orjson

from derivhmm.document.blocks import Block
from derivhmm.formulas.validity import validity_of
from derivhmm.problems import Options, Solved
from derivhmm.sheets.page import Page
from derivhmm.sheets.sheet import Sheet
from derivhmm.trace.export import exact_texts, plain


def as_json(data: Any) -> str:
    return orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE).decode()


def exported(solved: Solved, options: Options) -> dict[str, Any]:
    model = solved.problem.model
    numbers, answers = exact_texts(model.ring), []
    for question, result in solved.answers:
        answers.append({"question": question.text, "value": plain(result.value, numbers)})
        if validity := validity_of(result, model):
            answers[-1]["valid"] = plain(validity, numbers)
    named = {"parameters": list(model.ring.names)} if model.ring.names else {}
    return {"answers": answers} | named | ({} if options.detail == "answers" else {"steps": solved.trace.exported()})


def solution_in(solved: Solved, options: Options, more: Callable[[Page], list[Block]] | None = None) -> str | bytes:
    """`more` gives blocks to follow the last question."""
    if options.format == "json":
        return as_json(exported(solved, options))
    from derivhmm.output.templates import rendered  # loaded late, since JSON needs no Jinja2

    sheet = Sheet(solved, options)
    part = sheet.part()
    return rendered(replace(part, blocks=[*part.blocks, *more(sheet.page)]) if more else part, options)
