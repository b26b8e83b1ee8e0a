"""Models, evidence and problems, validated from plain data."""
