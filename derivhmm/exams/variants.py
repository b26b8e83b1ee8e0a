"""Drawing variants, and screening out those that would make a poor exam."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import Any

from flint import fmpq

from derivhmm.errors import ImpossibleEvidence, InputError
from derivhmm.exact.values import entries
from derivhmm.exams.exercise import Exercise
from derivhmm.inference.filtering import forward_total
from derivhmm.inference.solve import Solved, solve
from derivhmm.marking.figures import unit_at
from derivhmm.marking.routes import finding_of
from derivhmm.marking.scheme import Scheme, Wrong, schemes_of, wrong_methods, wrong_quantities
from derivhmm.models.options import Options
from derivhmm.models.problem import read_problem, read_question
from derivhmm.render.tables import is_scaled
from derivhmm.trace.step import Paths, Step, is_worked

_PROBED = 40  # variants, to learn which mistakes the exercise's fixed numbers hide in all of them
_TRIES_EACH, _TRIES_AT_LEAST = 40, 3000
_VISIBLE_UNITS = 5  # in the last digit asked for
_REMEDIES = {
    "invalid tables": "",
    "impossible evidence": "",
    "a repeat of another variant": "",
    "a tie between best paths": "allow-ties: true",
    "numbers that hide a mistake": "allow-hidden-mistakes: true",
    "a denominator past `max-denominator`": "",
    "a best path that is also the best single states": "",
}
INVALID, IMPOSSIBLE, REPEAT, TIE, HIDDEN, DENOMINATOR, SAME_PATH = _REMEDIES


@dataclass(frozen=True, eq=False)
class Variant:
    data: dict[str, Any]
    solved: Solved
    options: Options

    @cached_property
    def schemes(self) -> list[Scheme]:
        return schemes_of(self.solved)

    @cached_property
    def answers(self) -> list[Step]:
        return [step for scheme in self.schemes for step in scheme.answers]

    @cached_property
    def telling(self) -> list[Step]:
        """Where a marker can see a mistake: in the answers, and in the number that a best path is read from."""
        joints = [step for scheme in self.schemes for step in scheme.extras if step.role == "viterbi joint"]
        return [*self.answers, *joints]

    @cached_property
    def wrong_methods(self) -> Wrong:
        return dict(wrong_methods(self.solved, self.telling))

    @cached_property
    def wrong(self) -> Wrong:
        """By mistake, the answers that it leads to."""
        return self.wrong_methods | wrong_quantities(self.solved, self.schemes)

    def differs(self, step: Step, value: Any) -> bool:
        if isinstance(value, Paths):
            return not set(value.listed) & set(step.value.listed)
        return entries(value) != entries(step.value)

    def shows(self, step: Step, value: Any) -> bool:
        """Whether a marker can tell the value from the right one, at the precision asked for."""
        right, theirs = ([entry.rational for entry in entries(own)] for own in (step.value, value))
        if not right or None in right or None in theirs:
            return self.differs(step, value)
        least = _VISIBLE_UNITS * unit_at(max(right), self.options.digits)
        return any(abs(own - other) >= least for own, other in zip(right, theirs))


@dataclass
class Drawing:
    exercise: Exercise
    seed: str
    options: Callable[[Options], Options]
    removed: Counter[str] = field(default_factory=Counter)
    hidden: Counter[str] = field(default_factory=Counter)
    never_shown: list[str] = field(default_factory=list)
    first_error: InputError | None = None
    passed: int = 0

    def _solvable(self, most: int) -> Iterator[Variant]:
        seen: set[str] = set()
        for data in islice(self.exercise.shuffled(self.seed), most):
            stage = INVALID
            try:
                problem = read_problem(data)
                stage, options = IMPOSSIBLE, self.options(problem.options)
                solved = solve(problem, is_scaled(options))
                for evidence in (
                    {question.evidence for question in problem.questions if question.evidence}
                    if self.exercise.varies
                    else ()
                ):
                    if (
                        problem.model.start
                        and problem.model.transition
                        and not forward_total(solved.work, evidence).value
                    ):
                        raise ImpossibleEvidence("the evidence is impossible")
            except InputError as error:
                if not self.exercise.varies or (stage == IMPOSSIBLE and not isinstance(error, ImpossibleEvidence)):
                    raise
                self.removed[stage] += 1
                self.first_error = self.first_error or error
                if self.removed[INVALID] >= _TRIES_AT_LEAST // 10 and not seen:
                    break
                continue
            # Different choices can come to the same tables.
            tables = [[(entry.num, entry.den) for entry in row.reduced()] for row in problem.model.vectors()]
            if (fingerprint := str((tables, [q.evidence for q in problem.questions]))) in seen:
                self.removed[REPEAT] += 1
                continue
            seen.add(fingerprint)
            yield Variant(data, solved, options)
        if not seen and self.first_error:
            raise self.first_error

    def _screen(self, variant: Variant) -> str | None:
        settings, solved = self.exercise.settings, variant.solved
        if not settings.allow_ties and any(
            isinstance(step.value, Paths) and step.value.count > 1 for step in variant.answers
        ):
            return TIE
        if bound := settings.max_denominator:
            worked = (
                entry.rational
                for step in solved.trace
                if is_worked(step) and step.role != "viterbi posterior"
                for entry in entries(step.value)
            )
            if any(value is not None and value.q > bound for value in worked):
                return DENOMINATOR
        if settings.best_path_differs:
            asked = next(
                (q for q in solved.problem.questions if q.kind in ("viterbi", "decode")), solved.problem.questions[0]
            )
            singly = finding_of(solved.work, read_question(solved.problem.model, asked.evidence, "decode")).value
            if singly.get("is_viterbi", True):
                return SAME_PATH
        for name, answers in () if settings.allow_hidden_mistakes else variant.wrong_methods.items():
            if name not in self.never_shown and not any(variant.shows(*pair) for pair in answers.items()):
                self.hidden[name] += 1
                return HIDDEN
        return None

    def candidates(self, count: int) -> Iterator[Variant]:
        """Those that pass the screens, among as many as are worth trying for `count` papers."""
        exercise = self.exercise
        solvable = self._solvable(_most_tries(count))
        if not exercise.varies:
            yield from solvable
            return
        probed = list(islice(solvable, _PROBED))
        if not exercise.settings.allow_hidden_mistakes:
            shown = {
                name
                for variant in probed
                for name, answers in variant.wrong_methods.items()
                if any(variant.differs(*pair) for pair in answers.items())
            }
            self.never_shown = [name for name in probed[0].wrong_methods if name not in shown]
        for variant in chain(probed, solvable):
            if screen := self._screen(variant):
                self.removed[screen] += 1
            else:
                self.passed += 1
                yield variant

    def shortfall(self, count: int) -> InputError:
        size, passed, most = self.exercise.size, self.passed, _most_tries(count)
        among = f"of its {size:,}" if size <= most else f"of the {most:,} that were drawn"
        causes = [f"{number:,} for {screen}" for screen, number in self.removed.most_common()]
        if self.hidden:
            place = [screen for screen, _ in self.removed.most_common()].index(HIDDEN)
            causes[place] += f" ({', '.join(f'{name}: {number:,}' for name, number in self.hidden.most_common())})"
        remedies = [f"`{_REMEDIES[screen]}`" for screen in self.removed if _REMEDIES[screen]]
        message = (
            f"too few distinct variants: {count:,} asked for, and only {passed:,} {among} pass. "
            + f"The screens removed {'; '.join(causes)}. " * bool(causes)
            + "Vary more, or ask for fewer"
            + f", or put {' or '.join(remedies)} under `exam`" * bool(remedies)
        )
        return InputError(message, "vary" if self.exercise.choices else "evidence")


def _most_tries(count: int) -> int:
    return _TRIES_EACH * count + _TRIES_AT_LEAST


def points_of(variant: Variant) -> fmpq:
    return sum((question.points for question in variant.solved.problem.questions), fmpq(0))
