"""Only the board. It fills the window, and the screen too where the browser allows, which an iPhone does not."""

from pyscript import document

from . import focus, panels
from .dom import listen, root, settle


def is_on() -> bool:
    return bool(root.hasAttribute("data-full-screen"))


def toggle() -> None:
    leave() if is_on() else _enter()


def _enter() -> None:
    panels.show("")
    root.setAttribute("data-full-screen", "")
    focus.to_board()
    if hasattr(root, "requestFullscreen"):
        settle(root.requestFullscreen(), _ignore, _ignore)


def leave() -> None:
    if not is_on():
        return
    focus_is_going = document.activeElement.id == "leave-full-screen"
    root.removeAttribute("data-full-screen")
    if focus_is_going:
        focus.to_board()
    if _has_the_screen():
        settle(document.exitFullscreen(), _ignore, _ignore)


def _has_the_screen() -> bool:
    return bool(getattr(document, "fullscreenElement", None))


def _ignore(outcome: object) -> None:
    """If the browser refuses, the board still has the window."""


def _on_browsers_change(event: object) -> None:
    if not _has_the_screen():
        leave()


def start() -> None:
    listen("full-screen", "click", lambda event: _enter())
    listen("leave-full-screen", "click", lambda event: leave())
    listen(document, "fullscreenchange", _on_browsers_change)
    panels.on_change.append(leave)
