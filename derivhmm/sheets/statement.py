"""The top of a sheet or an exercise: the story, the model, and the conventions in force."""

from derivhmm.document.blocks import Block, Inline, Paragraph, merged
from derivhmm.document.maths.nodes import row
from derivhmm.document.numbers import chain_of, name_of
from derivhmm.document.prose import authored
from derivhmm.sheets.page import Page


def authored_blocks(page: Page, text: str) -> list[Block]:
    values: dict[str, Inline] = {name: (typed,) for name, typed in page.solved.problem.values.items()}
    values |= {name: (page.numbers.given(value).math,) for name, value in page.model.values.items()}
    if "eps" in values:
        values["ε"] = values["eps"]
    values["evidence"] = page.say("words.evidence-list")
    return [Paragraph(paragraph) for paragraph in authored(text, values)]


def model_blocks(page: Page, worked: bool = True, values: bool = True, story: bool = True) -> list[Block]:
    """Without `worked`, as an exam paper states it: nothing that a student should find.

    Without `values`, the parameters that were set go unmentioned.
    """
    model, problem = page.model, page.solved.problem
    page.evidence = problem.evidence
    blocks = authored_blocks(page, problem.story) if story else []
    blocks += problem.domain.statement(page, worked)
    if forms := [page.say("model.stands-for", formula=page.words.label(own), name=own) for own in problem.typeset]:
        blocks.append(page.paragraph("model.typeset", forms=page.words.conjoined(forms)))
    blocks += [Paragraph((alias, ": ", label), "note") for label, alias in page.words.aliases.items()]
    if model.values and values:
        settings = (row(name_of(name), chain_of(own, page.numbers.given(own))) for name, own in model.values.items())
        blocks.append(page.paragraph("model.let", values=page.words.listed(settings)))
    if model.rows != "exact":
        blocks.append(page.paragraph(f"model.{model.rows}"))
    if problem.data:
        blocks += problem.domain.data_blocks(page)
    if problem.evidence:
        blocks.append(page.paragraph("model.evidence"))
    return merged(blocks)
