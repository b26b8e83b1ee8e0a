"""Progress of the commands that take long."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(items: Iterable[Any], count: int) -> Iterable[Any]:
    """Shown only in a terminal, and only once a run has taken a second."""
    yield from tqdm(items, total=count, delay=1, disable=None, leave=False)
