"""PyYAML's fast classes where it was built with libyaml, and else its own."""

from typing import Any

import yaml

TextLoader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
SafeDumper: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
