"""The letters that a sheet brings in itself, kept apart from the user's parameters."""

import re
from collections.abc import Iterable
from functools import lru_cache

# Each of the sheet's own letters that can stand beside a parameter, with the names that print as it.
_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "λ": "lambda", "ξ": "xi", "π": "pi", "ψ": "psi"}
_SPARE_GREEK = {"μ": "mu", "ν": "nu", "κ": "kappa", "ρ": "rho", "σ": "sigma", "τ": "tau", "ω": "omega", "η": "eta"}
_SPARE_GREEK |= {"ζ": "zeta", "θ": "theta", "χ": "chi", "φ": "phi", "ι": "iota", "Λ": "Lambda", "Γ": "Gamma"}
_LATIN, _SPARE_LATIN = "hki", "guvwzrcdl"


@lru_cache(maxsize=64)
def replacements(names: tuple[str, ...]) -> dict[str, str]:
    """For each of the sheet's letters that one of these parameters has taken, a free one."""
    stems = {re.sub(r"_?\d+$", "", name) for name in names}

    def matched(own: Iterable[str], spare: Iterable[str], spelt: dict[str, str]) -> dict[str, str]:
        taken = {letter for letter in (*own, *spare) if letter in stems or spelt.get(letter) in stems}
        return dict(zip((letter for letter in own if letter in taken), (free for free in spare if free not in taken)))

    return matched(_GREEK, _SPARE_GREEK, _GREEK | _SPARE_GREEK) | matched(_LATIN, _SPARE_LATIN, {})


def own_letter(letter: str, names: tuple[str, ...]) -> str:
    return replacements(names).get(letter, letter)
