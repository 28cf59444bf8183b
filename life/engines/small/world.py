"""One generation of cells under a rule. It never changes, so keeping the past costs nothing to copy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, reduce

from life.cells.box import Box
from life.engines.kernels.integers import integer_steps
from life.engines.small import bits
from life.engines.small.tiling import Place, Tiling, board_tiling, plane_tiling
from life.errors import BeyondSmallPlayer
from life.rules import Rule
from life.rules.rule import circuits

Cell = tuple[int, int]
Planes = tuple[int, ...]
Tiles = dict[Place, Planes]

MOST_TILES = 256
_LARGEST_BOARD = 1024**2


class World:
    def __init__(self, rule: Rule, tiling: Tiling, tiles: Tiles, generation: int, rims_last: int = 0) -> None:
        """The rims are good for `rims_last` more generations."""
        self.rule, self.tiling, self.generation = rule, tiling, generation
        self._tiles, self._rims_last = tiles, rims_last

    @staticmethod
    def empty(rule: Rule, generation: int, around: Box) -> World:
        """A grid that cannot be run here is laid on the plane, where it can still be shown and drawn on."""
        grid = rule.grid
        plain = grid and (grid.plain_torus or grid.kind == "P") and 0 < grid.width * grid.height <= _LARGEST_BOARD
        return World(rule, board_tiling(grid) if grid and plain else plane_tiling(around), {}, generation)

    @property
    def runs(self) -> bool:
        return bool(self.tiling.kind or not self.rule.grid) and len(self._tiles) <= MOST_TILES

    @property
    def size(self) -> int:
        """How many cells a step works on."""
        return max(1, len(self._tiles)) * self.tiling.stride * self.tiling.rows

    def stepped(self) -> World:
        tiling, steps = self.tiling, integer_steps(self.rule)
        tiles, rims_last = (self._tiles, self._rims_last) if self._rims_last else (self._with_new_rims(), tiling.rim)
        step = steps[self.generation % len(steps)]
        later = {place: step(planes, tiling.stride, tiling.room) for place, planes in tiles.items()}
        return World(self.rule, tiling, later, self.generation + 1, rims_last - 1)

    def bare(self) -> World:
        """The same, without what has been worked out about it."""
        return World(self.rule, self.tiling, self._tiles, self.generation, self._rims_last)

    def _with_new_rims(self) -> Tiles:
        tiles = self.cores
        for edges in self.tiling.passes:
            before, tiles = tiles, dict(tiles)
            for place, planes in before.items():
                for edge in edges:
                    strips = [plane & edge.mask for plane in planes]
                    if any(strips):
                        moved = [strip << edge.shift if edge.shift > 0 else strip >> -edge.shift for strip in strips]
                        beside = self.tiling.neighbour(place, edge)
                        tiles[beside] = tuple(map(_either, tiles[beside], moved) if beside in tiles else moved)
        return tiles

    @cached_property
    def cores(self) -> Tiles:
        """The tiles that have cells, without their rims."""
        core = self.tiling.core
        tiles = ((place, tuple(plane & core for plane in planes)) for place, planes in self._tiles.items())
        return {place: planes for place, planes in tiles if any(planes)}

    def painted(self, cells: Iterable[Cell], state: int) -> World:
        tiling, code, tiles = self.tiling, self.rule.state_codes[state], dict(self.cores)
        brushes: dict[Place, bytearray] = {}
        for x, y in cells:
            place, bit = tiling.locate(x, y)
            if place not in brushes:
                if len(brushes) > MOST_TILES:
                    raise BeyondSmallPlayer
                brushes[place] = bytearray(tiling.bytes)
            brushes[place][bit >> 3] |= 1 << (bit & 7)
        blank = (0,) * max(self.rule.state_codes).bit_length()
        for place, data in brushes.items():
            brush, planes = int.from_bytes(data, "little"), enumerate(tiles.get(place, blank))
            tiles[place] = tuple(plane | brush if code >> at & 1 else plane ^ plane & brush for at, plane in planes)
        return World(self.rule, tiling, tiles, self.generation)

    def state_at(self, x: int, y: int) -> int:
        place, bit = self.tiling.locate(x, y)
        code = sum((plane >> bit & 1) << at for at, plane in enumerate(self._tiles.get(place, ())))
        return self.rule.state_codes.index(code)

    def cells_in_plane(self, number: int) -> Iterator[Cell]:
        """Plane 0 holds the live cells."""
        tiling = self.tiling
        for place, planes in self.cores.items():
            left, top, _, _ = tiling.box_of(place).grow(tiling.rim)
            for bit in bits.ones_in(planes[number], tiling.bytes):
                yield left + bit % tiling.stride, top + bit // tiling.stride

    def states(self) -> dict[Cell, int]:
        codes: dict[Cell, int] = {}
        for number in range(max(self.rule.state_codes).bit_length()):
            for cell in self.cells_in_plane(number):
                codes[cell] = codes.get(cell, 0) | 1 << number
        state_of = {code: state for state, code in enumerate(self.rule.state_codes)}
        return {cell: state_of[code] for cell, code in codes.items()}

    @cached_property
    def population(self) -> int:
        return sum(bits.count_ones(reduce(_either, planes), self.tiling.bytes) for planes in self.cores.values())

    @cached_property
    def bounds(self) -> Box | None:
        boxes = [self._bounds_in(place, reduce(_either, planes)) for place, planes in self.cores.items()]
        return reduce(Box.union, boxes) if boxes else None

    def _bounds_in(self, place: Place, cells: int) -> Box:
        tiling, stride = self.tiling, self.tiling.stride
        first, last = bits.first_and_last(cells, tiling.bytes)
        left, right = bits.first_and_last(bits.rows_together(cells, stride, tiling.rows), stride // 8 + 1)
        corner = tiling.box_of(place).grow(tiling.rim)
        return Box.spanning(left, first // stride, right, last // stride).shift(corner.x, corner.y)


@lru_cache(maxsize=16)
def gates_of(rule: Rule) -> int:
    return max(circuit.gate_count for circuit in circuits(rule))


def _either(left: int, right: int) -> int:
    return left | right
