"""The kinds of model, a folder each. Nothing below this layer imports one."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from derivhmm.domains.markov.domain import MarkovDomain
from derivhmm.domains.markov.questions import TASKS
from derivhmm.problems.domain import Domain
from derivhmm.reading.fields import keyword
from derivhmm.reading.yaml_file import YamlFile, read_yaml

MARKOV = MarkovDomain(TASKS)
NETWORK_SUFFIXES = (".bif", ".xml", ".bifxml", ".xmlbif")


def network_domain() -> Domain:
    from derivhmm.domains.network.domain import NETWORK  # loaded late, since most files need none of it

    return NETWORK


def every_domain() -> list[Domain]:
    return [MARKOV, network_domain()]


def _keys_of(raw: object) -> list[str]:
    return list(map(keyword, raw)) if isinstance(raw, Mapping) else []


def domain_of(raw: object) -> Domain:
    """The kind of model that the data of a problem file describe, even if its first key is misspelt."""
    keys = _keys_of(raw)
    if "states" in keys or "grid" in keys:
        return MARKOV
    return network_domain() if "network" in keys or get_close_matches("variables", keys, cutoff=0.8) else MARKOV


def read_problem_file(path: str | Path) -> YamlFile:
    """A problem file, with the network that it names; or a network file alone."""
    file = None if Path(path).suffix.lower() in NETWORK_SUFFIXES else read_yaml(path)
    if file and "network" not in _keys_of(file.data):
        return file
    from derivhmm.domains.network.files import opening

    return opening.with_its_network(file) if file else opening.read_network_file(path)
