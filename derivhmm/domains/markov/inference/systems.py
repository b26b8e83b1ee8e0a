"""Linear equations in the form that first-step reasoning gives them: x = A x + b, a row [A | b] for each unknown."""

from dataclasses import replace
from operator import mul

from flint import fmpq

from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.exact.budget import Size
from derivhmm.exact.linear import inverse, solve, triangular
from derivhmm.exact.ring import Number, is_polynomial
from derivhmm.exact.values import Matrix, Vector
from derivhmm.trace.quantity import Kind, Quantity, Role
from derivhmm.trace.step import Step
from derivhmm.trace.traits import Eliminate, Traits, lookup, opaque

Places = tuple[int, ...]
BALANCE_EQUATIONS, FIRST_STEP_EQUATIONS, _ELIMINATED = (
    Role("equations"),
    Role("equations"),
    Role("eliminated", Kind.WEIGHT),
)
_ELIMINATED_SINGLY = 6  # unknowns; with more, a sheet only gives the solution
_LARGE = 30  # unknowns
_PROBED_OPERATIONS = 200_000


def _augmented(equations: Matrix) -> list[list[Number]]:
    """[I - A | b], each row over its own denominator."""
    size = len(equations)
    return [
        [(row.den if place == own else 0) - num for place, num in enumerate(row.nums[:size])] + list(row.nums[size:])
        for own, row in enumerate(equations)
    ]


@Traits(
    opaque=True, on_paper=lambda eliminate, equations: eliminate([row.nums for row in equations]).transposed.rows[0]
)
def solve_equations(equations: Matrix) -> Vector:
    return solve(_augmented(equations)).transposed.rows[0]


def _inverted_on_paper(eliminate: Eliminate, within: Matrix) -> Matrix:
    return eliminate([row.nums + Vector.indicator(len(within), [own], 1).nums for own, row in enumerate(within)])


@Traits(opaque=True, on_paper=_inverted_on_paper)
def invert_complement(within: Matrix) -> Matrix:
    """(I - Q)⁻¹"""
    size = len(within)
    rows = (Vector(row.nums + Vector.indicator(size, [own], row.den).nums, row.den) for own, row in enumerate(within))
    augmented = _augmented(Matrix(tuple(rows)))
    if size <= _LARGE or is_polynomial(within.rows[0].den):
        return solve(augmented)
    # Each row was multiplied by its denominator, which the inverse's columns now take back.
    dens = [row.den for row in within]
    return Matrix.of(
        Vector(tuple(map(mul, row.nums, dens)), row.den) for row in inverse([own[:size] for own in augmented])
    )


@opaque
def eliminate(equations: Matrix) -> Matrix:
    """The equations after each has been solved for its unknown and put into the later ones."""
    size, rows = len(equations), triangular(_augmented(equations))
    return Matrix.of(
        Vector((*[row[own] * 0] * (own + 1), *(-num for num in row[own + 1 : size]), *row[size:]), row[own])
        for own, row in enumerate(rows)
    )


@lookup
def part_of(table: Matrix, rows: Places, columns: Places) -> Matrix:
    return Matrix(
        tuple(Vector(tuple(map(table.rows[row].nums.__getitem__, columns)), table.rows[row].den) for row in rows)
    )


def afford_system(work: MarkovContext, unknowns: int, columns: int = 1, known_bits: int | None = None) -> None:
    ring = work.model.ring
    # Rows keep their own denominators, so the largest row bounds the growth, not the table's common one.
    widest = work.transition.value if ring.names else max(work.transition.value, key=lambda row: row.den)
    size = Size.after(ring, (widest, unknowns))
    size = replace(size, bits=min(size.bits, known_bits)) if known_bits else size
    cost = size.full_product // 3 if ring.names else 1 + size.bits // 64 * columns // unknowns // 3
    size.require(unknowns * (unknowns if ring.names else columns + 1) * 2, unknowns**3 * cost)


def afford_inverse(work: MarkovContext, states: Places) -> None:
    """The bound for any table is far too large for some sparse ones, whose true size is quick to find."""
    is_probed = len(states) > _LARGE and not work.model.ring.names
    afford_system(work, len(states), len(states), _minor_bits(work.transition.value, states) if is_probed else None)


def _minor_bits(transition: Matrix, states: Places) -> int | None:
    """Twice the size of the largest leading minor of I - Q, by sparse elimination; None if that is not quick."""
    if transition.filled > _PROBED_OPERATIONS // 10:
        return None
    rows: dict[int, dict[int, fmpq]] = {}
    inside, minor, bits, operations = set(states), fmpq(1), 1, 0
    for state in states:
        own = transition.rows[state]
        row = {place: fmpq(-own.nums[place]) for place in transition.sparse[state][0] if place in inside}
        row[state] = row.get(state, 0) + fmpq(own.den)
        while (first := min(row)) < state:
            share = row.pop(first) / rows[first][first]
            row |= {place: row.get(place, 0) - share * entry for place, entry in rows[first].items() if place != first}
            if (operations := operations + len(row) * (1 + bits // 2000)) > _PROBED_OPERATIONS:
                return None
        rows[state], minor = row, minor * row[state]
        bits = max(bits, minor.p.bit_length(), *(entry.p.bit_length() for entry in row.values()))
    return 2 * bits + int(own.den.bit_length())


def solved(work: MarkovContext, role: Role, equations: Step[Matrix]) -> Step[Vector]:
    """The solution, with the elimination among its details where that is short enough to show."""
    afford_system(work, len(equations.value))
    solution = Quantity(role, None, equations.axes[:1])
    if len(equations.value) <= _ELIMINATED_SINGLY:
        solution.details = (work.write(replace(equations.quantity, role=_ELIMINATED), eliminate, equations),)
    return work.write(solution, solve_equations, equations)


def equations_for(work: MarkovContext, role: Role, letter: str, unknowns: Places) -> Quantity:
    labels = work.model.labels_at(unknowns)
    return Quantity(role, None, (labels, (*labels, "1")), variant=letter)
