"""A board with its start and its view, as stored. docs/formats.md has the layout. Every version stays readable."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from life import limits
from life.app.history.state import MUCH_HANDIWORK, Past
from life.errors import PatternError, TooLargeError
from life.formats import record
from life.formats.document import Document
from life.work import Work

VERSION = 2
_LARGEST_CELLS = 24 * limits.MEGABYTE
_LONGEST_RECORD = 8_000_000  # characters; no browser's localStorage holds more
_LONGEST_EDIT = 200_000
_WHAT = "Your saved board"

# Version 1 stored the speed as a place in this list, counted from 1.
_SPEEDS_V1 = (*range(1, 61), 120, 250, 500, 1000, 4000, 16_000, "fastest", "doubling")


class SavedBoard(NamedTuple):
    document: Document
    past: Past
    view: record.View | None
    follow: bool
    old_settings: dict[str, Any] | None = None  # version 1 kept them with the board


def storable(document: Document, view: record.View | None = None) -> Work[str]:
    """Its record, or nothing if no browser could store it."""
    if document.cells.nbytes <= _LARGEST_CELLS:
        with suppress(TooLargeError):
            return (yield from record.packing(document, view, _LONGEST_RECORD))
    return ""


def as_text(board: str, start: str, last_edit: str, past: Past, view: record.View, follow: bool) -> str:
    """The first three are records. A large last edit is left out, or it would take the room of other boards."""
    return json.dumps(
        {
            "version": VERSION,
            "board": board,
            "start": start or None,
            "last_edit": last_edit if 0 < len(last_edit) <= _LONGEST_EDIT else None,
            "view": view,
            "follow": follow,
            "drawn_at_start": past.drawn_at_start,
            "drawn_since": past.drawn_since,
            "handiwork": past.handiwork,
        }
    )


def from_text(text: str) -> SavedBoard:
    """Only damage to the cells refuses a board."""
    with record.reading(_WHAT):
        saved = json.loads(text)
        record.check_version(saved["version"], _WHAT, VERSION)
        document, view = record.unpack(saved["board"], _WHAT)
    start = _earlier(saved.get("start"), document)
    if saved["version"] == 1:
        settings, past = _settings_v1(saved.get("settings")), Past(start, drawn_at_start=True, handiwork=MUCH_HANDIWORK)
        return SavedBoard(document, past, view, settings.get("follow") is True, settings)
    past = Past(
        start,
        _earlier(saved.get("last_edit"), document) if start else None,
        saved.get("drawn_at_start") is True,
        saved.get("drawn_since") is True,
        saved["handiwork"] if type(saved.get("handiwork")) is int else MUCH_HANDIWORK,
    )
    return SavedBoard(document, past, saved.get("view") or view, saved.get("follow") is True)


def _earlier(text: Any, document: Document) -> Document | None:
    with suppress(PatternError):
        earlier = record.unpack(text, _WHAT)[0]
        return earlier if earlier.generation < document.generation else None
    return None


def _settings_v1(stored: Any) -> dict[str, Any]:
    settings = dict(stored) if isinstance(stored, dict) else {}
    place = settings.pop("speed", None)
    if type(place) is int and 1 <= place <= len(_SPEEDS_V1):
        settings["speed"] = _SPEEDS_V1[place - 1]
    return settings
