"""The link and the embed code. Copying asks for them afresh, so they are never a step behind."""

from pyscript import document, window

from . import clipboard, engine, messages, panels
from .dom import attribute, by_id, closest, listen, shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_latest: "dict[str, Any]" = {}


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _embed_code(site: str, text: str, speed: int) -> str:
    if by_id("embed-form").value == "iframe":
        address = f"{site}index.html?embed&autoplay&speed={speed}#pattern={window.encodeURIComponent(text)}"
        style = "width:100%;aspect-ratio:3/2;border:0"
        return f'<iframe src="{_escaped(address)}" title="Game of Life" loading="lazy" style="{style}"></iframe>'
    figure = f'<life-board speed="{speed}" autoplay>\n{_escaped(text)}</life-board>'
    return f'<script src="{site}embed.js" async></script>\n{figure}'


def _show(event: object = None) -> None:
    if not _latest:
        return
    site, record = window.URL.new(".", window.location.href).href, _latest["record"]
    by_id("shareable").hidden, by_id("unshareable").hidden = not record, bool(record)
    by_id("link").value = f"{site}#v1={record}" if record else ""
    by_id("embed-code").value = _embed_code(site, _latest["text"], _latest["speed"])


def _on_share(event: "dict[str, Any]") -> None:
    _latest.update(event)
    _show()
    if event["copy"] and event["record"]:
        clipboard.copy(by_id(event["copy"]).value, "Copied.")
    elif event["copy"]:
        shell.breakCopyPromise()
        messages.say("This board has grown too large for a link, so nothing was copied.", True)


def _on_click(event: "Any") -> None:
    if button := closest(event, "[data-copy]"):
        engine.send("copy_share", {"field": attribute(button, "data-copy")})


def start() -> None:
    panels.on_open["share"] = lambda: engine.send("watch_share", {"watching": True})
    panels.on_close["share"] = lambda: engine.send("watch_share", {"watching": False})
    engine.on("share", _on_share)
    listen("embed-form", "input", _show)
    listen(document, "click", _on_click)
