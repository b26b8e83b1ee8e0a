# The lecture's Markov chain of yearly grades.
title: Yearly grades
story: A student gets last year's grade again with probability 0.6, and each other grade with 0.2.
states: [A, B, C]
transition:
  A: [0.6, 0.2, 0.2]
  B: [0.2, 0.6, 0.2]
  C: [0.2, 0.2, 0.6]
names: {state: G, time: year}
questions:
  - P(G3=A | G1=B)
  - power 2
  - stationary
  - power n
