"""Answers that a sentence states, such as an independence. Each kind of question reads its own."""

from derivhmm.checking.lines import Line, Place
from derivhmm.checking.matching.ledger import Ledger
from derivhmm.checking.matching.position import Position
from derivhmm.checking.written.figures import Written
from derivhmm.notes.items import all_items, text_of
from derivhmm.notes.layout import Passage
from derivhmm.trace import Path, Step, labels_along

_LONGEST, _QUOTED = 2_000, 48  # characters in a passage


def take_stated(passage: Passage, position: Position, ledger: Ledger) -> None:
    catalogue = ledger.catalogue
    if not catalogue.in_words or len(text := text_of(passage.items)) > _LONGEST:
        return
    by_role: dict[object, dict[Step, tuple[Path, ...]]] = {}
    for step in catalogue.in_words:
        stated_in = catalogue.problem.domain.tasks[catalogue.sources[step].question.kind].stated_in
        if stated_in and (groups := stated_in(catalogue.routes.own, step, text)):
            by_role.setdefault(step.role, {})[step] = groups
    span = passage.items[0].line, max(item.line for item in all_items(passage.items))
    for found in by_role.values():
        for step in _meant(found, position):
            source, written = catalogue.sources[step], Written(labels=found[step])
            typed = " | ".join(" ".join(labels_along(step.axes[0], group)) for group in found[step])
            line = Line(
                source.name,
                (step,),
                source.question,
                source.result,
                typed,
                written,
                source=span[0],
                place=Place(text if len(text) <= _QUOTED else f"{text[: _QUOTED - 1]}…", span),
            )
            ledger.add(line)


def _meant(found: dict[Step, tuple[Path, ...]], position: Position) -> list[Step]:
    """A sentence that does not say which question it answers is for the one in hand, or else for one that it fits."""
    steps = list(found)
    if not steps[0].role.is_named_freely:
        return steps
    if position.question is not None:
        return [step for step in steps if step in position.catalogue.answers[position.question]]
    return [step for step in steps if set(found[step]) <= set(step.value.groups)] or steps[:1]
