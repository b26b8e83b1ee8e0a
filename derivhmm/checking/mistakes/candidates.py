"""The mistakes that could have been made on the way to a line, each as a change to the real working."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from derivhmm.checking.rounding.follow_through import FollowThrough, Overrides
from derivhmm.errors import InputError
from derivhmm.problems import Context, Question
from derivhmm.trace import Holes, Rule, Step, ancestry
from derivhmm.trace.replay import RuleOverride

SWAPPED, DECIMAL_SLIP, EXCHANGED_DIGITS = "swapped-states", "decimal-slip", "digits-exchanged"


@dataclass(frozen=True, eq=False)
class Mistake:
    """Either some steps are done another way, or a `rival` quantity is given in place of the line's own."""

    name: str
    overrides: Overrides = field(default_factory=dict)
    holes: Holes = field(default_factory=dict)  # for its sentence; they also tell it from others of its name
    standard: bool = True  # else it is a guess among many, and needs more proof
    rival: Step | None = None
    sentence: str = ""  # its key under `mistakes`, where that is not its name

    @property
    def identity(self) -> tuple[str, str]:
        """The same for the same mistake on other lines."""
        return self.name, str([self.holes.get(hole) for hole in ("table", "row", "column", "value", "once")])

    def made_in(self, work: FollowThrough, region: Sequence[Step]) -> tuple[FollowThrough, Step]:
        """The work with this mistake in it, and the step that then has the value for the region's last line."""
        line = region[-1]
        if self.rival is None:
            return work.with_overrides(self.overrides, region), line
        precision = dict.fromkeys(ancestry([self.rival]), work.precision.get(line))
        return replace(work.without([line]), precision={**precision, **work.precision}), self.rival

    def value_in(self, work: FollowThrough, region: Sequence[Step]) -> Any:
        changed, step = self.made_in(work, region)
        return changed.exact(step)


def throughout(work: Context, region: Sequence[Step]) -> Iterator[Mistake]:
    """Each mistake of method, made at every step where it can be."""
    for name, override_of in work.problem.domain.mistakes.items():
        if overrides := {step: override for step in region if (override := override_of(work, step))}:
            yield Mistake(name, overrides)


def rivals_of(work: Context, question: Question, step: Step) -> list[tuple[str, Step]]:
    """The quantities that people give in its place, each with the name of that mistake."""

    def find() -> list[tuple[str, Step]]:
        found: list[tuple[str, Step]] = []
        for task in work.problem.domain.tasks.values():
            if rivals := task.rivals.get(step.role):
                # One that cannot be worked out, for want of a start or of possible evidence, is one that nobody gives.
                with suppress(InputError):
                    found.extend(rivals(replace(work), question, step))
        return found

    return work.once((rivals_of, step), find)


def standard_mistakes(work: Context, question: Question, region: Sequence[Step]) -> Iterator[Mistake]:
    """The few that a marker would try first on the region's last line."""
    yield from throughout(work, region)
    for name, other in rivals_of(work, question, region[-1]):
        yield Mistake(name, rival=other)


def _in_part(mistake: Mistake) -> Iterator[Mistake]:
    """The mistake made throughout one kind of line, from the second step on, and just once."""
    kinds: dict[Rule | None, dict[Step, RuleOverride]] = {}
    for step, override in mistake.overrides.items():
        kinds.setdefault(step.rule, {})[step] = override
    later = {step: override for step, override in mistake.overrides.items() if step.time != 1}
    for group in {frozenset(group): group for group in (*kinds.values(), later)}.values():
        if 0 < len(group) < len(mistake.overrides):
            yield Mistake(mistake.name, group)
    if len(mistake.overrides) > 1:
        for step, override in mistake.overrides.items():
            yield Mistake(mistake.name, {step: override}, {"once": step.name}, standard=False)


def mistakes_in(work: Context, question: Question, region: Sequence[Step], own: FollowThrough) -> Iterator[Mistake]:
    """Every way to make one mistake in the steps that lead to a line, after the writer's `own` earlier lines."""
    for mistake in standard_mistakes(work, question, region):
        yield mistake
        yield from _in_part(mistake)
    yield from work.problem.domain.slips_of_reading(work, question.evidence, region, own)
