"""Choosing among variants so that their answers differ, and a neighbour's paper is of no use."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from derivhmm.exact.decimals import rounded
from derivhmm.exact.values import entries, numbers_in
from derivhmm.exams.setting.variants import Variant
from derivhmm.trace.export import exact_texts, plain
from derivhmm.trace.step import Step

# Variants that are drawn only to choose among: at most so many for each paper, and so many in all.
_SPARE_EACH, _SPARE = 8, 400
Answer = tuple[int, Hashable]  # after its question's number


def _as_given(step: Step, variant: Variant) -> Any:
    """An answer as a student would hand it in."""
    if numbers := numbers_in(step.value):
        return tuple(rounded(number.p, number.q, variant.options.digits) for number in numbers)
    return str(plain(step, exact_texts(variant.solved.problem.model.ring)))


@dataclass
class Spread:
    used: Counter[Answer] = field(default_factory=Counter)

    def chosen(self, candidates: Iterator[Variant], count: int) -> Iterator[Variant]:
        """At each turn, the one whose answers have been used least. There are fewer than `count` if they run out."""
        reserve: list[tuple[Variant, list[Answer], list[Answer]]] = []
        drawn, spare = 0, min(_SPARE, _SPARE_EACH * count)

        def repeats(place: int) -> tuple[int, int]:
            """Paths are few and must recur, so a repeated number counts for more."""
            _, numbers, paths = reserve[place]
            return sum(map(self.used.__getitem__, numbers)), sum(map(self.used.__getitem__, paths))

        for turn in range(1, count + 1):
            best = min(range(len(reserve)), key=repeats, default=None)
            while (best is None or any(repeats(best))) and drawn < turn + spare * turn // count:
                if (variant := next(candidates, None)) is None:
                    break
                reserve.append((variant, *_answers(variant)))
                drawn += 1
                best = min(best or 0, len(reserve) - 1, key=repeats)
            if best is None:
                return
            variant, numbers, paths = reserve.pop(best)
            self.used.update(numbers + paths)
            yield variant

    def commonest(self) -> dict[int, int]:
        """For each question whose answer recurs, on how many papers its commonest one is."""
        most: dict[int, int] = {}
        for (number, _), times in self.used.items():
            if times > 1:
                most[number] = max(times, most.get(number, 0))
        return dict(sorted(most.items()))


def _answers(variant: Variant) -> tuple[list[Answer], list[Answer]]:
    """Those in numbers, and the rest."""
    numbers, others = list[Answer](), list[Answer]()
    for scheme in variant.schemes:
        if scheme.answers:
            answer = scheme.number, tuple(_as_given(step, variant) for step in scheme.answers)
            (numbers if any(entries(step.value) for step in scheme.answers) else others).append(answer)
    return numbers, others
