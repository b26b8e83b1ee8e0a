"""A document through a format's Jinja2 templates."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from derivhmm.bundled import TEMPLATES
from derivhmm.document.blocks import Block, Inline, Part, Plot, Section
from derivhmm.document.maths.tex import unsettable
from derivhmm.errors import InputError, Message
from derivhmm.output.formats import FORMATS, SHARED_FILTERS
from derivhmm.output.pdf import compiled
from derivhmm.problems import Options, language_of

# Braces belong to TeX.
_LATEX_DELIMITERS: dict[str, Any] = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}


@lru_cache(maxsize=8)
def environment(name: str, own: str) -> Environment:
    if own and not Path(own).is_dir():
        raise InputError("no-templates", "templates", folder=own)
    target, bundled = FORMATS[name], FileSystemLoader(TEMPLATES)
    # A problem file can name its own templates, and problem files get passed around.
    created = (ImmutableSandboxedEnvironment if own else Environment)(
        loader=ChoiceLoader([FileSystemLoader(own), bundled]) if own else bundled,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=bool(own),
        **(_LATEX_DELIMITERS if name == "latex" else {}),
    )
    created.filters.update(SHARED_FILTERS | target.filters | {"text": target.inline})
    return created


def from_template(name: str, template: str, options: Options, context: Mapping[str, Any]) -> str:
    try:
        found = environment(name, options.templates).get_template(f"{name}/{template}")
        return found.render(options=options, language=language_of(options), **context)
    except TemplateError as error:
        if not options.templates:
            raise
        where: object = options.templates
        if isinstance(error, TemplateSyntaxError):
            where = [error.filename, ", ", Message("line", number=error.lineno)]
        raise InputError("template-fails", where=where, message=error.message) from None


def _has_plot(blocks: Sequence[Block]) -> bool:
    return any(isinstance(b, Plot) or (isinstance(b, Section) and _has_plot([*b.body, *b.solution])) for b in blocks)


def _filled(template: str, options: Options, **context: object) -> str:
    is_pdf = options.format == "pdf"
    name = "latex" if is_pdf else options.format
    context["standalone"] = is_pdf or not options.fragment
    return from_template(name, f"{template}.{FORMATS[name].suffix}", options, context)


def body_of(part: Part, options: Options) -> str:
    """One part alone, so that a long document need not be held as a tree."""
    return _filled("part", options, part=part)


def page_of(bodies: Sequence[str], title: Inline, options: Options, plots: bool = False) -> str | bytes:
    text = _filled("page", options, bodies=bodies, title=title, plots=plots)
    if options.format == "pdf":
        return compiled(text)
    if options.format == "latex" and (foreign := unsettable(text)):
        advice = "use XeLaTeX, and \\setmainfont with a font that has them"
        return f"% pdfLaTeX cannot set {' '.join(foreign[:20])}: {advice}.\n{text}"
    return text


def rendered(part: Part, options: Options) -> str | bytes:
    return page_of([body_of(part, options)], part.title, options, _has_plot(part.blocks))
