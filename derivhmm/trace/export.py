"""Values as plain data, keyed by their labels, with exact text or sympy values for numbers."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any

from flint import fmpq, fmpz

from derivhmm import limits
from derivhmm.exact.bridge import is_sympy, root_to_sympy, to_sympy
from derivhmm.exact.decimals import decimal_digits
from derivhmm.exact.forms import exact_text
from derivhmm.exact.ring import Ring, bit_size
from derivhmm.exact.roots import Root
from derivhmm.exact.values import Matrix, Ratio, Vector, entries
from derivhmm.trace.replay import Order
from derivhmm.trace.step import Axes, Paths, Step

Numbers = Callable[[Sequence[Any]], list[Any]]


def exact_texts(ring: Ring) -> Numbers:
    def convert(numbers: Sequence[Any]) -> list[Any]:
        # A vector's entries mostly share their denominator, and printing it would be half of the work.
        printed: dict[int, str] = {}

        def text(number: Any) -> str | None:
            if isinstance(number, Ratio):
                den = printed.get(id(number.den)) or printed.setdefault(id(number.den), ring.text(number.den))
                return exact_text(number, ring, den)
            if isinstance(number, Root):
                return sympy_text(root_to_sympy(number)) if number.rational is None else str(number.rational)
            return sympy_text(number)

        return list(map(text, numbers))

    return convert


def sympy_text(expression: Any) -> str:
    from sympy.printing.str import StrPrinter

    class Unbounded(StrPrinter):  # type: ignore[misc]
        def _print_Rational(self, number: Any) -> str:
            return str(fmpz(number.p)) + (f"/{fmpz(number.q)}" if number.q != 1 else "")

        _print_Integer = _print_Rational

    return Unbounded().doprint(expression)


def sympy_values(ring: Ring) -> Numbers:
    def convert(number: Any) -> Any:
        if isinstance(number, Ratio):
            return to_sympy(number, ring)
        return root_to_sympy(number) if isinstance(number, Root) else number

    return lambda numbers: list(map(convert, numbers))


def plain(value: Any, numbers: Numbers, axes: Axes = ()) -> Any:
    """A step, a step's value, or any nesting of them, as dicts, lists and converted numbers."""
    if isinstance(value, Step):
        return plain(value.value, numbers, value.axes)
    if hasattr(value, "exported"):
        return plain(value.exported(axes), numbers)
    if isinstance(value, Paths):
        labels = list(axes[0])
        return [[labels[place] for place in path] for path in value.listed]
    value = Ratio.of(value) if isinstance(value, fmpq) else value
    if isinstance(value, Vector):
        converted = numbers(value.reduced())
        return dict(zip(axes[0], converted)) if axes else converted
    if isinstance(value, Ratio | Root) or is_sympy(value):
        return numbers([value.reduced() if isinstance(value, Ratio) else value])[0]
    if isinstance(value, Mapping):
        return {key: plain(part, numbers) for key, part in value.items()}
    if isinstance(value, Matrix | tuple) and axes:
        return {label: plain(part, numbers, axes[1:]) for label, part in zip(axes[0], value)}
    return [plain(part, numbers) for part in value] if isinstance(value, list | tuple) else value


def unique_names(steps: Sequence[Step]) -> dict[Step, str]:
    """`filter 2`, then `filter 2 #2` for the same line under other evidence."""
    seen: Counter[str] = Counter()
    names = {}
    for step in steps:
        seen[step.name] += 1
        names[step] = step.name if seen[step.name] == 1 else f"{step.name} #{seen[step.name]}"
    return names


def exported_steps(steps: Sequence[Step], numbers: Numbers) -> list[dict[str, Any]]:
    bits = sum(bit_size(entry.num) + bit_size(entry.den) for step in steps for entry in entries(step.value))
    limits.at_most(limits.KEPT_DIGITS, decimal_digits(bits), "digits in the steps", "Use --detail answers.")
    listed = [step for step in steps if step.role not in ("constant", "order")]
    names = unique_names(listed)
    return [
        {
            "name": names[step],
            "rule": step.rule.__name__ if step.rule else "given",
            "inputs": {
                parameter: names.get(source) or plain(source, numbers)
                for parameter, source in zip(_parameters(step), step.inputs)
                if not isinstance(source.value, Order | Ring)
            },
            "value": plain(step, numbers),
        }
        for step in listed
    ]


def _parameters(step: Step) -> list[str]:
    """The rule's name for each input; those that share a `*factors` are numbered."""
    names: list[str] = []
    for parameter in signature(step.rule).parameters.values() if step.rule else ():
        if parameter.kind is parameter.VAR_POSITIONAL:
            names += [f"{parameter.name} {place + 1}" for place in range(len(step.inputs) - len(names))]
        else:
            names.append(parameter.name)
    return names
