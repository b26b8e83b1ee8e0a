# Three states and no symmetry, in Rabiner's notation.
title: Three moods of a market
notation: rabiner
states: [bull, flat, bear]
alphabet: [up, down]
initial: [0.5, 0.3, 0.2]
transition:
  bull: [0.6, 0.3, 0.1]
  flat: [0.2, 0.5, 0.3]
  bear: [0.1, 0.2, 0.7]
emission:
  bull: [0.8, 0.2]
  flat: [0.5, 0.5]
  bear: [0.1, 0.9]
evidence: [up, down, down, up]
questions:
  - likelihood
  - smooth 2
  - viterbi
  - decode
  - pairwise 2
  - path bull flat flat bull
