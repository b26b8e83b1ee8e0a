# Jason Eisner's ice creams, with the tables of Jurafsky and Martin: the sequence can end, and the trellis is in logarithms.
title: Ice creams and the weather
notation: rabiner
log: 2
states: [H, C]
alphabet: [1, 2, 3]
initial: [.8, .2]
transition:
  H: [.6, .3]
  C: [.4, .5]
emission:
  H: [.2, .4, .4]
  C: [.5, .4, .1]
end: [.1, .1]
evidence: [3, 1, 3]
questions:
  - likelihood
  - viterbi
  - expected-counts
