"""Refusing an elimination that cannot fit, before it starts."""

from collections import Counter
from collections.abc import Sequence
from math import prod

from derivhmm import limits
from derivhmm.domains.network.inference.context import Factor
from derivhmm.domains.network.inference.planning import Nodes, Plan
from derivhmm.domains.network.model.network import Network
from derivhmm.errors import Count, InputError
from derivhmm.exact.budget import Size
from derivhmm.exact.values import Matrix, Ratio, Vector

_NAMED_NODES = 40
_SURELY_SMALL = 10**8  # products times bits


def require_rows(network: Network, scope: Nodes) -> None:
    if (rows := prod(map(network.size, scope))) > limits.FACTOR_ROWS:
        names = ", ".join(map(network.name_of, sorted(scope)[:_NAMED_NODES])) + ", ..." * (len(scope) > _NAMED_NODES)
        needed, limit = limits.roughly(rows), Count(limits.FACTOR_ROWS)
        raise InputError("factor-too-large", rows=needed, limit=limit, count=len(scope), names=names)


def size_after(network: Network, factors: Sequence[Factor]) -> Size:
    """Of a product with an entry of each."""
    sources = Counter((factor.step.source or factor.step) for factor in factors)
    return Size.after(network.ring, *((_as_table(step.value), times) for step, times in sources.items()))


def _as_table(value: Ratio | Vector | Matrix) -> Vector | Matrix:
    return Vector.of([value]) if isinstance(value, Ratio) else value


def require_room(network: Network, tables: Sequence[Factor], plan: Plan, kept: Nodes) -> None:
    """`kept` is the scope of the result."""
    require_rows(network, kept)
    products = plan.products + prod(map(network.size, kept)) * len(plan.left)
    if not network.ring.names and products < limits.FACTOR_ROWS:
        bits = sum([factor.step.value.den.bit_length() for factor in tables])
        if products * bits < _SURELY_SMALL:
            return
    rows = [bucket.rows * network.size(bucket.node) for bucket in plan.buckets]
    if rows:
        largest = plan.buckets[rows.index(max(rows))]
        require_rows(network, (largest.node, *largest.scope))
    # A factor's numbers are as long as its share of the tables makes them.
    shares, size = [1] * len(tables), size_after(network, tables)
    numbers, passing, operations = prod(map(network.size, kept)) * len(tables), 0, products * size.small_product
    for bucket, count in zip(plan.buckets, rows):
        *_, second, _ = 0, *sorted(shares[place] for place in bucket.inputs)
        shares.append(sum(shares[place] for place in bucket.inputs))
        numbers, passing = numbers + bucket.rows * shares[-1], max(passing, count * shares[-1])
        operations += count * size.full_product * second // len(tables) if second > 1 else 0
    size.require((numbers + passing) // len(tables) + 1, operations)
