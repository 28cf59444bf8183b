"""Patterns coming and going: files, drops, the clipboard, links and embed code."""

from pyscript import document, window
from pyscript.ffi import create_proxy, to_js

from . import engine, keys, messages, panels
from .dom import attribute, by_id, closest, later, listen, root, settle, shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGEST_FILE = 128  # megabytes, as in life.limits; checked here so that a larger file is never read
_SLOW_FILE = 500_000


class _Share:
    latest: "dict[str, Any] | None" = None


def _send_file(file: "Any", command: str) -> None:
    if file.size > _LARGEST_FILE * 2**20:
        messages.say(f"The file is too large: the limit is {_LARGEST_FILE} MB, unpacked.", True)
        return
    messages.say(f"Opening {file.name}…" if file.size > _SLOW_FILE else "")
    settle(
        file.arrayBuffer(),
        lambda data: engine.send(command, {"name": file.name}, data),
        lambda error: messages.say(f"{file.name} could not be read. It may be a folder, or no longer there.", True),
    )


def send_chosen_file(event: "Any", command: str) -> None:
    if event.target.files.length:
        _send_file(event.target.files.item(0), command)
        event.target.value = ""  # so that the same file can be chosen again


def _take(transfer: "Any", command: str) -> None:
    if transfer.files.length:
        _send_file(transfer.files.item(0), "open_file")
    else:
        messages.clear_problems()
        engine.send(command, {"text": transfer.getData("text/plain")})


def _on_paste(event: "Any") -> None:
    if not closest(event, keys.TYPING):
        event.preventDefault()
        _take(event.clipboardData, "paste")


def _on_drag(event: "Any") -> None:
    if closest(event, "textarea, input") and not event.dataTransfer.types.includes("Files"):
        return
    event.preventDefault()
    root.toggleAttribute("data-dropping", event.type == "dragover")
    if event.type == "drop":
        _take(event.dataTransfer, "open_pattern")


def _paste_by_button(event: "Any") -> None:
    """Where the clipboard cannot be read, what was last copied here is pasted."""
    settle(shell.paste(), lambda text: engine.send("paste", {"text": text}), lambda error: engine.send("paste"))


def _copy(text: str, done: str) -> None:
    def refused(error: object) -> None:
        download = ("Download", lambda: save_text("life.txt", text))
        messages.say(
            "This browser would not let Life use the clipboard. Paste still works within Life.", True, download
        )

    settle(shell.copy(text), lambda _: messages.say(done), refused)


def _save(name: str, blob: "Any") -> None:
    link = document.createElement("a")
    link.href, link.download = window.URL.createObjectURL(blob), name
    link.click()
    later(60_000, lambda: window.URL.revokeObjectURL(link.href))


def save_text(name: str, text: str) -> None:
    _save(name, window.Blob.new(to_js([text])))


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _show_share(event: "dict[str, Any] | None") -> None:
    share = _Share.latest = event or _Share.latest
    if not share:
        return
    site = window.URL.new(".", window.location.href).href
    by_id("shareable").hidden, by_id("unshareable").hidden = not share["record"], bool(share["record"])
    by_id("link").value = f"{site}#v1={share['record']}" if share["record"] else ""
    if by_id("embed-form").value == "iframe":
        address = (
            f"{site}index.html?embed&autoplay&speed={share['speed']}#pattern={window.encodeURIComponent(share['text'])}"
        )
        style = "width:100%;aspect-ratio:3/2;border:0"
        code = f'<iframe src="{_escaped(address)}" title="Game of Life" loading="lazy" style="{style}"></iframe>'
    else:
        figure = f'<life-board speed="{share["speed"]}" autoplay>\n{_escaped(share["text"])}</life-board>'
        code = f'<script src="{site}embed.js" async></script>\n{figure}'
    by_id("embed-code").value = code


def _refresh_share(event: object) -> None:
    """Whatever is worth saving has changed the link too."""
    if panels.is_open("share"):
        engine.send("share")


def _on_click(event: "Any") -> None:
    if button := closest(event, "[data-copy]"):
        field = by_id(attribute(button, "data-copy"))
        field.select()
        _copy(field.value, "Copied.")


def start() -> None:
    shell.onFile = create_proxy(_save)
    panels.on_open["share"] = lambda: engine.send("share")
    engine.on("clipboard", lambda event: _copy(event["text"], event["done"]))
    engine.on("share", _show_share)
    engine.on("save", _refresh_share)
    listen("open", "change", lambda event: send_chosen_file(event, "open_file"))
    listen("paste", "click", _paste_by_button)
    listen("embed-form", "input", lambda event: _show_share(None))
    listen(document, "click", _on_click)
    listen(document, "paste", _on_paste)
    listen(document, "dragover dragleave drop", _on_drag)
