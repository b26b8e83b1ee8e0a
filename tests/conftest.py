import os
import shutil
from collections import namedtuple
from pathlib import Path

import pytest

from derivhmm.cli.main import main

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
UMBRELLA = """\
states: [rain, dry]
alphabet: [u, n]
prior: [0.5, 0.5]
transition:
  rain: [0.7, 0.3]
  dry: [0.3, 0.7]
emission:
  rain: [0.9, 0.1]
  dry: [0.2, 0.8]
evidence: [u, u, n]
questions:
  - filter 2
"""
Run = namedtuple("Run", "status out err")


def needs(program):
    """Under CI nothing is skipped: a missing program fails there."""
    return pytest.mark.skipif(not shutil.which(program) and not os.environ.get("CI"), reason=f"needs {program}")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in a scratch folder, which is also the working directory."""
    monkeypatch.chdir(tmp_path)

    def write_file(content, name="problem.yaml"):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write_file


@pytest.fixture
def run(write, capsys):
    def run_command(*arguments):
        status = main(list(map(str, arguments)))
        return Run(status, *capsys.readouterr())

    return run_command
