"""The small player, which runs on MicroPython: figures, and the app's first seconds.

It is never a second opinion. What it cannot read or run exactly, it hands over to the full engine.
"""
