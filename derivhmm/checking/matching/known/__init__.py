"""What a working can be about: the steps, their names, and their values."""
