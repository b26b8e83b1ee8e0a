# A particle filter that anyone can repeat, because the random numbers are given.
title: Four particles
states: [left, middle, right]
alphabet: [wall, open]
prior: uniform
transition:
  left: [0.5, 0.5, 0]
  middle: [0.2, 0.3, 0.5]
  right: [0, 0.4, 0.6]
emission:
  left: [0.8, 0.2]
  middle: [0.1, 0.9]
  right: [0.6, 0.4]
evidence: [wall]
questions:
  - ask: particles
    start: [left, middle, middle, right]
    random: [0.62, 0.15, 0.71, 0.48, 0.05, 0.93, 0.40, 0.77]
