"""Listings as people copy them from a site: "12 Alder St $742,500 3 bd 2 ba 2,020 sqft".

A house takes one line or a card of several. The units name the columns.
"""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..cells.number_cell import read_number
from ..cells.units import CURRENCY, kind_of
from .delimited import Record, even_rows, first_lines

# Groups parted by plain spaces count only before a currency: "Flat 2 950 sqft" is two numbers.
_NUMBER = (
    r"\d{1,3}(?:[,.'\u00a0\u202f]\d{2,3})+(?:[.,]\d+)?|\d{1,3}(?: \d{3})+(?= ?(?:[€₽]|zł|kr|kč))|"
    r"\d+(?:[.,]\d+)?"
)
_UNIT = r"sq(?:uare|\.)? ?(?:f[eo]*t|m)\w*\.?|m[²2]|[^\W\d]+\.?|[€£$₽](?! ?\d{3}|\d)"
_MULTIPLE = r"(?: ?(?:k|m|million|lacs?|lakhs?|cr|crores?|l)\b)?"
_COLUMNS = ("price", "beds", "baths", "rooms", "area")


class _Fact(NamedTuple):
    column: str
    text: str


class _Line(NamedTuple):
    number: int
    facts: list[_Fact]
    words: str


@cache
def _pattern() -> re.Pattern[str]:
    money = rf"(?<![^\W\d])(?:{CURRENCY}) ?(?:{_NUMBER}){_MULTIPLE}"
    measure = rf"(?<![\w.,])(?:{_NUMBER})[ -]?(?:{_UNIT})"
    return re.compile(rf"({money}|{measure})( ?(?:/|per )\w+| lot\b)?", re.IGNORECASE)


def advert_records(text: str, needs_price: bool) -> list[Record] | None:
    """A header and a record for each house. None if the text is not of this kind."""
    lines = first_lines(text, 60)
    if not _are_adverts(lines, needs_price):
        return None
    houses = _houses([_read_line(n, line) for n, line in enumerate(text.split("\n"), start=1)])
    by_column = [dict(reversed([f for line in house for f in line.facts])) for house in houses]
    columns = [column for column in _COLUMNS if any(column in facts for facts in by_column)]
    records: list[Record] = [(0, ["listing", *columns])]
    for house, facts in zip(houses, by_column, strict=True):
        words = ", ".join(line.words for line in house if line.words)
        records.append((house[0].number, [words, *(facts.get(column, "") for column in columns)]))
    return records


def _are_adverts(lines: list[str], needs_price: bool) -> bool:
    # Ordinary tables are turned away at a glance: they set the speed of the first result.
    sample = "".join(line[:500] for line in lines)
    if not re.search(r"\d[ -]?(?:b[dear]|sq|m[²2]|zi|pi|ro)", sample, re.IGNORECASE):
        return False
    facts = [fact for line in lines for fact in _read_line(0, line[:500]).facts]
    columns = {fact.column for fact in facts}
    if len(columns) < 2 or (needs_price and "price" not in columns) or len(facts) < len(lines) / 4:
        return False
    for separator in ("\t", ";", "|", ",", "  "):
        if rows := even_rows(lines, separator):
            cells = {cell.strip() for row in rows for cell in row}
            has_header = not any(
                re.match(r"\W*\d", cell) or _read_line(0, cell).facts for cell in rows[0]
            )
            if has_header or sum(fact.text in cells for fact in facts) >= 0.8 * len(facts):
                return False
    return True


def _read_line(number: int, line: str) -> _Line:
    facts, words, position = [], "", 0
    while match := _pattern().search(line, position):
        cell = read_number(match[1])
        column = kind_of(cell.unit) if cell and cell.known_unit else None
        if not column:
            # The word after a house number may be the currency sign of the price.
            words, position = words + line[position : match.start() + 1], match.start() + 1
            continue
        # A price for each square foot, or the size of the lot, is not the house's own.
        if not match[2]:
            facts.append(_Fact("price" if column == "money" else column, match[1]))
        words, position = words + line[position : match.start()], match.end()
    words = " ".join(re.sub(r"[|·•]", " ", words + line[position:]).split()).strip(" ,-–;")
    return _Line(number, [fact for fact in facts if fact.column in _COLUMNS], words)


def _houses(lines: list[_Line]) -> list[list[_Line]]:
    """A house starts where the first house's first fact comes round again."""
    lines = [line for line in lines if line.facts or line.words]
    lead, first = next((n, line.facts[0].column) for n, line in enumerate(lines) if line.facts)
    if all(line.facts for line in lines[lead:]) and _alike(lines[lead:]):
        return [[line] for line in lines[lead:]]
    starts = [n for n, line in enumerate(lines) if any(f.column == first for f in line.facts)]
    # Words above that fact, such as the address, belong with it; a title above them all does not.
    gaps = [_words_above(lines, start) for start in starts]
    lead = min(lead, *gaps)
    edges = [*(start - lead for start in starts), len(lines)]
    return [lines[start:end] for start, end in pairwise(edges)]


def _alike(lines: list[_Line]) -> bool:
    """True where each line is a whole house, as opposed to a part of a card."""
    kinds = [{fact.column for fact in line.facts} for line in lines]
    return sum(bool(a & b) for a, b in pairwise(kinds)) >= 0.8 * (len(lines) - 1)


def _words_above(lines: list[_Line], start: int) -> int:
    count = 0
    while count < start and not lines[start - count - 1].facts:
        count += 1
    return count
