"""Which step a statement is about: by its name, else by the words around it, else by its value."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from derivhmm.checking.matching.catalogue import Meaning, has_numbers, underlying
from derivhmm.checking.matching.chains import Chain
from derivhmm.checking.matching.claims import Claim
from derivhmm.checking.matching.guessing import Guesser, Hints
from derivhmm.checking.matching.own_names import OwnNames
from derivhmm.checking.matching.progress import Grade, Nearness
from derivhmm.notes.items import Key, key_of
from derivhmm.trace import Scale, Step, axes_of, is_algebraic, is_given

_MOST_ROUTES = 6
_SHORT_CLAUSE = 4  # items before a bare value, for a cue among them to be its name


class Subject(NamedTuple):
    """What a statement is called, and what the tables make of that."""

    key: Key = ()
    meanings: Sequence[Meaning] = ()
    is_binding: bool = False  # it cannot be the writer's own name for something else


class Placement(NamedTuple):
    meanings: list[Meaning]  # one value, on each route that has it
    grade: Grade
    by_value: bool = False
    rivals: Sequence[Meaning] = ()  # all that its value fits, where it has no known name
    ties: Sequence[Meaning] = ()  # all of its name that fit as well, on whichever route


@dataclass
class Placer:
    guesser: Guesser
    own_names: OwnNames
    time: int | None = None  # of the heading above
    question: int | None = None
    recent: Sequence[Step] = ()  # that a bare label would be an entry of
    _passage: object = None
    _local_time: int | None = None  # given earlier in this passage
    _roles: tuple[str, ...] = ()  # of the heading above

    def __post_init__(self) -> None:
        self.progress, self.naming = self.guesser.progress, self.guesser.naming
        self.catalogue, self.symbols = self.naming.catalogue, self.naming.symbols

    def turn_to(self, claim: Claim) -> None:
        cues = claim.cues
        if claim.passage is not self._passage:
            self._passage, self._local_time = claim.passage, None
        if cues.question in self.catalogue.answers:
            self.question, self.time, self.recent, self._roles = cues.question, None, (), ()
        if cues.time is not None:
            self._local_time = cues.time
            self.time = self.time if claim.pattern else cues.time
        if not claim.links and cues.roles and claim.opens_passage and cues.is_direct:
            self._roles, self.recent = cues.roles, self._cued(cues.roles)

    def set_time(self, time: int) -> None:
        self.time = self._local_time = time

    def rank(self, meaning: Meaning) -> tuple[object, ...]:
        """The likeliest first, by where the working has got to."""
        step, catalogue = meaning.step, self.catalogue
        is_elsewhere = self.question is not None and step not in catalogue.by_question.get(self.question, ())
        is_now = step.time is None or self.time is None or self._is_at(step, self.time)
        is_answer = any(step in own for own in catalogue.answers.values())
        return is_elsewhere, not is_now, step not in catalogue.on_sheet, meaning.is_inverse, not is_answer

    @staticmethod
    def _is_at(step: Step, time: int) -> bool:
        """A backward message is worked under the heading of its own time, or of the next."""
        return step.time == time or (step.role.scale is Scale.ANY and step.role.stage > 1 and step.time == time - 1)

    def place(self, claim: Claim, chain: Chain, subject: Subject) -> Placement | None:
        named = self._closest(chain, _of_shape(subject.meanings, chain))
        if named and (named.grade < Grade.FAR or subject.is_binding):
            return named
        learnt = self._closest(chain, _of_shape(self._learnt(claim, subject), chain))
        cued = self._closest(chain, self._guided(claim, chain, subject))
        for placement in (learnt, cued):
            if placement and placement.grade < Grade.FAR and (placement is learnt or self._is_sure(claim, placement)):
                return placement._replace(by_value=placement is learnt, rivals=placement.meanings)
        if not self._is_direct(claim, chain, subject):
            cued = None
        accused = named or (learnt and learnt._replace(by_value=True)) or cued
        if accused and not chain.is_calculated and self._holds_to_its_name(claim, accused, named):
            return accused
        return self._by_value(claim, chain, subject, accused) or (None if self.is_aside(chain) else accused)

    def is_aside(self, chain: Chain) -> bool:
        """Whether it is only a product on the way to a line, or a check that something sums to 1."""
        is_one = not chain.shape and chain.results[0].value.rational == 1 and chain.is_calculated
        return is_one or self.guesser.by_piece(chain) is not None

    def _is_sure(self, claim: Claim, cued: Placement) -> bool:
        """A word far from a figure and a near miss are too little together."""
        return cued.grade is Grade.HOLDS or claim.cues.is_direct or bool(cued.meanings[0].shape)

    def _holds_to_its_name(self, claim: Claim, accused: Placement, named: Placement | None) -> bool:
        """Whether a bare value is judged as what it is called, even if it is another quantity's."""
        if claim.pattern or accused is not named:
            return bool(claim.pattern) or not self.progress.is_written(accused.meanings[0])
        return False

    def _closest(self, chain: Chain, meanings: Iterable[Meaning]) -> Placement | None:
        views = [figures for link in (None, 0)[: len(chain.sides)] for figures in chain.figures(link)]
        graded: dict[Meaning, Nearness] = {}
        for meaning in meanings:
            graded[meaning] = self.progress.nearness(views[0], meaning)
            for figures in views[1:] if graded[meaning].grade else ():
                graded[meaning] = min(graded[meaning], self.progress.nearness(figures, meaning))
        if not graded:
            return None

        def order(meaning: Meaning) -> tuple[object, ...]:
            (grade, share), (is_elsewhere, is_later, *others) = graded[meaning], self.rank(meaning)
            is_written = self.progress.is_written(meaning)
            if grade is Grade.FAR:
                return grade, is_elsewhere, is_later, share, *others
            return grade, is_elsewhere, is_later, share > 0, is_written == chain.is_calculated, *others

        ordered = sorted(graded, key=order)
        same = self._on_all_routes(ordered[0], ordered)
        is_settled = any(graded[own].grade > graded[ordered[0]].grade and _differ(own, ordered[0]) for own in ordered)
        ties = [own for own in ordered if graded[own] == graded[ordered[0]] and own not in same][:_MOST_ROUTES]
        is_settled &= ordered[0].step not in self.catalogue.on_sheet
        return Placement(same, graded[ordered[0]].grade, is_settled, ties=ties)

    def _on_all_routes(self, best: Meaning, others: Iterable[Meaning]) -> list[Meaning]:
        def is_same(other: Meaning) -> bool:
            has_form = (other.cells, other.is_inverse, axes_of(other.step)) == (best.cells, best.is_inverse, axes)
            return has_form and self.progress.by_key(Meaning.whole(other.step)) == value

        if (restated := list(underlying(best)))[-1].cells != best.cells:
            best = restated[-1]
        axes, value = axes_of(best.step), self.progress.by_key(Meaning.whole(best.step))
        same = [own for other in (best, *others) for own in underlying(other) if is_same(own)]
        # A step that only renames another goes by its own name where that is asked for, or is a line that people write.
        asked = {step for own in self.catalogue.answers.values() for step in own}
        first = next((own for own in underlying(best) if own.step in asked or own.step.role.marked), best)
        return list(dict.fromkeys([first, *same]))[:_MOST_ROUTES]

    def _learnt(self, claim: Claim, subject: Subject) -> list[Meaning]:
        key = claim.pattern or subject.key
        found = self.own_names.names.find(key) if key else []
        if self.time is not None and not any(map(str.isdigit, key)):
            return [own for own in found if own.step.time in (None, self.time)] or found
        return found

    def _cued(self, roles: Iterable[str]) -> list[Step]:
        """At the time in hand, unless all of those have been written, so that its heading is out of date."""
        catalogue, time = self.catalogue, self.time if self._local_time is None else self._local_time
        steps = [step for role in roles for step in catalogue.by_role.get(role, ()) if has_numbers(step)]
        if "answer" in roles:
            asked = [catalogue.answers[self.question]] if self.question else catalogue.answers.values()
            return [step for own in asked for step in own if has_numbers(step)]
        if time is None:
            return steps
        now = [step for step in steps if step.time is None or self._is_at(step, time)]
        return now if self._local_time is not None or any(step not in self.progress.stated for step in now) else steps

    def _guided(self, claim: Claim, chain: Chain, subject: Subject) -> Iterator[Meaning]:
        """What the words, the labels and the lines just before suggest."""
        steps = self._cued(claim.cues.roles)
        if claim.after_arrow and not steps and chain.shape:
            steps = [own for step in self.recent for own in self.catalogue.quotients(step)]
        is_named = bool(steps)
        if not steps:
            steps = [*self.recent, *(self._cued(self._roles) if chain.shape or claim.pattern else ())]
        for step in (own for own in steps if not is_algebraic(own)):
            whole = Meaning.whole(step)
            labelled = [own for key in self._label_keys(claim, subject) for own in self.symbols.labelled(step, key)]
            if found := [own for own in labelled if own.shape == chain.shape]:
                yield found[0]
            elif whole.shape == chain.shape:
                yield whole
            elif is_named and not chain.shape and len(whole.shape) == 1:
                yield from (whole.part([cell]) for cell in whole.cells)

    def _label_keys(self, claim: Claim, subject: Subject) -> list[Key]:
        """A label may be all of the name, end the words before the value, or follow the value."""
        if claim.labels:
            return list(claim.labels)
        before, after = key_of(claim.cues.name), key_of(claim.statement.trail)
        keys = [subject.key] if subject.key != before else [before[-size:] for size in (3, 2, 1)]
        keys += [after, after[1:2], after[1:3]]
        return [key for key in keys if key and (len(key) > 1 or not key[0].isdigit() or before == key)]

    def _is_direct(self, claim: Claim, chain: Chain, subject: Subject) -> bool:
        """Whether the statement is surely meant as what is suggested, so that a wrong value is an error."""
        cues, lead = claim.cues, claim.statement.lead
        is_announced = bool(lead) and (lead[-1].kind == "sign" or lead[-1].text == ":" or len(lead) <= 2)
        if claim.after_arrow and not cues.roles:
            return len(chain.sides) > 1 and len(claim.links) == 1 and bool(chain.shape)
        if cues.roles:
            is_unnamed = subject.key == key_of(cues.name) or self._is_label(subject.key)
            return cues.is_direct and is_announced and is_unnamed and len(cues.name) <= _SHORT_CLAUSE
        is_entry = self._is_label(subject.key) and not claim.pattern
        return is_entry and not any(self.progress.is_written(own) for own in self._guided(claim, chain, subject))

    def _is_label(self, key: Key) -> bool:
        return bool(key) and self.symbols.axis(self.catalogue.routes.own.axes[0]).find(key) is not None

    def hints(self, claim: Claim, subject: Subject) -> Hints:
        key = claim.pattern[1:] or subject.key
        numbers = {int(atom) for atom in key[not claim.pattern :] if atom.isdigit() and len(atom) < 9}
        if key[:1] == ("P",):
            key, numbers = key[: key.index("|")] if "|" in key else key, set()
        elif not numbers and self._local_time is not None:
            numbers = {self._local_time}
        is_word = claim.pattern or key == key_of(claim.cues.name)
        return Hints(frozenset(numbers), (*key[not is_word :][-6:], *key_of(claim.statement.trail)[:2]))

    def _by_value(self, claim: Claim, chain: Chain, subject: Subject, accused: Placement | None) -> Placement | None:
        hints, guesser = self.hints(claim, subject), self.guesser
        found = guesser.by_value(chain, hints)
        if accused:
            # Another entry of the same step, or a line that is there already, is what a slip gives.
            steps = {own.step for own in accused.meanings}
            is_slip = self.progress.is_written if not self.progress.is_written(accused.meanings[0]) else lambda _: False
            found = [pair for pair in found if pair[1].step not in steps and not is_slip(pair[1])]
        fitting = [own for _, own in found if not self._names_another(hints, own)]
        if fitting:
            placement = self._closest(chain, sorted(fitting, key=lambda own: is_given(own.step)))
            return placement and placement._replace(by_value=True, rivals=fitting)
        if accused or self.is_aside(chain):
            return None
        is_named = subject.key != key_of(claim.cues.name) or self._is_label(subject.key)
        siblings = [self._sibling(hints, own) for _, own in found if is_named and not self.progress.is_written(own)]
        guess = next(filter(None, siblings), None) or guesser.by_shape(chain, hints)
        return Placement([guess], Grade.FAR, True) if guess else None

    def _names_another(self, hints: Hints, meaning: Meaning) -> bool:
        named = self.guesser.labels_in(hints, meaning) if meaning.labels else set()
        return bool(named) and named.isdisjoint(meaning.labels)

    def _sibling(self, hints: Hints, meaning: Meaning) -> Meaning | None:
        """The entry that was named, where the value is that of another in the same vector."""
        named, axes = self.guesser.labels_in(hints, meaning), axes_of(meaning.step)
        return replace(meaning, cells=(axes[0].index(*named),)) if len(named) == len(axes) == 1 else None


def _differ(one: Meaning, other: Meaning) -> bool:
    return (one.step.role, one.is_inverse) != (other.step.role, other.is_inverse)


def _of_shape(meanings: Iterable[Meaning], chain: Chain) -> list[Meaning]:
    """A matrix of one row is a vector. Of two states, a lone number is the first's, unless something fits better."""

    def essential(shape: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(size for size in shape if size > 1)

    meanings = [own for own in meanings if not is_algebraic(own.step)]
    if found := [own for own in meanings if essential(own.shape) == essential(chain.shape)]:
        return found
    return [own.part([0]) for own in meanings if own.shape == (2,) and not chain.shape and not own.is_inverse]
