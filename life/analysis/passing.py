"""Tells apart objects that are only passing each other, too close to be split by distance.

The group is run until they have parted. The objects found then are run backward, each on its own, and must
add up to exactly the cells that are there now.
"""

from collections.abc import Callable

import numpy as np

from life.analysis.dish import Conditions, Dish, Planes, occupied
from life.analysis.pieces import Piece
from life.analysis.shapes import Members, Shape, moved, rows_of
from life.work import Work

Splitter = Callable[[Shape, Conditions], Work[list[Piece]]]

_FIRST_LOOK = 8  # generations; each look is at least twice as late as the one before
_LAST_LOOK = 120  # by when the periods of ash have come round twice
_MARGIN = 34  # a glider stays within it until the last look


def passing_objects(group: Shape, conditions: Conditions, longest: int, split: Splitter) -> Work[list[Members]]:
    """The cells of each object, if that is all that the group consists of."""
    last_look = min(longest, _LAST_LOOK)
    dish = Dish(group, conditions, min(_MARGIN, last_look // 2 + 2))
    planes, populations, next_look = dish.packed(group), [len(group)], _FIRST_LOOK
    recent: list[Planes] = []
    for age in range(1, min(last_look, dish.affordable_steps) + 1):
        recent, planes = [*recent[-1:], planes], dish.step(planes, age - 1)
        cells = occupied(planes)
        if planes in recent or cells & dish.rim:
            break
        populations.append(cells.bit_count())
        # Periodic objects have a periodic population, and chaos seldom has: that spares nearly every look.
        repeating = age % 2 == 0 and populations[0] == populations[age // 2] == populations[age]
        if repeating and age >= next_look:
            next_look, later = 2 * age, dish.unpacked(planes)
            pieces = yield from split(later, conditions.after(age))
            if objects := _traced_back(pieces, later, age, group):
                return objects
        if dish.slice_is_over():
            yield
    return []


def _traced_back(pieces: list[Piece], later: Shape, generations: int, group: Shape) -> list[Members]:
    unclaimed = {cell: index for index, cell in enumerate(rows_of(group))}
    objects = []
    for piece in pieces:
        if piece.cycle is None:
            return []
        x, y, _ = later[piece.members[0]].tolist()
        members = [unclaimed.pop(cell, -1) for cell in rows_of(moved(piece.cycle.after(-generations), x, y))]
        if -1 in members:
            return []
        objects.append(np.array(members, np.intp))
    return [] if unclaimed else objects
