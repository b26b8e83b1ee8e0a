# The lecture's first three exam questions. The fourth is the first question of grades.yaml.
title: Exam questions on the umbrella world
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
typeset: {rain: r, dry: \neg r, umbrella: u, none: \neg u}
questions:
  - prose: State the first-order Markov assumption and the sensor assumption.
    answer: >
      The state depends on the past only through the previous state, $P(X_t \mid X_{0:t-1}) = P(X_t \mid X_{t-1})$.
      An observation depends only on the current state, $P(E_t \mid X_{0:t}, E_{1:t-1}) = P(E_t \mid X_t)$.
  - P(X1=rain | E1=umbrella)
  - prose: How does smoothing differ from filtering?
    answer: >
      Filtering estimates the current state from the evidence so far. Smoothing estimates a past state, and uses
      later evidence too. The next two questions show the difference for day 2.
  - filter 2
  - smooth 2
