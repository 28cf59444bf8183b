"""Recognises the library's guns on a board. A gun never repeats as a whole, so it is known by sight."""

import numpy as np

from life import library
from life.analysis.clusters import clusters
from life.analysis.dish import Conditions, Dish
from life.analysis.identity import Identity
from life.analysis.memo import remembered
from life.analysis.pieces import periodic_pieces
from life.analysis.shapes import (
    Members,
    Shape,
    at_origin,
    bounds_of,
    in_reading_order,
    members_for,
    moved,
    picture_of,
    shape_of,
    transformed,
    within,
)
from life.analysis.species import Species
from life.rules import Rule
from life.work import Work

_LONGEST_PERIOD = 120
_LONGEST_SHIP_PERIOD = 16
_FEWEST_CELLS = 6  # a smaller cluster is too common to be a clue
_MOST_CELLS = 200

Size = tuple[int, ...]
Clues = dict[bytes, list[tuple[Species, Shape]]]


@remembered(4)
def _clues(rule: Rule) -> Work[dict[Size, Clues]]:
    """For each sizeable cluster in each phase of each gun: the gun's cells then, counted from that cluster."""
    by_size: dict[Size, Clues] = {}
    for entry in library.entries():
        if entry.kind == "gun" and entry.rule == rule and (entry.period or 0) <= _LONGEST_PERIOD:
            phases = yield from _phases(entry)
            identity = Identity("gun", entry.period, (0, 0), name=entry.name)
            species = Species(entry.name, identity, picture_of(shape_of(entry.document.cells, 0, 0)))
            for phase in phases:
                gun = in_reading_order(np.concatenate(phase))
                for cluster in (cluster for cluster in phase if len(cluster) >= _FEWEST_CELLS):
                    x, y, _ = cluster[0]
                    clues = by_size.setdefault(_size_of(cluster), {})
                    clues.setdefault(at_origin(cluster).tobytes(), []).append((species, moved(gun, -x, -y)))
                yield
    return by_size


def _size_of(cluster: Shape) -> Size:
    """The same in any orientation, and enough to rule out most clusters without turning them."""
    box = bounds_of(cluster)
    return len(cluster), *sorted((box.width, box.height))


def _phases(entry: library.Entry) -> Work[list[list[Shape]]]:
    """The clusters of each phase, without the ships that have left.

    It takes two periods to see them all: in the first, no earlier ship is still brushing past.
    """
    start, conditions, period = shape_of(entry.document.cells, 0, 0), Conditions(entry.rule), entry.period or 0
    dish, home = Dish(start, conditions, margin=period + 2), bounds_of(start)  # room for ships at c/2
    planes, phases = dish.packed(start), dict[bytes, list[Shape]]()
    for age in range(2 * period):
        cells, phase = dish.unpacked(planes), []
        for members in (yield from clusters(cells, 2)):
            cluster = cells[members]
            if within(cluster, home).all() or not (yield from _is_ship(cluster, conditions.after(age))):
                phase.append(cluster)
        phases[np.concatenate(phase).tobytes()] = phase
        planes = dish.step(planes, age)
        yield
    return list(phases.values())


def _is_ship(cluster: Shape, conditions: Conditions) -> Work[bool]:
    pieces = yield from periodic_pieces(cluster, conditions, _LONGEST_SHIP_PERIOD)
    return any(piece.cycle and any(piece.cycle.displacement) for piece in pieces)


def gun_around(cluster: Members, cells: Shape, rule: Rule) -> Work[tuple[Species, Members] | None]:
    """The gun that a cluster belongs to, and all its cells."""
    if not _FEWEST_CELLS <= len(cluster) <= _MOST_CELLS:
        return None
    if not (clues := (yield from _clues(rule)).get(_size_of(cells[cluster]))):
        return None
    for symmetry in rule.symmetries:
        seen = transformed(cells[cluster], symmetry)
        mirror_x, mirror_y, swap = symmetry
        inverse = (mirror_y, mirror_x, True) if swap else symmetry
        for species, gun in clues.get(at_origin(seen).tobytes(), ()):
            gun = transformed(moved(gun, seen[0, 0], seen[0, 1]), inverse)
            if (members := members_for(gun, cells)) is not None:
                return species, members
            yield
    return None
