"""Forwards the mouse, pen and fingers on the board. The worker decides what they mean."""

from pyscript import window

from . import engine, messages
from .dom import by_id, listen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_board = by_id("board")
_WHEEL_PIXELS = (1, 30, 400)  # in one unit of each of the wheel's modes: pixels, lines, pages


def _at(event: "Any") -> "list[float]":
    box, ratio = _board.getBoundingClientRect(), window.devicePixelRatio
    return [(event.clientX - box.x) * ratio, (event.clientY - box.y) * ratio]


def _down(event: "Any") -> None:
    _board.setPointerCapture(event.pointerId)
    messages.clear_problems()
    (x, y), touch, pans = _at(event), event.pointerType == "touch", bool(event.button or event.shiftKey)
    first = bool(event.isPrimary)
    engine.send(
        "pointer_down", {"pointer": event.pointerId, "x": x, "y": y, "touch": touch, "pans": pans, "first": first}
    )


def _move(event: "Any") -> None:
    pressed = bool(event.buttons or event.pointerType == "touch")
    samples = event.getCoalescedEvents() if pressed and hasattr(event, "getCoalescedEvents") else None
    points = [_at(samples[index]) for index in range(samples.length)] if samples else []
    engine.send("pointer_move", {"pointer": event.pointerId, "points": points or [_at(event)], "pressed": pressed})


def _up(event: "Any") -> None:
    engine.send("pointer_up", {"pointer": event.pointerId, "cancelled": event.type != "pointerup"})


def _wheel(event: "Any") -> None:
    event.preventDefault()
    # A pinch on a trackpad arrives as a wheel with Ctrl held, in much smaller steps.
    by, (x, y) = -event.deltaY * _WHEEL_PIXELS[event.deltaMode] / (60 if event.ctrlKey else 240), _at(event)
    engine.send("wheel", {"by": max(-1, min(1, by)), "x": x, "y": y})


def start() -> None:
    listen(_board, "pointerdown", _down)
    listen(_board, "pointermove", _move)
    listen(_board, "pointerup pointercancel lostpointercapture", _up)
    listen(_board, "pointerleave", lambda event: engine.send("pointer_leave"))
    listen(_board, "wheel", _wheel)
    # Left alone, a quick stroke counts as a fling, and the browser swallows the next tap to stop it.
    listen(_board, "contextmenu touchmove", lambda event: event.preventDefault())
