"""A working as a run of claims: statements from its passages and the cells of its tables, each with its cues."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from derivhmm.checking.matching.cues import Cues, Phrases
from derivhmm.checking.matching.links import Letters, Link
from derivhmm.checking.matching.symbols import Symbols
from derivhmm.notes.grammar import Grammar
from derivhmm.notes.items import Item, Key, all_items, is_fractional, key_of
from derivhmm.notes.layout import Grid, Passage, parts_of
from derivhmm.notes.statements import Statement, Vocabulary, statements_of

_RANGES = frozenset("<>≤≥≠")


@dataclass(eq=False)
class Claim:
    statement: Statement
    links: list[Link]
    cues: Cues
    passage: Passage
    opens_passage: bool = False
    after_arrow: bool = False
    before_arrow: bool = False
    # In a table: the names that its row and column make, their labels alone, and its name as one of a kind.
    names: Sequence[Key] = ()
    labels: Sequence[Key] = ()
    pattern: Key = ()

    @property
    def text(self) -> str:
        signs = ["", *self.statement.signs]
        return " ".join(f"{sign} {link.text}".strip() for sign, link in zip(signs, self.links))

    @property
    def span(self) -> tuple[int, int]:
        return self.statement.line, max(item.line for item in all_items(self.links[-1].run))

    @property
    def has_range(self) -> bool:
        return any(item.text in _RANGES for item in self.passage.items)


@dataclass
class ClaimReader:
    symbols: Symbols
    tables: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        problem = self.symbols.catalogue.problem
        self.phrases, letters = Phrases(problem), Letters(problem.model)
        self.grammar = Grammar(letters, {name for name in (*problem.model.ring.names, *problem.model.values)})
        self.labels = self.symbols.axis(tuple(self.symbols.catalogue.routes.own.axes[0]))
        self.vocabulary = Vocabulary(letters.is_formula, self.is_label, self.phrases.copulas, self.phrases.hedges)

    def is_label(self, items: Sequence[Item]) -> bool:
        return 0 < len(items) < 6 and items[0].kind != "number" and self.labels.find(key_of(items)) is not None

    def claims(self, source: str, is_latex: bool = False) -> list[Claim]:
        parts = parts_of(source, is_latex)
        return [own for part in parts for own in (self._in_grid(part) if isinstance(part, Grid) else self._in(part))]

    def _in(self, passage: Passage) -> list[Claim]:
        claims: list[Claim] = []
        for statement in statements_of(passage.items, self.vocabulary):
            cues = self.phrases.in_lead(statement.lead, passage.is_heading and not claims)
            links = [Link(run, self.grammar) for run in statement.links]
            claim = Claim(statement, links, cues, passage, opens_passage=not claims)
            claim.after_arrow = any(item.kind == "arrow" for item in statement.lead[-4:])
            if claims and claim.after_arrow and links:
                claims[-1].before_arrow = True
            claims.append(claim)
        return claims

    def _in_grid(self, grid: Grid) -> Iterator[Claim]:
        self.tables += 1
        header, *rows = grid.rows
        if any(map(is_fractional, all_items([item for cell in header[1:] for item in cell]))):
            header, rows = [[]] * len(header), grid.rows
        heads = [index for index, cell in enumerate(header) if self.phrases.is_time(cell)]
        if not any(is_fractional(item) for row in rows for item in row[0] if len(row[0]) == 1):
            heads.append(0)
        for row in rows:
            head = row[heads[0]] if heads and heads[0] < len(row) else []
            for index, (column, cell) in enumerate(zip(header, row)):
                if index not in heads and cell:
                    yield from self._in_cell(header[heads[0]] if heads else [], head, column, cell)

    def _in_cell(self, corner: list[Item], row: list[Item], column: list[Item], cell: list[Item]) -> Iterator[Claim]:
        passage, colon = Passage(cell), Item("stop", ":", cell[0].line, 0)
        first = next(statements_of([colon, *cell], self.vocabulary))
        if not first.links or any(item.kind == "word" for item in first.lead):
            return
        times = [self._time(own, corner) for own in (row, column)]
        time = next((own for own in times if own is not None), None)
        # A row for several states with the same value is read as the first one's.
        rows = [key_of(row), key_of(row[: next((i for i, item in enumerate(row) if item.text == ","), len(row))])]
        top, across = _at_time(key_of(corner), time), _at_time(key_of(column), time)
        names = [(*top, *rows[0], *across), (*_at_time(rows[0], time), *across), *((*across, *own) for own in rows)]
        names += [across, _at_time(rows[0], time), (*top, *across), (*top, *rows[0])] if time is not None else [across]
        cues = max(
            (self.phrases.in_lead([*own, colon]) for own in (column, row, corner)), key=lambda own: bool(own.roles)
        )
        short = [key_of(own) if at is None else (str(at),) for own, at in zip((row, column), times)]
        links = [Link(run, self.grammar) for run in first.links]
        claim = Claim(first, links, replace(cues, time=time, name=(), question=None), passage)
        claim.names, claim.labels = list(dict.fromkeys(filter(None, names))), [(*rows[0], *across), rows[0], across]
        claim.pattern = (f"table {self.tables}", *short[0], *short[1])
        yield claim

    def _time(self, head: Sequence[Item], corner: Sequence[Item]) -> int | None:
        """Where the head of a row or a column is a time, and not a state or a name."""
        key = key_of(head)
        if self.phrases.is_time(corner) and len(key) == 1:
            return self.phrases.time_in(head)
        if key in self.labels.in_full or not key or self.symbols.printed(key):
            return None
        return self.phrases.time_in(head)


def _at_time(key: Key, time: int | None) -> Key:
    """The head α_t(H) in the row for time 2 is α_2(H)."""
    if time is None or "t" not in key[1:]:
        return key
    return (key[0], *(str(time) if atom == "t" else atom for atom in key[1:]))
