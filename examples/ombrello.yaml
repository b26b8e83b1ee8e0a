# The umbrella world in Italian, in the lecture's own notation.
title: Il mondo dell'ombrello
story: Non vedi il tempo, ma ogni giorno vedi se la guardia porta l'ombrello.
lang: it
numbers: decimal
form: matrix
explain: true
states: [pioggia, sereno]
alphabet: [ombrello, niente]
prior: 0,5; 0,5
transition:
  pioggia: 0,7; 0,3
  sereno: 0,3; 0,7
emission:
  pioggia: 0,9; 0,1
  sereno: 0,2; 0,8
evidence: ombrello ombrello niente
names: {state: Rain, evidence: Umbrella, time: giorno}
typeset: {pioggia: r, sereno: \neg r, ombrello: u, niente: \neg u}
questions:
  - P(Rain2=pioggia | Umbrella1=ombrello, Umbrella2=ombrello)
  - smooth all
  - viterbi
