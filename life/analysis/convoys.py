"""Finds an object that comes in many pieces, among other things, by what comes back together.

Distance cannot tell a Cordership's own blocks and sparks from its neighbour's. But when the whole scene is run,
all of the ship comes back at one time and moved by one amount, and little else does.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life.analysis.cycles import MARGIN
from life.analysis.dish import Conditions, Dish, Planes, lowest_bit
from life.analysis.pieces import Piece, periodic_pieces
from life.analysis.shapes import Members, Shape, members_for, moved
from life.work import Work

_LONGEST_PERIOD = 96  # a Cordership's. Any chaos that is large enough is run for as long
_LOOK_INTERVAL = 4  # generations; a period that it does not divide is seen at a multiple
_FURTHEST_TRAVEL = 32  # cells
_MOST_TRIALS = 96
_LANDMARK_CELLS = 64  # no more are compared


class _Return(NamedTuple):
    period: int
    displacement: tuple[int, int]


def convoy_in(
    scene: Shape, units: list[Members], landmarks: list[Members], conditions: Conditions, longest: int
) -> Work[list[Piece]]:
    """The objects that come back along with one of the landmarks. Each unit is taken or left as a whole."""
    dish = Dish(scene, conditions, _FURTHEST_TRAVEL)
    live = (scene[members][scene[members, 2] == 1] for members in landmarks)
    sought = [dish.places_of(cells[:_LANDMARK_CELLS]).tolist() for cells in live if len(cells)]
    planes, tried = dish.packed(scene), set[_Return]()
    earlier: list[Planes] = [(), ()]
    for age in range(1, min(longest, _LONGEST_PERIOD, dish.affordable_steps) + 1):
        earlier, planes = [earlier[1], planes], dish.clipped(dish.step(planes, age - 1))
        for places in sought if age % _LOOK_INTERVAL == 0 else ():
            for sighting in _sightings(dish, places, planes, age):
                if sighting not in tried:
                    tried.add(sighting)
                    convoy = yield from _convoy(dish, units, planes, sighting)
                    if convoy is not None and _has_a_landmark(convoy, scene, landmarks):
                        pieces = yield from _found_in(scene, convoy, conditions, age)
                        if any(_includes(pieces, landmark) for landmark in landmarks):
                            return pieces
                if len(tried) == _MOST_TRIALS:
                    return []
        if planes == earlier[0]:
            break  # it has all burnt out
        if dish.slice_is_over():
            yield
    return []


def _sightings(dish: Dish, places: list[int], planes: Planes, age: int) -> Iterator[_Return]:
    """Where a landmark's cells are all alive again, with dead cells either side of its ends."""
    live, first = planes[0], places[0]
    matches = live
    for place in reversed(places):
        matches &= live >> place - first
        if not matches:
            return
    matches &= ~(live << 1) & ~(live >> places[-1] - first + 1)
    while matches:
        place = lowest_bit(matches)
        matches ^= 1 << place
        displacement = dish.displacement(first, place)
        if max(map(abs, displacement)) <= min(age, _FURTHEST_TRAVEL):
            yield _Return(age, displacement)


def _convoy(dish: Dish, units: list[Members], planes: Planes, sighting: _Return) -> Work[Shape | None]:
    """Drop the units that are not back in `planes`, and run the rest alone, until all of them come back.

    The result is what they have made by then, moved back to where they started.
    """
    scene, (dx, dy) = dish.shape, sighting.displacement
    while True:
        back = dish.holds(planes, moved(scene, dx, dy))
        returned = _wholly(back, units)
        yield
        if not returned:
            return None
        if len(returned) == len(units):
            return moved(dish.unpacked(planes), -dx, -dy)
        units = returned
        kept = scene[np.sort(np.concatenate(units))]
        dish = Dish(kept, dish.conditions, MARGIN + max(abs(dx), abs(dy)))
        planes = dish.packed(dish.shape)
        for age in range(sighting.period):
            planes = dish.clipped(dish.step(planes, age))
            if not any(planes):
                return None
            if dish.slice_is_over():
                yield


def _wholly(chosen: NDArray[np.bool_], units: list[Members]) -> list[Members]:
    """The units whose cells are all chosen."""
    sizes = np.array([len(unit) for unit in units], np.intp)
    starts = sizes.cumsum(dtype=np.intp) - sizes
    whole = np.logical_and.reduceat(chosen[np.concatenate(units)], starts)
    return [units[index] for index in np.flatnonzero(whole).tolist()]


def _has_a_landmark(convoy: Shape, scene: Shape, landmarks: list[Members]) -> bool:
    return any(members_for(scene[landmark], convoy) is not None for landmark in landmarks)


def _found_in(scene: Shape, convoy: Shape, conditions: Conditions, period: int) -> Work[list[Piece]]:
    """Those of the convoy's objects that the scene has whole. One that is being hit may have mended itself."""
    pieces = yield from periodic_pieces(convoy, conditions, period)
    found = []
    for piece in pieces:
        members = members_for(convoy[piece.members], scene)
        if members is not None:
            found.append(piece._replace(members=members))
        yield
    return found


def _includes(pieces: list[Piece], landmark: Members) -> bool:
    return bool(pieces) and bool(np.isin(landmark, np.concatenate([piece.members for piece in pieces])).all())
