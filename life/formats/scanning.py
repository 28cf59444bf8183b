"""Going through a long text a piece at a time, so that a reader can pause between pieces."""

import re
from collections.abc import Iterator

from life.work import Work

PIECE = 2**15  # characters; the slowest readers take about 0.15 µs for each
_REACH = 2**10


def whole_lines(text: str) -> Iterator[tuple[int, str]]:
    """Pieces that are cut at line breaks and lack those breaks, each with the number of its first line."""
    start, number = 0, 1
    while (stop := text.find("\n", start + PIECE)) >= 0:
        piece = text[start:stop]
        yield number, piece
        start, number = stop + 1, number + piece.count("\n") + 1
    yield number, text[start:]


def matches(
    pattern: re.Pattern[str], text: str, clues: str = "", start: int = 0, stop: int | None = None
) -> Iterator[list[re.Match[str]]]:
    """As `finditer`, a list for each piece, for a pattern that can be recognised from its first 1,024 characters.

    Every match must hold one of the characters in `clues`, if any are given. Looking for those is far quicker.
    """
    stop = len(text) if stop is None else stop
    while start < stop:
        edge, horizon, found = start + PIECE, min(start + PIECE + _REACH, stop), []
        if not clues or any(text.find(clue, start, horizon) >= 0 for clue in clues):
            while (glimpsed := pattern.search(text, start, horizon)) and glimpsed.start() < edge:
                whole = glimpsed if horizon == stop else pattern.match(text, glimpsed.start(), stop)
                if whole:
                    found.append(whole)
                start = (whole or glimpsed).end()
        start = max(start, edge)
        yield found


def search(
    pattern: re.Pattern[str], text: str, clues: str = "", start: int = 0, stop: int | None = None
) -> Work[re.Match[str] | None]:
    """The first of `matches`."""
    for found in matches(pattern, text, clues, start, stop):
        if found:
            return found[0]
        yield
    return None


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
