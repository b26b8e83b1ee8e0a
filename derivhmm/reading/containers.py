"""Python's containers as plain lists and mappings. One that is not known here is refused, never iterated on trust."""

from collections.abc import Iterable, Iterator, Mapping, MappingView, Sequence
from math import prod
from typing import Any

from derivhmm import limits
from derivhmm.errors import InputError, quoted


class HasValue:
    """An answer, which may be given back as input."""

    value: Any


def unwrapped(raw: Any) -> Any:
    return raw.value if isinstance(raw, HasValue) else raw


def _library_of(raw: Any) -> str:
    """Found without importing any of them."""
    known = (kind.__module__.partition(".")[0] for kind in type(raw).__mro__)
    return next((name for name in known if name in ("numpy", "pandas", "scipy", "sympy", "torch", "jax")), "")


def is_frame(raw: Any) -> bool:
    return hasattr(raw, "columns") and _library_of(raw) == "pandas"


def is_series(raw: Any) -> bool:
    return hasattr(raw, "iloc") and not hasattr(raw, "columns") and _library_of(raw) == "pandas"


def as_list(raw: Any) -> list[Any] | None:
    """The items in order, if `raw` is a sequence or an array; None if it is text, a mapping or a single value."""
    if isinstance(raw, list):
        return raw
    if hasattr(raw := unwrapped(raw), "toarray"):
        return _array_items(raw)
    if isinstance(raw, str | bytes | Mapping):
        return None
    if hasattr(raw, "rows") and _library_of(raw) == "sympy":
        return list(raw.tolist())
    if not isinstance(raw, Iterable):
        return None
    if isinstance(raw, Sequence | Iterator | MappingView) or _library_of(raw) == "sympy":
        return list(raw)
    if _library_of(raw) and len(getattr(raw, "columns", ())) <= 1:
        return _array_items(raw)
    kind = type(raw).__name__
    if isinstance(raw, set | frozenset):
        raise InputError("container-unordered", kind=kind)
    raise InputError("container-unknown", kind=kind)


def _array_items(raw: Any) -> list[Any] | None:
    import numpy

    if hasattr(raw, "toarray"):
        limits.at_most(limits.TABLE_ENTRIES, prod(raw.shape), "entries in one table")
        raw = raw.toarray()
    if isinstance(raw, numpy.ma.MaskedArray):
        return raw.tolist() if raw.ndim else None
    array = numpy.asarray(raw)
    if not array.ndim:
        return None
    # A short float keeps its type, or it would show digits that it never had.
    return list(array) if array.dtype in ("float32", "float16") else array.tolist()


def with_gaps(raw: Any) -> Any:
    """A Series or a DataFrame of observations, with None where one is missing and with whole numbers whole."""
    if not (is_series(raw) or is_frame(raw)):
        return raw
    return raw.convert_dtypes().astype(object).where(raw.notna(), None)


def labels_on(axis: Any) -> list[Any] | None:
    """The labels on a pandas index, unless it only counts from 0."""
    labels = list(axis)
    if len(set(labels)) < len(labels):
        raise InputError("given-twice", name=quoted(next(label for label in labels if labels.count(label) > 1)))
    return None if labels == list(range(len(labels))) else labels


def labelled(raw: Any, *axes: Sequence[str]) -> Any:
    """A Series or a DataFrame as mappings by its labels, for a value with these `axes`; anything else as it is."""
    if hasattr(raw := unwrapped(raw), "toarray"):
        return as_list(raw)  # one kind of sparse matrix is a dict, by pairs of indices
    if is_frame(raw):
        if len(axes) < 2:
            return labelled(_only_line_of(raw), *axes)
        return _keyed(raw.index, [_keyed(raw.columns, row, axes[1]) for row in _rows_of(raw)], axes[0])
    if isinstance(raw, list | tuple) and len(axes) == 1 and len(raw) == 1 and isinstance(raw[0], Mapping):
        return raw[0]  # the only stationary distribution
    if isinstance(raw, list | tuple) and len(axes) == 2 and raw and all(map(is_series, raw)):
        names = [str(row.name) for row in raw]
        return dict(zip(names, raw)) if sorted(names) == sorted(axes[0]) else raw
    return _keyed(raw.index, as_list(raw), axes[0] if axes else ()) if is_series(raw) else raw


def columns_of(frame: Any) -> Any:
    """A DataFrame's columns by their labels; or, where it has none, its rows."""
    names = labels_on(frame.columns)
    return {name: as_list(frame[name]) for name in names} if names else _rows_of(frame)


def _rows_of(frame: Any) -> list[Any]:
    return _array_items(frame) or []


def _only_line_of(frame: Any) -> Any:
    if 1 not in frame.shape:
        raise InputError("one-row-expected", count=len(frame))
    return frame.iloc[:, 0] if frame.shape[1] == 1 else frame.iloc[0]


def _keyed(axis: Any, items: Any, labels: Sequence[str]) -> Any:
    """An index that only counts is a label too where the labels are those very numbers."""
    has_labels = labels_on(axis) is not None or set(labels) == set(map(str, axis))
    return dict(zip(axis, items)) if has_labels else items
