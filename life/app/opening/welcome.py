"""The board of a first visit."""

from dataclasses import replace

from life import library
from life.formats.document import Document
from life.rules import Grid

# By whether the screen is tall: a board that fills it, and a corner for the gun that leaves room for its stream.
WELCOME = {False: (Grid("T", 96, 60), -40, -24), True: (Grid("T", 48, 64), -20, -26)}


def welcome(tall: bool) -> Document:
    (grid, x, y), gun = WELCOME[tall], library.entry_at("gun", "gosper-glider-gun.rle").document
    return replace(gun, cells=gun.cells.shift(x, y), rule=gun.rule.on(grid))
