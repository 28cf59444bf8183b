"""Life 1.06: one `x y` line for each live cell."""

import re

from life import limits
from life.cells import lists
from life.errors import at_line, excerpt
from life.formats.document import Document, line_of
from life.formats.life105 import read_hash_lines
from life.rules import Rule

_NUMBER = rf"[+-]?[0-9]{{1,{limits.NUMBER_DIGITS + 5}}}"
PAIR = rf"{_NUMBER}[ \t,]+{_NUMBER}[ \t]*$"


def read(text: str, override: Rule | None) -> Document:
    rule, about = read_hash_lines(text, override)
    if bad := re.search(rf"^(?!#|{PAIR}).+", text, re.MULTILINE):
        raise at_line(line_of(text, bad.start()), f"expected a cell's x and y, not “{excerpt(bad[0])}”.")
    numbers = list(map(int, re.sub(r"#.*", "", text).replace(",", " ").split()))
    tree = lists.from_points(numbers[::2], numbers[1::2], rule.coding)
    return Document(tree, rule.rule, 0, about, rule.notices, rule.stated)


def write(document: Document) -> str:
    return "#Life 1.06\n" + "".join(map("%d %d\n".__mod__, lists.points(document.cells)))
