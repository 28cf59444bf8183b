"""Recognises the library's guns on a board. A gun never repeats as a whole, so it is known by sight."""

from functools import lru_cache

import numpy as np

from life import library
from life.analysis.identity import Identity
from life.analysis.shapes import (
    Members,
    Shape,
    at_origin,
    bounds_of,
    clusters,
    moved,
    picture_of,
    shape_of,
    transformed,
    within,
)
from life.analysis.species import Species
from life.engines.simulation import Simulation
from life.rules import Rule

_LONGEST_PERIOD = 120
_FEWEST_CELLS = 6  # a smaller cluster is too common to be a clue


@lru_cache(maxsize=4)
def _clues(rule: Rule) -> dict[bytes, list[tuple[Species, Shape]]]:
    """For each sizeable cluster in each phase of each gun: the gun's cells then, counted from that cluster."""
    clues: dict[bytes, list[tuple[Species, Shape]]] = {}
    for entry in library.entries():
        if entry.kind == "gun" and entry.rule == rule and (entry.period or 0) <= _LONGEST_PERIOD:
            species, phases = _phases(entry)
            for phase in phases:
                for members in clusters(phase, 2):
                    if len(members) >= _FEWEST_CELLS:
                        x, y, _ = phase[members[0]]
                        clues.setdefault(at_origin(phase[members]).tobytes(), []).append(
                            (species, moved(phase, -x, -y))
                        )
    return clues


def _phases(entry: library.Entry) -> tuple[Species, list[Shape]]:
    cells, period = entry.document.cells, entry.period or 0
    simulation, phases = Simulation(cells, entry.rule), list[Shape]()
    for _ in range(period):
        phase = shape_of(simulation.snapshot(), 0, 0)
        phases.append(phase[within(phase, bounds_of(phases[0] if phases else phase))])
        simulation.advance(1)
    return Species(entry.name, Identity("gun", period, (0, 0), name=entry.name), picture_of(phases[0])), phases


def gun_around(cluster: Members, cells: Shape, rule: Rule) -> tuple[Species, Members] | None:
    """The gun that a cluster belongs to, and all its cells."""
    if not _FEWEST_CELLS <= len(cluster) <= 200:
        return None
    for symmetry in rule.symmetries:
        seen = transformed(cells[cluster], symmetry)
        mirror_x, mirror_y, swap = symmetry
        for species, gun in _clues(rule.on(None)).get(at_origin(seen).tobytes(), ()):
            gun = transformed(moved(gun, seen[0, 0], seen[0, 1]), (mirror_y, mirror_x, True) if swap else symmetry)
            near = np.flatnonzero(within(cells, bounds_of(gun)))
            places = dict(zip(map(tuple, cells[near].tolist()), near.tolist(), strict=True))
            members = [places.get(cell, -1) for cell in map(tuple, gun.tolist())]
            if min(members) >= 0:
                return species, np.array(members, np.intp)
    return None
