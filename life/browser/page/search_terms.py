"""Text as the library's search sees it. It touches no page, so that it runs in CPython too."""

import re

# MicroPython knows the case of ASCII alone, and has no Unicode tables.
_PLAIN_FORMS = (
    ("'’‘ʼ`´′", ""),
    ("&", " and "),
    ("×", "x"),
    ("öÖ", "o"),
    ("⁄∕", "/"),
    ('-‐‑–—_.:;!?"“”()[]+*#\u00a0', " "),
)
_DIRECTIONS = {"o": " orthogonal", "d": " diagonal"}

_SPELT_PERIOD = re.compile(r" (period|p) *(\d+) ")
_SPELT_DIRECTION = re.compile(r"(c/\d+) (o|d)(rthogonal|iagonal)? ")
_FIGURE = re.compile(r"p\d+$|[0-9x]+c/\d+")
_SLANT = re.compile(r" (\d+) *, *(\d+) *c/")
_SPEED = re.compile(r"(\d*)x?(\d*)c/(\d+)([od]?)$")


def terms_of(text: str) -> "list[str]":
    """Its words in lower case without punctuation, with periods as p30 and speeds in lowest terms."""
    text = text.lower()
    for characters, plain in _PLAIN_FORMS:
        for character in characters:
            if character in text:
                text = text.replace(character, plain)
    text = " " + " ".join(text.split()).replace(" /", "/").replace("/ ", "/") + " "
    text = _SLANT.sub(r" \1x\2c/", text).replace(",", " ")
    text = _SPELT_DIRECTION.sub(r"\1\2 ", _SPELT_PERIOD.sub(r" p\2 ", text))
    return [_in_lowest_terms(word) if "c/" in word else word for word in text.split()]


def is_figure(term: str) -> bool:
    """A period or a speed, which must match whole: c/2 is not c/20, nor p3 p30."""
    return bool(_FIGURE.match(term))


def _in_lowest_terms(word: str) -> str:
    """Such as "1c/2", "1c/4 diagonal" or "2x1c/6"."""
    speed = _SPEED.match(word)
    if not speed:
        return word
    first, second, generations = int(speed.group(1) or 1), int(speed.group(2) or 0), int(speed.group(3))
    fast, slow = max(first, second), min(first, second)
    common = _greatest_divisor(_greatest_divisor(fast, slow), generations) or 1
    fast, slow, generations = fast // common, slow // common, generations // common
    if slow not in (0, fast):
        return f"{fast}x{slow}c/{generations}"
    direction = speed.group(4) or (speed.group(2) and ("d" if slow else "o"))
    return f"{fast}c/{generations}" + _DIRECTIONS.get(direction, "")


def _greatest_divisor(first: int, second: int) -> int:
    while second:
        first, second = second, first % second
    return first
