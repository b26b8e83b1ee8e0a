"""One reading of a working, claim by claim: each becomes a line to judge, is listed as not understood, or is prose."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain as chained

from flint import fmpq

from derivhmm.checking.lines import Line, Place, Skipped
from derivhmm.checking.matching import algebraic, prose
from derivhmm.checking.matching.catalogue import Meaning
from derivhmm.checking.matching.cells import figures_in, normalised
from derivhmm.checking.matching.chains import Chain, FalseLink
from derivhmm.checking.matching.claims import Claim, ClaimReader
from derivhmm.checking.matching.equations import MOST_UNKNOWNS, System
from derivhmm.checking.matching.faults import Faults, name_of, with_false_link
from derivhmm.checking.matching.guessing import Guesser
from derivhmm.checking.matching.links import Link, without_logarithm
from derivhmm.checking.matching.naming import Naming
from derivhmm.checking.matching.operands import Calculations
from derivhmm.checking.matching.own_names import OwnNames
from derivhmm.checking.matching.paths import PathReader
from derivhmm.checking.matching.placing import Placement, Placer, Subject
from derivhmm.checking.matching.progress import Grade, Progress, nearness
from derivhmm.checking.matching.valuing import Valued, Valuer, is_unknown
from derivhmm.checking.mistakes.candidates import throughout
from derivhmm.checking.rounding.follow_through import FollowThrough
from derivhmm.checking.written.figures import Written
from derivhmm.errors import InputError, Message
from derivhmm.exact.values import Ratio, entries
from derivhmm.notes.items import key_of, text_of
from derivhmm.trace import Quantity, Role, Step, ancestry, is_algebraic, is_given

_ARITHMETIC = Role("arithmetic")


class Reading:
    def __init__(self, naming: Naming, reader: ClaimReader, by_key: Calculations, own_names: OwnNames) -> None:
        self.naming, self.reader, self.own_names, self.catalogue = naming, reader, own_names, naming.catalogue
        self.progress = progress = Progress()
        self.valuer = Valuer(naming, reader.grammar, progress, lambda meaning: self._rank(meaning))
        self.placer = Placer(Guesser(naming, progress, by_key, self.valuer.value), own_names)
        self.faults, self.paths = Faults(self.valuer, by_key), PathReader(reader, self.placer)
        self.lines: list[Line] = []
        self.skipped: list[Skipped] = []
        self.misfits = 0  # statements that fit nothing as it stands
        self._loose: dict[fmpq | None, list[tuple[Skipped, Line]]] = {}  # sound arithmetic, by its result
        self._ties: set[Step] = set()
        self._last: Chain | None = None

    @property
    def needs_more(self) -> bool:
        """Whether reading it again, with more to go on, may place more."""
        return bool(self.misfits) or self.own_names.has_dissent

    @property
    def unanswered(self) -> list[int]:
        return self.catalogue.unanswered(self._ties.union(*(line.stands_for or line.steps for line in self.lines)))

    def _rank(self, meaning: Meaning) -> tuple[object, ...]:
        """Of a name inside a formula, which is mostly that of an earlier line."""
        return not self.progress.is_written(meaning), *self.placer.rank(meaning)

    def take(self, claim: Claim) -> None:
        self.placer.turn_to(claim)
        if claim.opens_passage:
            for line in self.paths.lines(claim.passage):
                self.misfits += line.written is None or line.written.labels[0] not in line.step.value.groups
                self.lines.append(line)
        try:
            if not claim.links:
                self._announce(self._subject(claim)[0])
            elif not self._is_setting(claim):
                self._statement(claim)
        except InputError as error:
            if error.cause.key == "division-by-zero":
                self.lines.append(replace(self._stray(claim, Ratio.of(0)), written=None, problem=error.cause))
            else:
                self._skip(claim, error.cause)

    def _skip(self, claim: Claim, reason: Message) -> Skipped | None:
        if not prose.looks_like_a_calculation(claim, self.reader, self.valuer.model):
            return None
        self.misfits += 1
        self.skipped.append(Skipped(claim.statement.line, prose.quoted_in_full(claim), reason))
        return self.skipped[-1]

    def _announce(self, subject: Subject) -> None:
        """A name with no value may have its entries after it."""
        if subject.meanings:
            self.placer.recent = [own.step for own in sorted(subject.meanings, key=self.placer.rank)]

    def _is_setting(self, claim: Claim) -> bool:
        """`t = 2` sets the time and `p = 0.4` a parameter. Any other letter with a whole number only counts something."""
        first, last, names = claim.links[0], claim.links[-1], self.valuer.model.ring.names
        if len(claim.links) < 2 or last.has_words or not first.is_readable or not last.is_readable:
            return False
        if isinstance(first.expression, str) and first.expression in names:
            with suppress(InputError):
                if len(names) == 1 and (value := self.valuer.value(last.expression).rational) and value.q > 1:
                    self.catalogue.add_point((value,))
            return True
        if len(first.key) > 1 or len(claim.links) > 2 or not first.is_one_name or not prose.is_whole(last):
            return False
        if self.reader.phrases.is_time(first.run) and (time := self.reader.phrases.time_in(last.run)) is not None:
            self.placer.set_time(time)
        return not self.valuer.is_settled(first.names[0])

    def _subject(self, claim: Claim) -> tuple[Subject, str, Link | None]:
        """With the base, if it is a logarithm, and the link that names it."""
        for key in claim.names:
            base, key = without_logarithm(key)
            if found := self.naming.meanings(key, ""):
                return Subject(key, found, True), base, None
        formulas = [link for link in claim.links if link.is_formula]
        for link in formulas:
            base, key = without_logarithm(link.key)
            is_name = link.is_one_name or (bool(base) and link.run[-1].kind == "group")
            text = link.text[link.text.find("P") :] if base else link.text
            if found := self.naming.meanings(key, text if is_name else ""):
                if link is claim.links[0] or not (link.is_one_name and any(map(is_unknown, found))):
                    return Subject(key, found, self._is_binding(claim, key, found)), base, link
        if formulas[:1] == claim.links[:1] != []:
            base, key = without_logarithm(formulas[0].key)
            return Subject(key, self._as_unknown(formulas[0])), base, formulas[0]
        return *self._subject_in_words(claim), None

    def _subject_in_words(self, claim: Claim) -> tuple[Subject, str]:
        """`f2:` or `filter 2:`, at the start of a clause."""
        name, lead = claim.cues.name, claim.statement.lead
        base, key = without_logarithm(key_of(name))
        if not key or (claim.links and len(name) == len(lead) and key[-1].isalpha()):
            return Subject(key), base
        text, is_list = (
            text_of(name),
            bool(claim.links) and len(claim.links[-1].run[0].inner or claim.links[-1].run) > 1,
        )
        is_bare = len(claim.links) == 1
        found = self.naming.line_called(text, (2,) if is_list else ()) if len(key) > 1 else []
        if found or self.reader.is_label(name):
            return Subject(key, found, True), base
        found = self.naming.meanings(key, text) if len(key) > 1 or lead[-1].kind == "sign" else []
        return Subject(key, found, is_bare and self._is_binding(claim, key, found)), base

    def _is_binding(self, claim: Claim, key: Sequence[str], found: Sequence[Meaning]) -> bool:
        """A Latin letter may be the writer's own, unless it is that of a line on the problem's sheet."""
        if all(is_given(own.step) for own in found):
            return False
        is_on_sheet = any(own.step in self.catalogue.on_sheet for own in found) or not self.catalogue.answers
        return is_on_sheet or key[0] == "P" or not key[0].isascii()

    def _as_unknown(self, link: Link) -> list[Meaning]:
        if link.is_one_name and self.valuer.is_settled(link.names[0]):
            return list(self.valuer.options(link.names[0]).values())[:1]
        return []

    def _statement(self, claim: Claim) -> None:
        subject, base, naming_link = self._subject(claim)
        links = [link for link in claim.links if link is not naming_link]
        if self._is_algebraic(claim, subject, links) or self._is_abridged(claim, subject) or self._is_equation(claim):
            return
        valued = [link for link in links if not link.is_formula or self._has_own_value(link)]
        if not valued:
            self._announce(subject)
            return self._unvalued(claim)
        if naming_link and naming_link.is_one_name and self.valuer.is_settled(naming_link.names[0]):
            subject = subject._replace(meanings=[*self._as_unknown(naming_link), *subject.meanings], is_binding=True)
        reading = self._valued(claim, valued, base)
        if not subject.meanings and prose.is_definition(claim):
            return self._define(claim.links[0], reading.chain)
        reading = replace(reading, chain=reading.chain.reshaped({own.shape for own in subject.meanings}))
        is_unscaled = reading.chain.shape and claim.before_arrow and not prose.sums_to_one(reading.chain)
        if "∝" in claim.statement.signs or is_unscaled:
            subject = self._before_normalising(subject)
        chain = self._after_arrow(claim, reading.chain)
        if not (base or subject.meanings) and prose.is_negative(chain):
            chain = replace(chain, base="any")  # only a logarithm is negative
        self._last = reading.chain
        if not prose.is_in_passing(claim, bool(subject.meanings), self.valuer.model) and (placement := self.placer.place(claim, chain, subject)):
            self._placed(claim, replace(reading, chain=chain), placement, subject, naming_link)
        else:
            self._unplaced(claim, chain, naming_link, valued)

    def _has_own_value(self, link: Link) -> bool:
        """Whether its only names are those that the writer has defined, or are unknowns that have been found."""
        keys = [key_of(self.valuer.grammar.names[name]) for name in link.names]
        own = self.valuer.defined.keys() | self.valuer.meant.keys()
        is_known = (key in own or self.valuer.is_settled(name) for name, key in zip(link.names, keys))
        return bool(keys) and all(is_known)

    def _unvalued(self, claim: Claim) -> None:
        if broken := next((link for link in claim.links if not link.is_readable and link.has_figures), None):
            broken.expression  # noqa: B018 (it raises its error)
        if any(link.has_figures for link in claim.links):
            self._skip(claim, Message("not-placed"))

    def _valued(self, claim: Claim, links: list[Link], base: str) -> Valued:
        """The first reading under which the links hold. One in the middle that cannot be read is listed, and left out."""
        try:
            readings = self.valuer.readings(links, base)
            first = next(readings)
        except InputError as error:
            if len(links) == 1 or error.cause.key == "division-by-zero" or not links[-1].is_readable or links[-1].names:
                raise
            kept = [link for link in links if link.is_readable and not link.names]
            self._skip(claim, error.cause)
            return self._valued(claim, kept if len(kept) < len(links) else kept[-1:], base)
        if not any(link.names for link in links):
            return first
        given = self.valuer.model.given_numbers
        return next((own for own in chained([first], readings) if not own.chain.false_link(given)), first)

    def _before_normalising(self, subject: Subject) -> Subject:
        steps = [(own, own.step.named.get("values")) for own in subject.meanings]
        return Subject(subject.key, [replace(own, step=step) for own, step in steps if step] or subject.meanings)

    def _after_arrow(self, claim: Claim, chain: Chain) -> Chain:
        """`⟨0.27, 0.07⟩ → ⟨0.8, 0.2⟩` says that the one normalises to the other."""
        last = self._last
        if not (claim.after_arrow and last and last.shape == chain.shape != () and len(claim.links) == 1):
            return chain
        if prose.sums_to_one(last) or not prose.sums_to_one(chain) or chain.is_calculated:
            return chain
        before = last.sides[-1]
        return Chain([before._replace(cells=normalised(before.cells)), *chain.sides], chain.ring)

    def _placed(self, claim: Claim, valued: Valued, placement: Placement, subject: Subject, link: Link | None) -> None:
        chain, meaning, progress = valued.chain, placement.meanings[0], self.progress
        figures = min(chain.figures(), key=lambda own: progress.nearness(own, meaning))
        is_astray = progress.nearness(figures, meaning).grade is Grade.FAR
        rests_on = None if chain.is_calculated else progress.repeated(meaning, figures)
        if meaning.is_inverse:
            rests_on = None
        elif is_astray and not rests_on:
            rests_on = self._by_their_equations(valued, placement)
        called = link.text if link else text_of(claim.cues.name)
        line = self.faults.line(chain, placement, Place(called, claim.span, placement.by_value), claim.statement.line)
        if rests_on and line.written and not line.written.false_link:
            line = replace(line, place=replace(line.place, rests_on=rests_on))
        self.misfits += is_astray
        self.lines.append(line)
        if is_astray or not line.place.rests_on:
            progress.record(line, chain.has_result, is_astray)
        if is_astray and not rests_on and not chain.shape:
            self._as_wrong_equation(line, placement)
        self.placer.recent = [own.step for own in placement.meanings]
        self._ties.update(own.step for own in placement.ties)
        if placement.rivals or placement.by_value:
            self.own_names.vote(claim.pattern or subject.key, placement.rivals if placement.grade < Grade.FAR else ())
        if link and link.is_one_name and (placement.by_value or not subject.meanings):
            self.valuer.meant[subject.key] = meaning
        self._used(chain)

    def _by_their_equations(self, valued: Valued, placement: Placement) -> Line | None:
        """The wrong line that an unknown's value follows from, if it does."""
        for meaning in placement.meanings:
            if meaning.step is valued.unknown and valued.rests_on:
                return valued.rests_on
            if system := self.valuer.systems.get(meaning.step):
                solutions = ([solution[cell] for cell in meaning.cells] for solution in system.solutions)
                if any(nearness(valued.chain.figures()[0], own).grade < Grade.FAR for own in solutions):
                    return system.first_wrong
        return None

    def _as_wrong_equation(self, line: Line, placement: Placement) -> None:
        """The other unknowns may be found from this one."""
        for meaning in filter(is_unknown, placement.meanings):
            size, written = len(entries(meaning.step.value)), line.written
            value = written.entries[meaning.cells[0]].value.rational if written else None
            if value is not None and size <= MOST_UNKNOWNS and not self.valuer.model.ring.names:
                equation = [*(fmpq(cell == meaning.cells[0]) for cell in range(size)), value]
                self.valuer.systems.setdefault(meaning.step, System(meaning.step)).add(equation, line, False)

    def _unplaced(self, claim: Claim, chain: Chain, link: Link | None, valued: list[Link]) -> None:
        """Its arithmetic can be checked even so. That is enough for a piece of a line, or if a later line uses it."""
        is_verified = False
        if link and link.is_readable and link.names and not link.is_one_name:
            with suppress(InputError):
                chain, is_verified = self._valued_whole([link, *valued]), True
        elif link and link.is_one_name and link.key not in self.valuer.defined:
            self._define(link, chain)
        is_verified |= any(own.has_words for own in valued) and not link
        if len(chain.sides) == 1:
            self.misfits += bool(claim.pattern) and claim.links[0].text not in self.valuer.model.labels
            self._skip(claim, Message("not-placed"))
            return
        false = chain.false_link(self.valuer.model.given_numbers)
        line = self._arithmetic(claim, chain, false)
        if false or is_verified or self.placer.is_aside(chain):
            self.misfits += bool(false)
            self.lines.append(line)
            self._used(chain)
        elif skipped := self._skip(claim, Message("only-arithmetic")):
            self._loose.setdefault(chain.typed[0][-1].value.rational, []).append((skipped, line))

    def _define(self, name: Link, chain: Chain) -> None:
        self.valuer.defined[name.key] = chain.sides[-1].cells
        if len(name.key) == 1 and not chain.shape:
            self.reader.grammar.letters.add(name.key[0])

    def _valued_whole(self, links: Sequence[Link]) -> Chain:
        first, *others = (own.chain for own in self.valuer.readings(links))
        return next((own for own in (first, *others) if not own.false_link(self.valuer.model.given_numbers)), first)

    def _used(self, chain: Chain) -> None:
        for part in chain.sides[0].cells.parts if self._loose else ():
            for skipped, line in (own for figure in figures_in(part) for own in self._loose.pop(figure.value, ())):
                self.skipped.remove(skipped)
                self.lines.append(line)

    def _arithmetic(self, claim: Claim, chain: Chain, false: FalseLink | None) -> Line:
        value: Ratio = chain.typed[false.cell if false else 0][false.left if false else 0].value
        where = chain.line_of(false.cell, false.left + 1) if false else claim.statement.line
        return with_false_link(replace(self._stray(claim, value), source=where), chain, false)

    def _stray(self, claim: Claim, value: Ratio) -> Line:
        """A line that is about no step."""
        step, source = Step(Quantity(_ARITHMETIC), None, (), value, 0), self.catalogue.model_source
        line = Line(_ARITHMETIC.name, (step,), source.question, source.result, claim.text, Written())
        return replace(line, source=claim.statement.line, place=Place(span=claim.span, kind="arithmetic"))

    def _is_abridged(self, claim: Claim, subject: Subject) -> bool:
        """A formula that is too long to print whole is right if it shows the terms that a sheet shows."""
        last = claim.links[-1]
        if "⋯" not in last.key or not self.valuer.model.ring.names:
            return False
        for meaning in (own for own in subject.meanings if not own.shape):
            if self.naming.symbols.is_printed_as(self.progress.by_key(meaning)[0], last.key):
                source, place = self.catalogue.sources[meaning.step], Place(span=claim.span, kind="equation")
                line = Line(name_of(self.catalogue, meaning), (meaning.step,), source.question, source.result, claim.text)
                self.lines.append(replace(line, written=Written(), source=last.line, place=place))
                return True
        raise InputError("terms-left-out")

    def _is_equation(self, claim: Claim) -> bool:
        """Judge it, if it is one between the unknowns of a system. It must hold at their true values."""
        if not (links := self._equation_links(claim)):
            return False
        try:
            readings = [own for own in self.valuer.readings(links) if own.unknown]
        except InputError:
            return False
        falsities = [own.chain.false_link(self.faults.exact([own.unknown] if own.unknown else [])) for own in readings]
        pairs = list(zip(readings, falsities))
        if not pairs:
            return False
        valued, false = next((pair for pair in pairs if pair[1] is None), None) or self._likeliest(links, pairs)
        self._equation(claim, links, valued, false)
        return True

    def _equation_links(self, claim: Claim) -> list[Link]:
        valuer, links = self.valuer, claim.links
        if len(links) < 2 or not self.catalogue.unknowns or not all(link.is_readable for link in links):
            return []

        def has_unknowns(link: Link) -> bool:
            return any(is_unknown(own) for name in link.names for own in valuer.options(name).values())

        first, *others = links
        is_named = first.is_one_name or bool(self.naming.symbols.printed(without_logarithm(first.key)[1]))
        if not (has_unknowns(links[-1]) or (has_unknowns(first) and not is_named)):
            return []
        names = [name for link in links for name in link.names]
        if not any(link.has_figures for link in links) and not all(map(valuer.is_settled, names)):
            return links if valuer.model.ring.names and len(names) < len(set(names)) + 9 and len(first.key) > 1 else []
        is_used = len(first.key) == 1 or any(
            first.key[0] == link.key[index] for link in others for index in range(len(link.key))
        )
        return links if not is_named or is_used or (first.is_one_name and valuer.is_settled(first.names[0])) else others

    def _likeliest(
        self, links: Sequence[Link], pairs: Sequence[tuple[Valued, FalseLink | None]]
    ) -> tuple[Valued, FalseLink | None]:
        """Of a wrong equation: in the unknowns that its letter stands for, or else in those that fit it best."""
        if all(self.valuer.is_settled(name) for name in links[0].names):
            question = self.catalogue.by_question.get(self.placer.question or -1, ())
            roles = [
                pair
                for pair in pairs
                if pair[0].unknown and pairs[0][0].unknown and pair[0].unknown.role is pairs[0][0].unknown.role
            ]
            return min(roles, key=lambda pair: pair[0].unknown not in question)
        asked = [pair for pair in pairs if pair[0].unknown in self.catalogue.on_sheet] or pairs
        return min(asked, key=lambda pair: pair[0].chain.misfit(pair[1]) if pair[1] else 0)

    def _equation(self, claim: Claim, links: Sequence[Link], valued: Valued, false: FalseLink | None) -> None:
        step = valued.unknown
        assert step is not None
        source, causes = self.catalogue.sources[step], self._causes(links, valued) if false else ()
        place = Place(
            span=claim.span,
            calculated=True,
            kind="equation",
            causes=causes,
            rests_on=None if false else valued.rests_on,
        )
        sides = (links[false.left].text, links[false.left + 1].text) if false else None
        line = Line(
            f"{source.name} equation", (step,), source.question, source.result, claim.text, Written(false_link=sides)
        )
        line = replace(line, source=links[false.left + 1].line if false else claim.statement.line, place=place)
        self.lines.append(line)
        self.misfits += bool(false)
        self.valuer.settle(links, valued.way)
        if not valued.rests_on and (equation := self.valuer.as_equation(links, valued, false.left if false else 0)):
            if any(equation[:-1]):
                self.valuer.systems.setdefault(step, System(step)).add(equation, line, false is None)

    def _causes(self, links: Sequence[Link], valued: Valued) -> tuple[str, ...]:
        """The mistakes of method whose solution the equation holds at."""
        step, found = valued.unknown, []
        assert step is not None
        for mistake in throughout(self.catalogue.routes.own, region := ancestry([step])):
            solution = entries(mistake.value_in(FollowThrough(), region))
            if self.valuer.holds_at(links, valued, solution):
                found.append(mistake.name)
        return tuple(found)

    def _is_algebraic(self, claim: Claim, subject: Subject, links: list[Link]) -> bool:
        named = sorted((own for own in subject.meanings if is_algebraic(own.step)), key=self.placer.rank)
        if not self.catalogue.has_algebraic or len(named) < len(subject.meanings):
            return False
        links = [link for link in (links if named else claim.links) if link.is_readable or link.has_figures]
        about = named or algebraic.algebraic_names(self.valuer, links)
        if not about or len(links) < (1 if named else 2) or (not named and not any(link.has_figures for link in links)):
            return False
        meaning, false = algebraic.verdict(self.valuer, links, about, bool(named))
        source, name = self.catalogue.sources[meaning.step], name_of(self.catalogue, meaning)
        sides = (claim.links[0].text if claim.links[0] is not false else name, false.text) if false else None
        line = Line(name, (meaning.step,), source.question, source.result, claim.text, Written(false_link=sides))
        self.lines.append(replace(line, source=(false or links[0]).line, place=Place(span=claim.span, kind="equation")))
        return True
