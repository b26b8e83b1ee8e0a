"""Powers of the transition matrix."""

from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference import closed_form, rules
from derivhmm.inference.budget import Size
from derivhmm.inference.finding import Finding, solves
from derivhmm.inference.working import Working
from derivhmm.models.data import whole_number
from derivhmm.models.problem import Question
from derivhmm.trace.step import Step

_ONE_BY_ONE = 20  # nobody finds a higher power the long way


def power_step(work: Working, exponent: int) -> Step:
    """By repeated squaring, except on the long way."""
    transition, states = work.transition, len(work.model.states)
    if exponent == 0:
        identity = Matrix(tuple(Vector.indicator(states, [row], work.model.ring.one) for row in range(states)))
        return work.write("power", 0, rules.same, work.book.given("identity", None, identity, transition.axes))
    size = Size.after(work.model.ring, (transition.value, exponent))
    products = (size.full_product * 2 + exponent.bit_length()) // (1 if work.model.ring.names else 20)
    size.require(6 * states * states, states**3 * products * (exponent > 1))
    reached, step = 1, work.write("power", 1, rules.same, transition)
    if work.long_way and exponent <= _ONE_BY_ONE:
        for reached in range(2, exponent + 1):
            step = work.write("power", reached, rules.multiply, step, step if reached == 2 else transition)
        return step
    for bit in f"{exponent:b}"[1:]:
        reached, step = 2 * reached, work.write("power", 2 * reached, rules.multiply, step, step)
        if bit == "1":
            reached, step = reached + 1, work.write("power", reached + 1, rules.multiply, step, transition)
    return step


@solves("power", "2")
def power(work: Working, question: Question) -> Finding:
    if name := closed_form.time_symbol(work, question.argument):
        return closed_form.power(work, name)
    exponent = whole_number(question.argument, "the power", 0, 10**18)
    return Finding("power", power_step(work, exponent), {"t": exponent})
