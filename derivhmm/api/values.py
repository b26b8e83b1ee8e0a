"""An answer's value as sympy and NumPy see it."""

from collections.abc import Callable, Mapping
from typing import Any

from derivhmm.exact.bridge import is_sympy, sympy
from derivhmm.exact.expression import parameter_name


class _Entries:
    """Numbers in a dict or a list. To sympy and NumPy they are a vector or a matrix of the values, never the labels."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        return numpy.array(_grid(self), dtype=dtype or object)

    def _sympy_(self) -> Any:
        return sympy.ImmutableMatrix(_grid(self))

    def _latex(self, printer: Any) -> Any:
        try:
            return printer._print(self._sympy_())
        except TypeError:
            return printer._print_dict(self) if isinstance(self, dict) else printer._print_list(self)

    def subs(self, *arguments: Any, **options: Any) -> Any:
        return substituted(self, *arguments, **options)

    @property
    def T(self) -> Any:
        return self._sympy_().T

    def evalf(self, *arguments: Any, **options: Any) -> Any:
        return _mapped(self, lambda number: number.evalf(*arguments, **options))


class Labelled(_Entries, dict[str, Any]):
    pass


class Listed(_Entries, list[Any]):
    pass


def _mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, Mapping):
        return Labelled({key: _mapped(part, change) for key, part in value.items()})
    if isinstance(value, list):
        return value if value and isinstance(value[0], str) else Listed(_mapped(part, change) for part in value)
    return change(value) if is_sympy(value) else value


def substituted(value: Any, *arguments: Any, **options: Any) -> Any:
    """sympy's `subs`, but a symbol is known by its name, whatever is assumed of it."""
    given = arguments[0] if len(arguments) == 1 else [arguments]
    pairs = list(given.items() if isinstance(given, Mapping) else given)

    def change(number: Any) -> Any:
        own = {parameter_name(symbol.name): symbol for symbol in number.free_symbols}
        return number.subs([(own.get(parameter_name(str(old)), old), new) for old, new in pairs], **options)

    return _mapped(value, change)


def with_entries(value: Any) -> Any:
    return _mapped(value, lambda number: number)


def labels_of(value: Any) -> Any:
    """What two values must share to be added up."""
    if isinstance(value, Mapping):
        return [(key, labels_of(part)) for key, part in value.items()]
    return [labels_of(part) for part in value] if isinstance(value, list) else None


def _grid(value: Any) -> Any:
    """The numbers in nested lists, if they make a vector or a table."""
    if is_sympy(value):
        return value
    parts = list(value.values()) if isinstance(value, Mapping) else value
    if not isinstance(parts, list) or not parts or any(labels_of(part) != labels_of(parts[0]) for part in parts):
        names = f" Take one of its parts: {', '.join(value)}" if isinstance(value, Mapping) else ""
        raise TypeError(f"this is not a number, a vector or a matrix.{names}")
    return list(map(_grid, parts))
