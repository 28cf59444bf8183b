"""Whether a small group of cells repeats when left alone, and which parts of it need each other."""

from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from life.analysis.shapes import Members, Shape, bounds_of, clusters, moved
from life.cells.box import Box
from life.cells.coding import coding_of
from life.engines.kernels.integers import integer_steps
from life.rules import Rule

Planes = tuple[int, ...]

_MARGIN = 24  # a group that spreads further than this is taken not to repeat


class Cycle(NamedTuple):
    """`phases[t]` is the group t generations on. After the last comes the first again, moved by `displacement`."""

    phases: list[Shape]
    displacement: tuple[int, int]

    def after(self, generations: int) -> Shape:
        laps, phase = divmod(generations, len(self.phases))
        return moved(self.phases[phase], laps * self.displacement[0], laps * self.displacement[1])


class Dish:
    """One group of cells as Python integers, with dead space around it or else the walls of its board."""

    def __init__(self, shape: Shape, rule: Rule, generation: int, walls: Box | None = None) -> None:
        self._shape, self._coding, self._generation = shape, coding_of(rule), generation
        self._steps = integer_steps(rule.on(None))
        self._frame = bounds_of(shape).grow(_MARGIN)
        self._stride = self._frame.width
        self._room = self._filled((walls and walls.overlap(self._frame)) or self._frame)
        self._edge = self._filled(self._frame) ^ self._filled(self._frame.grow(-1))
        self._follows = walls is None

    def _filled(self, box: Box) -> int:
        x, y, width, height = box.shift(-self._frame.x, -self._frame.y)
        rows, count = (1 << width) - 1, 1
        while count < height:
            rows, count = rows | rows << min(count, height - count) * self._stride, min(2 * count, height)
        return rows << y * self._stride + x

    def _packed(self, shape: Shape) -> Planes:
        states = np.zeros(self._frame.area, np.uint8)
        states[(shape[:, 1] - self._frame.y) * self._stride + shape[:, 0] - self._frame.x] = shape[:, 2]
        planes = self._coding.split(states)
        return tuple(int.from_bytes(np.packbits(plane, bitorder="little").tobytes(), "little") for plane in planes)

    def _unpacked(self, planes: Planes) -> Shape:
        size = self._frame.area // 8 + 1
        packed = (np.frombuffer(plane.to_bytes(size, "little"), np.uint8) for plane in planes)
        states = self._coding.join([np.unpackbits(plane, bitorder="little") for plane in packed])
        places = np.flatnonzero(states)
        y, x = np.divmod(places, self._stride)
        return moved(np.stack([x, y, states[places]], axis=1, dtype=np.int64), self._frame.x, self._frame.y)

    def _step(self, planes: Planes, done: int) -> Planes:
        return self._steps[(self._generation + done) % len(self._steps)](planes, self._stride, self._room)

    def cycle(self, longest: int) -> Cycle | None:
        planes = start = self._packed(self._shape)
        history, seen, anchor = [start], set(), _lowest_bit(reduce(or_, start))
        for done in range(longest):
            planes = self._step(planes, done)
            cells = reduce(or_, planes)
            if not cells or cells & self._edge:
                return None
            if (done + 1) % len(self._steps) == 0:
                first = _lowest_bit(cells)
                form = tuple(plane >> first for plane in planes)
                if form == tuple(plane >> anchor for plane in start) and (self._follows or first == anchor):
                    (y, x), (start_y, start_x) = divmod(first, self._stride), divmod(anchor, self._stride)
                    return Cycle([self._unpacked(phase) for phase in history], (x - start_x, y - start_y))
                if form in seen:
                    return None
                seen.add(form)
            history.append(planes)
        return None

    def independent_parts(self, cycle: Cycle) -> list[Members]:
        """Run the touching groups of cells each on its own, and merge those that turn out to affect each other."""
        parts = [(members, self._packed(self._shape[members])) for members in clusters(self._shape, 1)]
        whole = self._packed(self._shape)
        for done in range(len(cycle.phases) if len(parts) > 1 else 0):
            whole = self._step(whole, done)
            while True:
                following = [self._step(planes, done) for _, planes in parts]
                if not (wrong := _disagreement(following, whole)):
                    break
                near = self._around(wrong & -wrong)
                parts = _merged(parts, [bool(reduce(or_, planes) & near) for _, planes in parts])
            parts = [(members, planes) for (members, _), planes in zip(parts, following, strict=True)]

        # A spark that died is part of whatever makes it anew.
        while len(parts) > 1:
            homes = [
                reduce(or_, self._packed(moved(self._shape[members], *cycle.displacement))) for members, _ in parts
            ]
            ends = [reduce(or_, planes) for _, planes in parts]
            stray = next((index for index in range(len(parts)) if ends[index] & ~homes[index]), None)
            if stray is None:
                break
            parts = _merged(parts, [index == stray or bool(home & ends[stray]) for index, home in enumerate(homes)])
        return [members for members, _ in parts]

    def _around(self, cell: int) -> int:
        row = cell | cell << 1 | cell >> 1
        return row | row << self._stride | row >> self._stride


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _disagreement(parts: list[Planes], whole: Planes) -> int:
    """The cells where the parts overlap, or do not add up to the whole."""
    wrong = taken = 0
    for planes in parts:
        cells = reduce(or_, planes)
        wrong, taken = wrong | cells & taken, taken | cells
    for plane, pieces in zip(whole, zip(*parts, strict=True), strict=True):
        wrong |= plane ^ reduce(or_, pieces)
    return wrong


def _merged(parts: list[tuple[Members, Planes]], chosen: list[bool]) -> list[tuple[Members, Planes]]:
    members, planes = zip(*(part for part, is_chosen in zip(parts, chosen, strict=True) if is_chosen), strict=True)
    assert len(members) > 1
    union = np.sort(np.concatenate(members)), tuple(reduce(or_, pieces) for pieces in zip(*planes, strict=True))
    return [union, *(part for part, is_chosen in zip(parts, chosen, strict=True) if not is_chosen)]
