"""Bayesian networks, static and dynamic."""
