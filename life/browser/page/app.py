"""Starts the page."""

from . import console, controls, engine, insights, keys, messages, mine, panels, pointers, storage, transfer
from .dom import root, shell

for part in (messages, storage, controls, pointers, keys, panels, insights, transfer, mine, console):
    part.start()
engine.connect()

root.removeAttribute("data-running")
for index in range(shell.earlyPresses.length):
    shell.earlyPresses[index].click()
