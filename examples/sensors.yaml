# Two sensors, either of which can be missing, and a check by enumeration.
title: Umbrella and coat
states: [rain, dry]
prior: [0.4, 0.6]
transition:
  rain: [0.7, 0.3]
  dry: [0.2, 0.8]
sensors:
  umbrella:
    alphabet: [yes, no]
    emission: {rain: [0.9, 0.1], dry: [0.2, 0.8]}
  coat:
    alphabet: [worn, off]
    emission: {rain: [0.6, 0.4], dry: [0.3, 0.7]}
evidence:
  umbrella: [yes, _, no]
  coat: [worn, off, _]
names: {time: day}
questions:
  - filter 3
  - ask: filter 3
    method: enumeration
  - fixed-lag 1
  - filter-limit yes+worn
  - P(umbrella2=yes | umbrella1=yes)
