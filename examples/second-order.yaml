# Tomorrow depends on today and yesterday.
title: Weather with a longer memory
order: 2
states: [R, D]
alphabet: [u, n]
initial: [0.5, 0.5]
first-step:
  R: [0.7, 0.3]
  D: [0.4, 0.6]
transition:
  R R: [0.8, 0.2]
  R D: [0.4, 0.6]
  D R: [0.5, 0.5]
  D D: [0.1, 0.9]
emission:
  R: [0.9, 0.1]
  D: [0.2, 0.8]
evidence: [u, u, n]
numbers: decimal
questions:
  - filter 3
  - viterbi
