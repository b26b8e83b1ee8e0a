"""First visits: absorption, and hitting."""

from typing import Any

from derivhmm.errors import InputError
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference import rules
from derivhmm.inference.classes import classes_of, graph_of
from derivhmm.inference.finding import Finding, Remark, solves
from derivhmm.inference.systems import Places, afford_inverse, invert_complement, labels_at, part_of, solved
from derivhmm.inference.working import Working
from derivhmm.models.problem import Question
from derivhmm.trace.step import Step, lookup


@solves("absorption")
def absorption(work: Working, question: Question) -> Finding:
    closed = classes_of(work).value.closed
    recurrent = tuple(sorted(state for members in closed for state in members))
    transient = tuple(sorted(set(range(len(work.model.states))) - set(recurrent)))
    if not transient:
        raise InputError("no state is transient, so nothing gets absorbed. For a first visit, ask `hitting STATE`")
    afford_inverse(work, transient)
    inner, outer, order = labels_at(work, transient), labels_at(work, recurrent), transient + recurrent
    canonical = work.write("canonical", None, part_of, work.transition, order, order, axes=(inner + outer,) * 2)
    within = work.write("Q", None, part_of, work.transition, transient, transient, axes=(inner, inner))
    leaving = work.write("R", None, part_of, work.transition, transient, recurrent, axes=(inner, outer))
    fundamental = work.write("fundamental", None, invert_complement, within, axes=(inner, inner))
    value = {
        "fundamental": fundamental,
        "probabilities": work.write("absorbed", None, rules.multiply, fundamental, leaving, axes=(inner, outer)),
        "steps": work.write("absorption-steps", None, rules.row_totals, fundamental, axes=(inner,)),
    }
    outline = (Remark("canonical", {"states": inner, "others": outer}, (canonical, within, leaving)),)
    notes = (Remark("absorbed-in-class"),) * (len(recurrent) > len(closed))
    return Finding("absorption", value, outline=outline, notes=notes, closed=tuple(closed))


@lookup
def first_step_equations(transition: Matrix, unknowns: Places, certain: Places | None) -> Matrix:
    """h = Q h + (the chance of stepping to a `certain` state); or, without those, k = Q k + 1."""
    rows = []
    for row in (transition.rows[state] for state in unknowns):
        constant = row.den if certain is None else sum((row.nums[state] for state in certain), row.den * 0)
        rows.append(Vector((*(row.nums[state] for state in unknowns), constant), row.den))
    return Matrix(tuple(rows))


@lookup
def among_known(known: tuple[Ratio | None, ...], *solution: Vector) -> tuple[Ratio, ...]:
    """The solution's entries in the gaps between the values that needed no equation."""
    found = iter(solution[0] if solution else ())
    return tuple(next(found) if value is None else value for value in known)


def after_one_step(transition: Matrix, values: tuple[Ratio, ...], state: int, cost: int) -> Ratio:
    """cost + Σ T(state, j) values(j)"""
    places, weights = transition.sparse[state]
    if endless := [values[place] for place in places if not values[place].den]:
        return endless[0]
    later = rules.total(rules.weigh(Vector(weights, transition.den), Vector.of([values[place] for place in places])))
    return Ratio(cost * later.den + later.num, later.den)


def _reaching(graph: object, goals: set[int]) -> set[int]:
    import networkx

    return {state for layer in networkx.bfs_layers(graph, list(goals)) for state in layer} if goals else set()


@solves("hitting", "rain")
def hitting(work: Working, question: Question) -> Finding:
    classes_of(work)
    model, transition = work.model, work.transition
    singles = sorted(set(model.singles.places(question.argument)))
    targets, everywhere = {state for single in singles for state in model.members(single)}, range(len(model.states))
    graph = graph_of(transition.value)
    graph.remove_edges_from(list(graph.out_edges(targets)))
    backwards = graph.reverse(copy=False)
    never = set(everywhere) - _reaching(backwards, targets)
    unsure = _reaching(backwards, never)
    sure = tuple(state for state in everywhere if state not in unsure)
    facts: dict[str, Any] = {"states": tuple(model.singles[single] for single in singles)}

    def by_equations(
        role: str, unknown: str, unknowns: Places, certain: Places | None, known: dict[int, Ratio]
    ) -> Step:
        solution = []
        if unknowns:
            labels = labels_at(work, unknowns)
            inputs, axes = (transition, unknowns, certain), (labels, (*labels, "1"))
            equations = work.write("equations", None, first_step_equations, *inputs, axes=axes, variant=unknown)
            solution.append(solved(work, f"{role}-solved", equations, unknowns))
        given = work.book.given("constant", (role, *singles), tuple(known.get(state) for state in everywhere))
        return work.write(role, None, among_known, given, *solution, **facts)

    one = model.ring.one
    zero, endless = Ratio(one * 0, one), Ratio(one, one * 0)
    known = dict.fromkeys(sure, Ratio(one, one)) | dict.fromkeys(never, zero)
    chance = by_equations("hit", "h", tuple(sorted(unsure - never)), sure, known)
    known = dict.fromkeys(unsure, endless) | dict.fromkeys(targets, zero)
    steps = by_equations("hit-steps", "k", tuple(state for state in sure if state not in targets), None, known)
    value: dict[str, Any] = {"probability": chance, "steps": steps}
    outline = [
        Remark(
            "hit-never" if never else "hit-surely",
            {"states": labels_at(work, sure), "others": labels_at(work, sorted(never))},
            (chance,),
        ),
        Remark("hit-steps-some" if never else "hit-steps", facts, (steps,)),
    ]
    if len(targets) == 1:
        value["return"] = returns = {
            "probability": work.write("return", None, after_one_step, transition, chance, *targets, 0, **facts),
            "steps": work.write("return-steps", None, after_one_step, transition, steps, *targets, 1, **facts),
        }
        outline.append(Remark("return", facts, tuple(returns.values())))
    return Finding("hitting", value, facts, tuple(outline), generic=True)
