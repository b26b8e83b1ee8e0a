"""What Python's arguments can leave unsaid: labels that the tables carry, and observations in hmmlearn's forms."""

from collections.abc import Mapping
from typing import Any

from derivhmm.errors import InputError, quoted
from derivhmm.reading.containers import as_list, is_frame, is_series, labelled, labels_on, unwrapped
from derivhmm.reading.pasted import row_items, table_rows


def is_table(raw: Any) -> bool:
    """Whether it has rows of several entries, which a list of states does not."""
    if is_frame(raw := unwrapped(raw)) or isinstance(raw, Mapping):
        return True
    if not (isinstance(raw, str | list | tuple) or hasattr(raw, "shape")) or not (rows := table_rows(raw)):
        return False
    if isinstance(raw, str):
        is_square = all(len(row_items(row, len(rows))) == len(rows) for row in rows)
        return len(rows) > 1 and is_square and any(map(str.isdigit, raw))
    return as_list(rows[0]) is not None


def row_labels(table: Any) -> list[Any] | None:
    """The table's own labels, or else numbers from 0."""
    if is_frame(table):
        own = labels_on(table.index) or (labels_on(table.columns) if len(table) == len(table.columns) else None)
        return own or list(range(len(table)))
    table = labelled(table)
    if isinstance(table, Mapping):
        return list(table)
    return list(range(len(rows))) if (rows := table_rows(table)) else None


def column_labels(table: Any) -> list[Any] | None:
    if is_frame(table):
        return list(table.columns)
    table = labelled(table)
    rows = list(table.values()) if isinstance(table, Mapping) else table_rows(table)
    if not rows:
        return None
    if all(isinstance(row, Mapping) or is_series(row) for row in rows):
        return list(dict.fromkeys(label for row in rows for label in dict(row)))
    return list(range(len(row_items(rows[0], 2))))


def from_one_hot(evidence: Any, alphabet: tuple[str, ...]) -> Any:
    """Rows with a single 1, as labels. Other evidence stays as it is."""
    if not (steps := as_list(evidence)) or len(as_list(steps[0]) or ()) != len(alphabet):
        return steps or evidence
    rows = [as_list(step) or [] for step in steps]
    for row in rows:
        if len(row) != len(alphabet) or row.count(1) != 1 or row.count(0) != len(row) - 1:
            raise InputError("not-one-hot", row=quoted(row))
    return [alphabet[row.index(1)] for row in rows]
