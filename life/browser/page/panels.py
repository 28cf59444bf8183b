"""Opens one panel at a time, and searches the library."""

import re

from pyscript import document, window

from . import engine, messages
from .dom import attribute, by_id, closest, every, flag, listen, root, settle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

on_open: "dict[str, Callable[[], None]]" = {}
on_close: "dict[str, Callable[[], None]]" = {}
on_tab: "dict[str, Callable[[], None]]" = {}  # for the tabs of Patterns


class _Open:
    name = ""
    tab = "library"
    opener: "Any" = None


def is_open(name: str = "") -> bool:
    return _Open.name == name if name else bool(_Open.name)


def show(name: str, focus: bool = True) -> None:
    if not _Open.name:
        _Open.opener = document.activeElement
    if _Open.name in on_close:
        on_close[_Open.name]()
    _Open.name = name
    by_id("panel").hidden = not name
    for section in every("#panel > section"):
        section.hidden = section.id != name
    for button in every("nav button"):
        flag(button, "aria-expanded", attribute(button, "data-panel") == name)
    if name:
        by_id("panel-title").textContent = attribute(by_id(name), "data-title")
        for part in every(f"#{name}[data-source], #{name} [data-source]"):
            _fill(part)
        if focus:
            by_id("panel-title").focus()
        if name in on_open:
            on_open[name]()


def close() -> None:
    show("")
    (_Open.opener or by_id("board")).focus()


def show_tab(name: str) -> None:
    for button in every("[data-tab]"):
        tab = attribute(button, "data-tab")
        by_id(tab).hidden = tab != name
        flag(button, "aria-pressed", tab == name)
    _Open.tab = name
    if name in on_tab:
        on_tab[name]()


def _fill(part: "Any") -> None:
    """Long content is part of the site, and is fetched when first shown."""
    source = attribute(part, "data-source")
    part.removeAttribute("data-source")

    def failed(reason: object) -> None:
        part.setAttribute("data-source", source)
        messages.say("That panel could not be loaded. Check your connection, and open it again.", True)

    def fill(html: str) -> None:
        part.innerHTML = html
        _theme_figures(None)
        _search(None)

    settle(
        window.fetch(source),
        lambda response: settle(response.text(), fill, failed) if response.ok else failed(None),
        failed,
    )


def _theme_figures(value: object) -> None:
    for figure in every("life-board"):
        figure.setAttribute("theme", attribute(root, "data-theme"))


def _search(event: "Any") -> None:
    """Every word must match. A period or a speed must match whole, so that c/2 does not find c/20."""
    query = re.sub(r"period[ -]*(\d)", r"p\1", by_id("search").value.lower().replace("'", ""))
    words = [f" {word} " if re.match(r"p\d+$|.*c/\d+$", word) else word for word in query.split()]
    kind, shown = by_id("kind").value, 0
    for card in every("#cards > li"):
        text = card.getAttribute("data-words")
        matches = all(word in text for word in words) and kind in ("", card.getAttribute("data-kind"))
        card.hidden, shown = not matches, shown + matches
    by_id("found").textContent = f"{shown} pattern{'' if shown == 1 else 's'}" if shown else "No pattern matches."


def _on_click(event: "Any") -> None:
    if button := closest(event, "[data-panel]"):
        name = attribute(button, "data-panel")
        close() if name == _Open.name else show(name)
    elif button := closest(event, "[data-tab]"):
        show_tab(attribute(button, "data-tab"))


def _make_way(event: "dict[str, str]") -> None:
    """On a phone the sheet hides half the board, so it goes once it has put a pattern there."""
    if is_open("patterns") and window.matchMedia("(max-width: 760px), (max-height: 480px)").matches:
        close()
    if event["event"] == "floated":
        by_id("board").focus()


def start() -> None:
    on_open["patterns"] = lambda: show_tab(_Open.tab)
    listen(document, "click", _on_click)
    listen("close-panel", "click", lambda event: close())
    listen("search", "input", _search)
    listen("kind", "input", _search)
    engine.on("show_panel", lambda event: _show_answer(event["name"]))
    engine.on("opened", _make_way)
    engine.on("floated", _make_way)
    engine.watch("theme", _theme_figures)


def _show_answer(name: str) -> None:
    show(name, focus=False)
    by_id(name).scrollTop = 0
