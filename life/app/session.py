"""One board through time: its present, its timeline, and undo."""

from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from life import limits
from life.app.timeline import Timeline
from life.cells.quadtree import Quadtree
from life.engines.running import run_to
from life.engines.simulation import Simulation
from life.errors import PatternError
from life.formats.document import Document
from life.numbers import check_generation
from life.sources import under_rule
from life.work import Work

_MOST_UNDOS = 300
_CHECKPOINT_SHARE = 0.03  # of the time spent stepping
_SHORTEST_REPLAY = 0.08  # seconds of stepping between checkpoints, at least


class _State(NamedTuple):
    document: Document
    start: Document
    timeline: Timeline


class Session:
    """`revision` counts the changes other than time passing."""

    def __init__(self, document: Document, start: Document | None = None) -> None:
        self.start, self.timeline = start or document, Timeline(document)
        self.revision = 0
        self.undos: list[_State] = []
        self.redos: list[_State] = []
        self._action: object = None  # the run or gesture that the newest undo belongs to
        self._holding = False
        self._show(document)

    def _show(self, document: Document, simulation: Simulation | None = None) -> None:
        self.simulation = simulation or Simulation(document.cells, document.rule, document.generation)
        self.about = document.about
        self.revision += 1
        self._until_checkpoint = _SHORTEST_REPLAY

    @property
    def generation(self) -> int:
        return self.simulation.generation

    @property
    def document(self) -> Document:
        return Document(self.simulation.snapshot(), self.simulation.rule, self.generation, self.about)

    def _state(self) -> _State:
        return _State(self.document, self.start, self.timeline.copy())

    def _remember(self, action: object) -> None:
        """Changes made one after another under the same action are undone together."""
        if not self._holding and (action is None or action != self._action):
            self.undos.append(self._state())
            self._action = action
            while len(self.undos) > _MOST_UNDOS or (len(self.undos) > 1 and self._undo_bytes() > limits.UNDO_BYTES):
                del self.undos[: 1 + len(self.undos) // 8]
        self.redos.clear()

    def _undo_bytes(self) -> int:
        trees, endings = set[Quadtree](), set[int]()
        for state in reversed(self.undos):
            checkpoints = state.timeline.checkpoints
            if id(checkpoints[-1]) not in endings:  # or it is the beginning of a timeline already counted
                trees.update(checkpoint.document.cells for checkpoint in checkpoints)
                endings.update(map(id, checkpoints))
            trees.update((state.document.cells, state.start.cells))
        return sum(tree.nbytes for tree in trees)

    def hold(self) -> None:
        """Until `end_action`, everything joins the newest undo: the generations that pass during a stroke, too."""
        self._holding = True

    def end_action(self) -> None:
        self._action, self._holding = None, False

    def begin(self, document: Document, action: object = None) -> None:
        """A new board, with no past."""
        self._remember(action)
        self.start, self.timeline = document, Timeline(document)
        self._show(document)

    def change(self, document: Document, action: object = None) -> None:
        self._remember(action)
        if document.generation <= self.start.generation:
            self.start = document
        if document.generation <= self.timeline.earliest:
            self.timeline = Timeline(document)
        else:
            self.timeline.edit(document)
        self._show(document)

    def change_cells(self, cells: Quadtree, action: object = None) -> None:
        self.change(replace(self.document, cells=cells), action)

    def reset(self) -> None:
        """Back to the first cells. A rule or world chosen since then stays, if they fit in it."""
        try:
            start = under_rule(self.start, self.simulation.rule)
        except PatternError:
            start = self.start
        self.begin(start)

    def advance(self, count: int, deadline: float) -> int:
        check_generation(self.generation + count)
        self._remember("run")
        if self.timeline.latest > self.generation:
            self.timeline.forget_after(self.generation)
            self.timeline.record(self.generation, self.simulation.population)
        began = perf_counter()
        try:
            done = self.simulation.advance(count, deadline)
        finally:
            self._until_checkpoint -= perf_counter() - began
            self.timeline.record(self.generation, self.simulation.population)
        if done and self._until_checkpoint <= 0:
            began = perf_counter()
            self.timeline.keep(self.document)
            self._until_checkpoint = max(_SHORTEST_REPLAY, (perf_counter() - began) / _CHECKPOINT_SHARE)
        return done

    def seek(self, generation: int) -> Work[None]:
        """Show a generation that the timeline holds. The board changes only when the replay has got there."""
        checkpoint = self.timeline.checkpoint_for(generation)
        simulation = Simulation(checkpoint.cells, checkpoint.rule, checkpoint.generation)
        yield from run_to(simulation, generation)
        self.end_action()
        self._show(checkpoint, simulation)

    def undo(self) -> None:
        self._restore(self.undos, self.redos)

    def redo(self) -> None:
        self._restore(self.redos, self.undos)

    def _restore(self, source: list[_State], target: list[_State]) -> None:
        if source:
            target.append(self._state())
            document, self.start, self.timeline = source.pop()
            self.end_action()
            self._show(document)
