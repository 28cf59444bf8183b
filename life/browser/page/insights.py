"""Shows the answers in the Insights panel."""

from . import engine
from .dom import attribute, by_id, closest, every, flag, from_template, listen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _show_neighbours(states: "list[int]") -> None:
    for cell, state in zip(every("#around i"), states):
        cell.className = ("ignored", "dead", "live", "dying")[min(state, 2) + 1]


def _show_identity(event: "dict[str, str]") -> None:
    answer = by_id("identity")
    answer.hidden = False
    texts = (
        event["name"] or event["description"],
        event["name"] and event["description"],
        event["code"],
        "For " + event["of"],
    )
    for part, text in zip(every("b, p, code, small", answer), texts):
        part.textContent, part.hidden = text, not text


def _show_census(event: "dict[str, Any]") -> None:
    by_id("census-summary").textContent = event["summary"]
    by_id("census").replaceChildren()
    for row in event["rows"]:
        item = from_template("census-row", row)
        item.querySelector("button").value = row["label"]
        for part, key in zip(every("b, small, data", item), ("label", "facts", "count")):
            part.textContent = row[key]
        by_id("census").append(item)


def _highlight(event: "Any") -> None:
    if chosen := closest(event, "button"):
        label = "" if attribute(chosen, "aria-pressed") == "true" else chosen.value
        for button in every("#census button"):
            flag(button, "aria-pressed", button.value == label)
        engine.send("highlight", {"label": label})


def _forget(event: object) -> None:
    by_id("identity").hidden = True
    _show_census({"summary": _INVITATION, "rows": []})


_INVITATION = by_id("census-summary").textContent


def start() -> None:
    engine.watch("around", _show_neighbours)
    engine.on("identity", _show_identity)
    engine.on("census", _show_census)
    engine.on("opened", _forget)
    listen("census", "click", _highlight)
