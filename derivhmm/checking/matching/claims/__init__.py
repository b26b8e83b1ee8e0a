"""What a working says: its claims, the words around them, and their links entry by entry."""
