"""Markov chains and hidden Markov models. A chain is a model with no sensors."""
