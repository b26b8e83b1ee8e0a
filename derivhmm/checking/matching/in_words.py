"""Answers that a sentence states, such as an independence. Each kind of question reads its own."""

from derivhmm.checking.lines import Line, Place
from derivhmm.checking.matching.ledger import Ledger
from derivhmm.checking.written.figures import Written
from derivhmm.notes.items import all_items, text_of
from derivhmm.notes.layout import Passage
from derivhmm.trace import labels_along

_LONGEST = 2_000  # characters in a passage


def take_stated(passage: Passage, ledger: Ledger) -> None:
    catalogue = ledger.catalogue
    if not catalogue.in_words or len(text := text_of(passage.items)) > _LONGEST:
        return
    span = passage.items[0].line, max(item.line for item in all_items(passage.items))
    for step in dict.fromkeys(catalogue.in_words):
        source = catalogue.sources[step]
        stated_in = catalogue.problem.domain.tasks[source.question.kind].stated_in
        if stated_in and (groups := stated_in(catalogue.routes.own, step, text)):
            typed = " | ".join(" ".join(labels_along(step.axes[0], group)) for group in groups)
            written, place = Written(labels=groups), Place(span=span)
            ledger.add(
                Line(source.name, (step,), source.question, source.result, typed, written, source=span[0], place=place)
            )
