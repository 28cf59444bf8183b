"""The Python console. Its code runs in a worker of its own, on a copy of the board, so stopping it loses nothing."""
