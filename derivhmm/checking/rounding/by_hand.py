"""One step of the trace as each rounding habit works it, and what each habit then carries on."""

from collections.abc import Mapping, Sequence
from decimal import Context, Decimal
from functools import lru_cache
from random import Random
from typing import Any
from zlib import crc32

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.rounding.distributions import distributions_in
from derivhmm.checking.rounding.habits import CALCULATOR, COMPLEMENTING, COUNT, PROBES, TURNS, Precision, calculators
from derivhmm.checking.rounding.outcomes import Hands, Outcomes, as_decimal
from derivhmm.checking.written.figures import Entry, Written
from derivhmm.exact.decimals import terminating
from derivhmm.exact.ring import Number
from derivhmm.exact.values import Matrix, Ratio, Vector, entries, map_entries
from derivhmm.trace import Action, Step, is_worked
from derivhmm.trace.replay import lifted

_BEHIND = 6  # values that are tried for the digits behind a figure
# A calculator hides its last digits, so that 0.3 × (1/0.3) shows as 1 and is not cut to 0.999.
_DISPLAY = Context(prec=CALCULATOR.prec - 3, traps=[])


class HandWorking(Hands):
    _turn = 0

    def turn_to(self, step: Step, precision: Precision | None) -> None:
        self._turn = crc32(step.name.encode()) % TURNS
        self.calculators = calculators(precision, step.role.stage, self._turn)

    def lift(self, value: Any) -> Any:
        """An exact value on the calculators. A table's 1/3 is shortened as it is put in, and its 0.125 is not."""

        def entered(entry: Ratio) -> Outcomes:
            number = self.of(entry.number)
            is_short = terminating(entry.number, policy.MOST_DIGITS) is not None
            return number if is_short else number.shortened(self.calculators.result)

        return lifted(value, entered, self)

    def eliminate(self, equations: Sequence[Sequence[Number]]) -> Matrix:
        """Solve X = A X + B, given as rows [A | B]: each row for its own unknown, which then goes into the others."""
        size, short = len(equations), self.calculators.result
        rows = [[self.of(number) for number in row] for row in equations]
        for k in range(size):
            pivot = (1 - rows[k][k]).shortened(short)
            solved = [(number / pivot).shortened(short) for number in rows[k]]
            rows = [[(own + row[k] * part).shortened(short) for own, part in zip(row, solved)] for row in rows]
            rows[k] = solved
        return Matrix(tuple(Vector(tuple(row[size:]), 1) for row in rows))

    def divided(self, step: Step, value: Any) -> Any:
        """A rule's result with its divisions carried out."""
        action = step.action
        is_normalising = action in (Action.DIVIDE, Action.NORMALISE) and not isinstance(step.value, Ratio)
        alphas: dict[int, Outcomes] = {}

        def quotient(entry: Ratio) -> Ratio:
            number = self.of(entry.num)
            if isinstance(entry.den, int):
                return Ratio(number, 1)
            if id(entry.den) not in alphas:
                total = entry.den.shortened(self.calculators.result) if action is Action.NORMALISE else entry.den
                alpha = self.of(1) / total
                alphas[id(entry.den)] = alpha.shortened(self.calculators.alpha) if is_normalising else alpha
            return Ratio(Outcomes(self, map(_DISPLAY.multiply, number.values, alphas[id(entry.den)].values)), 1)

        return map_entries(value, quotient)

    def carried(self, step: Step, value: Any) -> Any:
        """What goes on from a line that was not written down."""
        if not is_worked(step):
            return value
        contexts = self.calculators.result
        short = map_entries(value, lambda entry: Ratio(entry.num.shortened(contexts), 1))
        if not (runs := distributions_in(step)):
            return short
        numbers = [entry.num for entry in entries(short)]
        for run in runs:
            numbers[run[-1]] = self._or_complement(numbers[run[-1]], numbers[run[0] : run[-1]])
        following = iter(numbers)
        return map_entries(short, lambda _: Ratio(next(following), 1))

    def _or_complement(self, last: Outcomes, others: Sequence[Outcomes]) -> Outcomes:
        """Under the habits that do so, 1 less the others. Those who shorten each product shorten that too."""
        values, contexts = list(last.values), self.calculators.product
        for habit in COMPLEMENTING:
            rest = 1 - sum(other.values[habit] for other in others)
            if rest > 0 and values[habit]:
                values[habit] = contexts[habit].plus(rest)
        return Outcomes(self, values)

    def carried_from(
        self, step: Step, value: Any, written: Written, agreeing: set[int], slack: Mapping[int, fmpq]
    ) -> Any:
        """What goes on from a written line: its figures, or the digits behind them in the calculator.

        The `agreeing` habits gave those figures, so their digits are known. If none did, the digits could be any.
        An entry that is 1 less the others has their errors too, as its `slack`.
        """
        keeps = [context is CALCULATOR for context in self.calculators.result]
        indices = iter(range(len(entries(value))))

        def goes_on(own: Ratio) -> Ratio:
            index = next(indices)
            if (entry := written.entries.get(index)) is None or not entry.value.den:
                return Ratio(own.num.shortened(self.calculators.result), 1)
            figure = as_decimal(entry.value.number)
            if own.num.values.count(figure) == COUNT:
                return own  # it is exact, and there are no digits behind it
            ends = _ends_behind(entry, slack.get(index, fmpq(0)))
            guesses = _guesses(self._turn, index % TURNS)
            values = []
            for habit, (result, keep, guess) in enumerate(zip(own.num.values, keeps, guesses)):
                if habit in PROBES:
                    values.append(ends[0] if guess < _BEHIND // 2 else ends[-1])
                elif keep and habit in agreeing:
                    values.append(result)
                elif keep and not agreeing:
                    values.append(ends[guess])
                else:
                    values.append(figure)
            return Ratio(Outcomes(self, values), 1)

        return map_entries(value, goes_on)


def _ends_behind(entry: Entry, slack: fmpq) -> list[Decimal]:
    """Evenly spaced values that the figure could stand for, from the least to the greatest."""
    low, high = entry.window or (entry.value.number,) * 2
    least, most = max(Decimal(0), as_decimal(low - slack)), as_decimal(high + slack)
    return [least + (most - least) * step / (_BEHIND - 1) for step in range(_BEHIND)]


@lru_cache(maxsize=TURNS * TURNS)
def _guesses(turn: int, index: int) -> list[int]:
    return Random(turn * TURNS + index).choices(range(_BEHIND), k=COUNT)
