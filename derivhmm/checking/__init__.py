"""Judging a hand calculation against the trace."""
