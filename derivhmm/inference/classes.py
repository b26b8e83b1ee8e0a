"""The structure of a chain: classify, and one stationary distribution for each closed class."""

from dataclasses import dataclass
from math import gcd
from typing import Any

from derivhmm.errors import InputError
from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference.finding import Finding, Remark, solves
from derivhmm.inference.systems import Places, labels_at, solved
from derivhmm.inference.working import Working
from derivhmm.models.problem import Question
from derivhmm.trace.step import Axes, Step, lookup, opaque


@dataclass(frozen=True)
class Class:
    states: Places
    recurrent: bool
    period: int | None  # None for a state that can never be returned to


@dataclass(frozen=True)
class Classes:
    classes: tuple[Class, ...]

    @property
    def closed(self) -> list[Places]:
        return [found.states for found in self.classes if found.recurrent]

    def exported(self, axes: Axes) -> dict[str, Any]:
        listed = [
            {"states": [axes[0][state] for state in found.states], "recurrent": found.recurrent, "period": found.period}
            for found in self.classes
        ]
        return {"classes": listed, "irreducible": len(listed) == 1}


def graph_of(transition: Matrix) -> Any:
    import networkx

    return networkx.from_dict_of_lists(dict(enumerate(places for places, _ in transition.sparse)), networkx.DiGraph)


@opaque
def communicating_classes(transition: Matrix) -> Classes:
    size, moves = len(transition), [places for places, _ in transition.sparse]
    if transition.filled == size * size:
        return Classes((Class(tuple(range(size)), True, 1),))
    import networkx

    graph, found = graph_of(transition), []
    for members in sorted(networkx.strongly_connected_components(graph), key=min):
        # A shortest path between two members never leaves their class.
        depth = (
            networkx.single_source_shortest_path_length(graph, min(members))
            if len(members) > 1
            else dict.fromkeys(members, 0)
        )
        period = gcd(
            *{depth[state] + 1 - depth[after] for state in members for after in moves[state] if after in members}
        )
        closed = all(members.issuperset(moves[state]) for state in members)
        found.append(Class(tuple(sorted(members)), closed, period or None))
    return Classes(tuple(found))


def classes_of(work: Working) -> Step:
    step = work.write("classify", None, communicating_classes, work.transition)
    if not work.model.stochastic:
        cause = "this chain can `end`" if work.model.end else "some here do not. Use `rows: rescale`"
        raise InputError(f"it needs transition rows that sum to 1, and {cause}")
    return step


@lookup
def balance_equations(transition: Matrix, members: Places) -> Matrix:
    """π = Tᵀ π on a closed class. The last equation follows from the rest, so Σ π = 1 takes its place."""
    columns, den = transition.transposed.nums, transition.den
    rows = [Vector((*(columns[state][source] for source in members), den * 0), den) for state in members[:-1]]
    return Matrix((*rows, Vector((*(-den,) * (len(members) - 1), den * 0, den), den)))


@lookup
def spread(vector: Vector, members: Places, size: int) -> Vector:
    """With zeros for the states that are not members."""
    known = dict(zip(members, vector.nums))
    return Vector(tuple(known.get(state, vector.den * 0) for state in range(size)), vector.den)


@solves("classify")
def classify(work: Working, question: Question) -> Finding:
    return Finding("classify", classes_of(work), generic=True)


@solves("stationary")
def stationary(work: Working, question: Question) -> Finding:
    classes = classes_of(work).value
    closed, states = classes.closed, work.model.states
    outline, answers = [], []
    for number, members in enumerate(closed, 1):
        labels = labels_at(work, members)
        equations = work.write(
            "equations", None, balance_equations, work.transition, members, axes=(labels, (*labels, "1")), variant="pi"
        )
        solution = solved(work, "balance", equations, members)
        facts: dict[str, Any] = {"number": number} if len(closed) > 1 else {}
        whole = work.write("stationary", None, spread, solution, members, len(states), **facts)
        answers.append(work.in_singles("stationary", whole, **facts))
        outline.append(Remark("closed-class" if len(members) < len(states) else "", {"states": labels}, (answers[-1],)))
    notes = [
        Remark("periodic", {"count": found.period})
        for found in classes.classes
        if found.recurrent and found.period != 1
    ]
    notes = notes[:1] + [Remark("mixtures")] * (len(closed) > 1)
    return Finding("stationary", answers, {}, tuple(outline), tuple(notes), generic=len(classes.classes) > 1)
