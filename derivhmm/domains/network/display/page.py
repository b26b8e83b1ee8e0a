"""What a sheet on a network has that others do not."""

from collections.abc import Iterable, Sequence

from derivhmm.document.blocks import Inline
from derivhmm.document.maths.nodes import Glyph, Math, Script, Word
from derivhmm.document.maths.rows import joined, row
from derivhmm.document.maths.symbols import BREAK, THIN
from derivhmm.domains.network.display.words import NetworkWords
from derivhmm.domains.network.inference.algebra import add_terms, max_out, multiply_factors, sum_out
from derivhmm.domains.network.inference.context import NetworkContext
from derivhmm.domains.network.inference.quantities import Scope, events_of, unvalued
from derivhmm.domains.network.model.network import Network, Node
from derivhmm.problems import Solved
from derivhmm.sheets.page import Page
from derivhmm.trace import Kind, Step

ROWS_ON_A_SHEET, ROWS_ON_A_PAPER = 80, 400  # of all the tables together
_FACTORS_NAMED = 16


def side_by_side(factors: Iterable[Math]) -> Math:
    """Their product, as formulas write it."""
    return joined(THIN + BREAK, factors)


class NetworkPage(Page):
    model: Network
    words: NetworkWords

    def __init__(self, solved: Solved, words: NetworkWords) -> None:
        super().__init__(solved, words)
        assert isinstance(solved.work, NetworkContext)
        self.work = solved.work

    def subject(self) -> Inline:
        return self.say("words.dynamic-network" if self.model.is_dynamic else "words.network")

    def conventions(self) -> Inline:
        if not self.model.has_numbers:
            return ()
        numbers = self.say(f"model.{'formulas' if self.parameters else self.numbers.mode}", count=self.options.digits)
        return (*self.say("model.vectors"), " ", *numbers) if self.model.table_rows <= ROWS_ON_A_SHEET else numbers

    def over(self, nodes: Sequence[Node], is_maximum: bool = False) -> Math:
        """The sign of a sum, or a maximum, over some variables."""
        return Script(Word("max", "operator") if is_maximum else Glyph("∑"), self.words.events(unvalued(nodes)))

    def formula(self, step: Step) -> Math | None:
        if step.rule not in (multiply_factors, sum_out, max_out, add_terms):
            return super().formula(step)
        factors = [source for source in step.inputs if source.role.kind is not Kind.ARGUMENT]
        if len(factors) > _FACTORS_NAMED:
            return None
        product, eliminated = side_by_side(map(self.symbol, factors)), events_of(step).eliminated
        return row(self.over(eliminated, step.rule is max_out), THIN, product) if eliminated else product

    def is_in_order(self, labels: Sequence[str]) -> bool:
        return isinstance(labels, Scope) and len(labels.nodes) == 1 and self.model.table_rows <= ROWS_ON_A_SHEET
