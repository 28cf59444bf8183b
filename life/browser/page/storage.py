"""Keeps the board in localStorage, and never at the cost of something else that is there."""

from pyscript import document, window

from . import engine, large_json, messages, transfer
from .dom import listen, shell, tab

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PREFIX = "life:v1:"
_BOARD = PREFIX + "board"
_VISIT = PREFIX + "visit"  # the board of a tab that was opened by a link, while the user has one of their own
_VISIT_NOTE = PREFIX + "visit-note"
_GENERATION = PREFIX + "generation"  # how far a running board had got since its last save
_DISPLACING_INTERVAL = 60_000  # milliseconds
_LINK_PARAMETERS = ("pattern", "file", "rule", "board")


class _Tab:
    key = _BOARD
    known = ""  # what this tab last read or wrote there
    link = ""
    blocked = False  # by unreadable data that could not be moved aside
    warning = ""
    quiet_until = 0.0


def _fingerprint(text: str) -> str:
    """A board's record ends in a checksum."""
    end = text.find('", "start"')
    return f"{len(text)} {text[end - 12 : end]}"


def set_aside(key: str, why: str) -> bool:
    """Move unreadable data to a key of its own. Returns whether its key is now free."""
    text, aside = shell.read(key), f"life:set-aside:{window.Date.new().toISOString()}:{key}"
    moved = not shell.write(aside, text)
    if moved:
        shell.write(key, "")
    outcome = "It has been set aside, not erased." if moved else "It is left as it is, so nothing new can be saved."
    messages.warn(f"{why} {outcome}", ("Download it", lambda: transfer.save_text("life-set-aside.txt", text)))
    return moved


def problem_with(error: str) -> str:
    return "This browser's storage is full" if "Quota" in error else "This browser's storage is blocked"


def _warn(cause: str) -> None:
    if not _Tab.warning:
        _Tab.warning = f"{cause}, so the board is not being saved."
        messages.warn(_Tab.warning, ("Download", lambda: engine.send("download")))


def _save(event: "dict[str, Any]") -> None:
    if _Tab.blocked:
        return
    stored, text = shell.read(_Tab.key), event["text"]
    if not text:
        _warn("This pattern is too large for this browser's storage")
        return
    if error := shell.write(_Tab.key, text):
        _warn(problem_with(error))
        return
    # Two tabs in use at once take turns at the key. Each keeps what it displaces, though not at every turn.
    if stored and stored != _Tab.known and window.performance.now() >= _Tab.quiet_until:
        _Tab.quiet_until = window.performance.now() + _DISPLACING_INTERVAL
        engine.send("keep_saved_board", {"saved": stored, "why": "from another tab"})
    shell.write(_GENERATION, "")
    messages.withdraw(_Tab.warning)
    _Tab.known, _Tab.warning = text, ""
    if _Tab.key == _VISIT:
        shell.write(_VISIT_NOTE, large_json.dumps({"link": _Tab.link, "edited": event["edited"]}))
    elif _Tab.link:  # from now on a reload must show the user's work, and not the link afresh
        _Tab.link = ""
        window.history.replaceState(None, "", window.location.pathname)


def _note_generation(event: "Any") -> None:
    if engine.status.get("running") and _Tab.known and not _Tab.warning and shell.read(_Tab.key) == _Tab.known:
        shell.write(_GENERATION, f"{_fingerprint(_Tab.known)} {engine.status['exact_generation']}")


def _on_unreadable(event: "dict[str, str]") -> None:
    key = _Tab.key if _Tab.known else _BOARD  # the one that was read
    _Tab.blocked, _Tab.known = not set_aside(key, event["text"]), ""


def _link() -> "dict[str, str]":
    parameters = large_json.loads(shell.linkText())
    opens = any(name in _LINK_PARAMETERS or (name[:1] == "v" and name[1:].isdigit()) for name in parameters)
    return parameters if opens else {}


def _on_new_address(event: "Any") -> None:
    if _link():
        window.location.reload()


def _visit_note() -> "dict[str, Any]":
    try:
        return dict(large_json.loads(shell.read(_VISIT_NOTE)))
    except (ValueError, TypeError):
        return {}


def _wake() -> None:
    link, saved, visit, note = _link(), shell.read(_BOARD), shell.read(_VISIT), _visit_note()
    _Tab.link, _Tab.known = shell.linkText() if link else "", saved
    if link and saved:
        _Tab.key, _Tab.known = _VISIT, ""
        returning = window.performance.getEntriesByType("navigation")[0].type != "navigate"
        if visit and returning and note.get("link") == _Tab.link:
            link, saved, _Tab.known, visit = {}, visit, visit, ""
    noted, _, generation = shell.read(_GENERATION).rpartition(" ")
    tall = bool(window.matchMedia("(max-width: 760px) and (orientation: portrait)").matches)
    engine.send(
        "wake",
        {"saved": saved, "generation": generation if noted == _fingerprint(saved) else "", "link": link, "tall": tall},
    )
    if visit and note.get("edited", True):
        engine.send("keep_saved_board", {"saved": visit, "why": "from a link", "release": _VISIT})
    elif visit:
        shell.write(_VISIT, "")


def _on_awake(event: object) -> None:
    shell.ready()
    if _Tab.key == _VISIT and not document.querySelector("#toast.error"):
        opened = document.getElementById("message").textContent
        own = ("My board", lambda: window.location.assign(window.location.pathname))
        messages.say(f"{opened} Your own board is kept.".strip(), action=own)


def start() -> None:
    engine.on("save", _save)
    engine.on("unreadable", _on_unreadable)
    engine.on("awake", _on_awake)
    listen(tab, "pagehide", _note_generation)
    listen(document, "visibilitychange", _note_generation)
    listen(tab, "hashchange", _on_new_address)
    _wake()
