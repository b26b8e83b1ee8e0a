"""Long products of matrices, as balanced trees in which equal subtrees are computed once."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from operator import mul
from typing import Any

from flint import fmpz, fmpz_mat

from derivhmm.exact.ring import Rows


@dataclass(frozen=True)
class _Polynomials:
    """python-flint has no matrix of polynomials."""

    rows: Rows

    def __mul__(self, other: "_Polynomials") -> "_Polynomials":
        columns = list(zip(*other.rows))
        return _Polynomials([[sum(map(mul, row, column)) for column in columns] for row in self.rows])

    def tolist(self) -> Rows:
        return self.rows


def block(rows: Rows) -> Any:
    """Numerators as a matrix that multiplies with `*` and comes back with `tolist`."""
    return fmpz_mat(rows) if isinstance(rows[0][0], fmpz) else _Polynomials(rows)


def ordered_product(keys: Sequence[Hashable], factors: Mapping[Any, Any]) -> Any:
    """`factors[key]` multiplied over the keys, from left to right."""
    known: Any = factors
    while len(keys) > 1:
        pairs = list(zip(keys[::2], keys[1::2]))
        indices = {pair: index for index, pair in enumerate(dict.fromkeys(pairs))}
        merged = [known[left] * known[right] for left, right in indices]
        shorter = list(map(indices.__getitem__, pairs))
        if len(keys) % 2:
            shorter.append(len(merged))
            merged.append(known[keys[-1]])
        keys, known = shorter, merged
    return known[keys[0]]
