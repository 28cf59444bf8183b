"""Cells under a rule, moving forward on whichever engine is making the better progress.

On the plane a run starts on tiles, which are never much slower than they look. HashLife can be a million
times faster or a hundred times slower, and only trying tells. So it is allowed to *lose* a share of the
time that tiles have taken and would still take. While it keeps within that allowance it keeps the cells,
and whatever it gains on tiles is added to the allowance. Tiles get quicker as a pattern settles, so unless
HashLife is far ahead, they are measured again from time to time.
"""

from time import perf_counter

from life.cells.box import Box
from life.cells.picture import Picture, picture_of_tree
from life.cells.quadtree import Quadtree
from life.engines.board import Board
from life.engines.engine import Engine
from life.engines.hashlife import HashLife
from life.engines.kernels.kernel import Kernel, best_kernel
from life.engines.tiles import Tiles, tiles_can_hold
from life.errors import PatternError, TooLargeError
from life.rules import Rule

ENGINES = ("auto", "tiles", "hashlife")

_TRIAL_SHARE = 1 / 12
_LONGEST_FORECAST = 60.0  # seconds; also the most that HashLife's gains can count for
_SHORTEST_TRIAL = 0.01  # seconds; each trial must also be worth twice the one before
_FEWEST_GENERATIONS = 256
_WARM_UP = 128  # HashLife's first look at a pattern costs about as much as this many generations on tiles
_FIRST_RECHECK = 0.1  # seconds on HashLife; doubles each time
_FAR_AHEAD = 10
_MANY_BLOCKS = 4096  # in a tree this large that is mostly repeats, HashLife goes first


class Simulation:
    def __init__(
        self, cells: Quadtree, rule: Rule, generation: int = 0, engine: str = "auto", kernel: Kernel | None = None
    ) -> None:
        if engine not in ENGINES:
            raise PatternError(f"Unknown engine {engine!r}: choose one of {', '.join(ENGINES)}.")
        if rule.grid and engine != "auto":
            raise PatternError(f"The {engine} engine runs on the plane only, and this is a {rule.grid.description}.")
        self.rule, self.generation = rule, generation
        self._choice, self._kernel = engine, kernel
        self._cells: Quadtree | None = cells  # until they move on
        self._population: int | None = None
        self._engine: Engine | None = None
        self._hashlife: HashLife | None = None  # kept between trials, for what it has learnt
        self._tile_pace = self._allowance = 0.0  # seconds a generation; seconds
        self._next_trial, self._next_recheck = _SHORTEST_TRIAL, _FIRST_RECHECK
        self._trial_seconds, self._trial_generations = 0.0, 0

    @property
    def engine_name(self) -> str:
        return type(self._engine).__name__.lower() if self._engine else ""

    def advance(self, count: int, deadline: float = float("inf")) -> int:
        """Go `count` generations, or until `perf_counter()` passes the deadline. Returns how many went by."""
        start, goal = self.generation, self.generation + count
        while self.generation < goal:
            self._work_toward(goal)
            if perf_counter() >= deadline:
                break
        return self.generation - start

    def _work_toward(self, goal: int) -> None:
        engine = self._engine = self._engine or self._first_engine()
        began, before = perf_counter(), self.generation
        try:
            engine.advance(goal - before)
        except TooLargeError:
            if self._choice != "auto" or not isinstance(engine, Tiles):
                raise
            self._choice = "hashlife"
            self._engine = self._on_hashlife()
            return
        if engine.generation != before:
            self.generation, self._cells, self._population = engine.generation, None, None
        if self._choice == "auto" and not self.rule.grid:
            self._reconsider(perf_counter() - began, self.generation - before, goal - self.generation)

    def _reconsider(self, seconds: float, done: int, remaining: int) -> None:
        on_tiles = isinstance(self._engine, Tiles)
        if on_tiles:
            self._allowance += seconds * _TRIAL_SHARE
            if done > 2 or seconds > _SHORTEST_TRIAL / 5:  # tiny steps measure only overhead
                self._tile_pace = seconds / min(done, 2**60)
        else:
            self._allowance += self._on_tiles(done) - seconds
            self._trial_seconds, self._trial_generations = self._trial_seconds + seconds, self._trial_generations + done
        self._allowance = min(self._allowance, _LONGEST_FORECAST * _TRIAL_SHARE + self._next_trial)
        spare = self._allowance + self._on_tiles(remaining) * _TRIAL_SHARE
        if (
            on_tiles
            and self._tile_pace
            and remaining >= _FEWEST_GENERATIONS
            and spare > max(self._next_trial, self._on_tiles(_WARM_UP))
        ):
            self._next_trial *= 2
            self._engine = self._on_hashlife()
        elif not on_tiles and remaining and (spare < 0 or (done and self._is_close_race())):
            self._next_recheck, self._trial_seconds, self._trial_generations = 2 * self._next_recheck, 0, 0
            if tiles_can_hold(self.snapshot()):
                self._engine = Tiles(self.snapshot(), self._loaded_kernel(), self.generation)
                self._tile_pace, self._allowance = 0, min(self._allowance, 0)
            else:
                self._allowance = _LONGEST_FORECAST

    def _is_close_race(self) -> bool:
        pace = self._trial_seconds / min(self._trial_generations, 2**60)
        return (
            self._trial_seconds > max(self._next_recheck, self._on_tiles(_WARM_UP))
            and _FAR_AHEAD * pace > self._tile_pace
        )

    def _on_tiles(self, generations: int) -> float:
        return min(min(generations, 2**60) * self._tile_pace, _LONGEST_FORECAST)

    def _loaded_kernel(self) -> Kernel:
        return self._kernel or best_kernel(self.rule)

    def _first_engine(self) -> Engine:
        cells, kernel = self.snapshot(), self._loaded_kernel()
        if self.rule.grid:
            return Board(cells, self.rule.grid, kernel, self.generation)
        repetitive = cells.block_count > max(_MANY_BLOCKS, 2 * len(cells.leaves))
        if self._choice == "hashlife" or (self._choice == "auto" and (repetitive or not tiles_can_hold(cells))):
            self._tile_pace = min(cells.block_count, 2**60) * 64 * 0.002 / kernel.words_per_slice
            self._allowance = _LONGEST_FORECAST
            return self._on_hashlife()
        return Tiles(cells, kernel, self.generation)

    def _on_hashlife(self) -> HashLife:
        if self._hashlife:
            self._hashlife.load(self.snapshot(), self.generation)
        else:
            strobes = self.rule.background_period > 1
            self._hashlife = HashLife(self.snapshot(), self._loaded_kernel(), self.generation, strobes)
        return self._hashlife

    def snapshot(self) -> Quadtree:
        if self._cells is None:
            assert self._engine
            self._cells = self._engine.snapshot()
        return self._cells

    @property
    def population(self) -> int:
        if self._population is None:
            self._population = self._engine.population() if self._engine else self.snapshot().population
        return self._population

    def picture(self, box: Box, level: int = 0) -> Picture:
        return self._engine.picture(box, level) if self._engine else picture_of_tree(self.snapshot(), box, level)
