"""One cell as a number, under both decimal marks. The column decides between them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ...settings import Mark
from .units import CURRENCY, read_suffix

_LONGEST = 80
_TIDY = str.maketrans(
    {"−": "-", "–": "-", "’": "'", "ʼ": "'", "²": "^2", "³": "^3", "㎡": "m2"}
    | dict.fromkeys("\u200b\u200e\u200f\u202a\u202c\ufeff")
)
_ASIDE = re.compile(r"\n|(?<=\S) ?\(.*\d")
_CELL = re.compile(
    rf"(?P<lead>[-+(]?) ?(?P<currency>{CURRENCY})? ?(?P<inner>[-+(]?) ?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?:[.,]--?|/-|\.)?(?:e(?P<exponent>[-+]?\d{1,3}))?"
    r"(?P<rest>.*)"
)


def _digits_pattern(decimal: str, group: str) -> re.Pattern[str]:
    western = rf"[1-9]\d{{0,2}}(?P<group>[{group}' ])\d{{3}}(?:(?P=group)\d{{3}})*"
    lakh = rf"[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}" if group == "," else "(?!)"
    return re.compile(rf"(?P<whole>\d*|{western}|{lakh})(?:[{decimal}](?P<fraction>\d+))?")


_DIGITS: dict[Mark, re.Pattern[str]] = {
    ".": _digits_pattern(".", ","),
    ",": _digits_pattern(",", "."),
}
_NO_GROUPING = str.maketrans("", "", ".,' ")


class NumberCell(NamedTuple):
    with_point: float | None
    with_comma: float | None
    digits: str
    power: int
    unit: str
    known_unit: bool
    # A bare "m" is millions in a price and metres in a distance.
    bare_m: bool

    def value(self, mark: Mark) -> float | None:
        return self.with_point if mark == "." else self.with_comma

    @property
    def size(self) -> float:
        """Roughly, before the decimal mark is known."""
        return abs(self.with_point or self.with_comma or 0)

    @property
    def proves(self) -> Mark | None:
        if self.with_comma is None:
            return "."
        return "," if self.with_point is None else None

    @property
    def ambiguous(self) -> bool:
        return self.proves is None and self.with_point != self.with_comma


@lru_cache(maxsize=2048)
def read_number(text: str) -> NumberCell | None:
    if len(text := text.strip()) > _LONGEST:
        return None
    if text.isascii() and text.isdecimal():
        return NumberCell(float(text), float(text), text, 0, "", True, False)
    # After an amount with its unit, a second line or a bracket only says it another way.
    if aside := _ASIDE.search(text):
        first = read_number(text[: aside.start()])
        if first and first.unit and first.known_unit:
            return first
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_TIDY))
    text = " ".join(text.strip("='\"[]").split())
    if not (match := _CELL.fullmatch(text.lower())):
        return None
    signs, rest = match["lead"] + match["inner"], match["rest"].strip()
    if signs == "(" and ")" in rest:
        signs, rest = "-", rest.replace(")", "", 1).strip()
    elif not signs and rest.endswith("-"):
        signs, rest = "-", rest[:-1].strip()
    suffix = read_suffix(match["currency"] or "", rest)
    if suffix is None or signs not in ("", "+", "-"):
        return None
    exponent = int(match["exponent"] or 0) + suffix.power
    point, comma = (_value(signs, match["digits"], exponent, mark) for mark in _DIGITS)
    if point is None and comma is None:
        return None
    bare_m = rest == "m" and text.endswith("m") and not suffix.unit
    return NumberCell(
        point, comma, match["digits"], suffix.power, suffix.unit, suffix.known, bare_m
    )


def _value(sign: str, digits: str, exponent: int, mark: Mark) -> float | None:
    if not (match := _DIGITS[mark].fullmatch(digits)):
        return None
    # Built as text so that 4.125 lakh is exactly 412,500.
    whole = match["whole"].translate(_NO_GROUPING)
    value = float(f"{sign}{whole}.{match['fraction'] or 0}e{exponent}")
    return value if abs(value) < float("inf") else None
