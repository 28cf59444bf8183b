"""Serves any number of figures, each with a canvas. `small.js` calls it, and books the turns that it asks for."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

from life.app.small.drawing import Canvas, Drawing
from life.app.small.figure import SmallFigure
from life.browser.small.garbage import note_work

_SLICE = 0.020  # seconds of work in a frame, at most: where it must choose, it keeps the pace and drops frames
_PIECE = 4000  # characters; MicroPython's `json` takes quadratic time over more


def _clock() -> float:
    return time.time_ns() / 1e9


def _dumps(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join([f'"{key}":{_dumps(item)}' for key, item in value.items()]) + "}"
    if isinstance(value, list):
        return "[" + ",".join([_dumps(item) for item in value]) + "]"
    if isinstance(value, str) and len(value) > _PIECE:
        return '"' + "".join([json.dumps(value[at : at + _PIECE])[1:-1] for at in range(0, len(value), _PIECE)]) + '"'
    return json.dumps(value)


class Host:
    def __init__(self, look_up: Callable[[str], str], post: Callable[[int, str], None]) -> None:
        self._look_up, self._post = look_up, post
        self._figures: dict[int, tuple[SmallFigure, Drawing]] = {}

    def open(self, number: int, canvas: Canvas) -> None:
        self._figures[number] = SmallFigure(_clock, lambda key: json.loads(self._look_up(key))), Drawing(canvas)

    def close(self, number: int) -> None:
        del self._figures[number]

    def receive(self, number: int, command: str, text: str | None = None) -> None:
        """A pattern's text comes apart from the JSON."""
        self._figures[number][0].receive(json.loads(command) | ({} if text is None else {"text": text}))

    def turn(self, number: int, sharing: int) -> str:
        """Returns when it wants another, if at all."""
        (figure, drawing), began = self._figures[number], _clock()
        try:
            if has_news := figure.tick(_SLICE / sharing):
                figure.show(drawing)
        except Exception as error:  # such as a stack that is too shallow for a rule: the full engine may manage
            sys.print_exception(error)  # type: ignore[attr-defined]
            figure.give_up()
            has_news = True
        if has_news and (report := figure.report()):
            self._post(number, _dumps(report))
        note_work(_clock() - began)
        return "soon" if figure.hurried else "frame" if figure.player.running and not figure.stuck else ""
