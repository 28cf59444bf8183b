"""Commands that take a pattern out: the clipboard, files, pictures, links and My patterns."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from life.app import records
from life.app.pace import EVERY_GENERATION, RATES
from life.errors import PatternError
from life.formats import svg
from life.formats.document import About, Document
from life.numbers import brief, counted
from life.work import Work

if TYPE_CHECKING:
    from life.app.workbench import Workbench

LONGEST_LINK = 16_000
_LARGEST_LINKED = 2**20  # bytes of cells; more cannot pack small enough to be worth trying
_LARGEST_COPIED = 5_000_000  # cells
_GIF_DELAY = 20  # milliseconds; browsers slow any faster GIF down


def _file_name(document: Document, suffix: str) -> str:
    return (re.sub(r"\W+", "-", document.about.name.lower()).strip("-")[:60] or "life") + suffix


def copy(bench: Workbench, whole: bool = False) -> None:
    from life.formats.writing import write

    document = bench.session.document if whole else bench.editor.subject()
    if document.cells.population > _LARGEST_COPIED:
        raise PatternError(
            f"More than {_LARGEST_COPIED:,} cells are too many for the clipboard. Download them as macrocell."
        )
    if bench.editor.selection and not whole:
        x, y = document.cells.bounds[:2] if document.cells.bounds else (0, 0)
        document = Document(document.cells.shift(-x, -y), document.rule.on(None))
    bench.clipboard = write(document, "rle").text
    bench.emit("clipboard", text=bench.clipboard, done=f"Copied {counted(document.cells.population, 'cell')} as RLE.")


def cut(bench: Workbench) -> None:
    if bench.editor.selection:
        copy(bench)
    bench.editor.clear(inside=True)


def download(bench: Workbench, format: str = "", gzip: bool = False) -> None:
    """With no format given, one that can hold the board."""
    from life.formats.writing import FORMATS, write

    document = bench.session.document
    format = format or (
        "rle" if document.cells.population <= _LARGEST_COPIED and document.cells.level < 30 else "macrocell"
    )
    written = write(document, format)
    bench.emit(
        "download", name=_file_name(document, FORMATS[format].suffixes[0] + ".gz" * gzip), data=written.data(gzip)
    )
    if written.loss:
        bench.say(written.loss)


def export_picture(bench: Workbench, format: str) -> Work[None]:
    from life.app.pictures import Shot, animation

    camera, document, simulation = bench.camera, bench.session.document, bench.session.simulation
    box = bench.editor.selection or bench.editor.on_board(camera.view)
    if box is None:
        raise PatternError("The board is out of view. Press Fit first.")
    shot = Shot.of(
        box, round(camera.cell / camera.ratio), document, bench.theme, bench.settings.grid_lines, format == "gif"
    )
    name = _file_name(document, f".{format}")
    if format == "svg":
        bench.emit(
            "download", name=name, data=shot.drawing(shot.cells(simulation), document.about.name or "Life").encode()
        )
    elif format == "png":
        bench.emit("png", name=name, pixels=shot.enlarged(shot.cells(simulation)), palette=shot.palette)
    else:
        frames, looped = yield from animation(bench.editor.subject(), shot)
        delay = max(_GIF_DELAY, 1000 // min(bench.settings.speed, EVERY_GENERATION))
        for index, frame in enumerate(frames):
            last = name if index == len(frames) - 1 else ""
            bench.emit(
                "gif_frame", pixels=shot.enlarged(frame), palette=shot.palette, delay=delay, first=not index, name=last
            )
            yield
        bench.say(f"The GIF is {'one period of ' if looped else 'the next '}{counted(len(frames), 'generation')}.")


def share(bench: Workbench) -> None:
    """What the link and the embed code are made from. Both are empty if the board is too large."""
    from life.formats.writing import write

    document, record, text = bench.session.document, "", ""
    if document.cells.nbytes <= _LARGEST_LINKED:
        record = records.pack(document, records.view_of(bench.camera))
    if 0 < len(record) <= LONGEST_LINK:
        small = document.cells.population <= 50_000 and document.cells.level < 30
        text = write(
            replace(document, about=About(document.about.name, document.about.author)), "rle" if small else "macrocell"
        ).text
    rate = RATES[min(bench.settings.speed, len(RATES)) - 1]
    bench.emit("share", record=record if text else "", text=text, speed=rate)


def keep(bench: Workbench, name: str) -> None:
    document = bench.session.document
    document = replace(document, about=replace(document.about, name=name.strip() or document.about.name or "Untitled"))
    if document.cells.nbytes > records.LARGEST_STORED:
        raise PatternError("This board is too large for the browser to keep. Download it from Share instead.")
    bench.emit("kept", patterns=[_card(document, records.pack(document, records.view_of(bench.camera)))], note="Saved.")


def keep_saved_board(bench: Workbench, saved: str, why: str, release: str = "") -> None:
    """Put a stored board in My patterns before it is replaced. The page may then free the key `release`."""
    with records.reading("A stored board"):
        record = json.loads(saved)["board"]
    document = records.unpack(record, "A stored board")[0]
    card = _card(document, record, f"{document.about.name or 'Untitled'} ({why})")
    bench.emit("kept", patterns=[card], note=f"The board {why} is now in My patterns.", release=release)


def import_patterns(bench: Workbench, data: bytes, name: str) -> None:
    what = f"The file {name} is not an export of My patterns, or it"
    with records.reading(what):
        exported = json.loads(data)
        records.check_version(exported["version"], f"The file {name}")
        cards = [
            _card(records.unpack(each["board"], what)[0], each["board"], str(each["name"]))
            for each in exported["patterns"]
        ]
    bench.emit("kept", patterns=cards, note=f"Imported {counted(len(cards), 'pattern')}.")


def _card(document: Document, record: str, name: str = "") -> dict[str, Any]:
    view, path = svg.thumbnail(svg.overview(document.cells, 48))
    facts = f"{counted(document.cells.population, 'cell')} · generation {brief(document.generation)}"
    return {
        "name": About(name or document.about.name).name,
        "board": record,
        "facts": facts,
        "view": view,
        "path": path,
    }
