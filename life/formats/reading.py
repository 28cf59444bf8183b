"""From whatever people have to a document: find the pattern in it, and tell its format by its content."""

import re
from dataclasses import replace

from life.errors import PatternError
from life.formats import apgcode, cleaning, life105, life106, macrocell, plaintext, rle, rle_finding
from life.formats.document import Document
from life.formats.scanning import Lines, line_of, matches, search
from life.rules import Rule
from life.work import Work, finish

_OTHER_TEXTS = {
    re.compile(r"<(?:!doctype|html|head|body|\?xml|!--)", re.IGNORECASE): (
        "This is an HTML page, not a pattern. The download may have failed."
    ),
    re.compile("#MCell", re.IGNORECASE): "MCell files are not supported. Golly can save them as RLE.",
    re.compile("@RULE", re.IGNORECASE): "This is a rule table, and rule tables are not supported.",
}

_FORUM_TAG = r"\[/?code[^\]\n]{0,20}\]"
_FENCE = r"```[a-z]*$|```|~~~[a-z]*$"
_HTML_TAG = r"</?(?:pre|code)>"
_CODE_MARK = re.compile(f"{_FORUM_TAG}|{_FENCE}|{_HTML_TAG}", re.MULTILINE | re.IGNORECASE)
_SIGN_OF_CODE = re.compile(r"\[[cC/]|```|~~~|<pre>|<code>")
_MOST_MARKS = 200

_FORMAT_LINE = re.compile(r"^(?:(?P<macrocell>\[M2\])|(?i:#Life 1\.0(?P<version>[56])))", re.MULTILINE)
_WORD_THEN_NO_CELLS = re.compile(r"\n[A-Za-z][a-z]+[ ,.!][^0-9$*]*\Z")
_LONGEST_SIGN_OFF = 2000

_NEIGHBOURS = "[0-8a-z-]{0,60}"  # counts, with any letters
_OTHER_RULE = re.compile(rf"\b(?!B3/S23\b)B[0-8]{_NEIGHBOURS}/S{_NEIGHBOURS}", re.IGNORECASE)
_LONGEST_POST = 50_000


class _NoPattern(PatternError):
    pass


def read(source: bytes | str, rule: Rule | None = None) -> Document:
    return finish(read_in_slices(source, rule))


def read_in_slices(source: bytes | str, rule: Rule | None = None) -> Work[Document]:
    """`rule` takes the place of whatever rule the source gives."""
    text = yield from cleaning.plain_text(source)
    opening = text.lstrip()[:20]
    if not opening:
        raise PatternError("The file is empty." if isinstance(source, bytes) else "The text is empty.")
    for shape, cause in _OTHER_TEXTS.items():
        if shape.match(opening):
            raise PatternError(cause)
    document = (yield from _read_first_block(text, rule)) or (yield from _read_text(text, rule))
    if not document.states_rule and (mentioned := (yield from search(_OTHER_RULE, text[:_LONGEST_POST], "/"))):
        notice = f"The pattern gives no rule, so it runs as Life, but the text with it mentions {mentioned[0]}."
        return replace(document, notices=(*document.notices, notice))
    return document


def _read_first_block(text: str, rule: Rule | None) -> Work[Document | None]:
    """The first pattern between a forum's code tags or in a Markdown fence."""
    marks = yield from _code_marks(text)
    for start, stop in _stretches_between(marks, len(text)) if marks else ():
        try:
            document = yield from _read_text(text[start:stop], rule)
        except _NoPattern:
            continue
        except PatternError:  # only now is it worth going through the lines before it, for the message's sake
            document = yield from _read_text(_without_what_precedes(text[:stop], start), rule)
        if (yield from rle_finding.find_header(text[stop:])):
            notices = (*document.notices, rle.MORE_PATTERNS)
            return replace(document, notices=tuple(dict.fromkeys(notices)))
        return document
    return None


def _code_marks(text: str) -> Work[list[re.Match[str]]]:
    """The tags and fences that are not in a pattern's comments."""
    if not (yield from search(_SIGN_OF_CODE, text, "[`~<")):
        return []
    marks, lines = [], Lines(text)
    for found in matches(_CODE_MARK, text, "[`~<"):
        for mark in found:
            lines.move_to(mark.start())
            if text[lines.start] not in "#!":
                marks.append(mark)
        if len(marks) >= _MOST_MARKS:
            break
        yield
    return marks[:_MOST_MARKS]


def _stretches_between(marks: list[re.Match[str]], length: int) -> list[tuple[int, int]]:
    """Text outside the marks comes last: it is prose, unless the copy began inside a block."""
    stops = [*(mark.start() for mark in marks), length]
    inside, outside, is_open = list[tuple[int, int]](), [(0, stops[0])], False
    for mark, stop in zip(marks, stops[1:], strict=True):
        is_fence, is_closing_tag = mark[0][0] in "`~", "/" in mark[0]
        is_open = not is_open if is_fence else not is_closing_tag
        (inside if is_open else outside).append((mark.end(), stop))
    return inside + outside


def _without_what_precedes(text: str, start: int) -> str:
    """Blank lines stand in for it, so that messages give true line numbers."""
    return "\n" * (line_of(text, start) - 1) + text[start:]


def _read_text(indented: str, rule: Rule | None) -> Work[Document]:
    """Try the formats in turn, from the one whose signs are surest."""
    text = yield from cleaning.without_margins(indented)
    header = yield from rle_finding.find_header(text)
    declared = yield from search(_FORMAT_LINE, text, "[#", stop=header.start if header else None)
    if declared and (declared["macrocell"] or not header):
        format = macrocell if declared["macrocell"] else life105 if declared["version"] == "5" else life106
        return (yield from format.read(_without_prose(text, declared.start()), rule))
    if header:
        return (yield from rle.read(text, header, rule))
    if life105.looks_like(text):
        return (yield from life105.read(text, rule))
    if (yield from life106.looks_like(text)):
        return (yield from life106.read(text, rule))
    if not plaintext.is_declared(text) and (body := (yield from rle_finding.find_bare_body(text))):
        return (yield from rle.read(text, body, rule))
    if document := (yield from plaintext.read(text, indented, rule)):
        return document
    if code := (yield from search(apgcode.CODE, text, "_P")):
        in_address = apgcode.RULE_IN_ADDRESS.match(text, code.end())
        return (yield from apgcode.read(code[0], in_address and in_address[1], rule))
    if "!" in text and (on_one_line := (yield from rle_finding.find_header(text, in_comments=True))):
        return (yield from rle.read(text, on_one_line, rule))
    raise _NoPattern("No pattern found. Life reads RLE, plaintext, Life 1.05 and 1.06, macrocell and apgcodes.")


def _without_prose(text: str, start: int) -> str:
    """A pattern that is quoted in a message ends where the words resume."""
    is_quoted = bool(text[:start].strip())
    if is_quoted and (resumed := _WORD_THEN_NO_CELLS.search(text, max(start, len(text) - _LONGEST_SIGN_OFF))):
        text = text[: resumed.start()]
    return _without_what_precedes(text, start)
