"""The past: backward, smooth, pairwise and fixed-lag."""

from derivhmm.errors import InputError
from derivhmm.exact.values import Matrix, Vector
from derivhmm.inference import rules
from derivhmm.inference.filtering import belief_or_joint, filtered, normalised
from derivhmm.inference.finding import Finding, Remark, at_times, require_evidence, solves
from derivhmm.inference.passes import backward_pass
from derivhmm.inference.working import Working
from derivhmm.models.data import keyword, whole_number
from derivhmm.models.evidence import Evidence
from derivhmm.models.problem import Question
from derivhmm.trace.step import Step


def pair_weights(belief: Vector, transition: Matrix, message: Vector) -> Matrix:
    """f(i) T(i, j) b(j)"""
    den = belief.den * transition.den * message.den
    rows = (
        tuple(chance * move * later if move else den * 0 for move, later in zip(row, message.nums))
        for chance, row in zip(belief.nums, transition.nums)
    )
    return Matrix(tuple(Vector(row, den) for row in rows))


def smoothed(work: Working, evidence: Evidence, time: int, last: int, stops: bool) -> Step:
    """P(X_time | e_1:last), over the model's own states."""
    if time == last and work.scaled and not work.long_way and not (stops and work.tables.end):
        return work.write("smooth", time, rules.same, filtered(work, evidence, time), last=last)
    before, after = belief_or_joint(work, evidence, time), backward_pass(work, evidence, last, stops).at(time)
    combined = work.write("combined", time, rules.weigh, before, after, last=last)
    return normalised(work, evidence, "smooth", combined, "combined-total", last=last)


def paired(work: Working, evidence: Evidence, time: int) -> Step:
    """P(X_time, X_time+1 | e_1:T)"""
    last = len(evidence)
    before, after = belief_or_joint(work, evidence, time), backward_pass(work, evidence, last, True).weighted(time + 1)
    weights = work.write("pair-weights", time, pair_weights, before, work.transition, after, last=last)
    return normalised(work, evidence, "pairwise", weights, "pair-total", last=last)


def both_passes(work: Working, evidence: Evidence) -> None:
    """Work every message, so that each pass is written in one run and none of it is leapt over."""
    work.afford_every_time(evidence, 6)
    for time in range(1, len(evidence) + 1):
        belief_or_joint(work, evidence, time)
    backward = backward_pass(work, evidence, len(evidence), True)
    for time in range(len(evidence), 0, -1):
        backward.at(time)


def _prepared(work: Working, question: Question) -> int:
    last = require_evidence(work, question)
    if keyword(question.argument) == "all":
        both_passes(work, question.evidence)
    return last


@solves("backward", "1")
def backward(work: Working, question: Question) -> Finding:
    last = require_evidence(work, question)
    messages = backward_pass(work, question.evidence, last, True)
    if keyword(question.argument) == "all":
        work.afford_every_time(question.evidence, 2)
        for time in range(last, 0, -1):
            messages.at(time)
    value, facts = at_times(work, question, messages.at, work.model.start_time, last, 2)
    return Finding("backward", value, facts, notes=(Remark("backward-on-pairs"),) * bool(work.model.pairs))


@solves("smooth", "1", ("method",))
def smooth(work: Working, question: Question) -> Finding:
    last = _prepared(work, question)

    def answer(time: int) -> Step:
        return work.in_singles("smooth", smoothed(work, question.evidence, time, last, True), last=last)

    value, facts = at_times(work, question, answer, work.model.start_time, last, 6)
    return Finding(
        "smooth-last" if facts.get("t") == last and work.scaled and not work.tables.end else "smooth", value, facts
    )


@solves("pairwise", "1")
def pairwise(work: Working, question: Question) -> Finding:
    last = _prepared(work, question)
    if last == work.model.start_time:
        raise InputError("under `initial`, it needs at least two observations")

    def answer(time: int) -> Step:
        return work.in_singles("pairwise", paired(work, question.evidence, time), last=last)

    states = len(work.model.states)
    work.size(last).require(2 * states * states)
    return Finding("pairwise", *at_times(work, question, answer, work.model.start_time, last - 1, 6 + 2 * states))


@solves("fixed-lag", "1")
def fixed_lag(work: Working, question: Question) -> Finding:
    last, lag = require_evidence(work, question), whole_number(question.argument, "the lag")
    if lag >= last:
        raise InputError(f"a lag of {lag} needs more than {lag} observations, and there are {last}")
    work.afford_every_time(question.evidence, 5 + min(lag, work.stepwise))
    value = {
        str(time): work.in_singles(
            "smooth", smoothed(work, question.evidence, time, time + lag, False), last=time + lag
        )
        for time in range(1, last - lag + 1)
    }
    return Finding("fixed-lag", value, {"lag": lag})
