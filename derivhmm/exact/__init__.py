"""Exact numbers: fraction-free values on python-flint, and their ways in and out."""
