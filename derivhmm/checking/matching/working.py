"""A whole working as lines to judge. It is read again, with more to go on, as long as something in it fits nothing."""

from collections.abc import Sequence

from derivhmm.checking.matching.catalogue import Catalogue
from derivhmm.checking.matching.claims import Claim, ClaimReader
from derivhmm.checking.matching.naming import Naming
from derivhmm.checking.matching.operands import Calculations
from derivhmm.checking.matching.own_names import OwnNames
from derivhmm.checking.matching.reading import Reading
from derivhmm.checking.names import Routes


def read_working(routes: Routes, text: str, is_latex: bool) -> Reading:
    naming, problem = Naming(Catalogue(routes)), routes.problem
    reader, by_key = ClaimReader(naming.symbols), Calculations(lambda step: step.value)
    # The exercise's own words, if they are copied out, are not the writer's claims.
    stated = "\n\n".join([problem.title, problem.story, *(question.wording for question in problem.questions)])
    quoted = {claim.text for claim in reader.claims(stated) if len(claim.links) > 1 or claim.statement.trail}
    claims = [own for own in reader.claims(text, is_latex) if not (own.text in quoted and own.statement.lead)]

    def read(claims: Sequence[Claim], own_names: OwnNames, until_misfit: bool = False) -> Reading:
        reading = Reading(naming, reader, by_key, own_names)
        for claim in claims:
            reading.take(claim)
            if until_misfit and reading.misfits:
                break
        return reading

    if problem.questions and not (reading := read(claims, OwnNames(naming.symbols), until_misfit=True)).misfits:
        if reading.lines:
            return reading
    naming.catalogue.widen()
    reading = read(claims, own_names := OwnNames(naming.symbols))
    return read(claims, own_names) if reading.misfits and own_names.learn() else reading
