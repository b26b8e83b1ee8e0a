# The umbrella world with a sensor that is wrong with probability ε.
title: An unreliable guard
states: [rain, dry]
alphabet: [umbrella, none]
prior: [0.5, 0.5]
transition:
  rain: [0.7, 0.3]
  dry: [0.3, 0.7]
emission:
  rain: [1 - ε, ε]
  dry: [ε, 1 - ε]
evidence: [umbrella, umbrella, none]
names: {time: day}
typeset: {umbrella: u, none: \neg u}
questions:
  - filter 2
  - likelihood
  - viterbi
