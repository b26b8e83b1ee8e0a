"""Linear equations in the form that first-step reasoning gives them: x = A x + b, a row [A | b] for each unknown."""

from collections.abc import Sequence
from operator import mul

from derivhmm.exact.linear import inverse, solve, triangular
from derivhmm.exact.ring import Number, is_polynomial
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.inference.budget import Size
from derivhmm.inference.working import Working
from derivhmm.trace.step import Step, lookup, opaque

Places = tuple[int, ...]
_LARGE = 30  # unknowns


def _augmented(equations: Matrix) -> list[list[Number]]:
    """[I - A | b], each row over its own denominator."""
    size = len(equations)
    return [
        [(row.den if place == own else 0) - num for place, num in enumerate(row.nums[:size])] + list(row.nums[size:])
        for own, row in enumerate(equations)
    ]


@opaque
def solve_equations(equations: Matrix) -> Vector:
    return solve(_augmented(equations)).transposed.rows[0]


@opaque
def invert_complement(within: Matrix) -> Matrix:
    """(I - Q)⁻¹"""
    size = len(within)
    rows = (Vector(row.nums + Vector.indicator(size, [own], row.den).nums, row.den) for own, row in enumerate(within))
    augmented = _augmented(Matrix(tuple(rows)))
    if size <= _LARGE or is_polynomial(within.rows[0].den):
        return solve(augmented)
    # Each row was multiplied by its denominator, which the inverse's columns now take back.
    dens = [row.den for row in within]
    return Matrix(
        tuple(Vector(tuple(map(mul, row.nums, dens)), row.den) for row in inverse([row[:size] for row in augmented]))
    )


def substituted(equations: Matrix) -> list[list[Ratio]]:
    """The equations after each has been solved for its unknown and put into the later ones."""
    size, rows = len(equations), triangular(_augmented(equations))
    return [
        [
            Ratio(num * (0 if place <= own else -1 if place < size else 1), row[own]).reduced()
            for place, num in enumerate(row)
        ]
        for own, row in enumerate(rows)
    ]


@lookup
def part_of(table: Matrix, rows: Places, columns: Places) -> Matrix:
    return Matrix(
        tuple(Vector(tuple(map(table.rows[row].nums.__getitem__, columns)), table.rows[row].den) for row in rows)
    )


def afford_system(work: Working, unknowns: int, columns: int = 1) -> None:
    ring = work.model.ring
    # Rows keep their own denominators, so the largest row bounds the growth, not the table's common one.
    widest = work.transition.value if ring.names else max(work.transition.value, key=lambda row: row.den)
    size = Size.after(ring, (widest, unknowns))
    cost = size.full_product // 3 if ring.names else 1 + size.bits // 64 * columns // unknowns // 3
    size.require(unknowns * (unknowns if ring.names else columns + 1) * 2, unknowns**3 * cost)


def solved(work: Working, role: str, equations: Step, unknowns: Sequence[int]) -> Step:
    afford_system(work, len(unknowns))
    return work.write(role, None, solve_equations, equations, axes=(labels_at(work, unknowns),), **equations.facts)


def labels_at(work: Working, places: Sequence[int]) -> tuple[str, ...]:
    return tuple(work.model.states[place] for place in places)
