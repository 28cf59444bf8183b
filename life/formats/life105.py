"""Life 1.05: pictures, each under a `#P x y` line that places it."""

import re

from life import limits
from life.cells.lists import TreeBuilder
from life.errors import TooLargeError, at_line
from life.formats.document import About, Document, FileRule, line_of, whole_number
from life.formats.plaintext import add_picture
from life.rules import Rule


def read_hash_lines(text: str, override: Rule | None) -> tuple[FileRule, About]:
    """Here `#N` alone means ordinary Life, and `#R` is a rule."""
    stated = re.search(r"^#[Rr][ \t]+(.*)", text, re.MULTILINE)
    rule = FileRule.choose(stated[1] if stated else None, override, line_of(text, stated.start() if stated else 0))
    lines = re.findall(r"^#(?!(?i:Life 1\.0)|[PRr](?:\s|$)|N *$).*", text, re.MULTILINE)
    return rule, About.from_hash_lines(lines)


def read(text: str, override: Rule | None) -> Document:
    rule, about = read_hash_lines(text, override)
    if bad := re.search(r"^(?!#)[.*Oo]*+(?! *$)(.)", text, re.MULTILINE):
        raise at_line(line_of(text, bad.start()), f"“{bad[1]}” cannot be in a Life 1.05 block, which has . and *.")
    builder, line = TreeBuilder(rule.coding), 1
    for block in re.split(r"^(?=#P(?:\s|$))", text, flags=re.MULTILINE):
        place = block.partition("\n")[0].split()[1:] if re.match(r"#P(?:\s|$)", block) else []
        if len(place) not in (0, 2):
            raise at_line(line, "#P must be followed by two whole numbers.")
        x, y = (whole_number(number, line) for number in place or ("0", "0"))
        if max(abs(x), abs(y)) >= 10**limits.RUN_DIGITS:
            raise TooLargeError(f"Line {line}: the position is too large: the limit is 10^{limits.RUN_DIGITS}.")
        add_picture("\n".join(re.findall(r"^[.*Oo]+", block, re.MULTILINE)), rule, builder, x, y)
        line += block.count("\n")
    return Document(builder.tree(), rule.rule, 0, about, rule.notices, rule.stated)
