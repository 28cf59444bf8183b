"""A workbench as a frame: one small image of the cells for the canvas to scale, and paths and labels over it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from life.app import colours
from life.app.colours import AGES, NEWBORN, TRAIL, Palette, Theme
from life.app.insight import Sighting
from life.cells.bits import States
from life.cells.box import Box
from life.cells.grids import grid_box
from life.cells.picture import Picture, picture_of_tree

if TYPE_CHECKING:
    from life.app.workbench import Workbench

_SMALLEST_RULED_CELL = 5  # CSS pixels
_SMALLEST_MARKED_CELL = 4
_LABEL_HEIGHT, _LETTER_WIDTH = 17, 6.6
_MOST_SPECKS = 60
_MOST_HIGHLIGHTS = 3000


class Image(NamedTuple):
    pixels: NDArray[np.uint32]
    x: int
    y: int
    scale: int


class Path(NamedTuple):
    data: str  # in SVG's notation
    colour: str
    width: float = 0  # of its outline; 0 fills it
    alpha: float = 1


class Label(NamedTuple):
    text: str
    x: int  # of the middle of its bottom edge
    y: int


class Frame(NamedTuple):
    layers: list[Image | Path]
    labels: list[Label]
    theme: Theme


def _next_shades(steps: int) -> States:
    """Indexed by a cell's last shade, plus 128 if it is alive now."""
    last = np.arange(128)
    dead = np.maximum(np.minimum(last, NEWBORN) - steps, 0) * ((last < NEWBORN) | (steps > 0))
    alive = np.where(last >= NEWBORN, np.minimum(last + min(steps, 3), TRAIL + AGES), NEWBORN)
    return np.concatenate([dead, alive]).astype(np.uint8)


_NEXT_SHADES = [_next_shades(steps) for steps in range(NEWBORN + 1)]


def _outline(box: Box) -> str:
    return f"M{box.x} {box.y}h{box.width}v{box.height}h{-box.width}z"


class Renderer:
    """Ages are kept only for the cells in view, and count the generations that were drawn."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._aged: tuple[Box, States, int] | None = None
        self._laid_out: tuple[object, list[Sighting], list[Label], list[Sighting]] | None = None

    def forget_ages(self) -> None:
        self._aged = None

    def frame(self) -> Frame:
        bench, camera, theme = self._bench, self._bench.camera, self._bench.theme
        grid = bench.session.simulation.rule.grid
        seen = bench.editor.on_board(camera.view)
        area = camera.on_screen(grid_box(grid)) if grid else Box(0, 0, camera.width, camera.height)
        layers: list[Image | Path] = []
        if seen and area:
            cells = self._cells(seen)
            layers += [Path(_outline(area), theme.board), cells, *self._specks(cells)]
            layers += self._ruling(seen, area)
            layers += self._forecast(seen)
            if grid:
                layers.append(Path(_outline(area.grow(1)), theme.edge, max(1, round(camera.ratio))))
        layers += self._overlays()
        return Frame(layers, self._labels(), theme)

    def _image(self, picture: Picture, palette: Palette) -> Image:
        camera = self._bench.camera
        x, y = (min(max(side, -(2**24)), 2**24) for side in camera.to_screen(picture.x, picture.y))
        return Image(palette.take(picture.pixels), x, y, camera.cell << picture.level - camera.shrink)

    def _cells(self, seen: Box) -> Image:
        simulation, theme = self._bench.session.simulation, self._bench.theme
        picture = simulation.picture(seen, self._bench.camera.level)
        if not picture.level and simulation.rule.states == 2 and self._bench.settings.colours == "age":
            shades = self._shades(seen, picture.pixels, simulation.generation)
            return self._image(picture._replace(pixels=shades), colours.age_palette(theme))
        self._aged = None
        palette = (
            colours.density_palette(theme) if picture.level else colours.state_palette(theme, simulation.rule.palette)
        )
        return self._image(picture, palette)

    def _specks(self, cells: Image) -> Iterator[Path]:
        """From far away, a few lone pixels would be easy to miss."""
        camera = self._bench.camera
        if camera.shrink and np.count_nonzero(cells.pixels) <= _MOST_SPECKS:
            corners = (np.argwhere(cells.pixels) * cells.scale + (cells.y, cells.x)).tolist()
            specks = (Box(x, y, cells.scale, cells.scale).grow(round(camera.ratio)) for y, x in corners)
            yield Path("".join(map(_outline, specks)), self._bench.theme.live)

    def _shades(self, seen: Box, states: States, generation: int) -> States:
        index, steps = states * np.uint8(128), 0
        if self._aged and generation >= self._aged[2] and (shared := seen.overlap(self._aged[0])):
            box, shades, then = self._aged
            new, old = shared.shift(-seen.x, -seen.y), shared.shift(-box.x, -box.y)
            index[new.y : new.bottom, new.x : new.right] |= shades[old.y : old.bottom, old.x : old.right]
            steps = min(generation - then, len(_NEXT_SHADES) - 1)
        self._aged = seen, _NEXT_SHADES[steps].take(index), generation
        return self._aged[1]

    def _ruling(self, seen: Box, area: Box) -> Iterator[Path]:
        camera = self._bench.camera
        if self._bench.settings.grid_lines and not camera.shrink and camera.cell >= _SMALLEST_RULED_CELL * camera.ratio:
            (left, top), width = camera.to_screen(seen.x, seen.y), max(1, int(camera.ratio * 0.75))
            lines = [f"M{x + width / 2} {area.y}v{area.height}" for x in range(left, area.right, camera.cell)]
            lines += [f"M{area.x} {y + width / 2}h{area.width}" for y in range(top, area.bottom, camera.cell)]
            yield Path("".join(lines), self._bench.theme.lines, width)

    def _forecast(self, seen: Box) -> Iterator[Image | Path]:
        """Births are dots and deaths are crosses, so that they differ by more than colour."""
        bench, camera, theme = self._bench, self._bench.camera, self._bench.theme
        if not bench.settings.forecast or camera.shrink or camera.cell < _SMALLEST_MARKED_CELL * camera.ratio:
            return
        from life.app.why import coming_changes

        (left, top), cell = camera.to_screen(seen.x, seen.y), camera.cell
        inset, size = round(cell * 0.3), cell - 2 * round(cell * 0.3)
        marks = (
            (f"h{size}v{size}h{-size}z", theme.birth, 0),
            (f"l{size} {size}m0 {-size}l{-size} {size}", theme.death, cell / 6),
        )
        for cells, (mark, colour, width) in zip(coming_changes(bench.session.simulation, seen), marks, strict=True):
            corners = (np.argwhere(cells) * cell + (top + inset, left + inset)).tolist()
            yield Path("".join(f"M{x} {y}{mark}" for y, x in corners), colour, width)

    def _outlines(self, boxes: Iterable[Box], margin: float = 0) -> str:
        camera = self._bench.camera
        return "".join(
            _outline(area.grow(round(margin * camera.ratio))) for area in map(camera.on_screen, boxes) if area
        )

    def _overlays(self) -> Iterator[Image | Path]:
        bench, editor, theme, ratio = self._bench, self._bench.editor, self._bench.theme, self._bench.camera.ratio
        if highlighted := bench.insight.highlighted[:_MOST_HIGHLIGHTS]:
            boxes = (each.box_at(bench.session.generation) for each in highlighted)
            yield Path(self._outlines(boxes, 3), theme.ghost, 2 * ratio)
        if editor.selection:
            yield Path(self._outlines([editor.selection]), theme.old, alpha=0.16)
            yield Path(self._outlines([editor.selection]), theme.old, 2 * ratio)
        if editor.ghost and (seen := editor.ghost.box.overlap(bench.camera.view)):
            yield Path(self._outlines([editor.ghost.box], 2), theme.ghost, alpha=0.12)
            yield self._image(
                picture_of_tree(editor.ghost.cells, seen, bench.camera.level), colours.ghost_palette(theme)
            )
            yield Path(self._outlines([editor.ghost.box], 2), theme.ghost, ratio)
        if bench.insight.inspected:
            cell = Box(*bench.insight.inspected, 1, 1)
            yield Path(self._outlines([cell, cell.grow(1)]), theme.ghost, 1.5 * ratio)
        if editor.cursor:
            yield Path(self._outlines([Box(*editor.cursor, 1, 1)], 1), theme.label, 2 * ratio)

    def _label(self, text: str, box: Box) -> Label:
        camera = self._bench.camera
        (left, top), (right, _) = camera.to_screen(box.x, box.y), camera.to_screen(box.right, box.y)
        return Label(text, (left + right) // 2, top - round(3 * camera.ratio))

    def _labels(self) -> list[Label]:
        bench, labels, generation = self._bench, [], self._bench.session.generation
        if bench.camera.shrink:
            return []
        if bench.settings.labels:
            if (
                not self._laid_out
                or self._laid_out[0] != bench.camera.state
                or self._laid_out[1] is not bench.insight.sightings
            ):
                self._laid_out = bench.camera.state, bench.insight.sightings, *self._lay_out(bench.insight.sightings)
            view = bench.camera.view
            ships = ((ship, ship.box_at(generation)) for ship in self._laid_out[3])
            labels = self._laid_out[2] + [self._label(_short(ship), box) for ship, box in ships if view.overlap(box)]
        if pointed := bench.insight.pointed:
            labels.append(self._label(pointed.caption, pointed.box_at(generation)))
        return labels

    def _lay_out(self, sightings: list[Sighting]) -> tuple[list[Label], list[Sighting]]:
        """Labels for what stays put, largest first and leaving out those that would collide; and the ships."""
        view, slot = self._bench.camera.view, _LABEL_HEIGHT * self._bench.camera.ratio
        labels, ships, taken = [], [], set[tuple[int, int]]()
        for each in sorted(sightings, key=lambda each: -each.box.area):
            if each.species.identity and each.species.identity.kind == "spaceship":
                ships.append(each)
            elif each.species.identity and view.overlap(each.box):
                label = self._label(_short(each), each.box)
                half = (len(label.text) + 2) * _LETTER_WIDTH / _LABEL_HEIGHT / 2
                columns = range(int(label.x / slot - half), int(label.x / slot + half) + 1)
                slots = {(column, int(label.y // slot) - row) for column in columns for row in (0, 1)}
                if taken.isdisjoint(slots):
                    taken |= slots
                    labels.append(label)
        return labels, ships


def _short(sighting: Sighting) -> str:
    label = sighting.species.label
    return label if len(label) <= 30 else label[:29] + "…"
