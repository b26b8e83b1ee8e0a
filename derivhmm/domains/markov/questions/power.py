"""`power n`: a power of the transition matrix."""

from collections.abc import Iterator
from functools import reduce

from derivhmm.checking import policy
from derivhmm.domains.markov.inference import closed_form
from derivhmm.domains.markov.inference.context import LONG_WAY, MarkovContext
from derivhmm.exact.budget import Size
from derivhmm.exact.values import Matrix, Vector
from derivhmm.problems import Question, Result, Task, rival
from derivhmm.reading.fields import whole_number
from derivhmm.trace import InLetter, Quantity, Role, Step, rules

POWER, _IDENTITY, _CLOSED = Role("power"), Role("identity"), Role("power-closed")
_ONE_BY_ONE = 20  # nobody finds a higher power the long way


def power_step(work: MarkovContext, exponent: int) -> Step[Matrix]:
    """By repeated squaring, except on the long way."""
    transition, states, ring = work.transition, len(work.model.states), work.model.ring
    if exponent == 0:
        identity = Matrix.of(Vector.indicator(states, [row], ring.one) for row in range(states))
        return work.write(Quantity(POWER, 0), rules.same, work.given(Quantity(_IDENTITY), None, identity))
    size = Size.after(ring, (transition.value, exponent))
    products = (size.full_product * 2 + exponent.bit_length()) // (1 if ring.names else 20)
    size.require(6 * states * states, states**3 * products if exponent > 1 else 0)

    def times(left: Step[Matrix], right: Step[Matrix]) -> Step[Matrix]:
        return work.write(Quantity(POWER, (left.time or 1) + (right.time or 1)), rules.multiply, left, right)

    step = work.write(Quantity(POWER, 1), rules.same, transition)
    if work.route.long_way and 1 < exponent <= _ONE_BY_ONE:
        return reduce(times, [transition] * (exponent - 2), times(step, step))
    for bit in f"{exponent:b}"[1:]:
        step = times(step, step)
        if bit == "1":
            step = times(step, transition)
    return step


def _solve(work: MarkovContext, question: Question) -> Result:
    if letter := closed_form.time_letter(work, question.argument):
        spectrum = closed_form.spectrum_step(work, letter)
        step = work.write(InLetter(_CLOSED, n=letter), closed_form.sum_of_modes, spectrum)
        return Result("power-closed", step, {"n": letter}, ask="value")
    exponent = whole_number(question.argument, "the power", 0, 10**18)
    return Result("power", power_step(work, exponent), {"t": exponent})


def entrywise_power(table: Matrix, exponent: int) -> Matrix:
    return Matrix.of(reduce(rules.weigh, [row] * exponent) for row in table)


def raised_entrywise(work: MarkovContext, exponent: int) -> Step[Matrix] | None:
    """What some people take for so many transitions in a row."""
    is_likely = 1 < exponent <= policy.GUESSED_STEPS
    return work.write(rival(), entrywise_power, work.transition, exponent) if is_likely else None


def _rivals(work: MarkovContext, question: Question, step: Step) -> Iterator[tuple[str, Step]]:
    if table := raised_entrywise(work, step.time or 0):
        yield "entrywise-power", table


def _beside_spectrum(work: MarkovContext, spectrum: Step) -> list[Step]:
    """A closed form for any question is derived from that of the power."""
    power = work.write(InLetter(_CLOSED, n=spectrum.value.time.name), closed_form.sum_of_modes, spectrum)
    return [*closed_form.spectrum_parts(work, spectrum), power]


_ALSO_PRINTED = {closed_form.SPECTRUM: _beside_spectrum}
TASK = Task("power 2", _solve, routes=(LONG_WAY,), rivals={POWER: _rivals}, also_printed=_ALSO_PRINTED)
