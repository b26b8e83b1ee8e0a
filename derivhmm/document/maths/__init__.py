"""Formulas as a small tree, with a reader for a safe part of TeX and a printer for each kind of page."""
