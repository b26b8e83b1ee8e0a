"""What the parts of a sheet share: the words, each step's symbol and value, and the printed form of its numbers."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from flint import fmpq

from derivhmm.document.blocks import Block, Inline, Paragraph, ParagraphStyle
from derivhmm.document.maths.nodes import Digits, Fence, Glyph, Marked, Math, Script, Word
from derivhmm.document.maths.rows import bracketed, joined, row
from derivhmm.document.numbers import Shown, name_of
from derivhmm.exact.values import Matrix, Ratio, Vector, entries, entry_count
from derivhmm.problems import Evidence, Options, Question, Result, Solved, Style
from derivhmm.problems.admissible import inner_points
from derivhmm.sheets.words import Words
from derivhmm.trace import Action, Holes, OfEntry, Step, is_given, is_worked, labels_at
from derivhmm.trace.replay import Values, by_hand, evaluate, replay

FEW_ENTRIES = 16  # of a matrix, for each to be worked
FEW_STATES = 12  # with more, entries are grouped or drawn, and not listed one by one
_NO_STYLE = Style()


class Page(ABC):
    """Each kind of model has a subclass, for the methods at the end."""

    def __init__(self, solved: Solved, words: Words) -> None:
        self.solved, self.words, self.options, self.numbers = solved, words, words.options, words.numbers
        self.model, self.parameters = solved.problem.model, solved.problem.model.ring.names
        self.evidence: Evidence = solved.problem.evidence  # of the question in hand
        self.by_hand = self.numbers.mode == "hand"
        self._carried: Values = replay(solved.trace, by_hand(self.options.digits)) if self.by_hand else {}
        self._symbols: dict[tuple[Step, int | None, int], Math] = {}
        self._forms: dict[Step, list[Shown]] = {}
        self._ids: Counter[str] = Counter()

    @cached_property
    def sample_point(self) -> tuple[fmpq, ...]:
        """Values of the parameters at which to rank and draw formulas."""
        return next(inner_points(self.model), ())

    def turn_to(self, question: Question, result: Result) -> None:
        self.evidence = question.evidence if result.evidence is None else result.evidence

    def style(self, step: Step) -> Style:
        return self.words.notation.roles.get(step.role.name, _NO_STYLE)

    def say(self, key: str, holes: Holes | None = None, **more: object) -> Inline:
        return self.words.say(key, {"evidence": self.evidence, "last": len(self.evidence), **(holes or {}), **more})

    def paragraph(self, key: str, holes: Holes | None = None, style: ParagraphStyle = "body", **more: object) -> Block:
        return Paragraph(self.say(key, holes, **more), style)

    def lead(self, key: str, **holes: object) -> Block:
        """A paragraph that stays with what follows."""
        return self.paragraph(key, holes, "lead")

    def note(self, key: str, is_needed: object = True, **holes: object) -> list[Block]:
        """A paragraph in small type, if it is needed."""
        return [self.paragraph(key, holes, "note")] if is_needed else []

    def rounding_note(self, what: str, is_rounded: bool) -> list[Block]:
        """Needed only where the sheet has said that it is exact."""
        is_needed = is_rounded and self.numbers.mode == "exact"
        return self.note(f"words.{what}-rounded", is_needed, count=self.options.digits)

    def label_of(self, label: str) -> Inline:
        return (self.words.label(label),)

    def settings(self, values: Iterable[tuple[str, fmpq]]) -> Math:
        """`p = 0.2, q = 0.5`"""
        return self.words.listed(row(name_of(name), "=", self.numbers.given(Ratio.of(x)).math) for name, x in values)

    def html_id(self, step: Step) -> str:
        """The same line under other evidence gets a number."""
        self._ids[own := step.quantity.html_id] += 1
        return own if self._ids[own] == 1 else f"{own}.{self._ids[own]}"

    def _written(self, step: Step, key: str, time: int | None = None, *indices: int, **more: Math) -> Math | None:
        forms = self.style(step).forms
        source = forms.get(f"{key}-{step.quantity.variant}", forms.get(key))
        return self._filled(step, source, time, *indices, **more) if source else None

    def _filled(self, step: Step, source: str, time: int | None, *indices: int, **more: Math) -> Math:
        time = time if step.time is None else step.time
        inputs = {hole: partial(self.symbol, own, time) for hole, own in zip("abc", step.inputs)}
        labels = {hole: self.words.label(axis[index]) for hole, axis, index in zip("ij", step.axes, indices)}
        holes = {"evidence": self.evidence, "last": len(self.evidence), "t": time, **self.shared_holes([step])}
        return self.words.maths(source, {**holes, **step.quantity.holes(indices), **inputs, **labels, **more})

    def symbol(self, step: Step, time: int | None = None) -> Math:
        """`time` is that of the line that uses it, for steps that have none."""
        key = (step, time if step.time is None else None, id(self.evidence))
        if key not in self._symbols:
            self._symbols[key] = self.new_symbol(step, time)
        return self._symbols[key]

    def new_symbol(self, step: Step, time: int | None) -> Math:
        if step.action is Action.RENAME and step.source and not self.style(step).named:
            return self.symbol(step.source, time)
        if isinstance(step.quantity, OfEntry) and step.source:
            return self.meaning(step.source, *step.quantity.indices)
        symbol = self._written(step, "symbol", time) or self._written(step, "meaning", time) or Word(step.name)
        number = step.quantity.number
        return symbol if number is None else Script(symbol, above=bracketed(Digits(str(number))))

    def at_any_time(self, step: Step) -> Math:
        """Its symbol with t for the time, to head a table."""
        symbols = (self._written(step, key, t=Glyph("t")) for key in ("symbol", "meaning"))
        return next(filter(None, symbols), Word(step.role.name))

    def formula(self, step: Step) -> Math | None:
        return self._written(step, "formula")

    def meaning(self, step: Step, *indices: int) -> Math:
        """What it is a probability of, or one entry of it is; for an answer."""
        if indices:
            return self._written(step, "meant", None, *indices) or self.entry(step, *indices)
        return self._written(step, "meaning") or self.symbol(step)

    def entry(self, step: Step, *indices: int, **left_open: Math) -> Math:
        """One entry of a vector or matrix."""
        if written := self._written(step, "entry", None, *indices, **left_open):
            return written
        symbol, argument = self.symbol(step), joined(",", map(self.words.label, labels_at(step, indices)))
        base = symbol if isinstance(symbol, Script | Glyph | Marked) else Fence("[", symbol, "]")
        return row(base, argument if isinstance(argument, Fence) else bracketed(argument))

    def names(self, step: Step, i: Math, j: Math) -> Iterator[Math]:
        """All that it is printed or written as. Those for one entry have `i` and `j` for its labels."""
        style, keys = self.style(step), ["entry", "meant"]
        if step.action is Action.RENAME and not style.named:
            keys += ["symbol", "meaning"]  # it is printed under its source's symbol, which is the source's to have
        else:
            yield (symbol := self.symbol(step))
            keys += ["meaning"] if "symbol" in style.forms else []
            if isinstance(symbol, Script) and step.quantity.number is not None:
                yield symbol.base
        yield from filter(None, (self._written(step, key, i=i, j=j) for key in keys))
        yield from (self._filled(step, source, None, i=i, j=j) for source in style.also)

    def value(self, step: Step) -> Any:
        """As the working carries it."""
        return self._carried.get(step, step.value)

    def unrounded(self, step: Step) -> Any:
        """The result of the line itself, before hand rounding; it tells 0.190 from 0.19."""
        if self.by_hand and is_worked(step):
            return evaluate(step, [self.value(source) for source in step.inputs])
        return self.value(step)

    def forms(self, step: Step) -> list[Shown]:
        """How a step's entries are printed, on their own line and wherever they are used."""
        step = step.renames[-1]
        if step not in self._forms:
            values = entries(self.unrounded(step))
            given = _is_short(step)
            self._forms[step] = list(map(self.numbers.given, values)) if given else self.numbers.working(values)
        return self._forms[step]

    def operand(self, source: Step | None, number: Ratio) -> Shown:
        if source is None or _is_short(source):
            return self.numbers.given(number)
        value = self.value(source)
        if isinstance(value, Vector) and len(value) <= FEW_STATES:
            return self.forms(source)[value.nums.index(number.num)]
        if isinstance(value, Ratio | Matrix) and entry_count(value) <= FEW_ENTRIES:
            return self.forms(source)[entries(value).index(number)]
        return self.numbers.working([number])[0]

    @abstractmethod
    def subject(self) -> Inline:
        """The title of a problem that has none."""

    @abstractmethod
    def conventions(self) -> Inline:
        """How to read the tables and the numbers."""

    def shared_holes(self, steps: Sequence[Step]) -> Holes:
        """What the symbols of these steps, and the sentences about them, depend on beyond their quantities."""
        return {}

    def method_notes(self, steps: Sequence[Step]) -> list[Block]:
        """To follow the sentence that says how these answers are found."""
        return []

    def opening(self, phase: str, group: Sequence[Step]) -> list[Block]:
        """Before the lines that a phase has at one time."""
        return []

    def aside(self, step: Step, index: int) -> Inline:
        """Beside the line for one entry."""
        return ()

    def picture(self, step: Step, vector: Vector) -> list[Block]:
        """Of an answer that has too many entries to list."""
        return []

    def is_diagonal(self, step: Step) -> bool:
        """Whether the matrix form writes this vector as a diagonal matrix."""
        return False

    def is_in_order(self, labels: Sequence[str]) -> bool:
        """Whether a reader knows that a bare vector's entries are for these labels."""
        return False

    def is_small(self) -> bool:
        """Whether each time's lines are few enough to be worked for several times."""
        return True


def _is_short(step: Step) -> bool:
    """Whether its numbers are printed as they stand, in every mode."""
    return step.role.is_short or is_given(step)


def page_for(solved: Solved, options: Options) -> Page:
    return solved.problem.domain.page(solved, options)
