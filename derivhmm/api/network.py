"""`Network`. Its arguments are the keys of a problem file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from derivhmm.api.model import Model
from derivhmm.domains import network_domain
from derivhmm.errors import InputError, quoted
from derivhmm.problems import language_asked_in, speaking
from derivhmm.problems.problem_file import read_problem

if TYPE_CHECKING:
    from derivhmm.domains.network.model import network


class Network(Model):
    """A Bayesian network, static or dynamic. `variables` has each one's `values`, `given` and `table`, by name."""

    def __init__(self, variables: Mapping[str, Any], **keys: Any) -> None:
        with speaking(language_asked_in(keys)):
            self._adopt(read_problem(network_domain(), {"variables": variables, **keys}))

    @classmethod
    def from_pgmpy(cls, model: Any, **keys: Any) -> Self:
        """From a DiscreteBayesianNetwork or a DynamicBayesianNetwork. A row off only by rounding is rescaled."""
        with speaking(language_asked_in(keys)):
            if not (hasattr(model, "cpds") and hasattr(model, "predecessors")):
                raise InputError("not-pgmpy")
            read = _dynamic_variables if hasattr(model, "get_inter_edges") else _variables
            return cls(read(model), **{"rows": "rounded", **keys})

    @property
    def _network(self) -> network.Network:
        from derivhmm.domains.network.model.network import network_of

        return network_of(self._problem)

    @property
    def variables(self) -> dict[str, tuple[str, ...]]:
        """Each one's values, by its name."""
        return {own.name: tuple(own.values) for own in self._network.variables}

    def __repr__(self) -> str:
        names = list(self.variables)
        return f"<Network of {', '.join(names[:10])}{', ...' if len(names) > 10 else ''}>"


def _rows(cpd: Any, values: Mapping[Any, Any]) -> Any:
    """pgmpy has a column for each combination of the parents' values, which it may list in an order of its own."""
    if not hasattr(cpd, "get_values"):
        raise InputError("not-pgmpy")
    table = cpd.values
    for axis, variable in enumerate(cpd.variables):
        own = list(cpd.state_names[variable])
        if variable in values and own != values[variable]:
            if sorted(map(str, own)) != sorted(map(str, values[variable])):
                raise InputError("values-disagree", name=quoted(variable))
            table = table.take(list(map(own.index, values[variable])), axis)
    rows = table.reshape(len(table), -1).T
    return rows if len(cpd.variables) > 1 else rows[0]


def _variables(model: Any) -> dict[str, Any]:
    tables = {cpd.variable: cpd for cpd in model.cpds if hasattr(cpd, "state_names")}
    if len(tables) < len(model.cpds):
        raise InputError("not-pgmpy")
    values = {name: list(own) for cpd in tables.values() for name, own in cpd.state_names.items()}
    values |= {node: list(cpd.state_names[node]) for node, cpd in tables.items()}
    variables = {}
    for node in model.nodes:
        keys = {"values": values.get(node), "given": list(map(str, model.predecessors(node)))}
        if cpd := tables.get(node):
            keys |= {"given": list(map(str, cpd.variables[1:])), "table": _rows(cpd, values)}
        variables[str(node)] = keys
    return variables


def _dynamic_variables(model: Any) -> dict[str, Any]:
    """pgmpy's first slice has every variable, sensors included, so it is time 1 here."""
    tables = {tuple(cpd.variable): cpd for cpd in model.cpds}
    values = {cpd.variable: list(cpd.state_names[cpd.variable]) for cpd in model.cpds}
    variables = {}
    for (name, time), cpd in tables.items():
        if time == 1 or (name, 1) not in tables:
            parents = [tuple(own) for own in cpd.variables[1:]]
            given = [str(parent) + ("(t-1)" if own < time else "") for parent, own in parents]
            variables[str(name)] = {"values": values[cpd.variable], "given": given, "table": _rows(cpd, values)}
            if time == 1 and (first := tables.get((name, 0))):
                if [own[0] for own in first.variables[1:]] != [parent for parent, own in parents if own == 1]:
                    raise InputError("slices-disagree", name=quoted(name))
                variables[str(name)]["initial"] = _rows(first, values)
    return variables
