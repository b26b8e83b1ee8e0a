"""`filter-limit e`: the belief when e repeats for ever, which is the dominant direction of M = O Tᵀ from the start."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from flint import ctx, fmpq_mat, fmpq_poly, fmpz_poly

from derivhmm import limits
from derivhmm.document.blocks import Block, Line, Lines
from derivhmm.document.maths.nodes import Digits
from derivhmm.document.maths.rows import row
from derivhmm.domains.markov.display.page import MarkovPage
from derivhmm.domains.markov.inference.closed_form import EIGENVALUES
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.passes import forward_pass
from derivhmm.domains.markov.model.evidence import read_reading
from derivhmm.errors import InputError
from derivhmm.exact.bridge import Expr, root_to_sympy, sympy, sympy_polynomial, sympy_rational, to_sympy
from derivhmm.exact.letters import own_letter
from derivhmm.exact.ring import Ring
from derivhmm.exact.roots import Root, real_roots
from derivhmm.exact.values import Matrix, Vector
from derivhmm.problems import Conditions, Question, Result, Task
from derivhmm.trace import CONSTANT, Axes, Quantity, Role, Step, opaque, rules
from derivhmm.trace.rules import Groups

_STEP_MATRIX, _DOMINANT, _LIMIT = Role("step-matrix"), Role("dominant"), Role("filter-limit")


@dataclass(frozen=True)
class Dominant:
    equation: Expr  # in λ, equal to 0
    eigenvalue: Expr
    direction: tuple[Expr, ...]  # normalised

    def exported(self, axes: Axes) -> dict[str, Any]:
        return {"equation": self.equation, "eigenvalue": self.eigenvalue}


def step_matrix(sensor: Vector, transition: Matrix) -> Matrix:
    """O Tᵀ"""
    return Matrix(tuple(rules.weigh(sensor, row) for row in transition)).transposed


def _orbit(matrix: Matrix, start: Vector) -> tuple[list[Vector], fmpz_poly]:
    """v, Mv, M²v, ... until they depend on each other, and the polynomial that says how."""
    orbit = [start]
    for _ in range(len(start)):
        orbit.append(matrix.times(orbit[-1]))
    reduced, rank = fmpq_mat([[entry.number for entry in vector] for vector in orbit]).transpose().rref()
    return orbit[:rank], fmpq_poly([*(-reduced[row, rank] for row in range(rank)), 1]).numer()


def _require_dominant(polynomial: fmpz_poly, root: Root) -> None:
    low, _ = root.enclosure(256)
    with ctx.workprec(256):
        roots: Any = polynomial.complex_roots()  # the stubs leave their multiplicities out
        rivals = [times for value, times in roots if not abs(value) < low]
    own = next(times for factor, times in polynomial.factor()[1] if factor == root.polynomial)
    if sum(times >= own for times in rivals) > 1:
        raise InputError("limit-periodic")


@opaque
def dominant(matrix: Matrix, start: Vector, ring: Ring) -> Dominant:
    if ring.names:
        return _two_states(sympy.Matrix([[to_sympy(entry, ring) for entry in row.reduced()] for row in matrix]), ring)
    orbit, minimal = _orbit(matrix, start)
    root = max(real_roots(minimal), default=Root.of(0))
    if root == Root.of(0):
        raise InputError("limit-impossible")
    _require_dominant(minimal, root)
    # minimal(x) / (x - λ), applied to M and then to v, leaves only λ's eigenvector. Its entries lie in Q(λ).
    field, carried = fmpq_poly(root.polynomial), fmpq_poly([0])
    direction = [fmpq_poly([0])] * len(start)
    for power in range(len(orbit), 0, -1):
        carried = (carried * fmpq_poly([0, 1]) + minimal[power]) % field
        direction = [part + carried * entry.number for part, entry in zip(direction, orbit[power - 1])]
    inverse, value = sum(direction, fmpq_poly()).xgcd(field)[1], root_to_sympy(root)
    entries = [(part * inverse % field).coeffs() for part in direction]
    exact = [sympy.Add(*(sympy_rational(c) * value**power for power, c in enumerate(entry))) for entry in entries]
    return Dominant(sympy_polynomial(root.polynomial, [sympy.Symbol("λ")]), value, tuple(exact))


def _two_states(matrix: Any, ring: Ring) -> Dominant:
    if matrix.rows != 2 or not (matrix[0, 1] and matrix[1, 0]):
        raise InputError("limit-as-formula")
    x, trace = sympy.Symbol(own_letter("λ", ring.names)), sympy.expand(matrix.trace())
    value = (trace + sympy.sqrt(sympy.factor(sympy.expand(trace**2 - 4 * matrix.det())))) / 2
    first, second = matrix[0, 1], value - matrix[0, 0]
    direction = tuple(sympy.expand(part) / sympy.expand(first + second) for part in (first, second))
    return Dominant(x**2 - trace * x + sympy.expand(matrix.det()), value, tuple(map(sympy.together, direction)))


@opaque
def direction_of(dominant: Dominant, groups: Groups) -> tuple[Expr, ...]:
    sums: Iterator[Expr] = (sum(dominant.direction[index] for index in group) for group in groups)
    return tuple(part if part.free_symbols else part.expand() for part in sums)


def _solve(work: MarkovContext, question: Question) -> Result:
    model = work.model
    if not model.sensors:
        raise InputError("limit-of-chain")
    limits.at_most(limits.LIMIT_STATES, len(model.states), "states for an exact limit")
    reading = read_reading(model, question.argument)
    sensor = work.sensor(reading)
    if sensor is None:
        raise InputError("limit-without-reading")
    matrix = work.write(Quantity(_STEP_MATRIX), step_matrix, sensor, work.transition)
    first = forward_pass(work, (reading,)).at(1)
    start = work.trace.given(Quantity(CONSTANT), first, first.value)
    found = work.write(Quantity(_DOMINANT), dominant, matrix, start, model.ring)
    step = work.write(Quantity(_LIMIT, None, (model.singles,)), direction_of, found, model.groups)
    return Result("filter-limit", step, {"reading": reading}, evidence=(), conditions=Conditions(generic=True))


def _eigenvalue(page: MarkovPage, step: Step[Dominant]) -> list[Block]:
    equation = Line(Digits("0"), row("=", page.numbers.algebraic(step.value.equation)))
    root = Line(page.words.maths(r"\lambda"), page.numbers.algebraic_chain(step.value.eigenvalue, in_lambda=False))
    return [page.lead("words.dominant"), Lines([equation, root])]


def _as_step(work: MarkovContext, step: Step[Dominant]) -> list[Step]:
    return [work.given(Quantity(EIGENVALUES, None, (("",),)), step, (step.value.eigenvalue,))]


TASK = Task(
    "filter-limit umbrella",
    _solve,
    argument_in=str,
    displays={_DOMINANT: _eigenvalue},
    also_printed={_DOMINANT: _as_step},
)
