"""Figures, laid out once as shapes and arrows. Floats are fine here: they only place ink."""
