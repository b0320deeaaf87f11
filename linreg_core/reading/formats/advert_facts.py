"""The amounts, sizes and dates in each line of copied listings."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..cells.number_cell import read_number
from ..cells.units import CURRENCY, kind_of
from ..names import is_floor_area, is_rate, says
from ..words import STREETS
from .advert_dates import as_cell, find_date, says_sold, without_label

SIZES = ("beds", "baths", "rooms", "area")
COLUMNS = ("price", *SIZES, "sold")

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
_RATE = re.compile(
    r" ?(?:/ ?|per |a (?=month|week))(sq\.? (?:ft|m)\b|[^\W\d]+)| ?(pcm|pw|p/m|psf)\b",
    re.IGNORECASE,
)
_PERIOD = re.compile(r"mo|w|pcm|pw|p/m", re.IGNORECASE)
# Words and signs that mark an amount as other than the price asked.
_ASIDE = re.compile(
    r"(?:\b(?:cut|drop(?:ped)?|reduced by|was|statt|hoa|valuation|"
    r"(?:est\.?|z?estimated?)(?: price| value| range)?)\b|[↓▼])[^\w]*$",
    re.IGNORECASE,
)
# A name beside a house number, a town after a comma, a postcode, or a word for a street.
_ADDRESS = re.compile(
    r"^\d[\d/-]*\w?,? [A-Z]\S* \w|[a-zß.] (?!(?:19|20)\d\d)\d+[a-z]?(?:,|$)|\w, (?:\d+ )?[A-Z]|"
    r"^\d{5} [A-Z]|[A-Z]\d\w? \d[A-Z]{2}\b|"
    rf"\w (?i:{'|'.join([*STREETS, *STREETS.values()])})\.?$"
)
_NO_LABEL = re.compile(r"(?:mon|tue|wed|thu|fri|sat|sun|\w+day|date|datum)?\W*", re.IGNORECASE)
_LOT_UNITS = ("acres", "ha")
_LONGEST_LABEL = 24


class Fact(NamedTuple):
    # One of COLUMNS, "rent" for an amount a month or a week, or "other".
    column: str
    text: str
    size: float
    # Not the price, or not the date of sale.
    is_aside: bool = False
    is_asked: bool = False
    # With its label or its rate.
    written: str = ""
    # The date at which this price was paid.
    sold: "Fact | None" = None


class Line(NamedTuple):
    number: int
    text: str
    facts: list[Fact]
    # What stands between the facts.
    phrases: list[str]
    follows_blank: bool

    @property
    def words(self) -> str:
        return " ".join(self.phrases)

    @property
    def has_size(self) -> bool:
        return any(fact.column in SIZES for fact in self.facts)

    @property
    def has_address(self) -> bool:
        return any(map(is_address, self.phrases))


@lru_cache(maxsize=4096)
def is_address(phrase: str) -> bool:
    return bool(_ADDRESS.search(phrase))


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
        facts, phrases = _read_line(text)
        if facts or phrases:
            lines.append(Line(start + 1, text, facts, phrases, start > 0 and not texts[start - 1]))
    return lines


def _as_pair(first: str, second: str) -> str | None:
    for label, value in ((first, second), (second, first)):
        is_short = 0 < len(label) <= _LONGEST_LABEL and not re.search(r"\d", label)
        if is_short and _is_label_of(label.rstrip(":"), value, is_above=label is first):
            return f"{label.rstrip(':')}: {value}"
    return None


def _is_label_of(label: str, value: str, is_above: bool) -> bool:
    if date := find_date(value):
        is_bare = len(value) - len(date[0]) <= len("Wednesday, ") and says_sold(value) is None
        # "Listed by" names an agent.
        return is_bare and says_sold(label) is not None and " by " not in label
    if not (cell := read_number(value)):
        return False
    column, kind = column_named(label), kind_of(cell.unit)
    is_lot = kind == "area" and says(label, "extra")
    if kind == "money" and _is_aside(label):
        # "Price drop" above an amount is a badge on the price.
        return is_above and "estimat" in label.lower()
    return is_lot or bool(column and _column_of(cell.unit) in (column, None))


def _column_of(unit: str) -> str | None:
    kind = None if unit in _LOT_UNITS else kind_of(unit)
    return "price" if kind == "money" else kind if kind in COLUMNS else None


@lru_cache(maxsize=1024)
def column_named(label: str) -> str | None:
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


# Lines such as "3 beds" come again and again.
@lru_cache(maxsize=1024)
def _read_line(text: str) -> tuple[list[Fact], list[str]]:
    """Dates are taken out first, so that their numbers become nothing else."""
    facts: list[Fact] = []
    phrases: list[str] = []
    rest = text
    while date := find_date(rest):
        before, rest = rest[: date.start()], rest[date.end() :]
        own_facts, own_phrases = _read_amounts(without_label(before))
        is_sale = says_sold(_label_of(before))
        if is_sale is None:
            is_sale = _is_unlabelled_sale(text, before)
        facts += [
            *own_facts,
            Fact("sold", as_cell(date[0]), 0, is_aside=not is_sale, written=date[0]),
        ]
        phrases += own_phrases
    own_facts, own_phrases = _read_amounts(rest)
    return facts + own_facts, phrases + own_phrases


def _is_unlabelled_sale(line: str, before: str) -> bool:
    """By the line's other words, or else by standing first or among the facts."""
    facts, phrases = _read_amounts(line)
    if (is_sale := says_sold(" ".join(phrases))) is not None:
        return is_sale
    return bool(facts or _NO_LABEL.fullmatch(before))


def _read_amounts(text: str) -> tuple[list[Fact], list[str]]:
    facts: list[Fact] = []
    between, position = [], 0
    while match := _pattern().search(text, position):
        before, after = text[: match.start()], text[match.end() :]
        fact = _labelled(match["label"], match["bare"]) if match["bare"] else _measured(match[0])
        if not fact:
            # The word after a house number may be the currency sign of the price.
            position = match.end() if match["bare"] else match.start() + 1
            continue
        if fact.column == "price" and (rate := _RATE.match(after)):
            after = after[rate.end() :]
            is_rent = _PERIOD.match(rate[1] or rate[2])
            fact = fact._replace(column="rent" if is_rent else "other")
        elif fact.column == "price":
            is_asked = says(_label_of(before), "on the market")
            is_top_of_aside = before.strip() in ("-", "–", "to") and any(f.is_aside for f in facts)
            fact = fact._replace(is_aside=_is_aside(before) or is_top_of_aside, is_asked=is_asked)
        elif fact.column == "area" and _is_of_lot(before, after):
            fact = fact._replace(column="other")
        facts.append(fact._replace(written=text[match.start() : len(text) - len(after)]))
        between.append(before)
        # What follows starts afresh, so that the 3 of "4 bds3 ba" is a number.
        text, position = after, 0
    return facts, [phrase for phrase in map(_tidied, [*between, text]) if phrase]


@lru_cache(maxsize=1024)
def _tidied(phrase: str) -> str:
    phrase = re.sub(r"(?<!\S)[-–—/,;:()]+(?!\S)|[|·•]", " ", phrase)
    return " ".join(phrase.split()).strip(" ,-–;")


@lru_cache(maxsize=1024)
def _measured(text: str) -> Fact | None:
    cell = read_number(text := re.sub(r"(?<=\d)[+-] ?", " ", text))
    column = _column_of(cell.unit) if cell and cell.known_unit else None
    return Fact(column, text, _size(text)) if column else None


def _labelled(label: str, number: str) -> Fact | None:
    if fact := _measured(f"{number} {label}"):
        return fact
    column = column_named(label)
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
