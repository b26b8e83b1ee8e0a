"""The integers, or integer polynomials in a model's parameters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Any

from flint import fmpq, fmpz, fmpz_mpoly, fmpz_mpoly_ctx, fmpz_poly

# A flint integer or polynomial, or a number type that a replay puts in their place.
Number = Any
Rows = Sequence[Sequence[Number]]
Exponents = tuple[int, ...]


@dataclass(frozen=True)
class Ring:
    names: tuple[str, ...] = ()
    symbols: Mapping[str, Any] = field(default_factory=dict, compare=False)  # the caller's own sympy Symbols

    @cached_property
    def one(self) -> Number:
        return self.generator(self.names[0]) ** 0 if self.names else fmpz(1)

    @property
    def _is_ascii(self) -> bool:
        return "".join(self.names).isascii()

    def generator(self, name: str) -> Number:
        if len(self.names) == 1:
            return fmpz_poly([0, 1])
        # flint only takes ASCII names; failing that, each goes by a field that `text` fills in.
        names = self.names if self._is_ascii else tuple(f"{{{index}}}" for index in range(len(self.names)))
        return fmpz_mpoly_ctx.get(names, "deglex").gen(self.names.index(name))

    def text(self, number: Number) -> str:
        """In sympy's syntax, at any size: Python's own `str` stops at 4,300 digits."""
        if not (self.names and is_polynomial(number) and number):
            return str(number)
        if isinstance(number, fmpz_mpoly):
            written = str(number).replace("^", "**")
            return written if self._is_ascii else written.format(*self.names)
        name, parts = self.names[0], []
        for (power,), coefficient in terms(number):
            term = str(abs(coefficient))
            if power:
                monomial = name if power == 1 else f"{name}**{power}"
                term = monomial if term == "1" else f"{term}*{monomial}"
            parts += [" - " if coefficient < 0 else " + ", term]
        return ("-" if parts[0] == " - " else "") + "".join(parts[1:])


def terms(number: Number) -> list[tuple[Exponents, fmpz]]:
    """The non-zero terms, lowest degree first."""
    if isinstance(number, fmpz_poly):
        return [((power,), coefficient) for power, coefficient in enumerate(number.coeffs()) if coefficient]
    if isinstance(number, fmpz_mpoly):
        found = [(tuple(map(int, exponents)), coefficient) for exponents, coefficient in number.terms()]
        return sorted(found, key=lambda term: sum(term[0]))
    return [((), fmpz(number))] if number else []


def evaluated(polynomial: Number, point: Sequence[fmpq]) -> fmpq:
    if isinstance(polynomial, fmpz_poly):
        return fmpq(polynomial(point[0]))
    return fmpq(sum(c * prod(map(pow, point, exponents)) for exponents, c in terms(polynomial)))


def is_polynomial(number: Number) -> bool:
    return type(number) in (fmpz_poly, fmpz_mpoly)


def constant(number: Number) -> fmpz | None:
    """The integer that `number` is, if it holds no parameter."""
    if not is_polynomial(number):
        return fmpz(number)
    return fmpz(number.leading_coefficient()) if number.is_constant() else None


def lowest_coefficient(number: Number) -> fmpz:
    """Its sign is the one that a person takes out: `1 - ε`, not `ε - 1`."""
    if isinstance(number, fmpz_mpoly):
        return number.coefficient(len(number) - 1)
    if isinstance(number, fmpz_poly):
        return next(number[power] for power in range(number.length()) if number[power])
    whole: fmpz = number
    return whole


def degrees(number: Number) -> Exponents:
    """The highest power of each parameter."""
    if isinstance(number, fmpz_mpoly):
        return tuple(max(int(degree), 0) for degree in number.degrees())
    return (max(number.degree(), 0),) if isinstance(number, fmpz_poly) else ()


def term_count(number: Number) -> int:
    return len(number) if is_polynomial(number) else 1


def bit_size(number: Number) -> int:
    if isinstance(number, fmpz_poly):
        return number.height_bits() * number.length()
    return sum(c.bit_length() for c in number.coeffs()) if isinstance(number, fmpz_mpoly) else number.bit_length()


def magnitude(number: Number) -> fmpz:
    """The sum of the coefficients' sizes, which bounds the coefficients of products."""
    return sum(map(abs, number.coeffs()), fmpz(0)) if is_polynomial(number) else abs(fmpz(number))


def common_multiple(numbers: Sequence[Number]) -> Number:
    multiple = numbers[0]
    for number in numbers:
        if number != multiple:
            multiple = multiple * (number // multiple.gcd(number))
    return multiple


def common_divisor(numbers: Sequence[Number]) -> Number:
    divisor = numbers[0]
    for number in numbers[1:]:
        if divisor == 1:
            break
        divisor = divisor.gcd(number)
    return divisor
