"""`path a b c`: the probability of one sequence of states."""

from collections.abc import Iterator

from derivhmm.checking import policy
from derivhmm.domains.markov.inference.chances import PATH_CHANCE, marginals, path_chance
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.quantities import OfPaths, meaning_of
from derivhmm.domains.markov.model.evidence import require_one_each
from derivhmm.problems import Question, Result, Task, rival
from derivhmm.trace import Step, rules


def _solve(work: MarkovContext, question: Question) -> Result:
    states, evidence = work.model.singles.indices_of(question.argument), question.evidence
    if evidence:
        require_one_each(states, evidence)
    return Result("path" if evidence else "path-chain", path_chance(work, evidence, states), {"path": states})


def _rivals(work: MarkovContext, question: Question, step: Step) -> Iterator[tuple[str, Step]]:
    (path,) = meaning_of(step, OfPaths).paths
    if not question.evidence and not work.model.pairs and 1 < len(path) <= policy.GUESSED_STEPS:
        chances = [work.write(rival(), rules.pick, own, state) for own, state in zip(marginals(work, len(path)), path)]
        yield "independence-assumed", work.write(rival(), rules.product, *chances)


TASK = Task("path rain rain dry", _solve, argument_in=str, rivals={PATH_CHANCE: _rivals})
