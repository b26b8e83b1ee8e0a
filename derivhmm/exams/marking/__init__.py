"""Marking a class's scripts."""
