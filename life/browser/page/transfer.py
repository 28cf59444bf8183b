"""Files coming and going: chosen, dropped, pasted and downloaded."""

from pyscript import document, window
from pyscript.ffi import create_proxy, to_js

from . import engine, messages
from .dom import closest, later, listen, root, settle, shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGEST_FILE = 128  # megabytes, as in life.limits; checked here so that a larger file is never read
_SLOW_FILE = 500_000


def _send_first(files: "Any", command: str) -> None:
    file = files.item(0)
    fields = {"name": file.name, "others": files.length - 1} if files.length > 1 else {"name": file.name}
    if file.slice(0, _LARGEST_FILE * 2**20 + 1).size > _LARGEST_FILE * 2**20:  # its whole size might wrap
        messages.say(f"The file is too large: the limit is {_LARGEST_FILE} MB, unpacked.", True)
        return
    messages.say(f"Opening {file.name}…" if file.size > _SLOW_FILE else "")
    settle(
        file.arrayBuffer(),
        lambda data: engine.send(command, fields, data),
        lambda error: messages.say(f"{file.name} could not be read. It may be a folder, or no longer there.", True),
    )


def send_chosen_file(event: "Any", command: str) -> None:
    if event.target.files.length:
        _send_first(event.target.files, command)
        event.target.value = ""  # so that the same file can be chosen again


def take(transfer: "Any", command: str) -> None:
    if transfer.files.length:
        _send_first(transfer.files, "open_file")
    else:
        messages.clear_problems()
        engine.send(command, {"text": transfer.getData("text/plain")})


def _on_drag(event: "Any") -> None:
    if closest(event, "textarea, input") and not event.dataTransfer.types.includes("Files"):
        return
    event.preventDefault()
    root.toggleAttribute("data-dropping", event.type == "dragover")
    if event.type == "drop":
        take(event.dataTransfer, "open_pattern")


def _save(name: str, blob: "Any") -> None:
    link = document.createElement("a")
    link.href, link.download = window.URL.createObjectURL(blob), name
    link.click()
    later(60_000, lambda: window.URL.revokeObjectURL(link.href))


def save_text(name: str, text: str) -> None:
    _save(name, window.Blob.new(to_js([text])))


def start() -> None:
    shell.onFile = create_proxy(_save)
    listen("open", "change", lambda event: send_chosen_file(event, "open_file"))
    listen(document, "dragover dragleave drop", _on_drag)
