"""The board, its past and its undo. Only `Board` changes cells."""
