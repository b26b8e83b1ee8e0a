"""Claims about closed forms, irrational numbers and formulas too long to print. Each link must be the value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.lines import Place
from derivhmm.checking.matching.claims.cells import Cells, Spreader, scalar
from derivhmm.checking.matching.claims.claims import Claim
from derivhmm.checking.matching.claims.links import Link
from derivhmm.checking.matching.known.catalogue import Meaning
from derivhmm.checking.matching.ledger import Ledger
from derivhmm.checking.matching.position import Position
from derivhmm.checking.matching.subjects import Subject
from derivhmm.checking.matching.valuing import Valuer
from derivhmm.checking.rounding.closed_forms import are_one_formula
from derivhmm.checking.written.typed import plain_decimal
from derivhmm.errors import InputError
from derivhmm.exact.decimals import power_of_ten
from derivhmm.exact.expression import Operation
from derivhmm.notes.items import items_of, key_of, text_of
from derivhmm.trace import flat_entries, is_algebraic


@dataclass
class Algebraic:
    valuer: Valuer
    position: Position
    ledger: Ledger

    def take(self, claim: Claim, subject: Subject) -> bool:
        """Judge the claim, if it is of this kind, and say whether it was."""
        if self.valuer.model.ring.names and "⋯" in claim.links[-1].key:
            self._abridged(claim, subject)
            return True
        named = sorted((own for own in subject.meanings if is_algebraic(own.step)), key=self.position.rank)
        if not self.ledger.catalogue.has_algebraic or len(named) < len(subject.meanings):
            return False
        links = [
            own for own in claim.links if (own.is_readable or own.has_figures) and not (named and own is subject.link)
        ]
        about = named or [own for link in links for name in link.names for own in self._meanings(name)]
        if not (about and links) or not (named or (len(links) > 1 and any(link.has_figures for link in links))):
            return False
        self._add(claim, *self._verdict(links, about, bool(named)))
        return True

    def _add(self, claim: Claim, meaning: Meaning, false: Link | None) -> None:
        name, first = self.ledger.catalogue.name_of(meaning), claim.links[0]
        sides = (name if false is first else first.text, false.text) if false else None
        line = self.ledger.statement(claim, name, meaning.step, Place(kind="equation"), sides)
        self.ledger.add(replace(line, source=false.line) if false else line)

    def _abridged(self, claim: Claim, subject: Subject) -> None:
        """It is right if it shows the terms that a sheet shows."""
        for meaning in (own for own in subject.meanings if not own.shape and not is_algebraic(own.step)):
            if self.valuer.naming.symbols.is_printed_as(self.position.progress.by_key(meaning)[0], claim.links[-1].key):
                return self._add(claim, meaning, None)
        raise InputError("terms-left-out")

    def _meanings(self, name: str) -> list[Meaning]:
        found = self.valuer.naming.symbols.printed(key_of(self.valuer.grammar.names[name]))
        return [own for own in found if is_algebraic(own.step)]

    def _verdict(self, links: Sequence[Link], about: Sequence[Meaning], is_named: bool) -> tuple[Meaning, Link | None]:
        """The meaning under which every link holds; or else the likeliest, with its first false link."""
        verdicts, errors = [], []
        for meaning in about:
            try:
                verdicts.append((meaning, self._false_link(links, meaning, is_named)))
            except InputError as error:
                errors.append(error)
        if not verdicts:
            raise errors[0]
        return next((pair for pair in verdicts if pair[1] is None), verdicts[0])

    def _false_link(self, links: Sequence[Link], about: Meaning, is_named: bool) -> Link | None:
        """The first that is not the named value or, in an equation about that, is not the first link's."""
        valuer = self.valuer

        def named(name: str) -> Cells | None:
            if (items := valuer.grammar.names.get(name)) is None:
                return scalar(valuer.model.values.get(name, name))
            if len(items) == 1:
                return scalar(name) if is_named else _cells(about)
            if found := self._meanings(name):
                return _cells(found[0])
            indices = spread(valuer.grammar.link(items_of(text_of(items[1].inner))))  # an index has no decimal comma
            return scalar(Operation("δ", tuple(indices.parts))) if indices.shape == (2,) else None

        spread = Spreader(named, valuer.value)
        sides = [spread(link.expression) for link in links]
        right = _cells(about) if is_named else sides[0]
        for link, side in zip(links, sides):
            if side.shape != right.shape:
                raise InputError("shapes-differ")
            for theirs, ours in zip(side.parts, right.parts):
                figure = plain_decimal(theirs)
                unit = power_of_ten(figure.exponent) if figure and figure.exponent < 0 else fmpq(0)
                if not are_one_formula(theirs, ours, about.step, valuer.model, policy.CLOSE_UNITS * unit):
                    return link
        return None


def _cells(meaning: Meaning) -> Cells:
    values = flat_entries(meaning.step, meaning.step.value)
    return Cells(tuple(size for size in meaning.shape if size > 1), [values[cell] for cell in meaning.cells])
