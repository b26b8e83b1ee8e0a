"""`mpe` and `map`: the most probable values of all the other variables, or of some with the rest summed out."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from derivhmm.document.blocks import Block, Boxed
from derivhmm.document.numbers import ANSWER
from derivhmm.domains.network.display.outline import is_large, remarks_on
from derivhmm.domains.network.display.page import NetworkPage
from derivhmm.domains.network.inference.asking import ORDER, order_of
from derivhmm.domains.network.inference.best import BEST, BEST_JOINT, Assignments, Best, best_of
from derivhmm.domains.network.inference.chances import Chance, Sum
from derivhmm.domains.network.inference.context import Fixed, NetworkContext
from derivhmm.domains.network.inference.planning import Nodes
from derivhmm.domains.network.inference.quantities import InProse, OfEvents, events_of
from derivhmm.domains.network.model.events import all_valued, left_open
from derivhmm.domains.network.model.network import Event, Events, Network
from derivhmm.domains.network.workings.sentences import clauses, phrases, with_commas
from derivhmm.errors import InputError, quoted
from derivhmm.exact.values import Ratio
from derivhmm.problems import Conditions, Question, Remark, Result, Route, Task, Tree, cached_answer
from derivhmm.problems.pieces import in_pieces
from derivhmm.reading.containers import as_list
from derivhmm.reading.fields import as_text
from derivhmm.trace import Kind, Path, Quantity, Role, Step, rules

_POSTERIOR, _COUNT = Role("best posterior", Kind.MAXIMUM), Role("best count", Kind.COUNT)
_EXTRAS = ("joint", "posterior", "count")
_COMPARED = 100  # nodes; in a larger network a note on the MPE is not worth its time
_CUE = 14  # characters after `most probable` that may say `explanation`
_BOXED = 8  # ties


def _all_others(network: Network, evidence: Fixed, asked: Nodes = ()) -> Nodes:
    """In time, up to the last step that is mentioned. An action that is not given is left out, if it can be."""
    last = network.time_of(max((*evidence, *asked), default=network.node(0, int(network.is_dynamic))))
    nodes = (node for node in network.nodes_until(last) if node not in evidence)
    return tuple(node for node in nodes if not network.is_action(node))


def _of_the_evidence(work: NetworkContext, given: Events) -> Step[Ratio] | None:
    """None where it is 1, since nothing but actions is given."""
    if all(work.model.table_of(event.node).numbers is None for event in given):
        return None
    return Chance(work, (), given).step


def _parts(work: NetworkContext, best: Best, given: Events, total: Step[Ratio] | None) -> dict[str, Tree]:
    of = OfEvents(_POSTERIOR, given=given)
    posterior = work.write(of, rules.divide, best.joint, total) if total else work.write(of, rules.same, best.joint)
    count = work.write(Quantity(_COUNT), rules.count_of, best.assignments)
    return {"best": best.assignments, "joint": best.joint, "posterior": posterior, "count": count}


def _solve(work: NetworkContext, question: Question) -> Result:
    # Every maximum is a step of its own anyway, so there is little to save by abridging the rest.
    work, network, kind = replace(work, values_only=False), work.model, question.kind
    asked, given = work.reader(question.evidence).either_side(question.argument)
    if len(left_open(asked)) < len(asked) or bool(asked) != (kind == "map"):
        raise InputError("question-form", example=work.problem.domain.tasks[kind].example)
    evidence = all_valued(given, network)
    if not (nodes := tuple(sorted(left_open(asked))) or _all_others(network, evidence)):
        raise InputError("nothing-to-explain")
    order = order_of(work, question, evidence)
    holes = {"variables": InProse(tuple(map(Event, nodes))), "others": InProse(given)}
    key, total = f"{kind}-given" if given else kind, _of_the_evidence(work, given)
    if network.ring.names:

        def at_a_point(own: NetworkContext) -> dict[str, Tree]:
            return _parts(own, best_of(own, nodes, evidence, order), given, _of_the_evidence(own, given))

        pieces = {"pieces": in_pieces(work, at_a_point, cost=sum(map(network.size, nodes)))}
        conditions = Conditions((total,) if total else ())
        return Result(
            key, pieces, holes, method="best-pieces", ask=key, evidence=(), extras=_EXTRAS, conditions=conditions
        )
    best = best_of(work, nodes, evidence, order)
    worked = Sum(best.elimination, best.needed, [])
    parts, is_small = _parts(work, best, given, total), not is_large(worked)
    end = [step for step in parts.values() if isinstance(step, Step)]
    outline = remarks_on(work, [worked], end, None)
    if is_small and total:
        outline += (Remark("", steps=(best.assignments,)), Remark("of-the-evidence", steps=(total,), shown="results"))
    notes = tuple(_beside_the_mpe(work, best, nodes, evidence)) if kind == "map" else ()
    return Result(key, parts, holes, outline, notes, method=kind, ask=key, evidence=(), extras=_EXTRAS, has_lines=False)


def _values(step: Step[Assignments], path: Path) -> Events:
    nodes = left_open(events_of(step).asked)
    return tuple(Event(node, index - own.start) for node, index, own in zip(nodes, path, step.value.choices()))


def _beside_the_mpe(work: NetworkContext, best: Best, nodes: Nodes, evidence: Fixed) -> Iterator[Remark]:
    """A note, where no most probable explanation has these values."""
    if work.model.time_of(max((*nodes, *evidence))) > _COMPARED:
        return
    if not len(nodes) < len(others := _all_others(work.model, evidence, nodes)) <= _COMPARED:
        return
    with suppress(InputError):
        mpe = best_of(work, others, evidence).assignments
        theirs = [tuple(own for own in _values(mpe, path) if own.node in nodes) for path in mpe.value.listed]
        ours = {_values(best.assignments, path) for path in best.assignments.value.listed}
        if ours.isdisjoint(theirs) and all(own.value.count == len(own.value.listed) for own in (mpe, best.assignments)):
            yield Remark("differs-from-mpe", {"variables": InProse(theirs[0])})


def _working(page: NetworkPage, step: Step[Assignments]) -> list[Block]:
    chosen = _values(step, page.value(step).listed[0])
    backwards = tuple(chosen[choice.place] for choice in reversed(step.named["choices"].value))
    return [page.paragraph("words.follow-winners", variables=page.words.events(backwards))]


def _answer(page: NetworkPage, step: Step[Assignments]) -> list[Block]:
    best, blocks = step.value, list[Block]()
    shown = best.listed[: _BOXED if len(best.sizes) <= _BOXED * 3 else 1]
    if best.count > 1:
        count = page.numbers.exact([Ratio.of(best.count)], ANSWER, 0)[0].math
        blocks.append(
            page.lead(
                "words.best-tied" if len(shown) == best.count else "words.best-tied-first",
                total=count,
                count=len(shown),
            )
        )
    return blocks + [
        Boxed(page.say("words.most-probable", values=page.words.along(step.axes[0], path))) for path in shown
    ]


def _path(work: NetworkContext, step: Step[Assignments], raw: Any) -> Path:
    """`S=male, C=no`, `¬b e`, or just the values in the variables' order."""
    network, nodes = work.model, left_open(events_of(step).asked)
    items = [f"{name}={value}" for name, value in raw.items()] if isinstance(raw, Mapping) else as_list(raw)
    text = (
        re.sub(r"^[({\[⟨<](.*)[)}\]⟩>]$", r"\1", as_text(raw).strip()) if items is None else ", ".join(map(str, items))
    )
    with suppress(InputError):
        chosen = dict(work.reader().events(text))
        values = [value for node in nodes if (value := chosen.pop(node, None)) is not None]
        if len(values) == len(nodes) and set(chosen.items()) <= set(events_of(step).given):
            return step.value.path_of(values)
    words = re.split(r"\s*[,;]\s*" if re.search("[,;]", text) else r"\s+", text)
    found = (network.variable_of(node).values.find(word) for node, word in zip(nodes, words))
    if not len(words) == len(values := [value for value in found if value is not None]) == len(nodes):
        raise InputError("values-expected", text=quoted(text), names=", ".join(map(network.name_of, nodes[:20])))
    return step.value.path_of(values)


def _read(work: NetworkContext, step: Step[Assignments], raw: Any) -> tuple[Path, ...]:
    items = as_list(raw)
    if items is None:
        items = [raw] if isinstance(raw, Mapping) else re.split(r"\||\s(?:or|oppure)\s", as_text(raw))
    elif not (items and isinstance(items[0], Mapping | list)):
        items = [items]
    return tuple(_path(work, step, own) for own in items)


def _stated_in(work: NetworkContext, step: Step[Assignments], text: str) -> tuple[Path, ...] | None:
    """`MPE: ¬b, ¬e, a`, or `so the most probable values are S=male and C=no`."""
    options = work.problem.options
    if not (cue := phrases(options, "best").search(text)):
        return None
    if phrases(options, "explanations").search(text[cue.start() : cue.end() + _CUE]) and len(step.value.sizes) < len(
        _explained(work, step)
    ):
        return None  # it is about the MPE, and this question is not
    for clause in clauses(options, text[cue.end() :]):
        for being in (None, *phrases(options, "being").finditer(clause)):
            if being and being[0] == "=" and re.search(r"\w\s*$", clause[: being.start()]):
                continue  # it gives a variable its value
            with suppress(InputError):
                listed = clause[being.end() if being else 0 :]
                return (_path(work, step, with_commas(options, listed).strip(" ,")),)
    return None


def _explained(work: NetworkContext, step: Step[Assignments]) -> Nodes:
    of = events_of(step)
    return _all_others(work.model, all_valued(of.given, work.model), left_open(of.asked))


def _chance_of(work: NetworkContext, question: Question, step: Step, chosen: Step, path: Path) -> Step | None:
    if (
        step.role is not BEST_JOINT
        or chosen.role is not BEST
        or chosen not in cached_answer(work, question).answer_steps
    ):
        return None
    return Chance(work, _values(chosen, path) + events_of(step).asked, events_of(step).given).step


def _task(example: str) -> Task[NetworkContext]:
    return Task(
        example,
        _solve,
        options=(ORDER,),
        may_stand_alone=True,
        argument_in=str,
        routes=(Route(True, long_way=True),),
        read_labels=_read,
        stated_in=_stated_in,
        chance_of_path=_chance_of,
        displays={BEST: _working},
        answer_displays={BEST: _answer},
    )


MPE, MAP = _task("mpe | J=true"), _task("map S, C | A=yes")
