"""Recent: boards that were replaced, left in another tab, or deleted from My patterns."""

from pyscript import window
from pyscript.ffi import to_js

from life.app.storage.slots import PREFIX

from . import engine, messages, panels, saving
from .dom import by_id, closest, every, from_template, listen, tab
from .saving import keeper
from .store import CAUSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KINDS = {
    "drawn": "Your drawing",
    "touched": "A few cells changed",
    "visit": "From a link",
    "deleted": "Deleted",
    "other": "Opened",
    "unstored": "Not stored: it goes when this tab closes",
}


def _show() -> None:
    if by_id("recent").hidden or not panels.is_open("patterns"):
        return
    cards = keeper.recent()
    by_id("none-recent").hidden = bool(cards)
    by_id("recent-boards").replaceChildren()
    for card in cards:
        item = from_template("recent-card", card)
        item.setAttribute("data-key", card["key"])
        when = window.Date.new(float(card["at"])).toLocaleString(
            "en-GB", to_js({"day": "numeric", "month": "short", "hour": "numeric", "minute": "numeric"})
        )
        texts = card["name"], card["facts"], f"{_KINDS[card['kind']]} · {when}"
        for part, text in zip(every("b, small", item), texts):
            part.textContent = text
        by_id("recent-boards").append(item)


def _on_card(event: "Any") -> None:
    if not (button := closest(event, "button")):
        return
    item = button.closest("li")
    key, name = item.getAttribute("data-key"), item.querySelector("b").textContent
    if button.value == "remove":
        _remove(key, name)
    elif saved := keeper.saved(key):
        engine.send("open_saved", {"saved": saved, "key": keeper.opening(key), "name": name})
    else:
        messages.say("That board is no longer in Recent.", True)
        _show()


def _remove(key: str, name: str) -> None:
    put_back = keeper.remove(key)

    def undo() -> None:
        if problem := put_back():
            messages.say(f"{CAUSES[problem]}, so {name} could not be put back.", True, ("Try again", undo))
        _show()

    saving.retry()
    _show()
    by_id("panel-title").focus()
    messages.say(f"Removed {name}.", action=("Undo remove", undo))


def start() -> None:
    panels.on_tab["recent"] = _show
    saving.on_change.append(_show)
    listen("recent-boards", "click", _on_card)
    listen(tab, "storage", lambda event: _show() if str(event.key).startswith(PREFIX) else None)
