"""What the small player uses of CPython's library and MicroPython lacks. `site/lowering.py` puts these in place."""
