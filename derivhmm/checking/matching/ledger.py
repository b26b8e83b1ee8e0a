"""What one reading of a working has found: lines to judge, and calculations that it did not understand."""

from dataclasses import dataclass, field, replace

from derivhmm.checking.lines import Line, Place, Skipped
from derivhmm.checking.matching.claims import prose
from derivhmm.checking.matching.claims.claims import Claim, ClaimReader
from derivhmm.checking.matching.known.catalogue import Catalogue
from derivhmm.checking.written.figures import Written
from derivhmm.errors import Message
from derivhmm.trace import Step


@dataclass
class Ledger:
    catalogue: Catalogue
    reader: ClaimReader
    lines: list[Line] = field(default_factory=list)
    skipped: dict[Claim, Skipped] = field(default_factory=dict)
    misfits: int = 0  # statements that fit nothing as it stands
    touched: set[Step] = field(default_factory=set)  # that some line may be about

    def add(self, line: Line, is_misfit: bool = False) -> None:
        self.lines.append(line)
        self.touched.update(line.stands_for or line.steps)
        self.misfits += is_misfit

    def skip(self, claim: Claim, reason: Message) -> None:
        """List it, unless it is only prose."""
        if prose.looks_like_a_calculation(claim, self.reader):
            self.misfits += 1
            self.skipped.setdefault(claim, Skipped(claim.statement.line, prose.quoted_in_full(claim), reason))

    def statement(
        self, claim: Claim, name: str, step: Step, place: Place, false: tuple[str, str] | None = None
    ) -> Line:
        """A line that has no figures for the judge, and only holds or has a `false` link."""
        source = self.catalogue.sources.get(step, self.catalogue.model_source)
        line = Line(name, (step,), source.question, source.result, claim.text, Written(false_link=false))
        return replace(line, source=claim.statement.line, place=replace(place, span=claim.span))
