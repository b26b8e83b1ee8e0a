"""A network, its events and its evidence, from the keys of a problem file."""
