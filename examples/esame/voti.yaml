# An Italian exam's second exercise: a chain, a reworded question, and one in prose.
title: I voti
lang: it
story: Il voto finale di ogni anno, $G_t$, dipende solo da quello dell'anno prima.
exam: {room: 3}
states: [A, B, C]
transition:
  A: [a, 0.2, rest]
  B: [b, 0.5, rest]
  C: [0.1, c, rest]
vary:
  a: 0.4 .. 0.75 step 0.05
  b: 0.15 .. 0.4 step 0.05
  c: 0.15 .. 0.6 step 0.05
names: {state: G, time: anno}
questions:
  - ask: P(G3=A | G1=B)
    text: Chi ha preso B il primo anno, con quale probabilità prende A il terzo?
    points: 3
  - prose: Che cosa afferma l'ipotesi di Markov del primo ordine?
    answer: Lo stato dipende dal passato solo attraverso lo stato precedente, $P(X_t \mid X_{0:t-1}) = P(X_t \mid X_{t-1})$.
    points: 3
