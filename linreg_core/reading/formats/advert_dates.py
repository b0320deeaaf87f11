"""Where the dates stand in a line of copied listings, and whether each is that of a sale."""

import re

from ..cells.dates import looks_like_date, month_named
from ..names import says

_YEAR, _DAY = r"(?:19|20)\d\d", r"\d\d?(?:st|nd|rd|th|er|\.)?"
_MONTH = r"(?P<month>[^\W\d]{3,})\.?"
# "12 May 85 m²" and "3/2/2020 sqft" end with a size. In "2020 Sq Ft: 950" that is a label.
_END = r"(?![.,]?\d)(?! ?(?:sq|m[²2]|qm|sf)(?![\w .]{0,9}:))"
_SHAPES = [
    re.compile(rf"(?<![\d.,/]){shape}{_END}", re.IGNORECASE)
    for shape in (
        rf"(?:{_YEAR}|\d\d?)([-/.])\d\d?\1(?:{_YEAR}|\d\d)",
        rf"{_DAY}[- ](?:de |of )?{_MONTH},?[- ](?:de )?{_YEAR}",
        rf"{_MONTH}[- ]{_DAY}(?:, ?|[- ]){_YEAR}",
        rf"{_DAY}[- ]{_MONTH}[- ]'?\d\d",
        rf"{_MONTH}(?:,? {_YEAR}|-{_YEAR}| ?'\d\d)",
        # Before a name it is a flat and its house, as in "3/2015 Elm St".
        rf"\d\d?/{_YEAR}(?! (?-i:[A-Z]))",
        rf"(?:(?<=sold )|(?<=sold: )|(?<=sold in )|(?<=verkauft )){_YEAR}(?![-/\w])",
    )
]
# Every shape ends so. Most lines do not, and are spared the search for each.
_ANY_YEAR = re.compile(rf"(?:{_YEAR}|[-/.' ]\d\d)(?![.,]?\d)")
# Words that lead up to those for an event, as in "Last sold" and "Date of sale".
_LEAD = re.compile(r"\b(?:last|recently|previously|date(?: of)?|price|zuletzt) ?$", re.IGNORECASE)


def find_date(text: str) -> re.Match[str] | None:
    """The first in the text, in its fullest shape."""
    if not _ANY_YEAR.search(text):
        return None
    found = (match for shape in _SHAPES for match in shape.finditer(text) if _is_date(match))
    return min(found, key=re.Match.start, default=None)


def as_cell(date: str) -> str:
    """A year alone stands for its middle."""
    return f"{date}-07" if date.isdecimal() else date


def _is_date(match: re.Match[str]) -> bool:
    month = match.groupdict().get("month")
    return (not month or bool(month_named(month))) and looks_like_date(as_cell(match[0]))


def says_sold(label: str) -> bool | None:
    """True for a sale, False for another event, and None where the words name no event."""
    if says(label, "sold", "closed") and len(label) > 1:
        return True
    if says(label, "on the market", "another time", "not sold") and len(label) > 1:
        return False
    return True if says(label, "date of sale") else None


def without_label(before: str) -> str:
    """The words before a date, less the last ones that say what it is."""
    last_words = list(re.finditer(r"[^\W\d]+", before))[-5:]
    for word in last_words:
        if says_sold(word[0]) and not re.search(r"[\d,]", before[word.start() :]):
            return _LEAD.sub("", before[: word.start()])
    return before
