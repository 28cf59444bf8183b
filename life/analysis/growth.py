"""Patterns that grow steadily: finding the working head among all that it has left behind.

The head is what remains when every periodic object is taken away. Its period is a multiple or a divisor of
the period with which the population grows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life.analysis.clusters import clusters
from life.analysis.identity import Identity
from life.analysis.objects import separate_objects
from life.analysis.shapes import Shape, bounds_of, in_reading_order, moved, within
from life.cells.algebra import crop, same_cells
from life.cells.box import Box
from life.engines.running import run_to, stepped
from life.engines.simulation import Simulation
from life.formats.document import Document
from life.work import Work

_MOST_MULTIPLES = 8
_LONGEST_ASH_PERIOD = 30
_TIP = 24  # cells from the growing end of a wick that must repeat


def steady_period(populations: NDArray[np.int64], order: int) -> int | None:
    """The least period over which the populations repeat (order 1), or rise linearly (2) or quadratically (3)."""
    count = len(populations)
    periods = np.arange(1, count // (order + 1) + 1)
    weights = {1: (1, -1), 2: (1, -2, 1), 3: (1, -3, 3, -1)}[order]
    for back in range(1, min(9, count // (order + 1))):  # a quick sieve on the last few generations
        periods = periods[
            sum(weight * populations[count - back - i * periods] for i, weight in enumerate(weights)) == 0
        ]
    for period in periods.tolist():
        differences = populations
        for _ in range(order):
            differences = differences[period:] - differences[:-period]
        if not differences.any():
            return period
    return None


class _View(NamedTuple):
    head: Shape
    ships: int
    still: int  # objects that stay put


def _view(document: Document, origin: tuple[int, int]) -> Work[_View]:
    objects = yield from separate_objects(document, _LONGEST_ASH_PERIOD, guns=False)
    loose = [
        moved(each.shape, each.origin[0] - origin[0], each.origin[1] - origin[1]) for each in objects if not each.cycle
    ]
    ships = sum(any(each.cycle.displacement) for each in objects if each.cycle)
    head = in_reading_order(np.concatenate(loose)) if loose else np.zeros((0, 3), np.int64)
    return _View(head, ships, len(objects) - len(loose) - ships)


def identify_growth(now: Document, growth_period: int) -> Work[Identity | None]:
    origin, simulation = (now.cells.x, now.cells.y), Simulation(now.cells, now.rule, now.generation)
    first = yield from _view(now, origin)
    if not len(first.head):
        return None
    for multiple in range(1, _MOST_MULTIPLES + 1):
        span = multiple * growth_period
        yield from run_to(simulation, now.generation + span)
        later = yield from _view(Document(simulation.snapshot(), now.rule, simulation.generation), origin)
        if not len(later.head):
            continue
        before, after = bounds_of(first.head), bounds_of(later.head)
        if np.array_equal(moved(first.head, after.x - before.x, after.y - before.y), later.head):
            displacement, box = (after.x - before.x, after.y - before.y), before
            kind = "gun" if before == after else "puffer" if later.still > first.still else "rake"
        elif len(later.head) > len(first.head) and (tip := (yield from _moving_tip(first.head, later.head))):
            (displacement, box), kind = tip, "wickstretcher"
        else:
            continue
        period, displacement = yield from _least_period(now, box.shift(*origin), span, displacement)
        return Identity(kind, period, displacement)
    return None


def _moving_tip(first: Shape, later: Shape) -> Work[tuple[tuple[int, int], Box] | None]:
    """For one long object: an end of it that has moved and is otherwise the same."""
    before, after = bounds_of(first), bounds_of(later)
    if max(before[2:]) < 2 * _TIP or len((yield from clusters(first, 6))) > 1:
        return None
    xs = [(before.x, after.x - before.x), (max(before.x, before.right - _TIP), after.right - before.right)]
    ys = [(before.y, after.y - before.y), (max(before.y, before.bottom - _TIP), after.bottom - before.bottom)]
    for (x, dx), (y, dy) in ((x, y) for x in xs for y in ys):
        box = Box(x, y, _TIP, _TIP)
        tip = first[within(first, box)]
        if (dx or dy) and len(tip) and np.array_equal(moved(tip, dx, dy), later[within(later, box.shift(dx, dy))]):
            return (dx, dy), box
    return None


def _least_period(now: Document, box: Box, span: int, moves: tuple[int, int]) -> Work[tuple[int, tuple[int, int]]]:
    """Debris that blinks can make the population's period longer than the head's."""
    head = crop(now.cells, box)
    for parts in range(span, 1, -1):
        if span % parts == moves[0] % parts == moves[1] % parts == span // parts % now.rule.background_period == 0:
            dx, dy = moves[0] // parts, moves[1] // parts
            later = yield from stepped(now.cells, now.rule, now.generation, span // parts)
            if same_cells(crop(later.shift(-dx, -dy), box), head):
                return span // parts, (dx, dy)
    return span, moves
