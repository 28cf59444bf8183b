"""When a press takes its button away, the second half of a double press must not land on what was behind it."""

from pyscript import document

from .dom import closest, every, listen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MILLISECONDS, _PIXELS = 500, 24


class _Last:
    button: "Any" = None
    at = x = y = 0.0
    by_touch = False
    was_stray = False


def _is_stray(event: "Any") -> bool:
    if not _Last.button or event.timeStamp - _Last.at > _MILLISECONDS:
        return False
    near = max(abs(event.clientX - _Last.x), abs(event.clientY - _Last.y)) <= _PIXELS
    box = _Last.button.getBoundingClientRect()
    return near and not (box.left <= _Last.x <= box.right and box.top <= _Last.y <= box.bottom)


def _swallow(event: "Any") -> None:
    event.preventDefault()
    event.stopPropagation()


def _on_press(event: "Any") -> None:
    _Last.by_touch = event.pointerType == "touch"
    _Last.was_stray = bool(closest(event, "#board, input, select, textarea")) and _is_stray(event)
    _on_rest_of_press(event)


def _on_rest_of_press(event: "Any") -> None:
    """Sliders and fields act on these, whatever became of the pointer event."""
    if _Last.was_stray:
        _swallow(event)


def _on_click(event: "Any") -> None:
    # A mouse counts its clicks. Fingers are not counted everywhere.
    if (event.detail > 1 or (event.detail and _Last.by_touch)) and _is_stray(event):
        _swallow(event)
    elif event.detail:
        _Last.button, _Last.at, _Last.x, _Last.y = (
            closest(event, "button"),
            event.timeStamp,
            event.clientX,
            event.clientY,
        )


def start() -> None:
    listen(document, "pointerdown", _on_press, first=True)
    listen(document, "mousedown", _on_rest_of_press, first=True)
    for slider in every("[type=range]"):
        listen(slider, "touchstart touchmove", _on_rest_of_press)
    listen(document, "click", _on_click, first=True)
