# Counting needs data, and no tables.
title: Learning a tagger by counting
states: [Det, Noun, Verb]
alphabet: [the, cat, fish, swim]
data:
  - {evidence: the fish swim, states: Det Noun Verb, times: 2}
  - {evidence: the cat, states: Det Noun}
  - {evidence: fish fish, states: Noun Verb}
questions:
  - count
  - ask: count
    add: 1
