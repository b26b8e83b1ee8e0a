"""The recurrences, and the questions that they answer."""
