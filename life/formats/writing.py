"""Writing a document in a chosen format, and saying what that format leaves out."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

from life.cells import algebra
from life.cells.coding import TWO_STATES
from life.errors import PatternError, TooLargeError
from life.formats import life106, macrocell, plaintext, rle
from life.formats.document import About, Document
from life.rules import LIFE
from life.work import Work, finish

_WITH_GZIP_HEADER = 16 + zlib.MAX_WBITS
_PACKED_AT_ONCE = 2**15


class Format(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    write: Callable[[Document], str]
    lacks: tuple[str, ...] = ()


FORMATS = {
    "rle": Format("RLE", (".rle",), rle.write),
    "macrocell": Format("Macrocell", (".mc",), macrocell.write),
    "plaintext": Format("Plaintext", (".cells", ".txt"), plaintext.write, ("rule", "generation", "position")),
    "life106": Format("Life 1.06", (".lif", ".life"), life106.write, ("rule", "generation", "name and comments")),
}


class Written(NamedTuple):
    text: str
    loss: str  # a sentence about what was left out, if anything was

    def data(self, compressed: bool) -> bytes:
        return finish(self.data_in_slices(compressed))

    def data_in_slices(self, compressed: bool) -> Work[bytes]:
        stream, pieces = zlib.compressobj(6, wbits=_WITH_GZIP_HEADER), []
        for start in range(0, len(self.text), _PACKED_AT_ONCE):
            piece = self.text[start : start + _PACKED_AT_ONCE].encode()
            pieces.append(stream.compress(piece) if compressed else piece)
            yield
        return b"".join([*pieces, stream.flush()] if compressed else pieces)


def format_for(file_name: str) -> tuple[str, bool]:
    """The format that a file's name asks for, and whether it is to be gzipped."""
    plain = file_name.lower().removesuffix(".gz")
    for key, format in FORMATS.items():
        if plain.endswith(format.suffixes):
            return key, plain != file_name.lower()
    raise PatternError(
        f"Cannot tell a format from the name {file_name}: end it in .rle, .mc, .cells or .lif, with .gz to compress."
    )


def write(document: Document, key: str) -> Written:
    return finish(write_in_slices(document, key))


def write_in_slices(document: Document, key: str) -> Work[Written]:
    format, cells = FORMATS[key], document.cells
    if "rule" in format.lacks and algebra.recoded(cells, TWO_STATES).population != cells.population:
        raise PatternError(f"{format.title} cannot hold dying cells. Use RLE or macrocell.")
    present = {
        "rule": document.rule != LIFE,
        "generation": document.generation,
        "position": cells.bounds and cells.bounds[:2] != (0, 0),
        "name and comments": document.about != About(),
    }
    lost = [f"the rule {document.rule}" if part == "rule" else f"the {part}" for part in format.lacks if present[part]]
    yield
    try:
        text = format.write(document)
    except TooLargeError as error:
        raise error if key == "macrocell" else TooLargeError(f"{error} Save it as macrocell.") from None
    return Written(text, f"{format.title} cannot hold {' or '.join(lost)}. RLE and macrocell can." if lost else "")
