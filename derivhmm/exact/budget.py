"""The size of exact work, estimated before it starts: flint ends the process when memory runs out."""

from dataclasses import dataclass
from functools import lru_cache
from math import comb, prod

from flint import fmpz

from derivhmm import limits
from derivhmm.errors import Count, InputError, Message, Noun
from derivhmm.exact.decimals import decimal_digits
from derivhmm.exact.ring import Ring, degrees, magnitude, terms
from derivhmm.exact.values import Matrix, Vector

_FINENESS = 16  # growth is counted in sixteenths of a bit
_CALL = 40  # the cost of one operation from Python, in operations on machine words


@dataclass(frozen=True)
class Growth:
    """What one multiplication by a table's entry adds to a number."""

    fine_bits: int
    degrees: tuple[int, ...]
    degree: int
    terms: int


@lru_cache(maxsize=64)
def growth_of(table: Matrix | Vector) -> Growth:
    if not degrees(table.den):
        return Growth(_fine_bits(table.den), (), 0, 1)
    rows = [*(table.nums if isinstance(table, Matrix) else [table.nums]), (table.den,)]
    numbers = list({id(num): num for row in rows for num in row if num}.values())
    sizes = {id(num): magnitude(num) for num in numbers}
    found = [terms(number) for number in numbers]
    return Growth(
        _fine_bits(max(sum(sizes[id(num)] for num in row if num) for row in rows)),
        tuple(map(max, zip(*map(degrees, numbers)))),
        max(sum(each[-1][0]) for each in found),
        max(map(len, found)),
    )


def _fine_bits(number: fmpz | int) -> int:
    return _FINENESS * number.bit_length() if number.bit_length() > 64 else (number**_FINENESS - 1).bit_length()


def _term_bound(highest: tuple[int, ...], degree: int) -> int:
    parameters = sum(map(bool, highest))
    return min(prod(each + 1 for each in highest), comb(degree + parameters, parameters))


@dataclass(frozen=True)
class Size:
    """The size of one number after it has been multiplied by entries of each table so many times."""

    ring: Ring
    terms: int
    bits: int
    entry_words: int

    @staticmethod
    @lru_cache(maxsize=16)
    def after(ring: Ring, *factors: tuple[Matrix | Vector, int]) -> "Size":
        growths = [(growth_of(table), times) for table, times in factors]
        width = sum(growth.fine_bits * times for growth, times in growths) // _FINENESS + 1
        repeated = (growth for growth, times in growths if times > 1)
        entry_words = max((own.terms * min(own.fine_bits // (64 * _FINENESS) + 1, 200) for own in repeated), default=1)
        if not ring.names:
            return Size(ring, 1, width, entry_words)
        grown = [(tuple(times * each for each in growth.degrees), times * growth.degree) for growth, times in growths]
        together = tuple(map(sum, zip(*(highest for highest, _ in grown)))), sum(degree for _, degree in grown)
        count = min(_term_bound(*together), prod(_term_bound(*each) for each in grown))
        return Size(ring, count, count * (width + 64), entry_words)

    @property
    def digits(self) -> int:
        return decimal_digits(self.bits)

    @property
    def small_product(self) -> int:
        """The cost of multiplying by one entry, on average along the way."""
        return _CALL + self.entry_words * self.bits // 64 // (2 + len(self.ring.names))

    @property
    def full_product(self) -> int:
        """The cost of multiplying two numbers of about this size."""
        words = self.bits // 64 + 1
        return _CALL + words * min(words, 10 * words.bit_length())

    def require(self, kept: int, operations: int = 0, advice: Message | None = None) -> None:
        """Refuse work that keeps `kept` such numbers and takes `operations` on machine words, if it cannot fit."""
        if self.ring.names:
            self._at_most(limits.FORMULA_DIGITS, self.digits, "digits in one formula")
        else:
            self._at_most(limits.NUMBER_DIGITS, self.digits, "digits in one number")
        self._at_most(limits.KEPT_DIGITS, self.digits * kept, "digits in all", advice)
        self._at_most(limits.OPERATIONS, operations, "operations", advice)

    def _at_most(self, limit: int, amount: int, things: str, advice: Message | None = None) -> None:
        if amount <= limit:
            return
        advice = advice or Message("fewer-steps")
        if self.ring.names:
            advice = Message("formulas-too-long", count=limits.roughly(self.terms), name=self.ring.names[0])
        needed = limits.roughly(amount)
        raise InputError("too-large", amount=needed, things=Noun(things), limit=Count(limit), advice=advice)
