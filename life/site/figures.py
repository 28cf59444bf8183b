"""The library as figures need it."""

import json

from life import library
from life.app.opening.worlds import view_on_plane
from life.rules.names import name_key


def library_json() -> str:
    names, patterns = dict[str, int](), list[object]()
    for entry in library.entries():
        view, follow = view_on_plane(entry.document)
        x, y, _, _ = entry.document.cells.bounds or view
        rle = "\n".join(line for line in entry.text.splitlines() if not line.startswith("#"))
        names |= {name_key(name): len(patterns) for name in (entry.name, entry.slug, *entry.other_names)}
        patterns.append(
            {"slug": entry.slug, "name": entry.name, "rle": rle, "view": view.shift(-x, -y), "follow": follow}
        )
    return json.dumps({"names": names, "patterns": patterns}, separators=(",", ":"))
