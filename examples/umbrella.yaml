# The lecture's umbrella world (after Russell and Norvig).
title: Umbrella world
story: You cannot see the weather, but each day you see whether the guard brings an umbrella.
states: [rain, dry]
alphabet: [umbrella, none]
prior: [0.5, 0.5]
transition:
  rain: [0.7, 0.3]
  dry: [0.3, 0.7]
emission:
  rain: [0.9, 0.1]
  dry: [0.2, 0.8]
evidence: [umbrella, umbrella, none]
names: {time: day}
typeset: {umbrella: u, none: \neg u}
questions:
  - filter 2
  - ask: likelihood
    evidence: [umbrella, umbrella]
  - smooth 1
  - viterbi
  - ask: predict 4
    evidence: [umbrella, umbrella]
