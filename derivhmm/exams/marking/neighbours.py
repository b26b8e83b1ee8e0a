"""Scripts that fit another variant's key better than their own. The code may be miscopied, so nobody is accused."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter

from flint import fmpq

from derivhmm.checking import policy
from derivhmm.checking.scheme import Scheme
from derivhmm.exact.values import entries
from derivhmm.exams.marking.marks import Attempt
from derivhmm.trace import Path, Paths

Name = tuple[str, str]  # an exercise, and one of its answers


@dataclass(frozen=True)
class Answer:
    """As written, the range that each figure stands for; or a path. In a key, those ranges are the exact numbers."""

    figures: Mapping[int, tuple[fmpq, fmpq]]
    paths: tuple[Path, ...] = ()
    is_right: bool = True  # by the script's own variant

    def fits(self, key: "Answer") -> bool:
        exact = {index: low for index, (low, _) in key.figures.items()}
        inside = (index in exact and low <= exact[index] <= high for index, (low, high) in self.figures.items())
        return all(inside) and set(self.paths) <= set(key.paths)


Answers = Mapping[Name, Answer]


def key_answers(exercise: str, schemes: Iterable[Scheme]) -> dict[Name, Answer]:
    key = {}
    for step, name in (pair for scheme in schemes for pair in scheme.answers.items()):
        numbers = {index: entry.rational for index, entry in enumerate(entries(step.value))}
        figures = {index: (number, number) for index, number in numbers.items() if number is not None}
        key[exercise, name] = Answer(figures, step.value.listed if isinstance(step.value, Paths) else ())
    return key


def written_answers(exercise: str, attempts: Iterable[Attempt]) -> dict[Name, Answer]:
    found = {}
    for attempt in attempts:
        for step, name in attempt.schemes[0].answers.items():
            for judged in attempt.lines_for(step)[:1]:
                if (written := judged.line.written) is None or written.total is None:
                    continue
                figures = {}
                for index, entry in written.entries.items():
                    reach = policy.NEAR_UNITS * (entry.unit or fmpq(0))
                    figures[index] = entry.value.number - reach, entry.value.number + reach
                if figures or isinstance(step.value, Paths):
                    found[exercise, name] = Answer(figures, written.labels, judged.verdict == "correct")
    return found


class Keys:
    def __init__(self, by_code: Mapping[str, Answers]) -> None:
        self.by_code = by_code
        # Every key's number for each entry, so that a large class need not try each script on each key.
        self._sorted: dict[tuple[Name, int], list[tuple[fmpq, str]]] = {}
        for code, key in by_code.items():
            for name, answer in key.items():
                for index, (number, _) in answer.figures.items():
                    insort(self._sorted.setdefault((name, index), []), (number, code))

    def _codes_near(self, name: Name, answer: Answer) -> Iterator[str]:
        for index, (low, high) in list(answer.figures.items())[:1]:
            numbers = self._sorted.get((name, index), [])
            start, end = bisect_left(numbers, low, key=itemgetter(0)), bisect_right(numbers, high, key=itemgetter(0))
            yield from (code for _, code in numbers[start:end])

    def better_fitting(self, own: str, script: Answers) -> Sequence[str]:
        """The other variants whose keys fit the most answers, if that is most of them, and more than its own key fits.

        There are few paths, so a path alone says nothing.
        """
        wrong = {name: answer for name, answer in script.items() if not answer.is_right}
        near = {code for name, answer in wrong.items() for code in self._codes_near(name, answer)} - {own}
        counts = {}
        for code in near:
            key = self.by_code[code]
            fitted = [name for name, answer in script.items() if name in key and answer.fits(key[name])]
            if any(name in wrong and wrong[name].figures for name in fitted):
                counts[code] = len(fitted)
        most = max(counts.values(), default=0)
        if most <= len(script) - len(wrong) or 2 * most <= len(script):
            return []
        return sorted(code for code, count in counts.items() if count == most)
