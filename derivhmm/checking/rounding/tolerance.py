"""The figures that the rounding rule accepts for one entry, written alone to the digits that a paper asks for."""

from collections.abc import Sequence

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.rounding.fit import Fit, fit, fits_a_mistake_better, has_drifted
from derivhmm.checking.rounding.follow_through import FollowThrough
from derivhmm.checking.rounding.habits import Precision
from derivhmm.checking.written.figures import Typed, as_written
from derivhmm.exact.decimals import Decimal, leading_power, rounded
from derivhmm.exact.values import Ratio, entries
from derivhmm.trace import Step, ancestry


class Tolerance:
    """`steps` are one line on each route, and `mistaken` are the values that standard mistakes give it."""

    def __init__(self, steps: Sequence[Step], digits: int, mistaken: Sequence[object]) -> None:
        self.steps, self.mistaken, self.digits = steps, mistaken, max(digits, policy.FEWEST_DIGITS)
        largest = max(entry.rational or fmpq(0) for entry in entries(steps[0].value)) or fmpq(1)
        decimals = max(self.digits - 1 - leading_power(largest.p, largest.q), policy.FEWEST_DIGITS)
        self.work = FollowThrough(dict.fromkeys(ancestry(steps), Precision(self.digits, decimals)))

    def accepted(self, index: int) -> list[Decimal]:
        """In rising order."""
        return [figure for figure in self._candidates(index) if self._accepts(index, figure)]

    def _candidates(self, index: int) -> list[Decimal]:
        value = entries(self.steps[0].value)[index].number
        near = rounded(value.p, value.q, self.digits)
        mantissas = set(range(near.mantissa - policy.NEAR_UNITS, near.mantissa + policy.NEAR_UNITS + 1))
        unit = Decimal(1, near.exponent).value
        for step in filter(self.work.is_hand_work, self.steps):
            for result in entries(self.work.by_hand(step))[index].num.results():
                mantissas |= {int((result / unit).floor()), int((result / unit + fmpq(1, 2)).floor())}
        return [Decimal(mantissa, near.exponent) for mantissa in sorted(mantissas) if mantissa > 0]

    def _accepts(self, index: int, figure: Decimal) -> bool:
        written = as_written({index: Typed("", Ratio.of(figure.value), figure=figure)}, self.digits)
        step = self.steps[0]
        if has_drifted(step, written, step.value) or fits_a_mistake_better(step, written, step.value, self.mistaken):
            return False
        return any(fit(self.work, own, written) is Fit.FITS for own in self.steps)
