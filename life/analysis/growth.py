"""Patterns that grow steadily: finding the working head among all that it has left behind.

The objects that repeat are foretold one period of growth ahead. All that is then there besides is the head and
its latest output. One moment alone cannot tell: at some phases a gun is nothing but still lifes, oscillators and
the gliders between them, and a puffer looks like a ship of half its period.
"""

from itertools import product
from math import gcd, lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life.analysis.clusters import clusters
from life.analysis.cycles import Cycle
from life.analysis.identity import Identity
from life.analysis.objects import Found, separate_objects
from life.analysis.shapes import Shape, bounds_of, in_reading_order, moved, rows_of, shape_of, tree_of, within
from life.cells.algebra import combine
from life.cells.box import Box
from life.engines.running import run_to, stepped
from life.engines.simulation import Simulation
from life.formats.document import Document
from life.work import Work

_MOST_MULTIPLES = 8
_LONGEST_ASH_PERIOD = 30
_TIP = 24  # cells from the growing end of a wick that must repeat
_CELLS_AT_ONCE = 4096


def steady_period(populations: NDArray[np.int64], order: int) -> int | None:
    """The least period over which the populations repeat (order 1), or rise linearly (2) or quadratically (3)."""
    count = len(populations)
    periods = np.arange(1, count // (order + 1) + 1)
    weights = {1: (1, -1), 2: (1, -2, 1), 3: (1, -3, 3, -1)}[order]
    for back in range(1, min(9, count // (order + 1))):  # a quick sieve on the last few generations
        terms = (weight * populations[count - back - laps * periods] for laps, weight in enumerate(weights))
        periods = periods[sum(terms) == 0]
    for period in periods.tolist():
        differences = populations
        for _ in range(order):
            differences = differences[period:] - differences[:-period]
        if not differences.any():
            return period
    return None


class _View(NamedTuple):
    head: Shape  # with what it made in the last period of growth
    lasting: list[Found]  # as they were before that

    @property
    def debris(self) -> int:
        return sum(not found.travels for found in self.lasting)


class _Motion(NamedTuple):
    period: int
    displacement: tuple[int, int]

    def keeps_pace_with(self, cycle: Cycle) -> bool:
        (dx, dy), (its_dx, its_dy), its_period = self.displacement, cycle.displacement, len(cycle.phases)
        return (dx * its_period, dy * its_period) == (its_dx * self.period, its_dy * self.period)


def identify_growth(now: Document, growth_period: int) -> Work[Identity | None]:
    origin, simulation = (now.cells.x, now.cells.y), Simulation(now.cells, now.rule, now.generation)
    first = yield from _view_after(simulation, growth_period, origin)
    if not len(first.head):
        return None
    for multiple in range(1, _MOST_MULTIPLES + 1):
        later = yield from _view_after(simulation, growth_period, origin)
        if not len(later.head):
            continue
        before, after = bounds_of(first.head), bounds_of(later.head)
        head, travel = later.head, (after.x - before.x, after.y - before.y)
        if np.array_equal(moved(first.head, *travel), head):
            kind = "gun" if before == after else "puffer" if later.debris > first.debris else "rake"
        elif len(head) > len(first.head) and (tip := (yield from _moving_tip(first.head, head))):
            (head, travel), kind = tip, "wickstretcher"
        else:
            continue
        motion = yield from _least_motion(simulation, head, origin, _Motion(multiple * growth_period, travel))
        period, (dx, dy) = motion
        laps = 1 if kind == "wickstretcher" else (yield from _laps_for_sparkers(now, first, motion, growth_period))
        return Identity(kind, laps * period, (laps * dx, laps * dy))
    return None


def _view_after(simulation: Simulation, generations: int, origin: tuple[int, int]) -> Work[_View]:
    document = Document(simulation.snapshot(), simulation.rule, simulation.generation)
    objects = yield from separate_objects(document, _LONGEST_ASH_PERIOD, guns=False)
    yield from run_to(simulation, simulation.generation + generations)
    x, y = document.cells.x, document.cells.y
    unexplained = yield from _cell_set(shape_of(simulation.snapshot(), x, y))
    lasting = []
    for found in objects:
        if found.cycle and unexplained.issuperset(foretold := list(rows_of(found.after(generations)))):
            unexplained.difference_update(foretold)
            lasting.append(found)
        yield
    head = in_reading_order(np.array(list(unexplained), np.int64).reshape(-1, 3))
    return _View(moved(head, x - origin[0], y - origin[1]), lasting)


def _cell_set(shape: Shape) -> Work[set[tuple[int, ...]]]:
    cells = set[tuple[int, ...]]()
    for start in range(0, len(shape), _CELLS_AT_ONCE):
        cells.update(rows_of(shape[start : start + _CELLS_AT_ONCE]))
        yield
    return cells


def _moving_tip(first: Shape, later: Shape) -> Work[tuple[Shape, tuple[int, int]] | None]:
    """For one long object: an end of it that has moved and is otherwise the same, as it is later, and how far."""
    before, after = bounds_of(first), bounds_of(later)
    if max(before.width, before.height) < 2 * _TIP or len((yield from clusters(first, 6))) > 1:
        return None
    left, right = (before.x, after.x - before.x), (max(before.x, before.right - _TIP), after.right - before.right)
    top, bottom = (before.y, after.y - before.y), (max(before.y, before.bottom - _TIP), after.bottom - before.bottom)
    for (x, dx), (y, dy) in product((left, right), (top, bottom)):
        corner = Box(x, y, _TIP, _TIP)
        tip, later_tip = first[within(first, corner)], later[within(later, corner.shift(dx, dy))]
        if (dx or dy) and len(tip) and np.array_equal(moved(tip, dx, dy), later_tip):
            return later_tip, (dx, dy)
    return None


def _least_motion(simulation: Simulation, head: Shape, origin: tuple[int, int], known: _Motion) -> Work[_Motion]:
    """Debris that blinks can make the population's period a multiple of the head's."""
    start, (x, y) = simulation.generation, origin
    most_laps = gcd(known.period // simulation.rule.background_period, *known.displacement)
    for laps in range(most_laps, 1, -1):
        if most_laps % laps == 0:
            period, dx, dy = known.period // laps, known.displacement[0] // laps, known.displacement[1] // laps
            yield from run_to(simulation, start + period)
            if (yield from _contains(shape_of(simulation.snapshot(), x + dx, y + dy), head)):
                return _Motion(period, (dx, dy))
    return known


def _laps_for_sparkers(now: Document, view: _View, motion: _Motion, growth_period: int) -> Work[int]:
    """An oscillator or escort that the head needs counts toward its period, even at a phase when it stands apart."""
    common_period, (x, y), (dx, dy) = motion.period, (now.cells.x, now.cells.y), motion.displacement
    for period, shapes in (yield from _out_of_step(now, view.lasting, motion)).items():
        without = combine(now.cells, "-", tree_of(in_reading_order(np.concatenate(shapes)), x, y, now.rule))
        laps = 2 * period
        later = yield from stepped(without, now.rule, now.generation, growth_period + laps * motion.period)
        if not (yield from _contains(shape_of(later, x + laps * dx, y + laps * dy), view.head)):
            common_period = lcm(common_period, period)
    return common_period // motion.period


def _out_of_step(now: Document, objects: list[Found], motion: _Motion) -> Work[dict[int, list[Shape]]]:
    """By period, the objects that keep pace with the head but are in another phase each time that it comes round."""
    suspects = [
        (found, len(found.cycle.phases))
        for found in objects
        if found.cycle and motion.period % len(found.cycle.phases) and motion.keeps_pace_with(found.cycle)
    ]
    by_period: dict[int, list[Shape]] = {}
    if suspects:
        # A reaction may look like an oscillator once a period, but not between times too.
        elapsed = motion.period * 3 // 2
        cells = yield from stepped(now.cells, now.rule, now.generation, elapsed)
        later = shape_of(cells, now.cells.x, now.cells.y)
        for found, period in suspects:
            if (yield from _contains(later, found.after(elapsed))):
                by_period.setdefault(period, []).append(found.shape)
    return by_period


def _contains(cells: Shape, part: Shape) -> Work[bool]:
    near = cells[within(cells, bounds_of(part))]
    return len(near) >= len(part) and (yield from _cell_set(near)).issuperset(rows_of(part))
