"""Variants, papers and the marking of a class."""
