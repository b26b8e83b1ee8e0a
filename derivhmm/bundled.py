"""The folders that come with the package: inside it in a wheel, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES, EXAMPLES = _ROOT / "templates", _ROOT / "examples"
