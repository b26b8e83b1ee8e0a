"""`hitting STATES`: the chance of a first visit, and the expected number of steps to it."""

import re
from collections.abc import Mapping

from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.systems import (
    States,
    equations_blocks,
    equations_for,
    solution_blocks,
    solution_of,
)
from derivhmm.domains.markov.questions.classify import classes_of, graph_of
from derivhmm.exact.bridge import networkx
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.problems import Conditions, Displays, Question, Remark, Result, Task, Tree
from derivhmm.trace import CONSTANT, Kind, Quantity, Role, Step, labels_along, lookup, rules

_CHANCE, _CHANCE_SOLVED, _RETURN = Role("hit", is_unknown=True), Role("hit-solved"), Role("return")
_STEPS, _STEPS_SOLVED = Role("hit-steps", Kind.EXPECTATION, is_unknown=True), Role("hit-steps-solved", Kind.EXPECTATION)
_RETURN_STEPS = Role("return-steps", Kind.EXPECTATION)
_EQUATIONS = Role("equations", Kind.COEFFICIENT)  # named like the balance equations, but without their mistakes


_Values = tuple[Ratio, ...]  # not a Vector, since some may be infinite
_Known = Mapping[int, Ratio]


@lookup
def first_step_equations(transition: Matrix, unknowns: States, certain: States | None) -> Matrix:
    """h = Q h + (the chance of stepping to a `certain` state); or, without those, k = Q k + 1."""
    rows = []
    for row in (transition.rows[state] for state in unknowns):
        constant = row.den if certain is None else sum((row.nums[state] for state in certain), row.den * 0)
        rows.append(Vector((*(row.nums[state] for state in unknowns), constant), row.den))
    return Matrix.of(rows)


@lookup
def among_known(known: tuple[Ratio | None, ...], *solution: Vector) -> tuple[Ratio, ...]:
    """The solution's entries in the gaps between the values that needed no equation."""
    found = iter(solution[0] if solution else ())
    return tuple(next(found) if value is None else value for value in known)


def after_one_step(transition: Matrix, values: tuple[Ratio, ...], state: int, cost: int) -> Ratio:
    """cost + Σ T(state, j) values(j)"""
    targets, weights = transition.sparse[state]
    if endless := [values[target] for target in targets if not values[target].den]:
        return endless[0]
    later = rules.total(rules.weigh(Vector(weights, transition.den), Vector.of([values[target] for target in targets])))
    return Ratio(cost * later.den + later.num, later.den)


def _reaching(graph: object, goals: set[int]) -> set[int]:
    return {state for layer in networkx.bfs_layers(graph, list(goals)) for state in layer} if goals else set()


def _solve(work: MarkovContext, question: Question) -> Result:
    classes_of(work)
    model, transition = work.model, work.transition
    singles = sorted(set(model.singles.indices_of(question.argument)))
    targets, everywhere = {state for single in singles for state in model.groups[single]}, range(len(model.states))
    graph = graph_of(transition.value)
    graph.remove_edges_from(list(graph.out_edges(targets)))
    backwards = graph.reverse(copy=False)
    never = set(everywhere) - _reaching(backwards, targets)
    unsure = _reaching(backwards, never)
    sure = tuple(state for state in everywhere if state not in unsure)

    def by_equations(role: Role, inner: Role, letter: str, certain: States | None, known: _Known) -> Step[_Values]:
        solution = []
        if unknowns := tuple(state for state in everywhere if state not in known):
            equations = equations_for(work, _EQUATIONS, letter, unknowns)
            system = work.write(equations, first_step_equations, transition, unknowns, certain)
            solution.append(solution_of(work, inner, system))
        given = work.trace.given(Quantity(CONSTANT), (role, *singles), tuple(map(known.get, everywhere)))
        return work.write(Quantity(role), among_known, given, *solution)

    one, zero = Ratio.of(1, model.ring.one), Ratio.of(0, model.ring.one)
    chance = by_equations(_CHANCE, _CHANCE_SOLVED, "h", sure, dict.fromkeys(sure, one) | dict.fromkeys(never, zero))
    known = dict.fromkeys(unsure, zero.inverse) | dict.fromkeys(targets, zero)
    steps = by_equations(_STEPS, _STEPS_SOLVED, "k", None, known)
    value: dict[str, Tree] = {"probability": chance, "steps": steps}
    holes = {"states": labels_along(model.singles, singles)}
    certainty = {"states": model.labels_at(sure), "others": model.labels_at(sorted(never))}
    outline = [Remark("hit-never" if never else "hit-surely", certainty, (chance,))]
    outline.append(Remark("hit-steps-some" if never else "hit-steps", holes, (steps,)))
    if len(targets) == 1:
        value["return"] = returns = {
            "probability": work.write(Quantity(_RETURN), after_one_step, transition, chance, min(targets), 0),
            "steps": work.write(Quantity(_RETURN_STEPS), after_one_step, transition, steps, min(targets), 1),
        }
        outline.append(Remark("return", holes, tuple(returns.values())))
    return Result("hitting", value, holes, tuple(outline), extras=("return",), conditions=Conditions(generic=True))


def _states_in(text: str) -> str:
    return re.sub(r"(?i)(.+?)(?: return)? (?:probability|steps)\b.*", r"\1", text)


_DISPLAYS: Displays = {_EQUATIONS: equations_blocks, _CHANCE_SOLVED: solution_blocks, _STEPS_SOLVED: solution_blocks}
TASK = Task("hitting rain", _solve, argument_in=_states_in, displays=_DISPLAYS)
