"""RLE's body, `3o$2bo`, to cells and back. Both ways work on whole arrays, a piece at a time."""

import re
from collections.abc import Iterator

import numpy as np

from life import limits
from life.cells.bits import Coordinates, States
from life.cells.lists import TreeBuilder, cells_in_batches
from life.cells.quadtree import Quadtree
from life.errors import TooLargeError
from life.formats.document import FileRule
from life.work import Work

_PIECE = 2**17
_FURTHEST = 2**60
_NEXT_ROW = -1
_TOKEN_END = re.compile(rb"[^0-9p-y]|[p-y](?![A-X])")
_UNREADABLE = re.compile(rb"[^0-9bo.$A-Xp-y]|[p-w](?![A-X])|y[P-X]")

_STATE_OF = np.zeros(256, np.uint8)
_STATE_OF[list(b"oxy")] = 1
_STATE_OF[ord("A") : ord("X") + 1] = range(1, 25)


class BadRun(Exception):
    """A fault in a body, and where it is."""

    def __init__(self, position: int, cause: str, too_large: bool = False) -> None:
        self.position, self.cause, self.too_large = position, cause, too_large


def decode(body: bytes, rule: FileRule, builder: TreeBuilder, left: int = 0, top: int = 0) -> Work[int]:
    """Add the cells of a body that has no white space and no `!`. Returns the number of rows."""
    if body.translate(None, b"0123456789bo.$") and (bad := _UNREADABLE.search(body)):
        raise BadRun(bad.start(), "")
    if body[-1:].isdigit():
        raise BadRun(len(body) - 1, "the cells end in the middle of a run; the pattern seems to be cut short.")
    start = x = y = 0
    while start < len(body):
        end = _TOKEN_END.search(body, start + _PIECE)
        stop = end.end() if end else len(body)
        try:
            x, y = _decode_piece(body[start:stop], rule, builder, left, top, x, y)
        except BadRun as fault:
            fault.position += start
            raise
        start = stop
        yield
    return y + 1


def _decode_piece(
    piece: bytes, rule: FileRule, builder: TreeBuilder, left: int, top: int, x: int, y: int
) -> tuple[int, int]:
    if len(piece) > 2 * _PIECE:  # only an endless count keeps a piece from ending
        raise _too_long(_PIECE)
    text = np.frombuffer(piece, np.uint8)
    prefix = np.zeros(len(text) + 1, np.bool_)  # shifted by one: does the character before have a state's high digit?
    prefix[1:-1] = (text[:-1] >= ord("p")) & (text[1:] >= ord("A")) & (text[1:] <= ord("X"))
    tags = np.flatnonzero(((text > ord("9")) | (text < ord("0"))) & ~prefix[1:])
    letters, prefixed = text[tags], prefix[tags]
    states = _STATE_OF[letters]
    states[prefixed] += (text[tags[prefixed] - 1] - np.uint8(ord("p") - 1)) * np.uint8(24)
    if refused := rule.first_refused(states):
        raise BadRun(int(tags[refused[0]]), refused[1])
    states = rule.running(states)

    digits = np.diff(tags, prepend=-1) - 1 - prefixed
    if digits.max() > limits.RUN_DIGITS:
        raise _too_long(int(tags[digits.argmax()]))
    counts, last_digit = np.zeros(len(tags), np.int64), tags - prefixed - 1
    for place in range(int(digits.max())):
        longer = np.flatnonzero(digits > place)
        counts[longer] += (text[last_digit[longer] - place].astype(np.int64) - ord("0")) * 10**place
    np.maximum(counts, 1, out=counts)
    live = np.flatnonzero(states)
    if len(live) and counts[live].max() > limits.LIVE_RUN:
        cause = f"a run count is too large: a row of live cells may be {limits.LIVE_RUN:,} long."
        raise BadRun(int(tags[live[counts[live].argmax()]]), cause, too_large=True)
    if counts.sum(dtype=np.float64) + x + y > 4 * _FURTHEST:
        raise _too_long(int(tags[counts.argmax()]))

    new_row = letters == ord("$")
    down = np.where(new_row, counts, 0)
    ends = (counts - down).cumsum() + x
    ends -= np.maximum.accumulate(np.where(new_row, ends, 0))
    rows = down.cumsum() + y
    builder.add_runs(ends[live] - counts[live] + left, rows[live] + top, counts[live], states[live])
    return int(ends[-1]), int(rows[-1])


def _too_long(position: int) -> BadRun:
    return BadRun(position, f"a run count is too large: RLE may span 10^{limits.RUN_DIGITS} cells.", too_large=True)


def encode(tree: Quadtree, multistate: bool) -> Iterator[str]:
    """The body for the cells' own bounding box, in pieces."""
    bounds = tree.bounds
    if bounds is None:
        return
    if max(bounds.width, bounds.height) >= 10**limits.RUN_DIGITS:
        raise TooLargeError(f"The pattern is too large for this: it spans 10^{limits.RUN_DIGITS} cells or more.")
    last_row = 0
    for cells in cells_in_batches(tree):
        x, y = cells.x + (cells.left - bounds.x), cells.y + (cells.top - bounds.y)
        yield _spell(*_tokens(x, y - last_row, cells.states), multistate)
        last_row = int(y[-1])


def _tokens(x: Coordinates, y: Coordinates, states: States) -> tuple[Coordinates, Coordinates]:
    """Counts and states of the runs. Every live run is preceded by rows to skip and a gap, if any."""
    starts = np.flatnonzero(np.r_[True, (np.diff(x) != 1) | (np.diff(y) != 0) | (states[1:] != states[:-1])])
    lengths = np.diff(starts, append=len(x)).astype(np.int64)
    x, down = x[starts], np.diff(y[starts], prepend=np.int64(0))
    gaps = x - np.where(down == 0, np.r_[np.int64(0), (x + lengths)[:-1]], 0)
    counts = np.stack([down, gaps, lengths], axis=1).ravel()
    kinds = np.stack([np.full_like(x, _NEXT_ROW), np.zeros_like(x), states[starts]], axis=1).ravel()
    return counts[counts > 0], kinds[counts > 0]


def _spell(counts: Coordinates, kinds: Coordinates, multistate: bool) -> str:
    digits = np.searchsorted(10 ** np.arange(19, dtype=np.int64), counts, side="right") * (counts > 1)
    prefixed = kinds > 24
    ends = (digits + prefixed + 1).cumsum() - 1
    text = np.empty(int(ends[-1]) + 1, np.uint8)
    dead, live = (ord("."), (kinds - 1) % 24 + ord("A")) if multistate else (ord("b"), np.int64(ord("o")))
    text[ends] = np.where(kinds == _NEXT_ROW, ord("$"), np.where(kinds == 0, dead, live))
    text[ends[prefixed] - 1] = (kinds[prefixed] - 25) // 24 + ord("p")
    for place in range(int(digits.max())):
        longer = np.flatnonzero(digits > place)
        text[ends[longer] - prefixed[longer] - 1 - place] = counts[longer] // 10**place % 10 + ord("0")
    return text.tobytes().decode()
