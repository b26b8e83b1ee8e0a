"""Rounding, in integers throughout."""

from dataclasses import dataclass
from functools import lru_cache

from flint import arb, ctx, fmpq, fmpz

TEN = fmpz(10)


@lru_cache(maxsize=256)
def power_of_ten(exponent: int) -> fmpq:
    return fmpq(TEN) ** exponent


def decimal_digits(bits: int) -> int:
    return bits * 30103 // 100000


@dataclass(frozen=True, slots=True)
class Decimal:
    """`mantissa` × 10^`exponent`. Trailing zeros count: 0.190 is not 0.19."""

    mantissa: int
    exponent: int

    @property
    def value(self) -> fmpq:
        return self.mantissa * power_of_ten(self.exponent)

    @property
    def significant(self) -> int:
        return len(str(abs(fmpz(self.mantissa)))) if self.mantissa else 0

    def trimmed(self) -> "Decimal":
        mantissa, exponent = self.mantissa, self.exponent
        while mantissa and mantissa % 10 == 0:
            mantissa, exponent = mantissa // 10, exponent + 1
        return Decimal(mantissa, exponent if mantissa else 0)

    def positional(self) -> str:
        digits, sign = str(abs(fmpz(self.mantissa))), "-" if self.mantissa < 0 else ""
        if self.exponent >= 0:
            return sign + digits + "0" * self.exponent
        digits = digits.rjust(1 - self.exponent, "0")
        return f"{sign}{digits[: self.exponent]}.{digits[self.exponent :]}"

    def scientific(self) -> tuple[str, int]:
        """The digits, and the power of ten after them; 0 where the number reads well without."""
        leading = self.exponent + self.significant - 1
        if -5 <= leading < 9 or not self.mantissa:
            return self.positional(), 0
        return Decimal(self.mantissa, self.exponent - leading).positional(), leading

    def __str__(self) -> str:
        digits, power = self.scientific()
        return f"{digits}e{power}" if power else digits


def _scaled(num: fmpz, den: fmpz, exponent: int) -> tuple[fmpz, fmpz]:
    return (num, den * TEN**exponent) if exponent >= 0 else (num * TEN**-exponent, den)


def leading_power(num: fmpz, den: fmpz) -> int:
    """The e with 10^e ≤ |num/den| < 10^(e+1)."""
    num, den = abs(num), abs(den)
    power = decimal_digits(num.bit_length() - den.bit_length())
    top, bottom = _scaled(num, den, power)
    while top < bottom:
        top, power = top * 10, power - 1
    while top >= (bottom := bottom * 10):
        power += 1
    return power


def rounded(num: fmpz, den: fmpz, digits: int) -> Decimal:
    """To significant digits, halves away from zero. The fraction need not be reduced."""
    if not num:
        return Decimal(0, 0)
    exponent = leading_power(num, den) - digits + 1
    top, bottom = _scaled(abs(num), abs(den), exponent)
    mantissa = int((2 * top + bottom) // (2 * bottom))
    if mantissa == 10**digits:
        mantissa, exponent = mantissa // 10, exponent + 1
    return Decimal(mantissa if (num < 0) == (den < 0) else -mantissa, exponent)


def to_decimals(value: fmpq, decimals: int) -> Decimal:
    """To so many decimals, halves upwards."""
    return Decimal(int((value * TEN**decimals + fmpq(1, 2)).floor()), -decimals)


def terminating(value: fmpq, digits: int) -> Decimal | None:
    """The value as a decimal, if that many significant digits hold it exactly."""
    near = rounded(value.p, value.q, digits)
    return near.trimmed() if near.value == value else None


def bounds(ball: arb) -> tuple[fmpq, fmpq]:
    """The exact ends of one of flint's rigorous enclosures."""
    middle, radius = ball.mid().fmpq(), ball.rad().fmpq()
    return middle - radius, middle + radius


def logarithm(value: fmpq, base: str, digits: int) -> Decimal:
    """Of a positive number, to base 2, e or 10, correctly rounded."""
    bits = 64 + 4 * digits
    while True:
        with ctx.workprec(bits):
            ball = arb(value).log() if base == "e" else arb(value).log() / arb(int(base)).log()
            low, high = bounds(ball)
        # Only whole powers of the base have a rational logarithm; any other parts from a tie at some precision.
        whole = int(high.floor())
        if low <= whole and value == (1 if base == "e" else fmpq(int(base)) ** whole):
            return Decimal(whole, 0)
        if (nearest := rounded(low.p, low.q, digits)) == rounded(high.p, high.q, digits):
            return nearest
        bits *= 2
