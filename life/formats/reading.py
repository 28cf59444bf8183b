"""From whatever people have to a document: unpack it, clean it, and tell its format by its content."""

import gzip
import io
import re
import zlib
from dataclasses import replace

import webencodings

from life import limits
from life.errors import PatternError, TooLargeError
from life.formats import apgcode, life105, life106, macrocell, plaintext, rle
from life.formats.document import Document, line_of
from life.rules import Rule
from life.work import Work, finish

_GZIP = b"\x1f\x8b"
_OTHER_FILES = {
    (b"PK\3\4", b"7z\xbc\xaf", b"Rar!", b"BZh9", b"\xfd7zXZ"): "an archive. Unpack it, and open the pattern inside",
    (b"\x89PNG", b"GIF8", b"\xff\xd8\xff"): "an image, not a pattern",
    (b"%PDF", b"{\\rtf"): "a formatted document, not a pattern. Copy the pattern's text out of it",
}
_OTHER_TEXTS = {
    r"<(?:!doctype|html|head|body|\?xml|!--)": "This is an HTML page, not a pattern. The download may have failed.",
    r"#MCell": "MCell files are not supported. Golly can save them as RLE.",
    r"@RULE": "This is a rule table, and rule tables are not supported.",
}
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff\u00ad\x1a]")
_WIDE_SPACE = re.compile("[\u00a0\u2002-\u200a\u202f\u3000]")
_MARGIN = re.compile(r"\n[ \t>]+")
_CODE_MARK = re.compile(r"^[#!].*|(\[/?code[^\]\n]{0,20}\]|```[a-z]*$|```|~~~[a-z]*$|</?(?:pre|code)>)", re.M | re.I)
_OTHER_RULE = re.compile(r"\b(?!B3/S23\b)B[0-8][0-8a-z-]{0,60}/S[0-8a-z-]{0,60}", re.IGNORECASE)
_LONGEST_POST = 50_000


class _NoPattern(PatternError):
    pass


def read(source: bytes | str, rule: Rule | None = None) -> Document:
    return finish(read_in_slices(source, rule))


def read_in_slices(source: bytes | str, rule: Rule | None = None) -> Work[Document]:
    """`rule` takes the place of whatever rule the source gives."""
    _check_size(len(source))
    text = source if isinstance(source, str) else webencodings.decode(_unpacked(source), "utf-8")[0]
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii() or "\x1a" in text:
        text = _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text))
    opening = text.lstrip()[:20]
    if not opening:
        raise PatternError("The file is empty." if isinstance(source, bytes) else "The text is empty.")
    for shape, cause in _OTHER_TEXTS.items():
        if re.match(shape, opening, re.IGNORECASE):
            raise PatternError(cause)
    document = (yield from _read_first_block(text, rule)) or (yield from _read_text(text, rule))
    if not document.states_rule and (mentioned := _OTHER_RULE.search(text[:_LONGEST_POST])):
        notice = f"The pattern gives no rule, so it runs as Life, but the text with it mentions {mentioned[0]}."
        return replace(document, notices=(*document.notices, notice))
    return document


def _check_size(size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise TooLargeError(f"The file is too large: the limit is {limits.UNPACKED_BYTES >> 20} MB, unpacked.")


def _unpacked(data: bytes) -> bytes:
    for _ in range(2):  # some servers compress a .gz file again
        if data.startswith(_GZIP):
            data = _gunzip(data)
    for signatures, kind in _OTHER_FILES.items():
        if data.startswith(signatures):
            raise PatternError(f"This file is {kind}.")
    return data


def _gunzip(data: bytes) -> bytes:
    """Measure first and keep nothing, so that a file that unpacks to gigabytes costs no memory."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            while stream.read(limits.MEGABYTE):
                _check_size(stream.tell())
            stream.seek(0)
            return stream.read()
    except (OSError, EOFError, zlib.error):
        raise PatternError("The gzip data is truncated or damaged. Try downloading the file again.") from None


def _read_first_block(text: str, rule: Rule | None) -> Work[Document | None]:
    """The first pattern between a forum's code tags or in a Markdown fence."""
    if not any(mark in text for mark in ("[c", "[C", "[/", "```", "~~~", "<pre>", "<code>")):
        return None
    marks = [mark for mark in _CODE_MARK.finditer(text) if mark[1]][:200]
    if not marks:
        return None
    edges = [0, *(edge for mark in marks for edge in mark.span()), len(text)]
    pieces = list(zip(edges[::2], edges[1::2], strict=True))
    opened = [False]
    for mark in marks:
        opened.append("/" not in mark[1] and (mark[1][0] not in "`~" or not opened[-1]))
    # Text outside the marks comes last: it is prose, unless the copy began inside a block.
    for _, (start, stop) in sorted(zip(opened, pieces, strict=True), key=lambda piece: not piece[0]):
        try:
            document = yield from _read_text("\n" * (line_of(text, start) - 1) + text[start:stop], rule)
        except _NoPattern:
            continue
        if rle.find_header(text[stop:]):
            notices = (*document.notices, rle.MORE_PATTERNS)
            return replace(document, notices=tuple(dict.fromkeys(notices)))
        return document
    return None


def _read_text(indented: str, rule: Rule | None) -> Work[Document]:
    text = _MARGIN.sub("\n", "\n" + indented)[1:]
    header = rle.find_header(text)
    marked = re.search(r"\n(?:(\[M2\])|(?i:#Life 1\.0([56])))", "\n" + text[: header.start if header else None])
    if marked and not (header and marked[2]):
        # Blank lines stand in for any prose before it, so that messages give true line numbers.
        text = "\n" * (line_of(text, marked.start()) - 1) + _before_prose(
            text[marked.start() :], text[: marked.start()]
        )
        return (macrocell if marked[1] else life105 if marked[2] == "5" else life106).read(text, rule)
    if header:
        return (yield from rle.read(text, header, rule))
    if re.search(r"^#P\s(?:.*\n)+?[.*]+ *$", text[:10_000], re.MULTILINE):
        return life105.read(text, rule)
    if re.match(r"(?:#.*\n|\n)*+" + life106.PAIR, text, re.MULTILINE):
        return life106.read(text, rule)
    if not text.lstrip().startswith("!") and (found := rle.find_bare_body(text)):
        return (yield from rle.read(text, found, rule))
    if document := plaintext.read(text, indented, rule):
        return document
    if code := apgcode.CODE.search(text):
        in_address = re.compile(r"/((?:g[0-9]+)?b[0-9a-z-]*s[0-9a-z-]*)").match(text, code.end())
        return apgcode.read(code[0], in_address and in_address[1], rule)
    if "!" in text and (header := rle.find_header(text, in_comments=True)):  # all joined on one line
        return (yield from rle.read(text, header, rule))
    raise _NoPattern("No pattern found. Life reads RLE, plaintext, Life 1.05 and 1.06, macrocell and apgcodes.")


def _before_prose(text: str, earlier: str) -> str:
    """A pattern that is quoted in a message ends where the words resume."""
    resumed = re.search(r"\n[A-Za-z][a-z]+[ ,.!][^0-9$*]*\Z", text[-2000:]) if earlier.strip() else None
    return text[: len(text) - len(resumed[0])] if resumed else text
