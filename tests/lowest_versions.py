"""Prints pip constraints that hold each dependency at the lowest version that pyproject.toml allows."""

import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for dependency in project["dependencies"]:
        name, lowest = dependency.split(">=")
        print(f"{name}=={lowest}")
