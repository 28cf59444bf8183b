"""The board explaining itself: names under the pointer, labels, the census, and identification.

All of it works on snapshots in the background, and takes only a small share of the time while the board runs.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from life.app.editor import Cell
from life.cells import algebra
from life.cells.box import Box
from life.cells.grids import grid_box
from life.errors import PatternError
from life.formats import svg
from life.formats.document import Document
from life.numbers import brief, counted
from life.pattern import PATIENCE
from life.work import Work

if TYPE_CHECKING:
    from life.analysis.species import Species
    from life.app.workbench import Workbench

_SHARE_WHILE_RUNNING = 0.06
_FIRST_SHARE = 0.5  # until there is something to show
_LONGEST_REST = 0.5  # seconds
_QUICK_PERIOD = 46  # the longest looked for while the board runs
_POINTER_REACH = 80
_LABELLED_CELLS = 40_000
_CENSUS_ROWS = 200


class Sighting(NamedTuple):
    species: Species
    box: Box
    generation: int

    def box_at(self, generation: int) -> Box:
        """A ship is taken to have flown on since it was seen."""
        identity = self.species.identity
        if not (identity and identity.kind == "spaceship" and identity.period and identity.displacement):
            return self.box
        dx, dy = (part * (generation - self.generation) // identity.period for part in identity.displacement)
        return self.box.shift(dx, dy)

    @property
    def caption(self) -> str:
        identity = self.species.identity
        return f"{self.species.label}: {identity.description}" if identity else self.species.label.capitalize()


class Insight:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.inspected: Cell | None = None
        self.sightings: list[Sighting] = []
        self.highlighted: list[Sighting] = []
        self.question: Work[None] | None = None  # one that the user asked, and can cancel
        self.progress = ""
        self._census: list[Sighting] = []
        self._pointer: Cell | None = None
        self._survey: Work[None] | None = None
        self._surveyed: tuple[object, Box] | None = None
        self._revision, self._rest_until = 0, 0.0

    def point_at(self, cell: Cell | None) -> None:
        self._pointer = cell

    def inspect(self, cell: Cell | None) -> None:
        self.inspected = cell if cell and self._bench.editor.on_board(Box(*cell, 1, 1)) else None

    def sighting_at(self, cell: Cell | None) -> Sighting | None:
        generation = self._bench.session.generation
        under = [each for each in self.sightings if each.box_at(generation).holds(*cell)] if cell else []
        return min(under, key=lambda each: each.box.area, default=None)

    @property
    def pointed(self) -> Sighting | None:
        """Chaos is captioned only when asked about, so that drawing is not pestered."""
        hovered = self.sighting_at(self._pointer)
        return hovered if hovered and hovered.species.identity else self.sighting_at(self.inspected)

    def _wanted(self) -> tuple[object, Box] | None:
        """The moment and the region whose objects are needed, unless they are known."""
        bench = self._bench
        spots = [
            Box(*cell, 1, 1) for cell in (self._pointer, self.inspected) if cell and bench.camera.view.holds(*cell)
        ]
        if bench.camera.shrink or not (spots or bench.settings.labels) or bench.gestures.active:
            return None
        region = bench.camera.view if bench.settings.labels else spots[0].union(spots[-1])
        moment = bench.session.revision, bench.session.generation, bench.running
        known = self._surveyed and self._surveyed[0] == moment and self._surveyed[1].covers(region)
        return None if known else (moment, region.grow(_POINTER_REACH // 2))

    @property
    def busy(self) -> bool:
        return bool(self.question or self._survey or self._wanted())

    def work(self, deadline: float) -> None:
        if self._revision != self._bench.session.revision:
            self._revision, self._survey = self._bench.session.revision, None
            self.sightings, self.highlighted, self._census = [], [], []
        if self.question:
            question, self.question = self.question, None
            self.question = None if work_until(question, deadline) else question
            return
        began = perf_counter()
        if self._bench.running and began < self._rest_until:
            return
        if self._survey is None and (wanted := self._wanted()):
            self._surveyed, self._survey = wanted, self._look_around(wanted[1])
        if self._survey:
            survey, self._survey = self._survey, None
            self._survey = None if work_until(survey, began + 0.002 if self._bench.running else deadline) else survey
            share = _SHARE_WHILE_RUNNING if self.sightings or not self._survey else _FIRST_SHARE
            self._rest_until = began + min((perf_counter() - began) / share, _LONGEST_REST)

    def _look_around(self, region: Box) -> Work[None]:
        document, margin = self._bench.session.document, region.grow(_POINTER_REACH // 2)
        grid = document.rule.grid
        if not grid or document.cells.population > _LABELLED_CELLS or grid_box(grid).covers(margin):
            document = replace(document, cells=algebra.crop(document.cells, margin))
        sightings = []
        if document.cells.population <= _LABELLED_CELLS:
            sightings = yield from _sightings(document, _QUICK_PERIOD if self._bench.running else None)
        self.sightings = [each for each in sightings if each.box.overlap(region) or grid]

    def _subject(self) -> tuple[Document, str]:
        what = "the selection" if self._bench.editor.selection else "the board"
        return self._bench.editor.subject(), f"{what} at generation {brief(self._bench.session.generation)}"

    def identify(self) -> Work[None]:
        from life.analysis.identify import identify

        def report(age: int) -> None:
            self.progress = f"Identifying: {counted(age, 'generation')} examined"

        document, what = self._subject()
        report(0)
        identity = yield from identify(document, PATIENCE, report)
        description = identity.description[0].upper() + identity.description[1:]
        self._bench.emit(
            "identity", name=identity.name or "", description=description, code=identity.apgcode or "", of=what
        )

    def census(self) -> Work[None]:
        document, what = self._subject()
        self.progress, revision = "Counting objects", self._bench.session.revision
        sightings = yield from _sightings(document, None)
        self._census, self.highlighted = sightings if revision == self._bench.session.revision else [], []
        species = {each.species.label: each.species for each in sightings}
        counts = Counter(each.species.label for each in sightings).most_common()
        counts.sort(key=lambda row: species[row[0]].identity is None)
        rows = [_census_row(species[label], count) for label, count in counts[:_CENSUS_ROWS]]
        more = f" The commonest {_CENSUS_ROWS} kinds are listed." if len(counts) > _CENSUS_ROWS else ""
        self._bench.emit("census", rows=rows, summary=f"{counted(len(sightings), 'object')}, for {what}.{more}")

    def highlight(self, label: str) -> None:
        if label and not self._census:
            raise PatternError("The board has changed since that census. Take it again.")
        self.highlighted = [each for each in self._census if each.species.label == label]


def work_until(work: Work[None], deadline: float) -> bool:
    """Do at least one slice. Returns whether the work is finished."""
    return all(perf_counter() < deadline for _ in work)


def _sightings(document: Document, longest: int | None) -> Work[list[Sighting]]:
    from life.analysis.objects import LONGEST_PERIOD, find_objects

    sightings = []
    for found in (yield from find_objects(document, longest or LONGEST_PERIOD)):
        sightings.append(Sighting(found.species, found.box, document.generation))
        if len(sightings) % 100 == 0:
            yield
    return sightings


def _census_row(species: Species, count: int) -> dict[str, Any]:
    view, path = svg.thumbnail(species.picture) if species.picture is not None else ("0 0 1 1", "")
    facts = species.identity.description if species.identity else "no repeat found"
    return {"label": species.label, "count": f"{count:,}", "facts": facts, "view": view, "path": path}
