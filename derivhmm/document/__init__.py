"""The neutral document: blocks, the maths tree, and numbers as they are printed. It knows no probability."""
