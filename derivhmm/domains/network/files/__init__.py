"""Networks in the formats of other programs, as the keys of a problem file."""
