# The lecture's baby, whose words hint at the state of its nappy.
title: The baby and the nappy
states: [clean, dirty]
alphabet: [mama, papa, poo-poo, pee-pee]
prior: uniform
transition:
  clean: [0.5, 0.5]
  dirty: [0.8, 0.2]
emission:
  clean: [0.4, 0.4, 0.1, 0.1]
  dirty: [0.1, 0.1, 0.4, 0.4]
evidence: [mama, mama, pee-pee, pee-pee]
questions:
  - likelihood
