"""What is passed over as prose, and what is listed if it is not understood."""

from derivhmm.checking import policy
from derivhmm.checking.matching.chains import Chain
from derivhmm.checking.matching.claims import Claim, ClaimReader
from derivhmm.checking.matching.links import Link
from derivhmm.notes.items import Item, all_items, is_fractional, text_of
from derivhmm.problems import Model

_QUOTED = 160  # characters


def is_whole(link: Link) -> bool:
    return len(link.run) == 1 and (link.run[0].text.isdigit() or link.run[0].text == "∞")


def sums_to_one(chain: Chain) -> bool:
    numbers = [own.value.rational for own in chain.results]
    return abs(sum(own for own in numbers if own is not None) - 1) <= policy.MATCH_SHARE


def is_negative(chain: Chain) -> bool:
    return not chain.ring.names and all(own.value.num * (own.value.den or 1) < 0 for own in chain.results)


def is_definition(claim: Claim) -> bool:
    """Such as q = 1 − p, which claims nothing."""
    first, *others = claim.links
    is_letter = first.is_one_name and len(first.key) == 1 and len(first.key[0]) == 1
    return is_letter and len(others) == 1 and others[0].has_words and not others[0].names and len(others[0].run) < 4


def _is_announced(claim: Claim) -> bool:
    lead = claim.statement.lead
    return bool(lead) and (lead[-1].kind == "sign" or (lead[-1].text == ":" and bool(claim.cues.roles)))


def is_in_passing(claim: Claim, is_named: bool, model: Model) -> bool:
    """Whether it is only whole numbers among words, such as a list of observations, or a label in a table."""
    values = [link.text for link in claim.links if not link.is_formula]
    if not (is_named or claim.cues.roles) and len(values) == 1 and values[0] in model.labels:
        return True
    if (
        len(claim.links) > 1
        or claim.pattern
        or _is_announced(claim)
        or claim.statement.lead[-1:]
        and claim.statement.lead[-1].text == ":"
    ):
        return False
    return not claim.links[0].has_decimals and not any(
        item.text in ("/", "%") for item in all_items(claim.links[0].run)
    )


def looks_like_a_calculation(claim: Claim, reader: ClaimReader, model: Model) -> bool:
    items = [item for link in claim.links if link.has_figures for item in all_items(link.run)]
    numbers = [item for item in items if item.kind == "number"]
    is_calculated = any(item.kind == "operator" for item in items)
    if not numbers or (model.ring.names and claim.has_range):
        return False
    if not any(map(is_fractional, numbers)):
        if not is_calculated and (claim.pattern or {item.text for item in numbers} <= set(model.labels)):
            return claim.pattern != () and all(reader.labels.find(key) is not None for key in claim.labels[1:])
        is_in_sentence = bool(claim.statement.trail) or len(claim.statement.lead) > 2
        is_general = any(link.is_general or (link.has_words and link.has_figures) for link in claim.links)
        if all(item.text in ("0", "1") for item in numbers) and (is_in_sentence or is_general):
            return False
        if any("Σ" in link.key or ("t" in link.key[1:] and link.is_formula) for link in claim.links):
            return False
    if len(claim.links) > 1 or claim.pattern or _is_announced(claim):
        return True
    if len(numbers) > 1:
        return any(map(is_fractional, numbers)) and (
            is_calculated or items[0].kind == "group" or not claim.statement.trail
        )
    return _is_probability(numbers[0])


def _is_probability(item: Item) -> bool:
    """A figure in a sentence, with so many digits that it is some result."""
    whole, _, decimals = item.text.replace(",", ".").partition(".")
    return whole in ("", "0") and len(decimals.lstrip("0")) >= policy.MATCH_DIGITS


def quoted_in_full(claim: Claim) -> str:
    """With the words that lead up to it."""
    lead = text_of(claim.statement.lead[-8:]).lstrip(",;:. ")
    text = f"{lead} {claim.text}".strip()
    return text if len(text) <= _QUOTED else f"{text[: _QUOTED - 1]}…"
