"""Refusing an elimination that cannot fit, before it starts."""

from collections import Counter
from collections.abc import Sequence
from math import prod

from derivhmm import limits
from derivhmm.domains.network.inference.algebra import Values
from derivhmm.domains.network.inference.planning import Nodes, Plan
from derivhmm.domains.network.model.network import Network
from derivhmm.errors import Count, InputError, Message
from derivhmm.exact.budget import Size
from derivhmm.exact.values import Matrix, Ratio, Vector

_NAMED_NODES = 40
_MOST_AXES = 32  # of a NumPy array; only variables with a single value can bring a factor there within its rows
_SURELY_SMALL = 10**9  # products times bits


def _named(network: Network, scope: Nodes) -> dict[str, object]:
    """For a message about a factor."""
    names = ", ".join(map(network.name_of, sorted(scope)[:_NAMED_NODES])) + ", ..." * (len(scope) > _NAMED_NODES)
    return {"rows": limits.roughly(prod(map(network.size, scope))), "count": len(scope), "names": names}


def _require_rows(network: Network, scope: Nodes) -> None:
    if prod(map(network.size, scope)) > limits.FACTOR_ROWS:
        raise InputError(Message("factor-too-large", limit=Count(limits.FACTOR_ROWS), **_named(network, scope)))


def _largest(network: Network, plan: Plan, kept: Nodes) -> Nodes:
    """The scope of the largest product."""
    scopes = [kept, *((bucket.node, *bucket.scope) for bucket in plan.buckets)]
    return max(scopes, key=lambda scope: prod(map(network.size, scope)))


def as_vector(factor: Values) -> Vector:
    return Vector((factor.num,), factor.den) if isinstance(factor, Ratio) else factor


def size_after(network: Network, tables: Sequence[Vector | Matrix]) -> Size:
    """Of a product with an entry of each."""
    return Size.after(network.ring, *Counter(tables).items())


def require_room(network: Network, tables: Sequence[Vector | Matrix], plan: Plan, kept: Nodes) -> None:
    """`kept` is the scope of the result."""
    products = plan.products + prod(map(network.size, kept)) * max(1, len(plan.left))
    is_surely_small = products < limits.FACTOR_ROWS and not network.ring.names
    if not is_surely_small:
        _require_rows(network, _largest(network, plan, kept))
    axes = max([len(kept), *[len(bucket.scope) + 1 for bucket in plan.buckets]])
    limits.at_most(_MOST_AXES, axes, "variables in one factor")
    if not (is_surely_small and products * sum([table.den.bit_length() for table in tables]) < _SURELY_SMALL):
        _require_digits(network, size_after(network, tables), len(tables), plan, kept)


def _require_digits(network: Network, size: Size, tables: int, plan: Plan, result: Nodes) -> None:
    """A factor's numbers are as long as its share of the tables makes them."""
    rows = prod(map(network.size, result))
    shares, kept, passing = [1] * tables, rows * tables, 0
    operations = (plan.products + rows * len(plan.left)) * size.small_product
    for bucket in plan.buckets:
        *_, second, _ = 0, *sorted(shares[place] for place in bucket.inputs)
        shares.append(sum(shares[place] for place in bucket.inputs))
        products = bucket.rows * network.size(bucket.node)
        kept, passing = kept + bucket.rows * shares[-1], max(passing, products * shares[-1])
        operations += products * size.full_product * second // tables if second > 1 else 0
    advice = None
    if not network.is_dynamic:
        advice = Message("largest-factor", **_named(network, _largest(network, plan, result)))
    size.require((kept + passing) // tables + 1, operations, advice)
