"""The questions on a network, a file each."""

from typing import Any

from derivhmm.domains.network.questions import blanket, explanation, factors, independent, parameters, probability
from derivhmm.problems import Task

TASKS: tuple[Task[Any], ...] = (
    probability.TASK,
    factors.TASK,
    independent.TASK,
    blanket.TASK,
    parameters.TASK,
    explanation.MPE,
    explanation.MAP,
)
