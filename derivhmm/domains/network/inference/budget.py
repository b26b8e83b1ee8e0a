"""Refusing an elimination that cannot fit, before it starts."""

from collections import Counter
from collections.abc import Sequence
from math import prod

from derivhmm import limits
from derivhmm.domains.network.inference.algebra import Values
from derivhmm.domains.network.inference.planning import Nodes, Plan
from derivhmm.domains.network.model.network import Network
from derivhmm.errors import Count, InputError
from derivhmm.exact.budget import Size
from derivhmm.exact.values import Matrix, Ratio, Vector

_NAMED_NODES = 40
_MOST_AXES = 32  # of a NumPy array; only variables with a single value can bring a factor there within its rows
_SURELY_SMALL = 10**9  # products times bits


def _require_rows(network: Network, scope: Nodes) -> None:
    if (rows := prod(map(network.size, scope))) > limits.FACTOR_ROWS:
        names = ", ".join(map(network.name_of, sorted(scope)[:_NAMED_NODES])) + ", ..." * (len(scope) > _NAMED_NODES)
        needed, limit = limits.roughly(rows), Count(limits.FACTOR_ROWS)
        raise InputError("factor-too-large", rows=needed, limit=limit, count=len(scope), names=names)


def as_vector(factor: Values) -> Vector:
    return Vector((factor.num,), factor.den) if isinstance(factor, Ratio) else factor


def size_after(network: Network, tables: Sequence[Vector | Matrix]) -> Size:
    """Of a product with an entry of each."""
    return Size.after(network.ring, *Counter(tables).items())


def require_room(network: Network, tables: Sequence[Vector | Matrix], plan: Plan, kept: Nodes) -> None:
    """`kept` is the scope of the result."""
    _require_rows(network, kept)
    products = plan.products + prod(map(network.size, kept)) * len(plan.left)
    is_surely_small = products < limits.FACTOR_ROWS and not network.ring.names
    rows = [] if is_surely_small else [bucket.rows * network.size(bucket.node) for bucket in plan.buckets]
    if rows:
        largest = plan.buckets[rows.index(max(rows))]
        _require_rows(network, (largest.node, *largest.scope))
    axes = max([len(kept), *[len(bucket.scope) + 1 for bucket in plan.buckets]])
    limits.at_most(_MOST_AXES, axes, "variables in one factor")
    if not (is_surely_small and products * sum([table.den.bit_length() for table in tables]) < _SURELY_SMALL):
        _require_digits(network, size_after(network, tables), len(tables), plan, prod(map(network.size, kept)))


def _require_digits(network: Network, size: Size, tables: int, plan: Plan, rows: int) -> None:
    """A factor's numbers are as long as its share of the tables makes them."""
    shares, kept, passing = [1] * tables, rows * tables, 0
    operations = (plan.products + rows * len(plan.left)) * size.small_product
    for bucket in plan.buckets:
        *_, second, _ = 0, *sorted(shares[place] for place in bucket.inputs)
        shares.append(sum(shares[place] for place in bucket.inputs))
        products = bucket.rows * network.size(bucket.node)
        kept, passing = kept + bucket.rows * shares[-1], max(passing, products * shares[-1])
        operations += products * size.full_product * second // tables if second > 1 else 0
    size.require((kept + passing) // tables + 1, operations)
