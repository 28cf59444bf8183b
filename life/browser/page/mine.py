"""My patterns: boards saved by name. The list is read afresh for every change, since other tabs share it."""

from . import engine, large_json, messages, panels, storage, transfer
from .dom import by_id, closest, from_template, listen, shell, tab

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Card = dict[str, str]

_KEY = storage.PREFIX + "patterns"
_FIELDS = ("name", "board", "facts", "view", "path")


def _read() -> "list[Card] | None":
    """None if what is stored is unreadable and cannot be moved aside."""
    text = shell.read(_KEY)
    why = "Your saved patterns are damaged."
    try:
        saved = large_json.loads(text or '{"version": 1, "patterns": []}')
        if saved["version"] != 1:
            why = "Your saved patterns come from a newer version of Life."
        elif all(isinstance(card[field], str) for card in saved["patterns"] for field in _FIELDS):
            return list(saved["patterns"])
    except (ValueError, TypeError, KeyError):
        pass
    return [] if storage.set_aside(_KEY, why) else None


def _as_text(cards: "list[Card]") -> str:
    return large_json.dumps({"version": 1, "patterns": cards})


def _write(cards: "list[Card]") -> bool:
    error = shell.write(_KEY, _as_text(cards))
    if error:
        download = ("Download", lambda: transfer.save_text("my-patterns.json", _as_text(cards)))
        messages.say(f"{storage.problem_with(error)}, so My patterns could not be changed.", True, download)
    return not error


def _show() -> None:
    cards = _read() or []
    by_id("none-kept").hidden, by_id("export-mine").disabled = bool(cards), not cards
    by_id("kept").replaceChildren()
    for card in cards:
        item = from_template("kept-card", card)
        item.setAttribute("data-key", _key_of(card))
        item.querySelector("input").value, item.querySelector("small").textContent = card["name"], card["facts"]
        by_id("kept").append(item)


def _key_of(card: "Card") -> str:
    return card["board"][-16:] + card["name"]


def _add(new: "list[Card]", place: int = 0) -> bool:
    cards = _read()
    if cards is None:
        return False
    present = [_key_of(card) for card in cards]
    cards[place:place] = [card for card in new if _key_of(card) not in present]
    written = _write(cards)
    _show()
    return written


def _on_kept(event: "dict[str, Any]") -> None:
    if _add(event["patterns"]):
        messages.say(event["note"])
        if event.get("release"):
            shell.write(event["release"], "")


def _on_card(event: "Any") -> None:
    control, item = closest(event, "input" if event.type == "change" else "button"), closest(event, "li")
    cards = (control and _read()) or []
    places = [place for place, card in enumerate(cards) if _key_of(card) == item.getAttribute("data-key")]
    if not places:
        return
    place, card = places[0], cards[places[0]]
    if event.type == "change":
        card["name"] = control.value = control.value.strip() or card["name"]
        if _write(cards):
            item.setAttribute("data-key", _key_of(card))
    elif control.value == "open":
        engine.send("open_record", {"record": card["board"], "name": card["name"]})
    elif _write(cards[:place] + cards[place + 1 :]):
        _show()
        by_id("panel-title").focus()
        messages.say(f"Deleted {card['name']}.", action=("Undo delete", lambda: _add([card], place)))


def start() -> None:
    panels.on_open["patterns"] = _show
    engine.on("kept", _on_kept)
    listen("kept", "click change", _on_card)
    listen("export-mine", "click", lambda event: transfer.save_text("my-patterns.json", _as_text(_read() or [])))
    listen("import-mine", "change", lambda event: transfer.send_chosen_file(event, "import_patterns"))
    listen(tab, "storage", lambda event: _show() if event.key == _KEY else None)
