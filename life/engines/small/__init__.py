"""The small player's engine: cells as Python integers, with no NumPy."""
