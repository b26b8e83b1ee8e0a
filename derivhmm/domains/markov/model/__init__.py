"""The model, its evidence and its events, from the keys of a problem file."""
