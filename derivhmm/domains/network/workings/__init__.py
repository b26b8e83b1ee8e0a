"""What is particular to networks in reading somebody's working."""
