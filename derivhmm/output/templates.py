"""A document through a format's Jinja2 templates."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from derivhmm.bundled import TEMPLATES
from derivhmm.document.blocks import Inline, Part, Plot, Section
from derivhmm.document.maths.tex import unsettable
from derivhmm.errors import InputError, Message
from derivhmm.output.formats import FORMATS, SHARED_FILTERS
from derivhmm.output.pdf import compiled
from derivhmm.problems import Options, language_of

# Braces belong to TeX.
_DELIMITERS = {"block": ("<%", "%>"), "variable": ("<<", ">>"), "comment": ("<#", "#>")}
_LATEX_DELIMITERS: dict[str, Any] = {f"{kind}_start_string": start for kind, (start, _) in _DELIMITERS.items()}
_LATEX_DELIMITERS |= {f"{kind}_end_string": end for kind, (_, end) in _DELIMITERS.items()}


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


def _has_plot(blocks: Sequence[Any]) -> bool:
    return any(isinstance(b, Plot) or (isinstance(b, Section) and _has_plot([*b.body, *b.solution])) for b in blocks)


def _format_name(options: Options) -> str:
    return "latex" if options.format == "pdf" else options.format


def _is_standalone(options: Options) -> bool:
    return options.format == "pdf" or not options.fragment


def body_of(part: Part, options: Options) -> str:
    """One part alone, so that a long document need not be held as a tree."""
    name = _format_name(options)
    context = {"part": part, "standalone": _is_standalone(options)}
    return from_template(name, f"part.{FORMATS[name].suffix}", options, context)


def page_of(bodies: Sequence[str], title: Inline, options: Options, plots: bool = False) -> str | bytes:
    name = _format_name(options)
    context = {"bodies": bodies, "title": title, "standalone": _is_standalone(options), "plots": plots}
    text = from_template(name, f"page.{FORMATS[name].suffix}", options, context)
    if options.format == "pdf":
        return compiled(text)
    if name == "latex" and (foreign := unsettable(text)):
        advice = "use XeLaTeX, and \\setmainfont with a font that has them"
        return f"% pdfLaTeX cannot set {' '.join(foreign[:20])}: {advice}.\n{text}"
    return text


def rendered(part: Part, options: Options) -> str | bytes:
    return page_of([body_of(part, options)], part.title, options, _has_plot(part.blocks))
