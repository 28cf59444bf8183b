"""`re`, on the browser's regular expressions. MicroPython's own has no names, counts or look-arounds."""

from __future__ import annotations

from functools import lru_cache

import expressions

IGNORECASE, MULTILINE = 1, 2

_WORTH_HOLDING = 500  # bytes of text, which JavaScript then keeps from one search to the next


class _Held:
    text = ""


class Match:
    def __init__(self, string: str, spans: str, names: list[str]) -> None:
        """The spans are those of the numbered groups, and then of the named ones."""
        self.string, self._names = string, names
        self._edges = [int(edge) for edge in spans.split(",")]

    def __getitem__(self, group: int | str) -> str | None:
        place = group if isinstance(group, int) else self._names.index(group) - len(self._names)
        start = self._edges[2 * place]
        return None if start < 0 else self.string[start : self._edges[2 * place + 1]]

    def start(self) -> int:
        return self._edges[0]

    def end(self) -> int:
        return self._edges[1]

    def groups(self) -> list[str | None]:
        return [self[number] for number in range(1, len(self._edges) // 2 - len(self._names))]

    def groupdict(self) -> dict[str, str | None]:
        return {name: self[name] for name in self._names}


class Pattern:
    def __init__(self, source: str, flags: int) -> None:
        self._number = expressions.compile(source, "i" * bool(flags & IGNORECASE) + "m" * bool(flags & MULTILINE))
        self._names = [part.partition(">")[0] for part in source.split("(?P<")[1:]]

    def _find(self, how: str, text: str, start: int, stop: int) -> Match | None:
        if text is not _Held.text and len(text) > _WORTH_HOLDING:
            _Held.text = text
            expressions.hold(text)
        spans = expressions.find(self._number, how, None if text is _Held.text else text, start, stop)
        return Match(text, spans, self._names) if spans else None

    def search(self, text: str, start: int = 0, stop: int = -1) -> Match | None:
        return self._find("search", text, start, stop)

    def match(self, text: str, start: int = 0, stop: int = -1) -> Match | None:
        return self._find("match", text, start, stop)

    def fullmatch(self, text: str) -> Match | None:
        return self._find("fullmatch", text, 0, -1)

    def sub(self, plain_replacement: str, text: str) -> str:
        return expressions.replace(self._number, text, plain_replacement)


@lru_cache(maxsize=256)
def _compiled(source: str, flags: int) -> Pattern:
    return Pattern(source, flags)


def compile(source: str, flags: int = 0) -> Pattern:
    return _compiled(source, flags)


def match(source: str, text: str) -> Match | None:
    return compile(source).match(text)


def fullmatch(source: str, text: str, flags: int = 0) -> Match | None:
    return compile(source, flags).fullmatch(text)


def sub(source: str, plain_replacement: str, text: str) -> str:
    return compile(source).sub(plain_replacement, text)


def findall(source: str, text: str) -> list[list[str | None]]:
    """For a pattern that has groups, and never matches nothing."""
    found, start = [], 0
    while each := compile(source).search(text, start):
        found.append(each.groups())
        start = each.end()
    return found
