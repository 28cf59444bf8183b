"""Searches the library."""

import re

from . import panels
from .dom import by_id, every, listen


def _search(event: object) -> None:
    """Every word must match. A period or a speed must match whole, so that c/2 does not find c/20."""
    query = re.sub(r"period[ -]*(\d)", r"p\1", by_id("search").value.lower().replace("'", ""))
    words = [f" {word} " if re.match(r"p\d+$|.*c/\d+$", word) else word for word in query.split()]
    kind, shown = by_id("kind").value, 0
    for card in every("#cards > li"):
        text = card.getAttribute("data-words")
        matches = all(word in text for word in words) and kind in ("", card.getAttribute("data-kind"))
        card.hidden, shown = not matches, shown + matches
    by_id("found").textContent = f"{shown} pattern{'' if shown == 1 else 's'}" if shown else "No pattern matches."


def start() -> None:
    panels.on_filled["cards"] = lambda: _search(None)
    listen("search", "input", _search)
    listen("kind", "input", _search)
