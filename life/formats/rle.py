"""Run-length encoded patterns, alone in a file or amid other text."""

import re
from typing import NamedTuple

import numpy as np

from life.cells.lists import TreeBuilder
from life.errors import PatternError, TooLargeError, at_line, excerpt
from life.formats import runs
from life.formats.document import About, Document, FileRule, generation_number, line_of, placed_by_default, whole_number
from life.rules import Rule
from life.work import Work

MORE_PATTERNS = "The text holds more than one pattern. This is the first."

_SPACE = " \t\n\f\v"
_HEADER = re.compile(
    r"x[ \t]*=\s*(?P<x>-?[0-9]+)(?:[ \t]*,\s*|\s+)y[ \t]*=\s*(?P<y>-?[0-9]+)(?:[ \t]*,)?"
    r"(?:\s*[hv][ \t]*=[ \t]*-?[0-9]+(?:[ \t]*,)?)*(?:\s*(?P<keyword>rule)[ \t]*=(?:\s*(?=[^\s$!]*(?:\s|$))|[ \t]*))?",
    re.IGNORECASE,
)
_MORE_KEYS = re.compile(r"(?:,[ \t]*[a-z]+[ \t]*=.*|,)[ \t]*$", re.IGNORECASE)
_CELLS_ALONE = re.compile(r"[ \t]*(?:[0-9bo.$A-Xp-y \t]*+(?:!|$)|#)", re.MULTILINE)
_BARE_BODY = re.compile(r"(?<![^\s:(\"“'`])[0-9bo$.A-X]++(?:\n++[0-9bo$.A-X]++)*+!?")
_COMMENT_OR_END = re.compile(r"\n#.*|!")
_POSITION = re.compile(r"#[PR][ \t]+([+-]?[0-9]+)[ \t,]+([+-]?[0-9]+)\s*")
_PROSE = re.compile(r"^(?=[^$\n]*$).*?[ac-nz]{2}", re.MULTILINE)
_LONGEST_HEADER = 400


class Found(NamedTuple):
    start: int  # of the header, or of the body where there is none
    header: re.Match[str] | None
    others: int = 0


def find_header(text: str, in_comments: bool = False) -> Found | None:
    """The first header that is not part of a sentence or, unless asked, of a comment."""
    headers, line_start, searched = [], 0, 0
    for header in _HEADER.finditer(text) if "=" in text else ():
        line_start, searched = max(line_start, text.rfind("\n", searched, header.start()) + 1), header.start()
        if text[line_start] in "#!" and not in_comments:
            continue
        after = text[header.end() : header.end() + _LONGEST_HEADER]
        alone = header.start() == line_start and not after.partition("\n")[0].strip()
        if alone or header["keyword"] or (_CELLS_ALONE.match(after.lstrip()) and after.strip(" .\n")[:1]):
            sentence = header.start() != line_start and not re.match(
                r"(?:.*\s+)?[0-9bo.A-Xp-y]*[$!]|.*\s+[#0-9]", after
            )
            if not sentence:
                headers.append(header)
        if len(headers) > 99:
            break
    return Found(headers[0].start(), headers[0], len(headers) - 1) if headers else None


def find_bare_body(text: str) -> Found | None:
    """Cells with no header: the whole text, or a stretch in prose that has a `$` and its closing `!`."""
    if damaged := re.search(r"^(?![#!])(?:[xy][ \t]*=|.{0,60}\brule[ \t]*=)", text, re.MULTILINE | re.IGNORECASE):
        raise at_line(
            line_of(text, damaged.start()),
            "the RLE header is damaged. It should read like x = 3, y = 3, rule = B3/S23.",
        )
    first = re.search(r"^[^#\n].*", text, re.MULTILINE)
    if first and re.fullmatch(r"(?=.*o)(?=.*[0-9$!])[0-9bo$ ]+(?:!.*)?|(?=.*\$)[0-9.$A-Xp-y]+!?", first[0]):
        return Found(first.start(), None)
    for body in _BARE_BODY.finditer(text):
        if body[0].endswith("!") and "$" in body[0] and re.search("[oA-X]", body[0]):
            if text[text.rfind("\n", 0, body.start()) + 1] == "#":
                continue
            earlier = text[max(0, body.start() - 100) : body.start()].split()
            if earlier and re.search(r"[bo]\$|[0-9][bo]", earlier[-1]):
                raise at_line(line_of(text, body.start() - 1), f"“{excerpt(earlier[-1])}” is not readable RLE.")
            return Found(body.start(), None)
    return None


def read(text: str, found: Found, override: Rule | None) -> Work[Document]:
    head = text[: found.start].split("\n")
    start = found.header.end() if found.header else found.start
    notes = _Notes()
    for number, line in enumerate(head, 1):
        notes.read(line, number)
    rule = (
        FileRule.choose(notes.rule, override, notes.rule_line)
        if not (found.header and found.header["keyword"])
        else None
    )
    if rule is None:
        rule, start = _read_rule(text, start, override)

    body, stop, closed = _cut_body(text, start, notes)
    size = found.header and (whole_number(found.header["x"], len(head)), whole_number(found.header["y"], len(head)))
    if size and (prose := _prose_after(body, size[1])):
        body, stop, closed = body[:prose], len(text), False
    builder = TreeBuilder(rule.coding)
    rows = yield from _decode(body, line_of(text, start), closed, rule, builder)

    notices = list(rule.notices)
    if size and not closed and rows < size[1]:
        if not body.strip():
            raise at_line(len(head), "the RLE has a header but no cells; it seems to be cut short.")
        notices.append(f"The RLE has no closing ! and only {rows:,} of its {size[1]:,} rows: it may be cut short.")
    if found.others:
        notices.append(MORE_PATTERNS)
    elif all(not line or line.startswith("#") for line in head):
        notes.comments += [f"#C {line}" if line[0] != "#" else line for line in text[stop:].split("\n") if line.strip()]
    cells = builder.tree(*notes.position or (0, 0))
    if not notes.position:
        cells = placed_by_default(cells, rule.rule, size)
    return Document(
        cells, rule.rule, notes.generation, About.from_hash_lines(notes.comments), tuple(notices), rule.stated
    )


class _Notes:
    """What the `#` lines say."""

    def __init__(self) -> None:
        self.comments: list[str] = []
        self.position: tuple[int, int] | None = None
        self.generation, self.rule_line = 0, 1
        self.rule: str | None = None

    def read(self, line: str, number: int) -> None:
        if (start := line.find("#CXRLE")) == 0 or (start > 0 and line[0] != "#"):
            if position := re.search(r"Pos *= *([^\s,]*)(?: *, *(\S*))?", line):
                self.position = whole_number(position[1], number), whole_number(position[2] or "", number)
            if generation := re.search(r"Gen *= *(\S*)", line):
                self.generation = generation_number(generation[1], number)
        elif position := _POSITION.fullmatch(line):
            self.position = whole_number(position[1], number), whole_number(position[2], number)
        elif re.match(r"#r[ \t]|#R[ \t]+\S*/", line):
            self.rule, self.rule_line = line[2:].strip(), number
        elif line.startswith("#"):
            self.comments.append(line)


def _read_rule(text: str, start: int, override: Rule | None) -> tuple[FileRule, int]:
    """The rule, and where it ends. Names can hold spaces, and the cells may follow on the same line."""
    rest, line = text[start : start + _LONGEST_HEADER].partition("\n")[0], line_of(text, start)
    first_word = re.match(r"\s*\S*", rest)
    assert first_word
    cells = re.compile(r"[ \t]+(?:#|[0-9bo.A-Xp-y]*[$!]|[0-9bo]*[bo][0-9]*(?:\s|$))").search(rest, first_word.end())
    spelled = rest[: cells.start()] if cells else rest
    rule = _MORE_KEYS.sub("", spelled).strip().strip("\"'")
    return FileRule.choose(rule or None, override, line), start + len(spelled)


def _cut_body(text: str, start: int, notes: _Notes) -> tuple[str, int, bool]:
    """The cells without their comment lines, where they stop, and whether a `!` closes them."""
    pieces = []
    for mark in _COMMENT_OR_END.finditer(text, start):
        pieces.append(text[start : mark.start()])
        start = mark.end()
        if mark[0] == "!":
            return "\n".join(pieces), start, True
        notes.read(mark[0][1:], line_of(text, start) if len(pieces) < 1000 else 0)
    return "\n".join([*pieces, text[start:]]), len(text), False


def _prose_after(body: str, height: int) -> int:
    """Where words begin after cells that lack their `!` but have all the header's rows, or 0."""
    last_row = body.rfind("$") + 1
    prose = _PROSE.search(body, last_row)
    if not prose or (" " not in body[prose.start() :].strip() and not body[: prose.start()].endswith("\n\n")):
        return 0
    rows = 1 + sum(int(count or 1) for count in re.findall(r"(?<![0-9])([0-9]{0,18})\$", body[:last_row]))
    return prose.start() if rows == height and body[: prose.start()].strip() else 0


def _decode(body: str, first_line: int, closed: bool, rule: FileRule, builder: TreeBuilder) -> Work[int]:
    spaced = body.encode("ascii", "replace")
    compact = spaced.translate(None, _SPACE.encode())
    if rule.rule.states == 2 and not rule.marks and b"O" in compact and not compact.translate(None, b"0123456789BO$"):
        compact = compact.lower()
    try:
        return (yield from runs.decode(compact.rstrip(b"0123456789") if closed else compact, rule, builder))
    except runs.BadRun as fault:
        place = _place_among_spaces(spaced, fault.position)
        cause = (
            fault.cause
            or f"“{body[place]}” cannot be in RLE cells (in “{body[max(0, place - 8) : place + 9].strip()}”)."
        )
        error = TooLargeError if fault.too_large else PatternError
        raise error(f"Line {first_line + body.count(chr(10), 0, place)}: {' '.join(cause.split())}") from None


def _place_among_spaces(spaced: bytes, position: int) -> int:
    """Where the character at a position in the compacted text stood."""
    for start in range(0, len(spaced), 2**20):
        piece = np.frombuffer(spaced[start : start + 2**20], np.uint8)
        kept = np.flatnonzero(~np.isin(piece, list(_SPACE.encode())))
        if position < len(kept):
            return start + int(kept[position])
        position -= len(kept)
    raise AssertionError("the fault lies outside the body")


def write(document: Document) -> str:
    x, y, width, height = document.cells.bounds or (0, 0, 0, 0)
    extended = f" Pos={x},{y}" if x or y or document.rule.grid else ""
    extended += f" Gen={document.generation}" if document.generation else ""
    body = "".join(runs.encode(document.cells, document.rule.states > 2)) + "!"
    return (
        (f"#CXRLE{extended}\n" if extended else "")
        + document.about.hash_lines()
        + f"x = {width}, y = {height}, rule = {document.rule}\n"
        + "\n".join(re.findall(r".{0,69}[^0-9p-y]", body))
        + "\n"
    )
