"""Hands the page what to store, promptly after a change and never while nothing changes."""

from __future__ import annotations

import json
from copy import copy
from typing import TYPE_CHECKING

from life.app import records
from life.app.settings import Settings
from life.app.throttle import Throttle
from life.formats.document import Document

if TYPE_CHECKING:
    from life.app.workbench import Workbench

_WHAT = "Your saved board"
_CHEAP = 0.02  # seconds


class Autosave:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.enabled = False
        self.catching_up = False  # to where a closed tab had run, which is no change of this tab's
        self._throttle = Throttle(share=0.02, interval=1)
        self._saved: tuple[object, object] | None = None
        self._packed_start: tuple[Document, str] | None = None

    def _state(self) -> tuple[object, object]:
        """What the user changes, and what running changes."""
        bench = self._bench
        view = records.view_of(bench.camera)
        followed = bench.settings.follow and bench.running
        return (
            bench.session.revision,
            copy(bench.settings),
            bench.running,
            None if followed else view,
        ), bench.session.generation

    def take_as_saved(self) -> None:
        self._saved = self._state()

    @property
    def pending(self) -> bool:
        return self.enabled and self._state() != self._saved

    def work(self) -> None:
        if self.catching_up:
            self.catching_up = bool(self._bench.pace and self._bench.pace.goal)
            if self._bench.session.revision == 1:
                self.take_as_saved()
        if not self.pending or self._bench.gestures.active:
            return
        urgent = not self._bench.running or not self._saved or self._saved[0] != self._state()[0]
        if self._throttle.ready or (urgent and self._throttle.cost < _CHEAP):
            with self._throttle.timed():
                self.take_as_saved()
                self._bench.emit("save", text=self._text(), edited=self._edited)

    @property
    def _edited(self) -> bool:
        """Is this more than a linked board that has been run?"""
        session = self._bench.session
        return session.start is not self._bench.linked_start or any(
            each.edited for each in session.timeline.checkpoints[1:]
        )

    def _text(self) -> str:
        """Empty if the board is too large to store."""
        session, document = self._bench.session, self._bench.session.document
        if document.cells.nbytes > records.LARGEST_STORED:
            return ""
        start = None
        if session.start.generation < document.generation and session.start.cells.nbytes <= records.LARGEST_STORED:
            if not self._packed_start or self._packed_start[0] is not session.start:
                self._packed_start = session.start, records.pack(session.start)
            start = self._packed_start[1]
        board = records.pack(document, records.view_of(self._bench.camera))
        return json.dumps(
            {"version": records.VERSION, "board": board, "start": start, "settings": vars(self._bench.settings)}
        )

    def restore(self, text: str) -> None:
        """All or nothing."""
        with records.reading(_WHAT):
            saved, settings, camera = json.loads(text), Settings(), copy(self._bench.camera)
            records.check_version(saved["version"], _WHAT)
            document, view = records.unpack(saved["board"], _WHAT)
            start = records.unpack(saved["start"], _WHAT)[0] if saved["start"] else None
            for name, value in saved["settings"].items():
                settings.set(name, value)
            records.restore_view(camera, view or {})
        self._bench.start_over(document, start)
        self._bench.settings, self._bench.camera = settings, camera
