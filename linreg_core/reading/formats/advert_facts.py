"""The amounts and sizes in each line of copied listings."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..cells.number_cell import read_number
from ..cells.units import CURRENCY, kind_of
from ..names import is_floor_area, is_rate, says

COLUMNS = ("price", "beds", "baths", "rooms", "area")

# Groups parted by plain spaces count only before a currency: "Flat 2 950 sqft" is two numbers.
_NUMBER = (
    r"\d{1,3}(?:[,.'\u00a0\u202f]\d{2,3})+(?:[.,]\d+)?|\d{1,3}(?: \d{3})+(?= ?(?:[€₽]|zł|kr|kč))|"
    r"\d+(?:[.,]\d+)?"
)
# A capital ends a word, as in "sqftHouse for sale".
_WORD = r"(?-i:[A-Z]+(?![a-z])|[^\W\d][^\W\dA-Z]*)\.?"
# A sign before a number is that number's, unless it has a unit of its own: "349.000 €120 m²".
_SIGN = rf"[€£$₽](?! ?\d)|[€₽](?= ?(?:\d\d?(?![\d.,]{{2}})|(?:{_NUMBER}) ?(?:m[²2]|qm|sq|zi)))"
_UNIT = rf"sq(?:uare|\.)? ?(?:f[eo]*t|m(?:et[er]+s?)?)\.?|(?:m|ft)[²2]|{_WORD}|{_SIGN}"
_MULTIPLE = r"(?: ?(?:k|m|million|lacs?|lakhs?|cr|crores?|l)\b)?"
_RATE = re.compile(r" ?(?:/ ?|per |a (?=month|week))([^\W\d]+)| ?(pcm|pw|p/m|psf)\b", re.IGNORECASE)
_PERIOD = re.compile(r"mo|w|pcm|pw|p/m", re.IGNORECASE)
# Words and signs that mark an amount as other than the price asked.
_ASIDE = re.compile(
    r"(?:\b(?:cut|drop(?:ped)?|reduced by|was|statt|hoa|est|z?estimate)\b|[↓▼])[^\w]*$",
    re.IGNORECASE,
)
_LOT_UNITS = ("acres", "ha")
_LONGEST_LABEL = 24


class Fact(NamedTuple):
    # One of COLUMNS, or "rent" for an amount a month or a week.
    column: str
    text: str
    size: float
    is_aside: bool = False


class Line(NamedTuple):
    number: int
    facts: list[Fact]
    words: str
    follows_blank: bool


def read_lines(texts: Sequence[str]) -> list[Line]:
    """Without the blank ones. A value and its label on two lines become one."""
    lines: list[Line] = []
    texts = [text.strip() for text in texts]
    position = 0
    while position < len(texts):
        start, text = position, texts[position]
        position += 1
        if position < len(texts) and (pair := _as_pair(text, texts[position])):
            text = pair
            position += 1
        facts, words = _read_line(text)
        if facts or words:
            lines.append(Line(start + 1, facts, words, start > 0 and not texts[start - 1]))
    return lines


def _as_pair(first: str, second: str) -> str | None:
    for label, value in ((first, second), (second, first)):
        is_short = 0 < len(label) <= _LONGEST_LABEL and not re.search(r"\d", label)
        if is_short and (cell := read_number(value)):
            column = _column_named(label.rstrip(":"))
            is_lot = kind_of(cell.unit) == "area" and says(label, "extra")
            if is_lot or (column and _column_of(cell.unit) in (column, None)):
                return f"{label.rstrip(':')}: {value}"
    return None


def _column_of(unit: str) -> str | None:
    kind = None if unit in _LOT_UNITS else kind_of(unit)
    return "price" if kind == "money" else kind if kind in COLUMNS else None


def _column_named(label: str) -> str | None:
    if (cell := read_number(f"1 {label}")) and (column := _column_of(cell.unit)):
        return column
    if says(label, "price") and not is_rate(label) and not says(label, "difference"):
        return "price"
    return "area" if is_floor_area(label) else None


@cache
def _pattern() -> re.Pattern[str]:
    money = rf"(?:(?<![^\W\d])|(?=[$€£]))(?:{CURRENCY}) ?(?:{_NUMBER}){_MULTIPLE}"
    measure = rf"(?<![\w.,])(?:{_NUMBER})\+?[ \u00a0-]?(?:{_UNIT})"
    labelled = rf"(?P<label>[^\W\d]+\.?(?: [^\W\d]+\.?)?): ?(?P<bare>{_NUMBER})(?![\d.,]*\d)"
    # "Beds: 4 Baths: 3" has no "4 Baths" in it.
    alone = r"(?=\s*(?:$|[|·•,;]|[^\W\d]+\.?(?: [^\W\d]+\.?)?:))"
    return re.compile(rf"{labelled}{alone}|{money}|{measure}", re.IGNORECASE)


def _read_line(text: str) -> tuple[list[Fact], str]:
    facts, words, position = [], "", 0
    while match := _pattern().search(text, position):
        before, after = text[: match.start()], text[match.end() :]
        fact = _labelled(match["label"], match["bare"]) if match["bare"] else _measured(match[0])
        if not fact:
            # The word after a house number may be the currency sign of the price.
            position = match.end() if match["bare"] else match.start() + 1
            continue
        if fact.column == "price" and (rate := _RATE.match(after)):
            after = after[rate.end() :]
            if _PERIOD.match(rate[1] or rate[2]):
                facts.append(fact._replace(column="rent"))
        elif fact.column == "price":
            facts.append(fact._replace(is_aside=_is_aside(before)))
        elif not (fact.column == "area" and _is_of_lot(before, after)):
            facts.append(fact)
        # What follows starts afresh, so that the 3 of "4 bds3 ba" is a number.
        words, text, position = f"{words} {before}", after, 0
    words = re.sub(r"(?<!\S)[-–/,;]+(?!\S)|[|·•]", " ", f"{words} {text}")
    return facts, " ".join(words.split()).strip(" ,-–;")


def _measured(text: str) -> Fact | None:
    cell = read_number(text := re.sub(r"(?<=\d)[+-] ?", " ", text))
    column = _column_of(cell.unit) if cell and cell.known_unit else None
    return Fact(column, text, _size(text)) if column else None


def _labelled(label: str, number: str) -> Fact | None:
    if fact := _measured(f"{number} {label}"):
        return fact
    column = _column_named(label)
    return Fact(column, number, _size(number)) if column else None


def _size(text: str) -> float:
    """The larger reading: 349.000 € is not 349."""
    cell = read_number(text)
    if cell and cell.power:
        return cell.size
    return max(cell.with_point or 0, cell.with_comma or 0) if cell else 0


def _label_of(before: str) -> str:
    return re.split(r"[|·•,;\d]", before)[-1][-_LONGEST_LABEL:]


def _is_aside(before: str) -> bool:
    label = _label_of(before)
    return bool(_ASIDE.search(label)) or (":" in label and says(label, "charge", "difference"))


def _is_of_lot(before: str, after: str) -> bool:
    label = _label_of(before)
    is_labelled = (":" in label or len(label.split()) == 1) and says(label, "extra")
    following = re.match(r" ?\(?([^\W\d]+)\b(?! ?(?:\w+ ?)?:)", after)
    return is_labelled or bool(following and says(following[1], "extra"))
