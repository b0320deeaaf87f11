"""The functions of text. Each takes one cell, and gives a blank or NaN where it finds nothing."""

import math
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from ..reading.cells.measures import FLOOR_UNITS, measure_in
from ..reading.cells.number_cell import read_number
from ..reading.cells.units import conversion, leading_measure

_SEPARATORS = r"[,;()\[\]|/\n]| [-–—·] "
_BETWEEN_WORDS = r"[\s,;()\[\]|/]+"
_NUMBER = r"\d+(?:[.,]\d+)*"


def piece(text: str, position: int, separator: str = "") -> str:
    return _at(_split(text, re.escape(separator) or _SEPARATORS), position)


def word(text: str, position: int) -> str:
    return _at(_split(text, _BETWEEN_WORDS), position)


# The judge tries several parts of each of some thousand texts.
@lru_cache(maxsize=8192)
def _split(text: str, pattern: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split(pattern, text))))


def _at(parts: list[str], position: int) -> str:
    """Counted from 1, or from −1 at the end."""
    return parts[position - (position > 0)] if abs(position) <= len(parts) else ""


def left(text: str, count: int) -> str:
    return text.strip()[:count].strip()


def contains(text: str, wanted: str) -> float:
    """As a whole word or phrase, so that "pool" is not found in "Liverpool"."""
    return float(re.search(_whole(wanted), _folded(text)) is not None)


def number(text: str, beside: str = "") -> float:
    if not beside:
        return _first(text, rf"({_NUMBER})")
    name, unit = _whole(beside), unit_named(beside)
    if not math.isnan(labelled := _first(text, rf"{name} ?[:=] ?({_NUMBER})")):
        return labelled
    found = unit and measure_in(FLOOR_UNITS if unit in FLOOR_UNITS else (unit,), text)
    if found and (cell := read_number(found)):
        return _value(cell.digits) * (conversion(cell.unit, unit) or 1)
    # Any area that is left is that of a garden or the like.
    if unit in FLOOR_UNITS:
        return math.nan
    before, after = rf"({_NUMBER})(?:st|nd|rd|th|\.)?[ -]?{name}", rf"{name}[ .#]*({_NUMBER})"
    return _first(text, before, after)


def _first(text: str, *patterns: str) -> float:
    matches = (re.search(pattern, _folded(text)) for pattern in patterns)
    return next((_value(match[1]) for match in matches if match), math.nan)


def unit_named(name: str) -> str:
    """Empty unless the one word is a known unit."""
    return (len(name.split()) <= 2 and leading_measure(_folded(name))) or ""


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _whole(wanted: str) -> str:
    """A pattern. Scripts without capitals have no spaces between their words either."""
    wanted = _folded(wanted).strip()
    before = r"(?<![^\W\d])" if wanted[:1].islower() else ""
    after = r"s?(?![^\W\d])" if wanted[-1:].islower() else ""
    return before + re.escape(wanted) + after


def _value(digits: str) -> float:
    """In prose, 1,200 and 1.200 are both twelve hundred."""
    cell = read_number(digits)
    readings = [each for each in (cell.with_point, cell.with_comma) if each] if cell else [math.nan]
    return max(readings, default=0.0)


class TextFunction(NamedTuple):
    apply: Callable[..., Any]
    gives_text: bool
    # Each way to call it: the types of what follows the text.
    signatures: tuple[tuple[type, ...], ...]
    example: str


OF_TEXT = {
    "piece": TextFunction(piece, True, ((int,), (int, str)), 'piece(address, 2, ",")'),
    "word": TextFunction(word, True, ((int,),), "word(address, -1)"),
    "left": TextFunction(left, True, ((int,),), "left(postcode, 3)"),
    "number": TextFunction(number, False, ((), (str,)), 'number(title, "bed")'),
    "contains": TextFunction(contains, False, ((str,),), 'contains(remarks, "pool")'),
}
