"""Starts the page."""

from . import (
    clipboard,
    console,
    controls,
    double_press,
    engine,
    focus,
    insights,
    keys,
    library,
    messages,
    mine,
    panels,
    persistence,
    pointers,
    recent,
    saving,
    share,
    transfer,
)
from .dom import root, shell

for part in (messages, saving, persistence, double_press, focus, controls, pointers, keys, panels):
    part.start()
for part in (library, insights, transfer, clipboard, share, mine, recent, console):
    part.start()
engine.connect()

root.removeAttribute("data-running")
for index in range(shell.earlyPresses.length):
    shell.earlyPresses[index].click()
