"""Algebra on finished formulas."""
