"""Where a working has got to: the question and the time in hand, and the lines that its headings announce."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from derivhmm.checking.matching.claims.claims import Claim
from derivhmm.checking.matching.known.catalogue import Catalogue, Meaning, has_numbers
from derivhmm.checking.matching.progress import Progress
from derivhmm.trace import Scale, Stage, Step


class Rank(NamedTuple):
    """What speaks against a meaning, the weightiest first."""

    is_elsewhere: bool  # in another question
    is_at_another_time: bool
    is_off_the_sheet: bool
    is_inverse: bool
    is_not_asked: bool


@dataclass
class Position:
    catalogue: Catalogue
    progress: Progress
    question: int | None = None
    time: int | None = None  # of the heading above
    local_time: int | None = None  # given earlier in this passage
    roles: tuple[str, ...] = ()  # that the heading above names
    recent: Sequence[Step] = ()  # that a bare label would be an entry of
    _passage: object = None

    def turn_to(self, claim: Claim) -> None:
        cues = claim.cues
        if claim.passage is not self._passage:
            self._passage, self.local_time = claim.passage, None
        if cues.question in self.catalogue.answers:
            self.question, self.time, self.recent, self.roles = cues.question, None, (), ()
        if cues.time is not None and claim.is_cell:
            self.local_time = cues.time
        elif cues.time is not None:
            self.set_time(cues.time)
        if not claim.links and claim.opens_passage and cues.is_direct:
            self.roles, self.recent = cues.roles, self.cued(cues.roles)

    def set_time(self, time: int) -> None:
        self.time = self.local_time = time

    def announce(self, meanings: Iterable[Meaning]) -> None:
        """A name with no value may have its entries after it."""
        self.recent = [own.step for own in sorted(meanings, key=self.rank)] or self.recent

    def rank(self, meaning: Meaning) -> Rank:
        step, catalogue = meaning.step, self.catalogue
        return Rank(
            self.question is not None and step not in catalogue.by_question[self.question],
            not (step.time is None or self.time is None or _is_at(step, self.time)),
            step not in catalogue.on_sheet,
            meaning.is_inverse,
            step not in catalogue.asked,
        )

    def cued(self, roles: Sequence[str]) -> list[Step]:
        """At the time in hand, unless all of those have been written, so that its heading is out of date."""
        catalogue, time = self.catalogue, self.time if self.local_time is None else self.local_time
        if "answer" in roles:
            asked = [catalogue.answers[self.question]] if self.question else catalogue.answers.values()
            return [step for own in asked for step in own if has_numbers(step)]
        steps = [step for role in roles for step in catalogue.by_role.get(role, ()) if has_numbers(step)]
        if time is None:
            return steps
        now = [step for step in steps if step.time is None or _is_at(step, time)]
        is_current = self.local_time is not None or any(step not in self.progress.stated for step in now)
        return now if is_current else steps


def _is_at(step: Step, time: int) -> bool:
    """A backward message is worked under the heading of its own time, or of the next."""
    is_message = step.role.scale is Scale.ANY and step.role.stage is Stage.VECTOR
    return step.time == time or (is_message and step.time == time - 1)
