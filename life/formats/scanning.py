"""Going through a long text a piece at a time, so that a reader can pause between pieces."""

import re
from collections.abc import Iterator, Sequence

from life.work import Work

PIECE = 2**15  # characters; the slowest readers take about 0.15 µs for each
_REACH = 2**10
_LINES_AT_ONCE = 2**12  # a comment takes about 1 µs
_UNCOMMENTED = re.compile(r"^[^#\n]", re.MULTILINE)


def whole_lines(text: str) -> Iterator[tuple[int, str]]:
    """Pieces that are cut at line breaks and lack those breaks, each with the number of its first line."""
    start, number = 0, 1
    while (stop := text.find("\n", start + PIECE)) >= 0:
        piece = text[start:stop]
        yield number, piece
        start, number = stop + 1, number + piece.count("\n") + 1
    yield number, text[start:]


def in_batches(lines: Sequence[str]) -> Iterator[Sequence[str]]:
    return (lines[start : start + _LINES_AT_ONCE] for start in range(0, len(lines), _LINES_AT_ONCE))


def matches(
    pattern: re.Pattern[str], text: str, clues: str = "", start: int = 0, stop: int | None = None
) -> Iterator[Iterator[re.Match[str]]]:
    """As `finditer`, a piece at a time, for a pattern that can be recognised from its first 1,024 characters.

    Every match must hold one of the characters in `clues`, if any are given. Looking for those is far quicker.
    """
    end = len(text) if stop is None else stop

    def beginning_before(edge: int) -> Iterator[re.Match[str]]:
        nonlocal start
        horizon = min(edge + _REACH, end)
        if not clues or any(text.find(clue, start, horizon) >= 0 for clue in clues):
            while (glimpsed := pattern.search(text, start, horizon)) and glimpsed.start() < edge:
                whole = glimpsed if horizon == end else pattern.match(text, glimpsed.start(), end)
                start = (whole or glimpsed).end()
                if whole:
                    yield whole

    while start < end:
        edge = start + PIECE
        yield beginning_before(edge)
        start = max(start, edge)


def search(
    pattern: re.Pattern[str], text: str, clues: str = "", start: int = 0, stop: int | None = None
) -> Work[re.Match[str] | None]:
    """The first of `matches`."""
    for found in matches(pattern, text, clues, start, stop):
        if first := next(found, None):
            return first
        yield
    return None


def position_of(pattern: re.Pattern[str], text: str, start: int) -> Work[int]:
    """Where the next match begins, or the text ends."""
    found = yield from search(pattern, text, start=start)
    return found.start() if found else len(text)


def after_comments(text: str) -> Work[int]:
    """Where the first line begins that is neither empty nor a `#` line."""
    return position_of(_UNCOMMENTED, text, 0)


def line_of(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


class Lines:
    """Follows positions that only move forward, so that no stretch of a text is looked through twice."""

    def __init__(self, text: str) -> None:
        self._text, self._position = text, 0
        self.number, self.start = 1, 0  # of the line that holds the position

    def move_to(self, position: int) -> None:
        if (last_break := self._text.rfind("\n", self._position, position)) >= 0:
            self.number += self._text.count("\n", self._position, position)
            self.start = last_break + 1
        self._position = position
