"""The Python console. Its worker starts on the first Run, and Stop simply ends it."""

from pyscript import document, window
from pyscript.ffi import create_proxy

from life.app.storage.typed_code import TypedCode

from . import engine, focus, large_json, panels
from .dom import by_id, listen, root, tab
from .store import store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_ENTRIES = 400
_STOPPED = "Stopped. The board is safe, but the console's variables are gone."
_code, _output = by_id("code"), by_id("output")
_typed = TypedCode(store)


class _State:
    worker: "Any" = None
    link: "Any" = None
    running = ""  # the code
    loan = 0  # under which it has the board
    recalled = len(_typed.entries)


def _add(kind: str, content: str) -> None:
    entry = document.createElement("img" if kind == "picture" else "pre")
    if kind == "picture":
        entry.src, entry.alt = "data:image/svg+xml," + window.encodeURIComponent(content), "The pattern"
        listen(entry, "load", _scroll)
    else:
        entry.className, entry.textContent = kind, content
    _output.append(entry)
    if _output.childElementCount > _MOST_ENTRIES:
        _output.firstElementChild.remove()
    _scroll(None)


def _scroll(event: object) -> None:
    _output.scrollTop = _output.scrollHeight


def _set_running(code: str) -> None:
    _State.running = code
    if document.activeElement.matches("#run-code, #stop-code"):
        _code.focus()
    by_id("run-code").hidden, by_id("stop-code").hidden = bool(code), not code
    root.toggleAttribute("data-scripting", bool(code))
    focus.hide(by_id("scripting"), not code)


def _run(event: object) -> None:
    code = _code.value.rstrip()
    if _State.running:
        _add("hint", "The last code is still running. Stop it, or wait for it to end.")
    elif code.strip():
        _typed.add(code)
        _code.value, _State.recalled = "", len(_typed.entries)
        _add("code", code)
        _set_running(code)
        engine.send("lend_to_console")


def _on_lent(event: "dict[str, Any]") -> None:
    if not _State.running:
        return
    _State.loan = event["loan"]
    if not _State.worker:
        _add("hint", "Starting Python…")
        _State.worker = window.customElements.get("life-board").Engine.new("console")
        _State.link = _State.worker.connect(create_proxy(_hear))
    _State.link.send(large_json.dumps({"code": _State.running, "record": event["record"]}))


def _hear(message: "Any") -> None:
    if hasattr(message, "failure"):
        _stop(f"Python could not run: {message.failure}")
    elif hasattr(message, "text"):
        kind, content = large_json.loads(message.text)
        if kind == "moves":
            engine.send("take_from_console", {"loan": _State.loan, "moves": content})
        elif kind == "done":
            _set_running("")
        else:
            _add(kind, content)


def _stop(why: str) -> None:
    if _State.worker:
        _State.worker.terminate()
    _State.worker = None
    _add("error", why)
    _set_running("")


def _on_key(event: "Any") -> None:
    before, after = _code.value[: _code.selectionStart], _code.value[_code.selectionEnd :]
    line = before.split("\n")[-1]
    indent = line[: len(line) - len(line.lstrip())] + ("    " if line.rstrip().endswith(":") else "")
    if event.key == "Enter" and (event.shiftKey or line.rstrip().endswith(":")) and not event.ctrlKey:
        _code.setRangeText("\n" + indent, _code.selectionStart, _code.selectionEnd, "end")
    elif event.key == "Enter":
        _run(None)
    elif event.key == "ArrowUp" and "\n" not in before and _State.recalled:
        _recall(-1)
    elif event.key == "ArrowDown" and "\n" not in after and _State.recalled < len(_typed.entries):
        _recall(1)
    else:
        return
    event.preventDefault()


def _keep_draft(event: object = None) -> None:
    """Code that was never run can be recalled too."""
    if [_code.value] != _typed.entries[_State.recalled : _State.recalled + 1]:
        _typed.add(_code.value)


def _recall(by: int) -> None:
    _keep_draft()
    _State.recalled += by
    _code.value = (_typed.entries + [""])[_State.recalled]


def _on_example(event: "Any") -> None:
    _keep_draft()
    _code.value, event.target.value, _State.recalled = event.target.value, "", len(_typed.entries)


def stop() -> bool:
    """Returns whether any code was running."""
    if running := bool(_State.running):
        _stop(_STOPPED)
    return running


def start() -> None:
    panels.on_open["console"] = lambda: _code.focus()
    engine.on("lent", _on_lent)
    listen("run-code", "click", _run)
    for button in ("stop-code", "stop-python"):
        listen(button, "click", lambda event: stop())
    listen("examples", "change", _on_example)
    listen(_code, "keydown", _on_key)
    listen(tab, "pagehide", _keep_draft)
