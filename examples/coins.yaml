# Baum-Welch on two short sequences.
title: Two hidden coins
notation: rabiner
numbers: decimal
states: [fair, bent]
alphabet: [H, T]
initial: [0.6, 0.4]
transition:
  fair: [0.7, 0.3]
  bent: [0.4, 0.6]
emission:
  fair: [0.5, 0.5]
  bent: [0.8, 0.2]
data:
  - {evidence: H H T, times: 2}
  - {evidence: T H}
questions:
  - ask: baum-welch 2
    round: 4
