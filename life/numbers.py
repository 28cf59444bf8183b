"""Whole numbers as people type and read them."""

import re

from life import limits
from life.errors import PatternError, TooLargeError, excerpt

_GROUPED = re.compile(r"[0-9]{1,3}([,_ \u00a0\u202f][0-9]{3})+|[0-9]+")
_SCIENTIFIC = re.compile(r"([0-9]+)(?:\.([0-9]+))?[eE]\+?([0-9]+)")
_POWER = re.compile(r"([0-9]+) *(?:\^|\*\*) *([0-9]+)")


def check_generation(generation: int) -> int:
    if generation > 10**limits.NUMBER_DIGITS:
        raise _too_far()
    return generation


def parse_generation(text: str) -> int:
    """Read 1000000, 1,000,000, 1e9, 2.5e6 or 2^40 exactly."""
    text = text.strip()
    if len(text) > 2 * limits.NUMBER_DIGITS:
        raise _too_far()
    if _GROUPED.fullmatch(text):
        return check_generation(int(re.sub(r"\D", "", text)))
    if match := _POWER.fullmatch(text):
        return check_generation(_power(int(match[1]), int(match[2])))
    if match := _SCIENTIFIC.fullmatch(text):
        decimals = match[2] or ""
        whole, rest = divmod(int(match[1] + decimals) * _power(10, int(match[3])), 10 ** len(decimals))
        if not rest:
            return check_generation(whole)
    raise PatternError(
        f"“{excerpt(text)}” is not a generation. Give a whole number, such as 1000000, 1,000,000, 1e9 or 2^40."
    )


def brief(number: int) -> str:
    """Every digit while that fits in a readout, and otherwise three figures and a power of ten."""
    digits = str(number)
    if len(digits) <= 27:
        return f"{number:,}"
    return f"{digits[0]}.{digits[1:3]}×10^{len(digits) - 1}"


def counted(number: int, noun: str) -> str:
    return f"{brief(number)} {noun}{'' if number == 1 else 's'}"


def _power(base: int, exponent: int) -> int:
    if (base.bit_length() - 1) * exponent > 4 * limits.NUMBER_DIGITS:
        raise _too_far()
    return base**exponent


def _too_far() -> TooLargeError:
    return TooLargeError(f"That generation is past the limit of 10^{limits.NUMBER_DIGITS}.")
