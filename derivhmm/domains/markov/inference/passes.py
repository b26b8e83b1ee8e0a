"""The three recurrences: forward (scaled or not), backward, and Viterbi's. Each works only as far as it is asked."""

from abc import ABC, abstractmethod
from bisect import bisect_left, insort
from functools import cached_property

from derivhmm.domains.markov.inference import moves
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.moves import Run
from derivhmm.domains.markov.inference.quantities import Timed
from derivhmm.domains.markov.model.evidence import reading_text
from derivhmm.errors import ImpossibleEvidence, InputError, quoted
from derivhmm.exact.values import Ratio, Vector
from derivhmm.problems import Evidence, Reading
from derivhmm.trace import Kind, Quantity, Role, Scale, Stage, Step, rules

PREDICTED = Role("predicted", stage=Stage.LINE, marked=True)
PROPAGATED = Role("propagated", stage=Stage.PART)  # the same, of a message that is not normalised
UPDATED = Role("updated", stage=Stage.LINE, marked=True)
NORMALISER = Role("normaliser", stage=Stage.LINE, marked=True, aliases=("normalizer",), inverses=("alpha", "α"))
FILTERED = Role("filter", marked=True)
FORWARD = Role("forward", marked=True)
BEST = Role("best", stage=Stage.PART, scale=Scale.EITHER)
TRELLIS = Role("trellis", Kind.MAXIMUM, scale=Scale.EITHER, marked=True, aliases=("delta",))
WEIGHTED = Role("weighted", stage=Stage.PART, scale=Scale.ANY, lag=1)
BACKWARD = Role("backward", scale=Scale.ANY, marked=True, aliases=("beta",))
_SCALE, _ONES = Role("scale", stage=Stage.LINE), Role("ones")

_BEFORE_BLOCK = 2  # steps worked singly, so that a reader sees the pattern


class _Pass(ABC):
    """`readings` start at time `first`. Times run in the direction of `heading`, 1 or -1."""

    heading = 1

    def __init__(self, work: MarkovContext, readings: Evidence, first: int, time: int, origin: Step[Vector]) -> None:
        self.work, self.readings, self.first, self.origin = work, readings, first, origin
        self.known = {time: origin}
        self._reached = [time * self.heading]

    @abstractmethod
    def advance(self, time: int, before: Step[Vector]) -> Step[Vector]: ...

    @abstractmethod
    def cross(self, time: int, run: Step[Run], before: Step[Vector]) -> Step[Vector]:
        """Reach `time` in one block step."""

    def plan(self, first: int, readings: Evidence, done: int) -> Step[Run] | None:
        return self.work.plan(first, readings, done)

    def reading(self, time: int) -> Reading:
        return self.readings[time - self.first]

    def at(self, time: int) -> Step[Vector]:
        if time in self.known:
            return self.known[time]
        target = time * self.heading
        now = self._reached[bisect_left(self._reached, target) - 1]
        takeoff, landing = now + _BEFORE_BLOCK, target - 1
        run = None
        if takeoff < landing or now == self._reached[0]:
            low, high = (takeoff + 1, landing) if self.heading > 0 else (1 - landing, -takeoff)
            readings = self.readings[low - self.first : high - self.first + 1] if takeoff < landing else ()
            run = self.plan(low, readings, now - self._reached[0])
        while now < target:
            before = self.known[now * self.heading]
            if run and now == takeoff:
                now, step = landing, self.cross(landing * self.heading, run, before)
            else:
                now, step = now + 1, self.advance((now + 1) * self.heading, before)
            self.known[now * self.heading] = step
            insort(self._reached, now)
        return self.known[time]

    def rescaled(self, step: Step[Vector]) -> Step[Vector]:
        """The step normalised, on a route that does so."""
        if not self.work.route.rescaled:
            return step
        total = self.work.write(Quantity(_SCALE, step.time), rules.total, step)
        return self.work.write(step.quantity, rules.divide, step, total) if total.value else step


class Forward(_Pass):
    """P(e_1:t, X_t) = O_t Tᵀ s_t-1, from `origin`, the distribution at `origin_time`."""

    role, predicted_role = FORWARD, PROPAGATED

    def __init__(self, work: MarkovContext, readings: Evidence, first: int, origin_time: int, origin: Step) -> None:
        super().__init__(work, readings, first, first - 1, origin)
        self.origin_time = origin_time

    def predicted(self, time: int, before: Step[Vector]) -> Step[Vector]:
        work = self.work
        if time == self.origin_time:
            return work.write(Timed(PREDICTED, time), rules.same, before)
        role = PREDICTED if before is work.tables.start else self.predicted_role
        return work.write(Timed(role, time, reading=self.reading(time)), moves.predict, work.transition, before)

    def updated(self, role: Role, time: int, predicted: Step[Vector]) -> Step[Vector]:
        reading = self.reading(time)
        if sensor := self.work.sensor(reading):
            return self.work.write(Timed(role, time, reading=reading), rules.weigh, sensor, predicted)
        return self.work.write(Timed(role, time, reading=reading, variant="unseen"), rules.carry_over, predicted)

    def advance(self, time: int, before: Step[Vector]) -> Step[Vector]:
        return self.updated(self.role, time, self.predicted(time, before))

    def cross(self, time: int, run: Step[Run], before: Step[Vector]) -> Step[Vector]:
        message = Timed(FORWARD, time, skipped=run.value.times)
        return self.work.write(message, moves.leap_forward, self.work.transition, run, before)

    def impossible(self) -> InputError:
        run, predicted = self.work.run(self.first, self.readings), self.predicted(self.first, self.origin)
        time = moves.first_impossible(self.work.transition.value, run.value, predicted.value)
        if time not in run.value.times:
            return ImpossibleEvidence("cannot-end")
        observed = quoted(reading_text(self.work.model, self.reading(time)))
        return ImpossibleEvidence("impossible-observation", observed=observed, time=time)


class Filter(Forward):
    """f_t = α O_t Tᵀ f_t-1"""

    predicted_role = PREDICTED

    @cached_property
    def normalisers(self) -> dict[int, Step[Ratio] | None]:
        """For each time that was worked singly; None where there was nothing to normalise."""
        return {}

    def advance(self, time: int, before: Step[Vector]) -> Step[Vector]:
        work, reading = self.work, self.reading(time)
        predicted, self.normalisers[time] = self.predicted(time, before), None
        if reading.is_empty and sum(predicted.value.nums) == predicted.value.den:
            return self.updated(FILTERED, time, predicted)
        updated = self.updated(UPDATED, time, predicted)
        normaliser = self.normalisers[time] = work.write(Timed(NORMALISER, time, reading=reading), rules.total, updated)
        if not normaliser.value:
            raise self.impossible()
        return work.write(Timed(FILTERED, time, reading=reading), rules.divide, updated, normaliser)

    def cross(self, time: int, run: Step[Run], before: Step[Vector]) -> Step[Vector]:
        belief = Timed(FILTERED, time, skipped=run.value.times)
        return self.work.write(belief, moves.leap_filter, self.work.transition, run, before)


class Trellis(Forward):
    """m_t = O_t max(Tᵀ, m_t-1). The first step sums X0 out; on pairs, where X0 bears on X2, the second does too."""

    role = TRELLIS

    def predicted(self, time: int, before: Step[Vector]) -> Step[Vector]:
        work = self.work
        if time <= (2 if work.model.pairs else 1):
            return super().predicted(time, before)
        best = Timed(BEST, time, reading=self.reading(time))
        return work.write(best, moves.maximise, work.transition, before, work.ordering)

    def advance(self, time: int, before: Step[Vector]) -> Step[Vector]:
        column = super().advance(time, before)
        return self.rescaled(column) if time == 1 else column

    def plan(self, first: int, readings: Evidence, done: int) -> Step[Run] | None:
        work, length = self.work, len(readings)
        if work.model.ring.names:
            work.afford_every_time(self.readings, 2)
            return None
        work.size(done + length).require(len(work.model.states))
        return work.run(first, readings) if length > work.stepwise else None

    def cross(self, time: int, run: Step[Run], before: Step[Vector]) -> Step[Vector]:
        work, column = self.work, Timed(TRELLIS, time, skipped=run.value.times)
        return work.write(column, moves.leap_best, work.transition, run, before, work.ordering)


class Backward(_Pass):
    """P(e_t+1:last | X_t) = T O_t+1 b_t+1, from ones, or from the chances of stopping."""

    heading = -1

    def __init__(self, work: MarkovContext, readings: Evidence, last: int, stops: bool) -> None:
        one, self.last = work.model.ring.one, last
        final = work.tables.end if stops else None
        final = final or work.given(Quantity(_ONES), None, Vector((one,) * len(work.model.states), one))
        origin = work.write(Timed(BACKWARD, last, last=last, variant="start", opens=True), rules.carry_over, final)
        super().__init__(work, readings, 1, last, origin)

    def weighted(self, time: int) -> Step[Vector]:
        """O_t b_t: the message with the reading at its own time taken in."""
        reading, message = self.reading(time), self.at(time)
        if sensor := self.work.sensor(reading):
            return self.work.write(Timed(WEIGHTED, time, reading=reading, last=self.last), rules.weigh, sensor, message)
        return message

    def advance(self, time: int, before: Step[Vector]) -> Step[Vector]:
        message = Timed(BACKWARD, time, reading=self.reading(time + 1), last=self.last)
        return self.rescaled(self.work.write(message, moves.look_back, self.work.transition, self.weighted(time + 1)))

    def cross(self, time: int, run: Step[Run], before: Step[Vector]) -> Step[Vector]:
        message = Timed(BACKWARD, time, last=self.last, skipped=run.value.times)
        return self.work.write(message, moves.leap_backward, self.work.transition, run, before)


def forward_pass(work: MarkovContext, evidence: Evidence, kind: type[Forward] = Forward) -> Forward:
    # Keyed by identity, since hashing long evidence is slow; the pass keeps the evidence alive.
    return work.once((kind, id(evidence)), lambda: kind(work, evidence, 1, work.model.start_time, work.start))


def backward_pass(work: MarkovContext, evidence: Evidence, last: int, stops: bool) -> Backward:
    return work.once((Backward, id(evidence), last, stops), lambda: Backward(work, evidence, last, stops))
