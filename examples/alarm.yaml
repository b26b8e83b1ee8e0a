# A Bayesian network: the burglar alarm, by enumeration and by variable elimination.
title: The burglar alarm
story: >
  A burglary $B$ or an earthquake $E$ may set off the alarm $A$. John and Mary may each call, $J$ and $M$,
  when they hear it. Both have called.
variables:
  B: {table: 0.001}             # values are true and false; a lone number is the first's
  E: {table: 0.002}
  A:
    given: [B, E]
    table:                      # a row is named by its parents' values
      true true: 0.95
      true false: 0.94
      false true: 0.29
      false false: 0.001
  J: {given: A, table: {true: 0.9, false: 0.05}}
  M: {given: A, table: {true: 0.7, false: 0.01}}
questions:
  - parameters
  - ask: P(B | j, m)
    method: enumeration
  - P(B | j, m)
  - independent B, E
  - independent B, E | J
  - blanket B
  - mpe | j, m
