# Gambler's ruin, as formulas in the chance p of winning a round.
title: Gambler's ruin
states: [0, 1, 2, 3, 4]
transition:
  0: {0: 1}
  1: {0: 1 - p, 2: p}
  2: {1: 1 - p, 3: p}
  3: {2: 1 - p, 4: p}
  4: {4: 1}
questions:
  - classify
  - absorption
  - hitting 4
