"""`filter t`: the belief about the present."""

from dataclasses import replace

from derivhmm.domains.markov.inference import moves
from derivhmm.domains.markov.inference.asking import at_times, other_scaling, state_times
from derivhmm.domains.markov.inference.chances import filtered
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.enumeration import METHOD, enumerated, is_enumerated, state_by_paths
from derivhmm.domains.markov.inference.moves import Choice
from derivhmm.domains.markov.inference.passes import FILTERED, NORMALISER, PREDICTED, UPDATED
from derivhmm.domains.markov.inference.quantities import Timed
from derivhmm.domains.markov.inference.systems import BALANCE_EQUATIONS
from derivhmm.exact.values import Matrix, Vector
from derivhmm.problems import Question, Result, Task
from derivhmm.trace import Action, Kind, Scale, Step, rules
from derivhmm.trace.replay import Order, RuleOverride, instead, swapped, with_input


def _solve(work: MarkovContext, question: Question) -> Result:
    evidence, times = question.evidence, state_times(work, question)

    def by_paths(time: int) -> Step[Vector]:
        return state_by_paths(work, Timed(FILTERED, time, last=time), evidence[:time], evidence[:time])

    def belief(time: int) -> Step[Vector]:
        step = filtered(work, evidence, time) if time else work.write(Timed(FILTERED, 0), rules.same, work.start)
        return work.in_singles(step)

    if is_enumerated(question):
        return enumerated(question, *at_times(work, question, by_paths, times, 1))
    title = "filter" if work.route.scaled else "filter-once"
    return Result(title, *at_times(work, question, belief, times, 3))


def unchanged(first: Vector, *_: object) -> Vector:
    return first


def _unmoved(transition: Matrix, vector: Vector) -> Vector:
    return vector


def _unmoved_choice(transition: Matrix, column: Vector, order: Order) -> Choice:
    return replace(moves.maximise(transition, column, order), nums=column.nums, den=column.den)


def _skipped_prediction(work: MarkovContext, step: Step) -> RuleOverride | None:
    return swapped(step, {moves.predict: _unmoved, moves.look_back: _unmoved, moves.maximise: _unmoved_choice})


def _prior_at_wrong_time(work: MarkovContext, step: Step) -> RuleOverride | None:
    if step.time != 1 or work.tables.start not in step.inputs:
        return None
    if step.action is Action.RENAME:
        return instead(moves.predict, work.transition.value)
    return swapped(step, {moves.predict: _unmoved})


def _not_normalised(work: MarkovContext, step: Step) -> RuleOverride | None:
    is_needed = step.role.scale is Scale.FIXED and step.role.kind is not Kind.MAXIMUM
    return instead(unchanged) if step.action is Action.DIVIDE and is_needed else None


def transposing(work: MarkovContext, step: Step) -> RuleOverride:
    return with_input(step, work.transition, instead(lambda table: table.transposed))


def _transposed_transition(work: MarkovContext, step: Step) -> RuleOverride | None:
    """A power's own first factor is transposed already, and in balance equations this has another name."""
    is_apart = step.traits.opaque or step.action is Action.MULTIPLY or step.role is BALANCE_EQUATIONS
    return transposing(work, step) if work.tables.transition in step.inputs and not is_apart else None


TASK = Task(
    "filter 2",
    _solve,
    options=(METHOD,),
    lines=(PREDICTED, UPDATED, NORMALISER, FILTERED),
    routes=other_scaling,
    mistakes={
        "prior-at-wrong-time": _prior_at_wrong_time,
        "not-normalised": _not_normalised,
        "transposed-transition": _transposed_transition,
        "skipped-prediction": _skipped_prediction,
    },
)
