"""Names over the objects that the survey has found."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from life.app.choices.settings import Settings
from life.app.core.marks import Label, Mark
from life.app.core.part import Part
from life.app.editing.floating import Floating
from life.app.insight.sightings import Sighting
from life.app.insight.survey import Survey
from life.app.playing.player import Player
from life.app.view.camera import Camera
from life.cells.box import Box
from life.errors import excerpt

_LABEL_HEIGHT, _LETTER_WIDTH = 17, 6.6  # CSS pixels
_LONGEST = 30  # letters


class _Layout(NamedTuple):
    camera: Camera
    sightings: list[Sighting]
    fixed: list[Label]
    ships: list[Sighting]


class Labels(Part):
    def __init__(self, player: Player, survey: Survey, floating: Floating, settings: Settings) -> None:
        self._board, self._camera = player.board, player.camera
        self._survey, self._floating, self._settings = survey, floating, settings
        self._layout: _Layout | None = None

    def marks(self) -> Iterable[Mark]:
        if self._camera.shrink:
            return
        generation = self._board.generation
        if self._settings.labels:
            layout, view = self._laid_out(), self._camera.view
            yield from layout.fixed
            ships = ((ship, ship.box_at(generation)) for ship in layout.ships)
            yield from (self._name(ship, box) for ship, box in ships if view.overlap(box))
        if pointed := self._pointed():
            yield self._label(pointed.caption, pointed.box_at(generation))

    def _pointed(self) -> Sighting | None:
        """Chaos is captioned only when asked about, so that drawing is not pestered."""
        survey = self._survey
        hovered = None if self._floating.piece else survey.sighting_at(survey.hovered)
        return hovered if hovered and hovered.species.identity else survey.sighting_at(survey.inspected)

    def _name(self, sighting: Sighting, box: Box) -> Label:
        return self._label(excerpt(sighting.species.label, _LONGEST), box)

    def _label(self, text: str, box: Box) -> Label:
        camera = self._camera
        (left, top), (right, _) = camera.to_screen(box.x, box.y), camera.to_screen(box.right, box.y)
        return Label(text, (left + right) // 2, top - round(3 * camera.ratio))

    def _laid_out(self) -> _Layout:
        """Labels for what stays put go largest first, and those that would collide are left out."""
        sightings = self._survey.sightings
        if self._layout and self._layout.camera == self._camera and self._layout.sightings is sightings:
            return self._layout
        self._layout = layout = _Layout(copy(self._camera), sightings, [], [])
        view, taken = self._camera.view, set[tuple[int, int]]()
        for each in sorted(sightings, key=lambda each: -each.box.area):
            if each.species.identity and each.species.identity.kind == "spaceship":
                layout.ships.append(each)
            elif each.species.identity and view.overlap(each.box):
                label = self._name(each, each.box)
                if taken.isdisjoint(squares := self._squares_under(label)):
                    taken |= squares
                    layout.fixed.append(label)
        return layout

    def _squares_under(self, label: Label) -> set[tuple[int, int]]:
        """The screen is ruled in squares as high as a label."""
        side = _LABEL_HEIGHT * self._camera.ratio
        half_width = (len(label.text) + 2) * _LETTER_WIDTH / _LABEL_HEIGHT / 2
        columns = range(int(label.x / side - half_width), int(label.x / side + half_width) + 1)
        return {(column, int(label.y // side) - row) for column in columns for row in (0, 1)}
