"""The library as the site shows it: cards, and the reference table."""

import json
from html import escape

from life import library
from life.formats import svg
from life.library import Entry
from life.numbers import counted
from life.rules import LIFE

_FIRST = (
    "glider", "gosper-glider-gun", "pulsar", "r-pentomino", "lightweight-spaceship", "acorn", "pentadecathlon",
    "diehard",
)  # fmt: skip
_KIND_ORDER = ("still life", "oscillator", "spaceship", "gun", "methuselah", "puffer", "rake", "infinite growth")
_REFERENCE = (
    "block", "beehive", "loaf", "boat", "tub", "blinker", "toad", "beacon", "pulsar", "pentadecathlon", "glider",
    "lwss", "mwss", "hwss", "gosper-glider-gun", "r-pentomino", "diehard", "acorn",
)  # fmt: skip


def _rank(item: str, order: tuple[str, ...]) -> int:
    return order.index(item) if item in order else len(order)


def _in_order() -> list[Entry]:
    """A beginner's favourites, and then by kind from the simplest."""

    def place(entry: Entry) -> tuple[object, ...]:
        size = entry.period if entry.kind == "oscillator" else 0, entry.document.cells.population
        return _rank(entry.slug, _FIRST), entry.rule != LIFE, _rank(entry.kind, _KIND_ORDER), entry.kind, size

    return sorted(library.entries(), key=place)


def behaviour(entry: Entry) -> list[str]:
    facts = [f"period {entry.period}"] if (entry.period or 0) > 1 or any(entry.displacement) else []
    facts.append(library.speed_of(entry.displacement, entry.period or 1))
    if entry.lifespan is not None:
        facts.append(f"{'settles' if entry.final_population else 'dies'} at {entry.lifespan:,}")
    return list(filter(None, facts))


def button(entry: Entry, command: str = "open_pattern", label: str = "") -> str:
    named = f' aria-label="{label} {escape(entry.name)}"' if label else ""
    arguments = escape(json.dumps({"text": entry.slug}))
    return f'<button data-do="{command}" data-with="{arguments}"{named}>{label or escape(entry.name)}</button>'


def files() -> dict[str, bytes]:
    """For the app's folder. They are fetched when the library is first shown."""
    return {"library.html": "\n".join(map(_card, _in_order())).encode()}


def _card(entry: Entry) -> str:
    rule = [] if entry.rule == LIFE else [entry.rule.name or str(entry.rule)]
    facts = [entry.kind.capitalize(), counted(entry.document.cells.population, "cell"), *behaviour(entry), *rule]
    words = [
        entry.name,
        *entry.other_names,
        entry.kind,
        entry.author,
        f"p{entry.period or ''}",
        *behaviour(entry),
        *rule,
    ]
    pixels = svg.overview(entry.document.cells)
    view, path = svg.thumbnail(pixels)
    shapes = f'<path d="{path}"/>'
    if entry.rule.states > 2:  # dying cells are fainter
        shapes = f'<g opacity="0.3">{shapes}</g><path d="{svg.path_of(pixels == 1)}"/>'
    searched = escape(f" {' '.join(words)} ".lower().replace("'", ""))
    credit = f" <small>{escape(entry.author)}.</small>" if entry.author else ""
    return (
        f'<li data-kind="{escape(entry.kind)}" data-words="{searched}">'
        f'<svg class="thumbnail" viewBox="{view}" aria-hidden="true">{shapes}</svg>'
        f"<div><b>{escape(entry.name)}</b><small>{escape(' · '.join(facts))}</small>"
        f"<p>{escape(entry.summary)}{credit}</p>"
        f'<div class="row">{button(entry, label="Open")}{button(entry, "stamp", "Stamp")}</div></div></li>'
    )


def kind_options() -> str:
    kinds = sorted({entry.kind for entry in library.entries()}, key=lambda kind: (_rank(kind, _KIND_ORDER), kind))
    return "".join(f'<option value="{escape(kind)}">{escape(kind.capitalize())}</option>' for kind in kinds)


def reference_table() -> str:
    rows = "".join(
        f"<tr><td>{button(entry)}</td><td>{entry.document.cells.population}</td>"
        f"<td>{', '.join([entry.kind, *behaviour(entry)])}</td></tr>"
        for entry in map(library.get, _REFERENCE)
    )
    return (
        f"<table><caption>The classics</caption>"
        f"<tr><th>Pattern</th><th>Cells</th><th>What it does</th></tr>{rows}</table>"
    )
