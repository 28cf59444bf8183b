"""Undo and Redo."""

from collections.abc import Callable
from typing import NamedTuple

from life import limits
from life.app.history import losses
from life.app.history.state import State
from life.cells.quadtree import Quadtree

_MOST_EDITS = 300
_SEEKING = object()  # the action of every move along the timeline
_SEPARATE_RUNS = 20  # the newest steps; before those, runs that follow each other are undone together


class Mementos(NamedTuple):
    """What the part that made a change wants back on Undo, and on Redo."""

    before: object = None
    after: object = None


class _Step(NamedTuple):
    state: State
    only_time: bool
    mementos: Mementos


class UndoStack:
    """Changes made one after another under the same action are one step. So is any time that passes meanwhile."""

    def __init__(self) -> None:
        self._beyond_redo: list[State] = []
        self._undos: list[_Step] = []
        self._redos: list[_Step] = []
        self._action: object = None  # that the newest step is still open to
        self._newest: tuple[object, list[_Step]] | None = None  # that step's action, and the redos that it ended
        self.nbytes = 0

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def is_open_to(self, action: object) -> bool:
        return action is not None and action is self._action

    def record(self, state: Callable[[], State], action: object, mementos: Mementos) -> None:
        """Before a change."""
        if self.is_open_to(action):
            newest = self._undos[-1]
            self._undos[-1] = newest._replace(mementos=Mementos(newest.mementos.before, mementos.after))
        else:
            self._push(_Step(state(), False, mementos), action)

    def record_time(self, state: Callable[[], State]) -> None:
        if self._action is None:
            self._push(_Step(state(), True, Mementos()), action=object())

    def record_seek(self, state: Callable[[], State]) -> None:
        """Only looking, so Redo stays."""
        if not (self._newest and self._newest[0] is _SEEKING):
            redos, self._redos = self._redos, []
            self._push(_Step(state(), True, Mementos()), _SEEKING)
            self._redos = redos
        self.end_action()

    def end_action(self) -> None:
        self._action = None

    def take_beyond_redo(self) -> tuple[State, ...]:
        """The undone drawings that Redo has forgotten since the last call."""
        taken, self._beyond_redo = tuple(self._beyond_redo), []
        return taken

    def _push(self, step: _Step, action: object) -> None:
        if self._redos:
            self._beyond_redo += losses.beyond_redo([each.state for each in self._redos], step.state)
        self._undos.append(step)
        self._action, self._newest, self._redos = action, (action, self._redos), []
        place = len(self._undos) - _SEPARATE_RUNS - 1
        if place > 0 and self._undos[place].only_time and self._undos[place - 1].only_time:
            del self._undos[place]
        while sum(not each.only_time for each in self._undos) > _MOST_EDITS:
            del self._undos[0]
        self.nbytes = self._measured()
        while self.nbytes > limits.UNDO_BYTES and len(self._undos) > 1:
            self._shed()
            self.nbytes = self._measured()

    def _shed(self) -> None:
        """An eighth of the steps, oldest first, and runs before any edit."""
        older = self._undos[:-1]
        spare = [place for place, step in enumerate(older) if step.only_time] or range(len(older))
        for place in reversed(spare[: 1 + len(older) // 8]):
            del self._undos[place]

    def _measured(self) -> int:
        trees, counted = set[Quadtree](), set[int]()
        for state, _, _ in reversed(self._undos):
            checkpoints = state.timeline.checkpoints
            if id(checkpoints[-1]) not in counted:  # or it is the beginning of a timeline already counted
                trees.update(checkpoint.document.cells for checkpoint in checkpoints)
                counted.update(map(id, checkpoints))
            trees.update((state.document.cells, state.start.document.cells))
        return sum(tree.nbytes for tree in trees)

    def undo(self, present: State) -> tuple[State, object]:
        step = self._swap(self._undos, self._redos, present)
        return step.state, step.mementos.before

    def redo(self, present: State) -> tuple[State, object]:
        step = self._swap(self._redos, self._undos, present)
        return step.state, step.mementos.after

    def _swap(self, source: list[_Step], target: list[_Step], present: State) -> _Step:
        step, self._action, self._newest = source.pop(), None, None
        target.append(step._replace(state=present))
        return step

    def retract(self, action: object) -> tuple[State, object] | None:
        """As if the action had never been, if it is the newest step."""
        if not self._newest or self._newest[0] is not action:
            return None
        step, self._redos = self._undos.pop(), self._newest[1]
        self._action = self._newest = None
        return step.state, step.mementos.before
