"""A network file as a problem, and a problem file that names one."""

from pathlib import Path

from derivhmm.domains.network.files.bif import read_bif
from derivhmm.domains.network.files.imported import FileWithNetwork, Imported
from derivhmm.domains.network.files.xmlbif import read_xmlbif
from derivhmm.domains.network.model.build import VARIABLES
from derivhmm.errors import InputError, within
from derivhmm.reading.fields import as_text, keyword
from derivhmm.reading.yaml_file import YamlFile
from derivhmm.textfiles import about, read_text

_EXPORTED = {"rows": "rounded"}  # such a file is an export of floats


def _imported(path: str | Path) -> Imported:
    text, network = read_text(path), Imported(str(path))
    with about(path):
        (read_xmlbif if text.lstrip().startswith("<") else read_bif)(text, network)
        if not network.variables:
            raise InputError("no-variables")
    return network


def read_network_file(path: str | Path) -> YamlFile:
    network = _imported(path)
    return FileWithNetwork(str(path), "", {VARIABLES: network.variables, **_EXPORTED}, network)


def with_its_network(file: YamlFile) -> YamlFile:
    """With the variables in place of the name of their file, so that an exam stores them."""
    keys = {keyword(key): key for key in file.data}
    with file.locating(), within("network"):
        if VARIABLES in keys:
            raise InputError("keys-exclude", name="network", other=VARIABLES)
        name = as_text(file.data[keys["network"]])
    network = _imported(Path(file.path).parent / name)
    own = {key: value for key, value in file.data.items() if key != keys["network"]}
    defaults = {} if "rows" in keys else _EXPORTED
    return FileWithNetwork(file.path, file.text, {VARIABLES: network.variables, **defaults, **own}, network)
