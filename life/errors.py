"""The errors that users see."""


class PatternError(ValueError):
    """Bad input, or work past a stated limit. The message names the cause, and the line where there is one."""


class TooLargeError(PatternError):
    """The input is well formed, but the work or its result would pass a limit."""


class BeyondSmallPlayer(Exception):
    """Only the full engine can read or run this exactly. No user sees it."""


def at_line(line: int, cause: str) -> PatternError:
    return PatternError(f"Line {line}: {cause}")


def excerpt(text: str, length: int = 40) -> str:
    """Shorten users' text for quoting in a message."""
    return text if len(text) <= length else text[:length] + "…"
