"""Boards as text, for localStorage and links. docs/formats.md has the layout. Every version must stay readable."""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite, log2
from typing import Any

import numpy as np
from numpy.typing import NDArray

from life import limits
from life.app.camera import FRACTION_BITS, LARGEST_CELL, Camera
from life.cells import algebra
from life.cells.bits import BLOCK, check_block_count
from life.cells.box import Box
from life.cells.quadtree import Quadtree, reachable
from life.errors import PatternError
from life.formats.document import About, Document, check_fits
from life.numbers import check_generation
from life.rules import parse_rule

VERSION = 1
LARGEST_STORED = 24 * limits.MEGABYTE  # of cells in memory; browsers store about 5 MB, so more is not worth packing


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Anything can be wrong with stored or linked text."""
    try:
        yield
    except PatternError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError, zlib.error):
        raise PatternError(f"{what} is damaged or incomplete.") from None


def check_version(version: object, what: str) -> None:
    if type(version) is int and version > VERSION:
        raise PatternError(f"{what} comes from a newer version of Life.")
    if version != VERSION:
        raise ValueError(version)


def pack(document: Document, view: dict[str, Any] | None = None) -> str:
    cells, about = document.cells, document.about
    levels: list[NDArray[Any]] = [cells.leaves, *cells.branches]
    header = {
        "rule": str(document.rule),
        "generation": document.generation,
        "corner": [cells.x, cells.y],
        "counts": [len(nodes) - 1 for nodes in levels],
        "about": [about.name, about.author, *about.comments],
        "view": view,
    }
    arrays = b"".join(nodes[1:].tobytes() for nodes in levels)
    data = json.dumps(header, separators=(",", ":")).encode() + b"\n" + arrays
    return base64.urlsafe_b64encode(zlib.compress(data, 9 if len(data) < 2**14 else 1)).decode().rstrip("=")


def unpack(text: str, what: str) -> tuple[Document, dict[str, Any] | None]:
    with reading(what):
        stream = zlib.decompressobj()
        data = stream.decompress(base64.urlsafe_b64decode(text + "=="), limits.UNPACKED_BYTES)
        if not stream.eof:
            raise ValueError("cut short, or past the limit")
        start = data.index(b"\n") + 1
        header = json.loads(data[:start])
        rule, (leaf_count, *branch_counts) = parse_rule(header["rule"]), header["counts"]
        x, y, generation = whole_numbers([*header["corner"], header["generation"]])
        if min(generation, *header["counts"]) < 0 or len(branch_counts) > limits.TREE_DEPTH:
            raise ValueError("out of range")
        check_block_count(leaf_count, rule.planes)
        levels: list[NDArray[Any]] = [
            np.frombuffer(data, np.uint64, leaf_count * rule.planes * BLOCK, start).reshape(-1, rule.planes, BLOCK)
        ]
        for count in branch_counts:
            start += levels[-1].nbytes
            levels.append(np.frombuffer(data, np.uint32, 4 * count, start).reshape(-1, 4))
        leaves, *branches = (np.insert(nodes, 0, 0, axis=0) for nodes in levels)
        stored = Quadtree(x, y, leaves, [nodes.astype(np.int32) for nodes in branches])
        cells = algebra.with_states(reachable(stored, x, y, stored.level, stored.root), rule.states)
        check_fits(cells, rule)
        name, author, *comments = header["about"]
        return Document(cells, rule, check_generation(generation), About(name, author, tuple(comments))), header["view"]


def whole_numbers(values: list[Any]) -> list[int]:
    if any(type(value) is not int or value.bit_length() > limits.TREE_DEPTH + FRACTION_BITS + 8 for value in values):
        raise ValueError(values)
    return values


def view_of(camera: Camera) -> dict[str, Any]:
    return (
        {"fit": list(camera.fitted)}
        if camera.fitted
        else {"centre": [camera.x, camera.y], "zoom": round(camera.zoom, 6)}
    )


def restore_view(camera: Camera, view: dict[str, Any]) -> None:
    """Raises, and changes nothing, if the view is damaged."""
    if "fit" in view:
        box = Box(*whole_numbers(view["fit"]))
        camera.zoom_to_hold(box)
        camera.fit(box)
    elif isfinite(view["zoom"]):
        camera.x, camera.y = whole_numbers(view["centre"])
        camera.zoom, camera.fitted = min(max(view["zoom"], -limits.TREE_DEPTH), log2(LARGEST_CELL)), None
