"""The three recurrences: forward (scaled or not), backward, and Viterbi's. Each works only as far as it is asked."""

from bisect import bisect_left, insort
from typing import Any

from derivhmm.errors import ImpossibleEvidence, InputError, quoted
from derivhmm.exact.values import Vector
from derivhmm.inference import leaps, rules
from derivhmm.inference.working import Working
from derivhmm.models.evidence import Evidence, Reading, reading_text
from derivhmm.trace.step import Rule, Step

_BEFORE_LEAP = 2  # steps worked singly, so that a reader sees the pattern
_LEAPS: dict[str, Rule] = {
    "forward": leaps.leap_forward,
    "filter": leaps.leap_filter,
    "trellis": leaps.leap_best,
    "backward": leaps.leap_backward,
}


class _Pass:
    """`readings` start at time `first`. Times run in the direction of `heading`, 1 or -1."""

    heading = 1
    role: str

    def __init__(self, work: Working, readings: Evidence, first: int, time: int, origin: Step) -> None:
        self.work, self.readings, self.first, self.origin = work, readings, first, origin
        self.known = {time: origin}
        self._reached = [time * self.heading]

    def reading(self, time: int) -> Reading:
        return self.readings[time - self.first]

    def at(self, time: int) -> Step:
        if time in self.known:
            return self.known[time]
        target = time * self.heading
        now = self._reached[bisect_left(self._reached, target) - 1]
        takeoff, landing = now + _BEFORE_LEAP, target - 1
        stretch = None
        if takeoff < landing or now == self._reached[0]:
            low, high = (takeoff + 1, landing) if self.heading > 0 else (1 - landing, -takeoff)
            readings = self.readings[low - self.first : high - self.first + 1] if takeoff < landing else ()
            stretch = self.plan(low, readings, now - self._reached[0])
        while now < target:
            before = self.known[now * self.heading]
            if stretch and now == takeoff:
                now, step = landing, self.leap_to(landing * self.heading, stretch, before)
            else:
                now, step = now + 1, self.advance((now + 1) * self.heading, before)
            self.known[now * self.heading] = step
            insort(self._reached, now)
        return self.known[time]

    def plan(self, first: int, readings: Evidence, done: int) -> Step | None:
        return self.work.plan(first, readings, done)

    def advance(self, time: int, before: Step) -> Step:
        raise NotImplementedError

    def rescaled(self, step: Step) -> Step:
        """The step normalised, on a route that does so."""
        if not self.work.rescaled or not (total := self.work.write("scale", step.time, rules.total, step)).value:
            return step
        facts = {name: fact for name, fact in step.facts.items() if name not in self.work.scope}
        return self.work.write(step.role, step.time, rules.divide, step, total, **facts)

    def leap_to(self, time: int, stretch: Step, before: Step, *more: Step) -> Step:
        work = self.work
        return work.write(
            self.role, time, _LEAPS[self.role], work.transition, stretch, before, *more, **self.leap_facts(stretch)
        )

    def leap_facts(self, stretch: Step) -> dict[str, Any]:
        return {"skipped": stretch.value.exported(())}


class Forward(_Pass):
    """P(e_1:t, X_t) = O_t Tᵀ s_t-1, from `origin`, the distribution at `origin_time`."""

    role = "forward"

    def __init__(self, work: Working, readings: Evidence, first: int, origin_time: int, origin: Step) -> None:
        super().__init__(work, readings, first, first - 1, origin)
        self.origin_time = origin_time

    def predicted(self, time: int, before: Step) -> Step:
        work, reading = self.work, self.reading(time)
        if time == self.origin_time:
            return work.write("predicted", time, rules.same, before)
        role = "predicted" if self.role == "filter" or before is work.tables.start else "propagated"
        return work.write(role, time, rules.predict, work.transition, before, reading=reading)

    def updated(self, role: str, time: int, predicted: Step) -> Step:
        reading = self.reading(time)
        if sensor := self.work.sensor(reading):
            return self.work.write(role, time, rules.weigh, sensor, predicted, reading=reading)
        return self.work.write(role, time, rules.carry_over, predicted, reading=reading, variant="unseen")

    def advance(self, time: int, before: Step) -> Step:
        return self.updated(self.role, time, self.predicted(time, before))

    def impossible(self) -> InputError:
        stretch = self.work.stretch(self.first, self.readings)
        time = leaps.first_impossible(
            self.work.transition.value, stretch, self.predicted(self.first, self.origin).value
        )
        if time - self.first >= len(self.readings):
            return ImpossibleEvidence("the evidence is impossible: the sequence cannot `end` after it")
        observed = quoted(reading_text(self.work.model, self.reading(time)))
        return ImpossibleEvidence(
            f"the evidence is impossible: {observed} at time {time} has probability 0, given the model and what "
            "came before. Check that observation, and the zeros in the tables"
        )


class Filter(Forward):
    """f_t = α O_t Tᵀ f_t-1"""

    role = "filter"

    def advance(self, time: int, before: Step) -> Step:
        work, reading = self.work, self.reading(time)
        predicted = self.predicted(time, before)
        if reading.is_empty and (whole := rules.total(predicted.value)).num == whole.den:
            return self.updated("filter", time, predicted)
        updated = self.updated("updated", time, predicted)
        normaliser = work.write("normaliser", time, rules.total, updated, reading=reading)
        if not normaliser.value:
            raise self.impossible()
        return work.write("filter", time, rules.divide, updated, normaliser, reading=reading)


class Trellis(Forward):
    """m_t = O_t max(Tᵀ, m_t-1). The first step sums X0 out; on pairs, where X0 bears on X2, the second does too."""

    role = "trellis"

    def predicted(self, time: int, before: Step) -> Step:
        work = self.work
        if time <= 1 + bool(work.model.pairs):
            return super().predicted(time, before)
        return work.write(
            "best", time, rules.maximise, work.transition, before, work.ordering, reading=self.reading(time)
        )

    def advance(self, time: int, before: Step) -> Step:
        column = super().advance(time, before)
        return self.rescaled(column) if time == 1 else column

    def plan(self, first: int, readings: Evidence, done: int) -> Step | None:
        work, length = self.work, len(readings)
        if work.model.ring.names:
            work.afford_every_time(self.readings, 2)
            return None
        work.size(done + length).require(len(work.model.states))
        return work.stretch_step(first, readings) if length > work.stepwise else None

    def leap_to(self, time: int, stretch: Step, before: Step, *more: Step) -> Step:
        return super().leap_to(time, stretch, before, self.work.ordering)


class Backward(_Pass):
    """P(e_t+1:last | X_t) = T O_t+1 b_t+1, from ones, or from the chances of stopping."""

    heading = -1
    role = "backward"

    def __init__(self, work: Working, readings: Evidence, last: int, stops: bool) -> None:
        model = work.model
        ones = Vector((model.ring.one,) * len(model.states), model.ring.one)
        final = (stops and work.tables.end) or work.book.given("ones", None, ones, (model.states,))
        self.last = last
        super().__init__(
            work, readings, 1, last, work.write("backward", last, rules.carry_over, final, last=last, variant="start")
        )

    def weighted(self, time: int) -> Step:
        """O_t b_t: the message with the reading at its own time taken in."""
        reading, message = self.reading(time), self.at(time)
        if sensor := self.work.sensor(reading):
            return self.work.write("weighted", time, rules.weigh, sensor, message, reading=reading, last=self.last)
        return message

    def advance(self, time: int, before: Step) -> Step:
        work, weighted = self.work, self.weighted(time + 1)
        facts: dict[str, Any] = {"reading": self.reading(time + 1), "last": self.last}
        return self.rescaled(work.write("backward", time, rules.look_back, work.transition, weighted, **facts))

    def leap_facts(self, stretch: Step) -> dict[str, Any]:
        return super().leap_facts(stretch) | {"last": self.last}


def forward_pass(work: Working, evidence: Evidence, kind: type[Forward] = Forward) -> Forward:
    # Keyed by identity, since hashing long evidence is slow; the pass keeps the evidence alive.
    return work.once((kind, id(evidence)), lambda: kind(work, evidence, 1, work.model.start_time, work.start))


def backward_pass(work: Working, evidence: Evidence, last: int, stops: bool) -> Backward:
    return work.once((Backward, id(evidence), last, stops), lambda: Backward(work, evidence, last, stops))
