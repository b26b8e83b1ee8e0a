"""Statements about closed forms and irrational numbers, each link of which must be the value that is named."""

from collections.abc import Sequence

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.matching.catalogue import Meaning
from derivhmm.checking.matching.cells import Cells, Spreader, scalar
from derivhmm.checking.matching.links import Link
from derivhmm.checking.matching.valuing import Valuer
from derivhmm.checking.rounding.closed_forms import are_one_formula
from derivhmm.checking.written.typed import plain_decimal
from derivhmm.errors import InputError
from derivhmm.exact.decimals import power_of_ten
from derivhmm.exact.expression import Operation
from derivhmm.notes.items import key_of
from derivhmm.trace import flat_entries, is_algebraic


def _cells(meaning: Meaning) -> Cells:
    values = flat_entries(meaning.step, meaning.step.value)
    return Cells(tuple(size for size in meaning.shape if size > 1), [values[cell] for cell in meaning.cells])


def algebraic_names(valuer: Valuer, links: Sequence[Link]) -> list[Meaning]:
    """What the names inside the links may mean, among such values."""
    keys = (key_of(valuer.grammar.names[name]) for link in links for name in link.names)
    return [own for key in keys for own in valuer.naming.symbols.printed(key) if is_algebraic(own.step)]


def verdict(
    valuer: Valuer, links: Sequence[Link], about: Sequence[Meaning], is_subject: bool
) -> tuple[Meaning, Link | None]:
    """The meaning under which every link holds; or else the likeliest, with its first false link."""
    verdicts, errors = [], []
    for meaning in about:
        try:
            verdicts.append((meaning, _false_link(valuer, links, meaning, is_subject)))
        except InputError as error:
            errors.append(error)
    if not verdicts:
        raise errors[0]
    return next((pair for pair in verdicts if pair[1] is None), verdicts[0])


def _false_link(valuer: Valuer, links: Sequence[Link], about: Meaning, is_subject: bool) -> Link | None:
    """The first link that is not the subject's value or, in an equation about it, that is not the first link's."""

    def named(name: str) -> Cells | None:
        if name not in valuer.grammar.names:
            return scalar(valuer.model.values.get(name, name))
        items = valuer.grammar.names[name]
        _, *index = key = key_of(items)
        if len(items) == 2 and any(item.text == "," for item in items[1].inner) and not valuer.naming.symbols.printed(key):
            return scalar(Operation("δ", tuple(spread(valuer.grammar.link(items[1].inner)).parts)))
        if not index:
            return scalar(name) if is_subject else _cells(about)
        found = [own for own in valuer.naming.symbols.printed(key) if is_algebraic(own.step)]
        return _cells(found[0]) if found else None

    spread = Spreader(named, valuer.value)
    sides = [spread(link.expression) for link in links]
    right = _cells(about) if is_subject else sides[0]
    for link, side in zip(links, sides):
        if side.shape != right.shape:
            raise InputError("shapes-differ")
        for theirs, ours in zip(side.parts, right.parts):
            figure = plain_decimal(theirs)
            within = policy.CLOSE_UNITS * power_of_ten(figure.exponent) if figure and figure.exponent < 0 else fmpq(0)
            if not are_one_formula(theirs, ours, about.step, valuer.model, within):
                return link
    return None
