"""Naming the mistake behind a wrong line."""
