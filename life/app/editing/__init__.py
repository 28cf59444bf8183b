"""Changing cells by hand: strokes, the selection, floating patterns and the keyboard."""
