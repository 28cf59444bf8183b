"""Patterns drawn with dots and letters: `.cells` files, and pictures amid prose."""

import re

import numpy as np

from life import limits
from life.cells.lists import TreeBuilder
from life.cells.picture import states_in
from life.errors import TooLargeError, at_line
from life.formats import runs
from life.formats.document import About, Document, FileRule, line_of, placed_by_default
from life.rules import Rule
from life.work import finish

_AS_RLE = bytes.maketrans(b"O*X \n", b"ooob$")
_ROW = re.compile(r"^[.Oo*X]+ *$", re.MULTILINE)
_NOT_A_CELL = re.compile(r"[^.Oo*X\n]")
_NOT_A_CELL_OR_SPACE = re.compile(r"[^.Oo*X \n]")


def add_picture(rows: str, rule: FileRule, builder: TreeBuilder, left: int = 0, top: int = 0) -> None:
    finish(runs.decode(rows.encode().translate(_AS_RLE), rule, builder, left, top))


def read(text: str, indented: str, override: Rule | None) -> Document | None:
    """None if there is no picture. `indented` is the same text with its margins, which may be dead cells."""
    lines = text.split("\n")
    notes = [line[1:] for line in lines if line.startswith("!")]
    declared = text.lstrip().startswith("!")
    drawn = [number for number, line in enumerate(lines) if _is_drawn(line) or (declared and line[:1] not in ("", "!"))]
    if not drawn and not (declared and "".join(notes).strip()):
        return None
    span = range(drawn[0], drawn[-1] + 1) if drawn else range(0)
    if not declared and not any(re.search("[Oo*X]", lines[number]) for number in drawn):
        return None
    amid_prose = any(line.strip() and line[0] not in "!#" for line in lines[: span.start] + lines[span.stop :])
    if amid_prose and (len(drawn) < 2 or not _ROW.search(text)):
        return None

    spaces_are_dead = not any("." in lines[number] for number in drawn)
    source = indented.expandtabs().split("\n") if spaces_are_dead else lines
    numbers = [number for number in span if not lines[number].startswith("!")]
    picture = "\n".join(
        source[number].replace(">", " ", len(source[number]) - len(lines[number])).rstrip() for number in numbers
    )
    if bad := (_NOT_A_CELL_OR_SPACE if spaces_are_dead else _NOT_A_CELL).search(picture):
        number = numbers[line_of(picture, bad.start()) - 1] + 1
        raise at_line(number, f"“{bad[0]}” cannot be in a plaintext picture, which has . for dead and O for live.")
    rule = FileRule.choose(None, override, 1)
    builder = TreeBuilder(rule.coding)
    add_picture(picture, rule, builder)
    cells = builder.tree()
    if spaces_are_dead and cells.bounds:
        cells = cells.shift(-cells.bounds.x, 0)
    about = _about(notes) if notes else About.from_hash_lines([line for line in lines if line.startswith("#")])
    return Document(placed_by_default(cells, rule.rule), rule.rule, 0, about, (), rule.stated)


def _is_drawn(line: str) -> bool:
    """Mostly cells: a row with a stray character must be refused, and not passed over as prose."""
    marks = line.replace(" ", "")
    cells = sum(map(marks.count, ".Oo*X"))
    return cells > 0 and line[0] not in "!#" and (cells == len(marks) or ("." in marks and 3 * cells >= 2 * len(marks)))


def _about(notes: list[str]) -> About:
    fields, comments = dict[str, str](), list[str]()
    for note in notes:
        key, colon, value = note.strip().partition(":")
        if colon and key in ("Name", "Author") and key not in fields and not comments:
            fields[key] = value
        else:
            comments.append(note.removeprefix(" "))
    return About(fields.get("Name", ""), fields.get("Author", ""), tuple(comments))


def write(document: Document) -> str:
    about, bounds = document.about, document.cells.bounds
    notes = [f"Name: {about.name}", *([f"Author: {about.author}"] if about.author else []), *about.comments]
    head = "".join(f"!{' ' * note.startswith(' ')}{note}".rstrip() + "\n" for note in notes)
    if bounds is None:
        return head
    if (bounds.width + 1) * bounds.height > limits.UNPACKED_BYTES:
        raise TooLargeError(
            f"The pattern is too large for this: its picture would pass {limits.UNPACKED_BYTES >> 20} MB."
        )
    picture = np.full((bounds.height, bounds.width + 1), ord("\n"), np.uint8)
    picture[:, :-1] = states_in(document.cells, bounds) * np.uint8(ord("O") - ord(".")) + np.uint8(ord("."))
    return head + picture.tobytes().decode()
