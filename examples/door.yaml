# A dynamic Bayesian network: two state variables, an action, and a sensor that depends on both.
title: The robot at the door
story: >
  A robot may push a door $D$ or wait. Its camera $Z$ sees the door well only while the light $L$ is on.
variables:
  U: {values: [push, wait]}     # an action has no table
  D:
    values: [open, closed]
    given: [U, D(t-1)]
    prior: [0.4, 0.6]
    table: {push open: 1, push closed: 0.8, wait open: 0.9, wait closed: 0}
  L:
    values: [on, off]
    given: [L(t-1)]
    prior: [0.7, 0.3]
    table: {on: 0.9, off: 0.2}
  Z:
    values: [open, closed]
    given: [D, L]
    table: {open on: 0.9, open off: 0.6, closed on: 0.1, closed off: 0.5}
evidence:
  U: [wait, push]
  Z: [closed, open]
questions:
  - P(D2 | e1:2)
  - P(L1=on | e1:2)
  - independent D1, L1 | Z1
