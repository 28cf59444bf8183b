"""Tells a pattern's name from its text."""

import re

from life.rules.names import name_key

_LONGEST_NAME = 80
_LONGEST_WITH_SPACE = 1000
_SIGN_OF_CELLS = re.compile(r"[$!\n=*]")
_WORDS = re.compile("[A-Za-z0-9 '’&.-]{1,60}")
_LETTER_OF_A_WORD = re.compile("[ac-nA-N]")  # as against b, o, O and X, which may be cells


def library_key(text: str) -> str:
    """Under which the library would list it. Empty if it cannot be a name."""
    name = text.strip() if len(text) <= _LONGEST_WITH_SPACE else ""
    return name_key(name) if len(name) < _LONGEST_NAME and not _SIGN_OF_CELLS.search(name) else ""


def is_only_a_name(text: str) -> bool:
    """It cannot be cells."""
    name = text.strip() if len(text) <= _LONGEST_WITH_SPACE else ""
    return bool(_WORDS.fullmatch(name) and _LETTER_OF_A_WORD.search(name)) and name != "PATHOLOGICAL"
