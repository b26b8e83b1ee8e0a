"""Random Bayesian networks, with their joint distributions worked out apart from the product."""
