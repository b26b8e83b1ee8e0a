"""The letters that a sheet brings in itself, kept apart from the user's parameters."""

import re
from functools import lru_cache

_NAMES = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau"
# TeX's name for each letter.
GREEK = dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", f"{_NAMES} upsilon varphi chi psi omega".split()))
# The sheet's own letters that can stand beside a parameter, and those that it may take instead.
_GREEK, _SPARE_GREEK = "αβγδλξπψ", "μνκρστωηζθχφιΛΓ"
_LATIN, _SPARE_LATIN = "hki", "guvwzrcdl"


@lru_cache(maxsize=64)
def replacements(names: tuple[str, ...]) -> dict[str, str]:
    """For each of the sheet's letters that one of these parameters has taken, a free one."""
    stems = {re.sub(r"_?\d+$", "", name) for name in names}
    spelt = GREEK | {"φ": "phi", "Λ": "Lambda", "Γ": "Gamma"}

    def matched(own: str, spare: str) -> dict[str, str]:
        taken = {letter for letter in own + spare if letter in stems or spelt.get(letter) in stems}
        return dict(zip((letter for letter in own if letter in taken), (free for free in spare if free not in taken)))

    return matched(_GREEK, _SPARE_GREEK) | matched(_LATIN, _SPARE_LATIN)


def own_letter(letter: str, names: tuple[str, ...]) -> str:
    return replacements(names).get(letter, letter)
