"""An expression with vectors, matrices and names in it, as a plain expression for each of its entries."""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from flint import fmpq_mat

from derivhmm import limits
from derivhmm.errors import InputError, quoted
from derivhmm.exact.decimals import Decimal, rounded
from derivhmm.exact.expression import Expression, Operation
from derivhmm.exact.values import Matrix, Ratio, Vector, entries
from derivhmm.notes.grammar import COLUMN, DIAGONAL, LIST, ROW, TRANSPOSED, Figure

ONE, ZERO = Decimal(1, 0), Decimal(0, 0)
_MOST_OPERANDS = 20_000  # in all the entries of one link, once its products of matrices are written out
_HIGHEST_POWER = 64
_NORMALISER = re.compile(r"(?i)[αηacknz](?:_?\{?\w\}?)?|norm\w*")


class Cells(NamedTuple):
    shape: tuple[int, ...]
    parts: Sequence[Expression]  # row by row
    lie: str = LIST  # of a vector
    size: int = 1  # about how many operands an entry has

    @property
    def rows(self) -> list[Sequence[Expression]]:
        return [self.parts[first : first + self.shape[-1]] for first in range(0, len(self.parts), self.shape[-1])]


class UnknownName(InputError):
    def __init__(self, name: str) -> None:
        super().__init__("unknown-in-working", name=quoted(name))


def scalar(expression: Expression) -> Cells:
    return Cells((), (expression,))


class Spreader:
    """`named` gives a name's value, or None. `value` is that of a plain expression."""

    def __init__(self, named: Callable[[str], Cells | None], value: Callable[[Expression], Ratio]) -> None:
        self.named, self.value = named, value
        self.is_dot = False  # whether two plain lists multiply to one number
        self.base = ""  # of the logarithm in the statement's name, which a bare log then has too

    def __call__(self, expression: Expression) -> Cells:
        if isinstance(expression, str):
            if (found := self.named(expression)) is None:
                raise UnknownName(expression)
            return found
        if not isinstance(expression, Operation):
            return scalar(expression)
        operator = expression.operator
        if operator == "*":
            return self._product(expression.operands)
        operands = list(map(self, expression.operands))
        if operator == "/" and operands[0].shape and self._is_normalised(expression.operands[0]):
            return operands[0]  # the α of α ⟨3, 5⟩ / 16 takes in the 16
        if operator in (LIST, ROW, COLUMN):
            return _stacked(operator, operands)
        if operator == DIAGONAL:
            return operands[0]  # a vector multiplies another entry by entry, as its diagonal matrix does
        if operator == TRANSPOSED:
            return _transposed(operands[0])
        if operator == "^" and len(operands[0].shape) == 2:
            return self._power(*operands)
        if operator in ("max", "min") and len(operands) == 1:
            return Cells((), (Operation(operator, tuple(operands[0].parts)),))
        if operator == "+" and len({own.shape for own in operands}) > 1:
            raise InputError("shapes-differ")
        return entrywise(f"log{self.base}" if operator == "log" and self.base.isdigit() else operator, operands)

    def _product(self, factors: Sequence[Expression]) -> Cells:
        """α before a vector normalises it, and so does a word or a letter for a constant that has no value yet."""
        first, *others = factors
        if others and self._is_normaliser(first):
            rest = self._product(others)
            if rest.shape:
                return normalised(rest)
            return self._times(self(first), rest)
        found = list(map(self, factors))
        if not any(own.shape for own in found):
            return entrywise("*", found) if others else found[0]
        if len(found) > limits.NESTING:
            raise InputError("too-much-in-one-link")
        if found[-1].shape[1:] or not found[-1].shape:
            return reduce(self._times, found)
        return reduce(lambda right, left: self._times(left, right), reversed(found))

    def _is_normalised(self, product: Expression) -> bool:
        return isinstance(product, Operation) and product.operator == "*" and self._is_normaliser(product.operands[0])

    def _is_normaliser(self, factor: Expression) -> bool:
        if not isinstance(factor, str):
            return False
        return factor in ("α", "η") or bool(_NORMALISER.fullmatch(factor) and not self.named(factor))

    def _times(self, left: Cells, right: Cells) -> Cells:
        are_vectors = len(left.shape) == 1 == len(right.shape)
        if are_vectors and (self.is_dot or (left.lie, right.lie) == (ROW, COLUMN)):
            return _multiplied([left.parts], [right.parts], (), left.size + right.size)
        if are_vectors or not (left.shape and right.shape):
            return entrywise("*", [left, right])
        columns = _transposed(right).rows if len(right.shape) == 2 else [right.parts]
        return _multiplied(left.rows, columns, (*left.shape[:-1], *right.shape[1:]), left.size + right.size)

    def _power(self, matrix: Cells, exponent: Cells) -> Cells:
        times = None if exponent.shape else self.value(exponent.parts[0]).rational
        is_whole = times is not None and times.q == 1 and -1 <= times <= _HIGHEST_POWER
        if not (is_whole and times) or len(set(matrix.shape)) > 1:
            raise InputError("exponent-not-whole")
        values = [list(map(self.value, row)) for row in matrix.rows]
        if times > 0:
            table = Matrix.of(map(Vector.of, values))
            return Cells(matrix.shape, entries(reduce(Matrix.__matmul__, [table] * int(times))))
        if any(entry.rational is None for row in values for entry in row):
            raise InputError("exponent-not-whole")
        numbers = fmpq_mat([[entry.number for entry in row] for row in values])
        if not numbers.det():
            raise InputError("division-by-zero")
        return Cells(matrix.shape, list(map(Ratio.of, numbers.inv().entries())))


def _bounded(cells: Cells) -> Cells:
    if len(cells.parts) * cells.size > _MOST_OPERANDS:
        raise InputError("too-much-in-one-link")
    return cells


def _stacked(lie: str, parts: Sequence[Cells]) -> Cells:
    if len({part.shape for part in parts}) > 1 or len(parts[0].shape) > 1:
        raise InputError("shapes-differ")
    cells = [cell for part in parts for cell in part.parts]
    return Cells((len(parts), *parts[0].shape), cells, lie, max(part.size for part in parts))


def _transposed(cells: Cells) -> Cells:
    if len(cells.shape) < 2:
        return cells._replace(lie={ROW: COLUMN, COLUMN: ROW}.get(cells.lie, COLUMN))
    return cells._replace(shape=cells.shape[::-1], parts=[cell for column in zip(*cells.rows) for cell in column])


def entrywise(operator: str, operands: Sequence[Cells]) -> Cells:
    """A single number goes with every entry."""
    largest = max(operands, key=lambda own: len(own.parts))
    if any(own.shape not in ((), largest.shape) for own in operands):
        raise InputError("shapes-differ")
    columns = zip(*(own.parts if own.shape else [own.parts[0]] * len(largest.parts) for own in operands))
    parts = [Operation(operator, column) for column in columns]
    return _bounded(largest._replace(parts=parts, size=sum(own.size for own in operands)))


def _multiplied(
    rows: Sequence[Sequence[Expression]], columns: Sequence[Sequence[Expression]], shape: tuple[int, ...], size: int
) -> Cells:
    if len(rows[0]) != len(columns[0]):
        raise InputError("shapes-differ")
    _bounded(Cells(shape, [ZERO] * (len(rows) * len(columns)), size=size * len(rows[0])))
    parts: list[Expression] = []
    for row in rows:
        for column in columns:
            terms = tuple(Operation("*", pair) for pair in zip(row, column) if not any(map(is_zero, pair)))
            parts.append(
                Operation("+", terms) if len(terms) > 1 else next(iter(terms), row[0] if is_zero(row[0]) else ZERO)
            )
    return Cells(shape, parts, LIST, size * len(rows[0]))


def is_zero(expression: Expression) -> bool:
    return (isinstance(expression, Decimal) and not expression.mantissa) or (
        isinstance(expression, Ratio) and not expression
    )


def normalised(cells: Cells) -> Cells:
    return entrywise("/", [cells, Cells((), (Operation("+", tuple(cells.parts)),), size=cells.size * len(cells.parts))])


def figures_in(expression: Expression) -> list[Figure]:
    """Those that were written, in their order."""
    if isinstance(expression, Operation):
        return [figure for operand in expression.operands for figure in figures_in(operand)]
    return [expression] if isinstance(expression, Figure) else []


def is_result(expression: Expression) -> bool:
    """Whether it is a number as one would leave it: a figure or a plain fraction, with nothing left to work out."""
    match expression:
        case Operation("-" | "%", (inner, *_)):
            return is_result(inner)
        case Operation("/", (Figure(_, 0), Figure(_, 0))) | Operation(
            "*", (Figure(), Operation("^", (Figure(10, 0), _)))
        ):
            return True
    return isinstance(expression, Figure) or (isinstance(expression, Ratio) and not expression.den)


def text_of(expression: Expression, outer: int = 0) -> str:
    """One entry as a reader would write it. `outer` is how tightly the operator around it binds."""
    if isinstance(expression, Ratio):
        return _value_text(expression)
    if not isinstance(expression, Operation):
        return expression.text if isinstance(expression, Figure) else str(expression).replace("eps", "ε")
    operator, operands = expression.operator, expression.operands
    if operator in ("%", "-"):
        return text_of(operands[0], 2).join(("", "%") if operator == "%" else ("−", ""))
    if operator not in _BINDING:
        return f"{operator}({'; '.join(map(text_of, operands))})"
    binding, sign = _BINDING[operator]
    parts = [text_of(own, binding + (operator != "*" and index > 0)) for index, own in enumerate(operands)]
    text = sign.join(parts).replace("+ −", "− ")
    return f"({text})" if binding < outer else text


_BINDING = {"+": (0, " + "), "*": (2, "·"), "/": (2, "/"), "^": (4, "^")}


def _value_text(value: Ratio) -> str:
    """Of a name, which stands for it."""
    if (number := value.rational) is None:
        return "…" if value.den else "∞"
    near = rounded(number.p, number.q, 6).trimmed()
    return str(number) if near.value != number and number.q < 1000 else str(near)
