"""Whether the numbers that were put into a calculation are the ones that belong there."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add, mul
from typing import Any, NamedTuple

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.matching.claims.cells import is_result, is_zero
from derivhmm.checking.written.figures import unit_at
from derivhmm.checking.written.typed import plain_decimal
from derivhmm.exact.decimals import Decimal, logarithm, power_of_ten
from derivhmm.exact.expression import Expression, Operation
from derivhmm.exact.values import Ratio, entries, entry_count
from derivhmm.trace import Stage, Step, is_given, is_worked
from derivhmm.trace.terms import Term, terms_of

_MOST_INPUTS = 400  # numbers in a step's inputs, for its calculation to be compared


@dataclass(frozen=True, slots=True, eq=False)
class Expected:
    """A step's calculation for one entry, or a part of that. A number has no `operator`, and may have a `source`."""

    operator: str
    value: Ratio
    parts: tuple["Expected", ...] = ()
    source: Step | None = None


class Difference(NamedTuple):
    written: Expression
    right: Ratio


class Calculations:
    """Each step's own calculation, on the values that `value_of` gives for its inputs."""

    def __init__(self, value_of: Callable[[Step], Any]) -> None:
        self.value_of = value_of
        self._known: dict[Step, list[Expected]] = {}

    def of(self, step: Step) -> list[Expected]:
        """For each entry; nothing where it has no calculation to speak of."""
        if step not in self._known:
            self._known[step] = self._worked(step)
        return self._known[step]

    def _worked(self, step: Step) -> list[Expected]:
        if not is_worked(step) or step.traits.opaque:
            return []
        inputs = [self.value_of(source) for source in step.inputs]
        if sum(map(entry_count, inputs)) > _MOST_INPUTS or not all(own.den for own in entries(tuple(inputs))):
            return []
        found = []
        for entry in entries(terms_of(step, inputs)):
            top = _expected(entry.num)
            bottom = _expected(entry.den) if isinstance(entry.den, Term) else None
            found.append(Expected("/", top.value / bottom.value, (top, bottom)) if bottom else top)
        return found

    def behind(self, number: Expected) -> list[Expected]:
        """The calculation that gave one of the numbers put in; several, where entries are equal."""
        if number.source is None or not (worked := self.of(source := number.source.renames[-1])):
            return []
        return [own for own, entry in zip(worked, entries(self.value_of(source))) if entry == number.value]

    def pieces(self, whole: Expected) -> Iterator[Expected]:
        """What somebody may work out on the way: each product and sum, and each term with its outer factors."""
        parts = [self._with_parts(part) for part in whole.parts]
        for part in parts:
            if part.parts:
                yield part
                yield from self.pieces(part)
            if whole.operator == "*" and part.operator in ("+", "max"):
                for factors in ((term, *(other for other in parts if other is not part)) for term in part.parts):
                    yield Expected("*", reduce(mul, (own.value for own in factors)), factors)

    def _with_parts(self, part: Expected) -> Expected:
        is_inner = part.source is not None and part.source.role.stage is Stage.PART
        return next(iter(self.behind(part)), part) if is_inner else part


def _expected(term: Term | int) -> Expected:
    if not isinstance(term, Term):
        return Expected("", Ratio.of(term))
    if term.number is not None:
        return Expected("", term.number, source=term.source)
    parts = tuple(map(_expected, term.parts))
    if term.operator == "max":
        return Expected("max", parts[term.winners[0]].value, parts)
    return Expected(term.operator, reduce(add if term.operator == "+" else mul, (own.value for own in parts)), parts)


def _opened(written: Expression) -> tuple[str, list[Expression]]:
    """Its operator and operands, with nested sums and products as one, and 1/a · b as b/a."""
    if not isinstance(written, Operation) or is_result(written):
        return "", []
    operator, parts = written.operator, list[Expression]()
    if operator not in ("+", "*"):
        return operator, list(written.operands)
    for part in written.operands:
        inner, operands = _opened(part)
        if operator == "*" and inner == "/" and _is_one(operands[0]) and len(written.operands) == 2:
            return "/", [next(own for own in written.operands if own is not part), operands[1]]
        parts += operands if inner == operator else [part]
    return operator, parts


def _is_one(part: Expression | Expected) -> bool:
    if isinstance(part, Expected):
        return not part.parts and part.value.num == part.value.den
    return isinstance(part, Decimal) and (part.mantissa, part.exponent) == (1, 0)


@dataclass(frozen=True)
class Comparison:
    calculations: Calculations
    value: Callable[[Expression], Ratio]
    said: Mapping[
        fmpq | None, Container[fmpq | None]
    ]  # for an exact value, the figures written for it; under None, all
    base: str = ""  # where the working is in logarithms

    def differences(self, written: Expression, expected: Expected) -> list[Difference]:
        """The smallest parts of what was written that are not what belongs at their place."""
        operator, parts = _opened(written)
        if operator == "*" and not expected.parts and len(needed := [own for own in parts if not _is_one(own)]) < 2:
            return self.differences(next(iter(needed), parts[0]), expected)
        if operator and not expected.parts and (behind := self.calculations.behind(expected)):
            return min((self.differences(written, own) for own in behind), key=len)
        theirs, ours = self._aligned(operator, parts, expected)
        if not ours:
            right = self._on_their_scale(expected.value)
            return [] if self._stands_for(written, right, expected) else [Difference(written, right)]
        in_order = [found for pair in zip(theirs, ours) for found in self.differences(*pair)]
        if not in_order or operator == "/":
            return in_order
        return min(in_order, self._in_any_order(theirs, ours), key=len)

    def has_shape(self, written: Expression, expected: Expected) -> bool:
        """Whether it is the same calculation, whatever numbers are in it."""
        options = [expected, *self.calculations.behind(expected)]
        return any(self._aligned(*_opened(written), own)[1] for own in options)

    def _aligned(
        self, operator: str, parts: list[Expression], expected: Expected
    ) -> tuple[Sequence[Expression], Sequence[Expected]]:
        """The operands of both, if they have the same shape once ones and zeros that change nothing are left out."""
        wanted = "+" if self.base and expected.operator == "*" else expected.operator
        if operator == "*" and len(needed := [part for part in parts if not _is_one(part)]) == 1 and wanted != "*":
            return needed, [expected]
        if not operator or operator != wanted:
            return (), ()
        ours = list(expected.parts)
        if len(parts) != len(ours) and operator == "*":
            parts, ours = [own for own in parts if not _is_one(own)], [own for own in ours if not _is_one(own)]
        elif len(parts) != len(ours):
            parts = [own for own in parts if not (is_zero(own) or any(map(is_zero, _opened(own)[1])))]
        return (parts, ours) if len(parts) == len(ours) else ((), ())

    def _in_any_order(self, theirs: Sequence[Expression], ours: Sequence[Expected]) -> list[Difference]:
        """Equal parts are paired first, or else 0.2 would take the place of 0.25, which it could be a rounding of."""

        def is_equal(part: Expression, own: Expected) -> bool:
            return not self.base and self.value(part) == own.value and is_alike(part, own)

        def is_alike(part: Expression, own: Expected) -> bool:
            return not self.differences(part, own)

        free, unmatched = list(ours), list(theirs)
        for fits in (is_equal, is_alike):
            parts, unmatched = unmatched, []
            for part in parts:
                if (partner := next((own for own in free if fits(part, own)), None)) is None:
                    unmatched.append(part)
                else:
                    free.remove(partner)
        return [found for pair in zip(unmatched, free) for found in self.differences(*pair)]

    def _on_their_scale(self, value: Ratio) -> Ratio:
        if not self.base or value.rational is None:
            return value
        return Ratio.of(logarithm(value.number, self.base, 20).value) if value.number > 0 else Ratio(-1, 0)

    def _stands_for(self, written: Expression, right: Ratio, expected: Expected) -> bool:
        """A figure that was there to be copied is a rounding of it. Any other may have drifted by a few units."""
        if (value := self.value(written)) == right:
            return True
        if value.rational is None or right.rational is None:
            return False
        figure, gap = plain_decimal(written), abs(value.number - right.number)
        if is_result(written) and (figure is None or figure.exponent >= 0):
            return False
        unit = unit_at(value.number, policy.USUAL_DIGITS)
        if figure and gap < (own := power_of_ten(figure.exponent)):
            return True
        said, source = self.said.get(expected.value.rational), expected.source
        if value.rational in (said or ()):
            return True
        # The same figure may have been taken for a line of another route, whose exact value is a little different.
        if (
            figure
            and source
            and not self.base
            and (is_given(source) or (said and value.rational not in self.said.get(None, ())))
        ):
            return False
        return gap <= policy.NEAR_UNITS * (min(unit, own) if figure else unit)


def operands_of(expected: Expected) -> list[Expected]:
    return [own for part in expected.parts for own in operands_of(part)] or [expected]


def exact_numbers(expected: Expected) -> Iterator[fmpq | None]:
    """Those of a calculation and of its parts. A figure that is one of them hides no digits."""
    yield expected.value.rational
    for part in expected.parts:
        yield from exact_numbers(part)
