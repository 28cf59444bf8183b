"""The link and the embed code. Copying asks for them afresh, so they are never a step behind."""

from pyscript import document, window

from . import clipboard, engine, messages, panels
from .dom import attribute, by_id, closest, listen, shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BEFORE_THE_SCRIPT = "display:block;aspect-ratio:3/2;margin:1em 0"
_latest: "dict[str, Any]" = {}


def _escaped(text: str) -> str:
    """With no white space that a minifier or an editor could change."""
    for character, entity in (("&", "amp"), ("<", "lt"), (">", "gt"), ('"', "quot"), ("\n", "#10")):
        text = text.replace(character, f"&{entity};")
    return text


def _embed_code(site: str, attributes: "dict[str, str]", style: str) -> str:
    """The pattern is an attribute and the size is inline, so the post looks the same before the script has loaded."""
    listed = sorted(attributes.items(), key=lambda item: (item[0] == "pattern", item[0]))
    if by_id("embed-form").value == "iframe":
        parameters = [f"{name}={window.encodeURIComponent(value)}" if value else name for name, value in listed]
        address = f"{site}index.html?embed#" + "&".join(parameters)
        frame = "width:100%;aspect-ratio:3/2;border:0"
        return f'<iframe src="{_escaped(address)}" title="Game of Life" loading="lazy" style="{frame}"></iframe>'
    spelled = " ".join([f'{name}="{_escaped(value)}"' if value else name for name, value in listed])
    figure = f'<life-board style="{_BEFORE_THE_SCRIPT}{style}" {spelled}></life-board>'
    return f'<script src="{site}embed.js" async></script>\n{figure}'


def _show(event: object = None) -> None:
    if not _latest:
        return
    site, record = window.URL.new(".", window.location.href).href, _latest["record"]
    by_id("shareable").hidden, by_id("unshareable").hidden = not record, bool(record)
    by_id("link").value = f"{site}#v1={record}" if record else ""
    by_id("embed-code").value = _embed_code(site, _latest["attributes"], _latest["style"])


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
