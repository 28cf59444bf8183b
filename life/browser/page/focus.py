"""Whose the keys are. A control that was reached by keyboard keeps them; after a click they are the board's."""

from pyscript import document

from .dom import by_id, closest, listen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Last:
    pressed: "Any" = None  # the control under the last press, until Tab moves on
    was_a_key = False


def came_by_pointer(element: "Any") -> bool:
    return bool(_Last.pressed and (element.id == "panel-title" or _Last.pressed.contains(element)))


def lend_to(field: "Any") -> None:
    """A key on the board has chosen a field. It is as if it had been clicked."""
    _Last.pressed = field
    field.select()


def to_board() -> None:
    by_id("board").focus()


def hide(element: "Any", hidden: bool) -> None:
    """Focus is not left on something that has gone."""
    if hidden and element.contains(document.activeElement):
        to_board()
    element.hidden = hidden


def _on_press(event: "Any") -> None:
    _Last.pressed, _Last.was_a_key = closest(event, "label, button, summary, select, input"), False


def _on_key(event: "Any") -> None:
    _Last.was_a_key = True
    if event.key in ("Tab", "?"):
        _Last.pressed = None


def _on_change(event: "Any") -> None:
    if closest(event, "select[data-choose], #named-rule") and not _Last.was_a_key:
        to_board()


def start() -> None:
    listen(document, "pointerdown", _on_press, first=True)
    listen(document, "keydown", _on_key, first=True)
    listen(document, "change", _on_change)
