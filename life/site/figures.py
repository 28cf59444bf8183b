"""The library as figures need it."""

import json
from functools import reduce

from life import library
from life.app.opening.worlds import view_on_plane
from life.cells.box import Box
from life.pattern import Pattern
from life.rules.names import name_key

_SHOWN_OF_A_STREAM = 90  # generations


def _close_to_a_gun(entry: library.Entry) -> Box:
    """A figure is small and wide, so it shows less of the stream than the app does."""
    gun = Pattern(entry.document)
    phases = (gun.step(generation).bounds for generation in range(0, _SHOWN_OF_A_STREAM + 1, 6))
    return reduce(Box.union, (Box(*bounds) for bounds in phases if bounds)).grow(2)


def library_json() -> str:
    names, patterns = dict[str, int](), list[object]()
    for entry in library.entries():
        view, follow = view_on_plane(entry.document)
        if entry.kind == "gun":
            view = _close_to_a_gun(entry)
        x, y, _, _ = entry.document.cells.bounds or view
        rle = "\n".join(line for line in entry.text.splitlines() if not line.startswith("#"))
        names |= {name_key(name): len(patterns) for name in (entry.name, entry.slug, *entry.other_names)}
        patterns.append(
            {"slug": entry.slug, "name": entry.name, "rle": rle, "view": view.shift(-x, -y), "follow": follow}
        )
    return json.dumps({"names": names, "patterns": patterns}, separators=(",", ":"))
