"""A network as the keys of a problem file."""

from itertools import product
from typing import Any

from derivhmm.domains.network.model.evidence import reading_text
from derivhmm.domains.network.model.network import Network, Table, Variable
from derivhmm.problems import Evidence


def as_keys(network: Network, evidence: Evidence) -> dict[str, Any]:
    variables = {variable.name: _declaration(network, variable) for variable in network.variables}
    readings = [reading_text(network, reading) for reading in evidence]
    return {"variables": variables} | ({"evidence": readings} if readings else {})


def _declaration(network: Network, variable: Variable) -> dict[str, Any]:
    given = [network.variables[own.variable].name + ("(t-1)" if own.lag else "") for own in variable.table.parents]
    keys = {"values": list(variable.values)} | ({"given": given} if given else {})
    return keys | {table.key: _table(network, table) for table in variable.tables if table.numbers}


def _table(network: Network, table: Table) -> Any:
    rows = list(map(network.typed_row, table.rows))
    if not table.parents:
        return rows[0]
    given = [network.variables[parent.variable].values for parent in table.parents]
    if any(" " in label or "," in label for labels in given for label in labels):
        return rows  # in order, since such names could be read in two ways
    return dict(zip(map(" ".join, product(*given)), rows))
