"""What the parts of a sheet share: the words, each step's symbol and value, and the printed form of its numbers."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

from flint import fmpq

from derivhmm.exact.values import Matrix, Ratio, Vector, entries
from derivhmm.inference import rules
from derivhmm.inference.solve import Solved
from derivhmm.models.domain import inner_points
from derivhmm.models.evidence import Evidence
from derivhmm.models.options import Options
from derivhmm.render.document import Block, Inline, Paragraph
from derivhmm.render.maths.layout import width
from derivhmm.render.maths.nodes import Fence, Glyph, Marked, Math, Script, Word, bracketed, joined, row
from derivhmm.render.numbers import Shown
from derivhmm.render.words import Words
from derivhmm.trace.replay import Values, by_hand, evaluate, replay
from derivhmm.trace.step import Step, ancestry, is_given, is_worked

FEW_ENTRIES = 16  # of a matrix, for each to be worked
FEW_STATES = 12  # with more, entries are grouped or drawn, and not listed one by one


def origin_of(step: Step) -> Step:
    """The step that `step` only renames."""
    while step.rule is rules.same:
        step = step.inputs[0]
    return step


class Page:
    def __init__(self, solved: Solved, options: Options) -> None:
        self.solved, self.options, self.model = solved, options, solved.problem.model
        self.words = Words(solved.problem, options)
        self.numbers = self.words.numbers
        self.evidence: Evidence = solved.problem.evidence  # of the question in hand
        self.by_hand = self.numbers.mode == "hand"
        self._carried: Values = replay(solved.trace, by_hand(options.digits)) if self.by_hand else {}
        self._symbols: dict[tuple[Step, int | None, int], Math] = {}
        self._stops: dict[Step, bool] = {}
        self._forms: dict[Step, list[Shown]] = {}

    @cached_property
    def sample_point(self) -> tuple[fmpq, ...]:
        """Values of the parameters at which to rank and draw formulas."""
        return next(inner_points(self.model), ())

    def value(self, step: Step) -> Any:
        """As the working carries it."""
        return self._carried.get(step, step.value)

    def stops(self, step: Step) -> bool:
        """Whether the chance of stopping is in it."""
        if (end := self.solved.work.tables.end) is None:
            return False
        if step not in self._stops:
            for own in ancestry([step], self._stops):
                self._stops[own] = own is end or any(self._stops[source] for source in own.inputs)
        return self._stops[step]

    def role(self, step: Step) -> dict[str, Any]:
        """Its entry in the notation table."""
        return self.words.notation["roles"].get(step.role, {})

    def say(self, key: str, facts: Any = None, **more: Any) -> Inline:
        return self.words.say(key, {"evidence": self.evidence, "last": len(self.evidence), **(facts or {}), **more})

    def paragraph(self, key: str, facts: Any = None, style: str = "body", **more: Any) -> Block:
        return Paragraph(self.say(key, facts, **more), style)

    def rounding_note(self, what: str) -> list[Block]:
        """Needed only where the sheet has said that it is exact."""
        exact = self.numbers.mode == "exact"
        return [self.paragraph(f"words.{what}-rounded", style="note", count=self.options.digits)] * exact

    def facts(self, step: Step, time: int | None = None) -> dict[str, Any]:
        time = time if step.time is None else step.time
        inputs = {hole: partial(self.symbol, source, time) for hole, source in zip("abc", step.inputs)}
        return {
            "evidence": self.evidence,
            "last": len(self.evidence),
            "t": time,
            "stops": self.stops(step),
            **step.facts,
            **inputs,
        }

    def _written(self, step: Step, key: str, time: int | None = None, **more: Any) -> Math | None:
        role = self.role(step)
        source = role.get(f"{key}-{step.facts.get('variant')}", role.get(key))
        return self.words.maths(source, self.facts(step, time), **more) if source else None

    def symbol(self, step: Step, time: int | None = None) -> Math:
        """`time` is that of the line that uses it, for steps that have none."""
        key = (step, time if step.time is None else None, id(self.evidence))
        if key not in self._symbols:
            self._symbols[key] = self._symbol(step, time)
        return self._symbols[key]

    def _symbol(self, step: Step, time: int | None) -> Math:
        if step.rule is rules.same and not self.role(step).get("named"):
            return self.symbol(step.inputs[0], time)
        if step.role == "sensor":
            label = self.words.label(step.facts["label"])
            if name := step.inputs[0].facts.get("sensor"):
                label = row(Word(name[:12]), "=", label)
            elif time is not None and width(label) > 2.5:
                return self.words.maths("@O", t=time)
            return self.words.maths("@Oof", seen=lambda: label)
        symbol = self._written(step, "symbol", time) or self._written(step, "meaning", time) or Word(step.name)
        if "number" in step.facts:
            return Script(symbol, above=self.words.maths("(@number)", step.facts))
        return symbol

    def formula(self, step: Step) -> Math | None:
        return self._written(step, "formula")

    def meaning(self, step: Step) -> Math:
        """What it is a probability of; for an answer."""
        return self._written(step, "meaning") or self.symbol(step)

    def entry(self, step: Step, *places: int, meaning: bool = False, **open_places: Math) -> Math:
        """One entry of a vector or matrix."""
        labels = [self.words.label(axis[place]) for axis, place in zip(step.axes, places)]
        holes: dict[str, Any] = dict(zip("ij", labels)) | open_places
        if step.role == "probability":
            holes["asked"] = tuple(e._replace(value=places[0]) if e.value is None else e for e in step.facts["asked"])
        if written := (meaning and self._written(step, "meant", **holes)) or self._written(step, "entry", **holes):
            return written
        symbol = self.symbol(step)
        simple = isinstance(symbol, Script | Glyph | Marked)
        argument = labels[0] if len(labels) == 1 and isinstance(labels[0], Fence) else bracketed(joined(",", labels))
        return row(symbol if simple else Fence("[", symbol, "]"), argument)

    def forms(self, step: Step) -> list[Shown]:
        """How a step's entries are printed, on their own line and wherever they are used."""
        step = origin_of(step)
        if step not in self._forms:
            value = self.unrounded(step)
            values = entries(value)
            self._forms[step] = (
                list(map(self.numbers.given, values)) if self._is_typed(step) else self.numbers.working(values)
            )
        return self._forms[step]

    def _is_typed(self, step: Step) -> bool:
        """Whether its numbers are short as they stand, and printed so in every mode."""
        return is_given(step) or step.role.startswith("rounded-")

    def unrounded(self, step: Step) -> Any:
        """The result of the line itself, before hand rounding; it tells 0.190 from 0.19."""
        return (
            evaluate(step, [self.value(source) for source in step.inputs])
            if self.by_hand and is_worked(step)
            else self.value(step)
        )

    def operand(self, source: Step | None, number: Ratio) -> Shown:
        if source is None or self._is_typed(source):
            return self.numbers.given(number)
        value = self.value(source)
        if isinstance(value, Vector) and len(value) <= FEW_STATES:
            return self.forms(source)[value.nums.index(number.num)]
        if isinstance(value, Ratio) or (isinstance(value, Matrix) and len(value) * len(value.rows[0]) <= FEW_ENTRIES):
            return self.forms(source)[entries(value).index(number)]
        return self.numbers.working([number])[0]

    def label_of(self, label: str) -> Inline:
        return (self.words.label(label),)


Chained = tuple[Math, Sequence[Ratio | None]]


def chain(truth: Sequence[Ratio | None], items: Sequence[Chained]) -> Math:
    """`= a = b ≈ c`, after a left side worth `truth`. A sign is `=` only if its two sides, as printed, are equal."""
    parts: list[Math | str] = []
    before, printed = truth, None
    for math, values in items:
        if math != printed:
            equal = all(left is not None and left == right for left, right in zip(before, values))
            parts += ["=" if equal else "≈", math]
            before, printed = values, math
    return row(*parts)


def together(shown: Sequence[Shown], join: Callable[[Sequence[Math]], Math]) -> Chained:
    return join([each.math for each in shown]), [each.value for each in shown]


def alone(shown: Shown) -> Chained:
    return shown.math, [shown.value]
