# An Italian exam's first exercise: each paper has its own numbers and observations.
title: La sentinella
lang: it
story: >
  Una sentinella non vede il cielo, ma ogni giorno vede se il corriere porta l'ombrello. Se un giorno piove, piove
  anche il successivo con probabilità {p}. Si indichi con $X_t$ il tempo del giorno $t$.
exam:
  course: Intelligenza artificiale
  date: 15 giugno 2027
  penalty: 1/4
  room: 3
states: [pioggia, sereno]
alphabet: [ombrello, niente]
prior: [r, rest]
transition:
  pioggia: [p, rest]
  sereno: [q, rest]
emission:
  pioggia: [s, rest]
  sereno: 0,2; 0,8
vary:
  p: 0.55 .. 0.85 step 0.05
  q: 0.1 .. 0.4 step 0.1
  r: [0.1, 0.2, 0.8, 0.9]
  s: [0.7, 0.8, 0.9]
evidence: random 3
names: {time: giorno}
typeset: {ombrello: u, niente: \neg u}
numbers: decimal
questions:
  - {ask: filter 2, points: 4}
  - {ask: smooth 1, points: 4}
  - {ask: viterbi, points: 4}
