"""A board as a list shows it."""

from life.app.protocol.events import Card
from life.errors import excerpt
from life.formats import svg
from life.formats.document import About, Document
from life.numbers import brief, counted

_THUMBNAIL_SIDE = 48
_LONGEST_NAME = 200


def card_of(document: Document, name: str = "", record: str = "") -> Card:
    view, path = svg.thumbnail(svg.overview(document.cells, _THUMBNAIL_SIDE))
    facts = f"{counted(document.cells.population, 'cell')} · generation {brief(document.generation)}"
    name = About(name).name or excerpt(document.about.name, _LONGEST_NAME) or "Untitled"
    return Card(name=name, facts=facts, view=view, path=path, board=record)


def emptied(earlier: Card, generation: int) -> Card:
    """An empty board is known by the picture of what it was."""
    return {**earlier, "facts": f"Empty by generation {brief(generation)}"}
