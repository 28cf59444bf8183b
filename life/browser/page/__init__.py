"""The page glue, on PyScript and MicroPython. It turns events into commands, and the status into text."""
