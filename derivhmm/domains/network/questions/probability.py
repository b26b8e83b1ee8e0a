"""`P(... | ...)`: by variable elimination, or by enumeration."""

from derivhmm.domains.network.display.outline import BESIDE_OUTLINES, is_large, remarks_on
from derivhmm.domains.network.inference.asking import ORDER, order_of
from derivhmm.domains.network.inference.chances import Chance
from derivhmm.domains.network.inference.context import NetworkContext
from derivhmm.domains.network.inference.elimination import Elimination
from derivhmm.domains.network.inference.mistakes import MISTAKES, rivals
from derivhmm.domains.network.inference.quantities import QUERY, InProse, unvalued
from derivhmm.problems import Conditions, Question, Remark, Result, Route, Task
from derivhmm.reading.fields import choice_key
from derivhmm.trace import is_worked

METHOD = choice_key("method", "`enumeration` adds up every term of the joint.", ("elimination", "enumeration"))


def _title(chance: Chance) -> str:
    methods = [own.method for own in chance.sums]
    if any(own.plan.buckets if isinstance(own, Elimination) else own.hidden for own in methods):
        return "by-enumeration" if chance.is_enumerated else "by-elimination"
    if chance.ending != "as-it-is":
        return "by-bayes"
    return "by-product" if is_worked(methods[0].result) else "from-table"


def _solve(work: NetworkContext, question: Question) -> Result:
    asked, given = work.reader(question.evidence).probability(question.argument)
    order = order_of(work, question, {event.node for event in asked + given})
    is_enumerated = METHOD.name in question.options and METHOD.value_in(question.options) == "enumeration"
    chance = Chance(work, asked, given, order, is_enumerated)
    step, methods = chance.step, [own.method for own in chance.sums]
    if not methods:  # it is on a route that only the checker takes
        return Result("by-elimination", step, evidence=(), has_lines=False)
    if work.values_only:
        return Result("by-elimination", step, conditions=Conditions(chance.nonzero), is_abridged=True)
    normalised = (step if is_worked(step) else step.inputs[0]) if chance.ending == "normalised" else None
    eliminated = [bucket.node for own in methods if isinstance(own, Elimination) for bucket in own.plan.buckets]
    has_lines = not any(map(is_large, chance.sums))
    # A paper gives the order, or else nobody could tell which factors earn the marks.
    needs_order = has_lines and eliminated and not order and len(methods) == 1
    return Result(
        _title(chance),
        step,
        {"order": InProse(unvalued(eliminated))},
        remarks_on(work, chance.sums, [step], normalised),
        lead=Remark("as-ratio") if chance.ending == "ratio" else None,
        ask="by-elimination" if needs_order else "value",
        evidence=(),
        has_lines=has_lines and len(methods) == 1,
        conditions=Conditions(chance.nonzero),
    )


TASK = Task(
    "P(B | j, m)",
    _solve,
    options=(METHOD, ORDER),
    argument_in=str,
    routes=(Route(True, long_way=True), Route(True, rescaled=True), Route(False, rescaled=True)),
    mistakes=MISTAKES,
    rivals={QUERY: rivals},
    also_printed=BESIDE_OUTLINES,
)
