"""A board with its start and its view, as stored. docs/formats.md has the layout. Every version stays readable."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from life import limits
from life.errors import PatternError, TooLargeError
from life.formats import record
from life.formats.document import Document
from life.work import Work

VERSION = 2
_LARGEST_CELLS = 24 * limits.MEGABYTE
_LONGEST_RECORD = 8_000_000  # characters; no browser's localStorage holds more
_WHAT = "Your saved board"

# Version 1 stored the speed as a place in this list, counted from 1.
_SPEEDS_V1 = (*range(1, 61), 120, 250, 500, 1000, 4000, 16_000, "fastest", "doubling")


class SavedBoard(NamedTuple):
    document: Document
    start: Document | None
    view: record.View | None
    follow: bool
    drawn_at_start: bool
    drawn_since: bool
    old_settings: dict[str, Any] | None = None  # version 1 kept them with the board


def storable(document: Document, view: record.View | None = None) -> Work[str]:
    """Its record, or nothing if no browser could store it."""
    if document.cells.nbytes <= _LARGEST_CELLS:
        with suppress(TooLargeError):
            return (yield from record.packing(document, view, _LONGEST_RECORD))
    return ""


def as_text(board: str, start: str, view: record.View, follow: bool, drawn_at_start: bool, drawn_since: bool) -> str:
    return json.dumps(
        {
            "version": VERSION,
            "board": board,
            "start": start or None,
            "view": view,
            "follow": follow,
            "drawn_at_start": drawn_at_start,
            "drawn_since": drawn_since,
        }
    )


def from_text(text: str) -> SavedBoard:
    """Only damage to the cells refuses a board."""
    with record.reading(_WHAT):
        saved = json.loads(text)
        record.check_version(saved["version"], _WHAT, VERSION)
        document, view = record.unpack(saved["board"], _WHAT)
    start = _start_of(saved.get("start"), document)
    if saved["version"] == 1:
        settings = _settings_v1(saved.get("settings"))
        return SavedBoard(document, start, view, settings.get("follow") is True, True, False, settings)
    follow, drawn_at_start, drawn_since = (
        saved.get(key) is True for key in ("follow", "drawn_at_start", "drawn_since")
    )
    return SavedBoard(document, start, saved.get("view") or view, follow, drawn_at_start, drawn_since)


def _start_of(text: Any, document: Document) -> Document | None:
    with suppress(PatternError):
        start = record.unpack(text, _WHAT)[0]
        return start if start.generation < document.generation else None
    return None


def _settings_v1(stored: Any) -> dict[str, Any]:
    settings = dict(stored) if isinstance(stored, dict) else {}
    place = settings.pop("speed", None)
    if type(place) is int and 1 <= place <= len(_SPEEDS_V1):
        settings["speed"] = _SPEEDS_V1[place - 1]
    return settings
