"""The kinds of model, a folder each. Nothing below this layer imports one."""

from derivhmm.domains.markov.domain import MarkovDomain
from derivhmm.domains.markov.questions import TASKS
from derivhmm.problems.domain import Domain

MARKOV = MarkovDomain(TASKS)


def domain_of(raw: object) -> Domain:
    """The kind of model that the data of a problem file describe. There is only one."""
    return MARKOV
