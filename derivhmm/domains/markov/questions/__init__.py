"""A file for each question, with its roles, rules, mistakes and display. A new one is listed here, and nowhere else."""

from derivhmm.domains.markov.questions import (
    absorption,
    backward,
    baum_welch,
    classify,
    count,
    decode,
    expected_counts,
    filter,
    filter_limit,
    fixed_lag,
    forward,
    hitting,
    likelihood,
    pairwise,
    particles,
    path,
    power,
    predict,
    probability,
    smooth,
    stationary,
    trellis,
    viterbi,
)

TASKS = (
    *(filter.TASK, forward.TASK, predict.TASK, backward.TASK, smooth.TASK, pairwise.TASK, fixed_lag.TASK),
    *(trellis.TASK, viterbi.TASK, decode.TASK, likelihood.TASK, path.TASK, filter_limit.TASK, power.TASK),
    *(probability.TASK, stationary.TASK, classify.TASK, absorption.TASK, hitting.TASK),
    *(count.TASK, expected_counts.TASK, particles.TASK, baum_welch.TASK),
)
