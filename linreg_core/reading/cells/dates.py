"""A column of cells as dates, each a decimal year, so that its coefficient is change a year."""

import re
from datetime import datetime, timedelta
from functools import cache

import numpy as np

from ...arrays import Floats, Ints
from ...settings import DateOrder
from ..names import entries, unaccented
from ..words import MONTHS
from .numbers import spread_to_rows

_EPOCH = datetime(1970, 1, 1)
_YEAR = timedelta(days=365.2425)
_FIRST_YEAR_OF_TWO_DIGITS = 1940
_LONGEST = 60
# Dates that could as well be numbers: 20240131, 202401, 01.2024, and a spreadsheet's day count.
AS_NUMBER = re.compile(
    r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)?|[01]\d\.\d{4}|(?P<serial>[2-5]\d{4})"
)
_TIME = r"(?:[T ,]+\d{1,2}:?\d\d.{0,20})?"
_YEAR_FIRST = re.compile(
    rf"(\d{{4}})(?:[-/.年년] ?(\d\d?)[-/.月월] ?(\d\d?)[.日일]?|([01]\d)([0-3]\d)){_TIME}"
)
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{{4}}|\d\d){_TIME}")
_MONTH_OF_YEAR = re.compile(r"(\d{4})(?:[-/M]([01]\d)|年(\d\d?)月)|(\d\d?)/(\d{4})")
_QUARTER = re.compile(r"(?:(\d{4})[-/ .]?)?(?:[QT]([1-4])|([1-4])[QT])(?:[-/ .']*(\d{4}|\d\d))?")
_CLOCK = re.compile(r"\d\d?:\d\d(?::[\d.]+)?(?: ?(?:gmt|utc)?[-+]\d\d:?\d\d)?(?: \(.*\))?")
_TIME_OF_DAY = re.compile(r"[T ](\d\d?):?(\d\d):?(\d\d)?")

Day = tuple[int, int, int]


def looks_like_date(text: str) -> bool:
    text = text.strip()
    is_possible = len(text) <= _LONGEST and any(map(str.isdigit, text))
    return is_possible and bool(_YEAR_LAST.fullmatch(text) or _unambiguous(text))


def order_evidence(texts: list[str]) -> tuple[DateOrder | None, str | None]:
    """The order that the cells prove, and a cell that would change with the order."""
    matches = [match for text in texts if (match := _YEAR_LAST.fullmatch(text.strip()))]
    parts = [(int(match[1]), int(match[3]), int(match[4])) for match in matches]
    if not matches:
        return None, None
    firsts, middles, lasts = zip(*parts, strict=True)
    # In 12-11-29 and 15-08-16 the year may come first: it is the part that varies least.
    may_be_ymd = max(middles) <= 12 and 1 <= min(lasts) <= max(lasts) <= 31
    if may_be_ymd and max(firsts) > 31:
        return "ymd", matches[0][0]
    if may_be_ymd and max(firsts) - min(firsts) < max(lasts) - min(lasts):
        return None, matches[0][0]
    is_day_first = any(first > 12 >= middle for first, middle, _ in parts)
    is_month_first = any(middle > 12 >= first for first, middle, _ in parts)
    swappable = (m[0] for m, (a, b, _) in zip(matches, parts, strict=True) if 12 >= a != b <= 12)
    if is_day_first == is_month_first:
        return None, next(swappable, None)
    return "dmy" if is_day_first else "mdy", next(swappable, None)


def orders_for(text: str) -> list[tuple[DateOrder, str]]:
    orders: list[tuple[DateOrder, str]] = [("dmy", "Day first"), ("mdy", "Month first")]
    return orders if re.search(r"\d{4}", text) else [*orders, ("ymd", "Year first")]


def read_dates(texts: list[str], codes: Ints, order: DateOrder | None) -> tuple[Floats, Ints]:
    years = np.array([_decimal_year(text.strip(), order) for text in texts], dtype=float)
    return spread_to_rows(years, texts, codes)


def format_date(year: float) -> str:
    return (_EPOCH + (year - 1970) * _YEAR + timedelta(seconds=1)).date().isoformat()


def _decimal_year(text: str, order: DateOrder | None) -> float:
    try:
        return 1970 + (_moment(text, order) - _EPOCH) / _YEAR
    except (ValueError, OverflowError):
        return np.nan


def _moment(text: str, order: DateOrder | None) -> datetime:
    if match := AS_NUMBER.fullmatch(text):
        if match["serial"]:
            return datetime(1899, 12, 30) + timedelta(days=int(text))
        year, month = match["year"] or text[3:], match["month"] or text[:2]
        return datetime(int(year), int(month), int(match["day"] or 1))
    if match := _YEAR_LAST.fullmatch(text):
        order = order or ("dmy" if int(match[1]) > 12 else "mdy")
        parts = dict(zip(order, match.group(1, 3, 4), strict=True))
        return datetime(_full_year(parts["y"]), int(parts["m"]), int(parts["d"]))
    if len(text) > _LONGEST or not (day := _unambiguous(text)):
        raise ValueError(text)
    if _YEAR_FIRST.fullmatch(text) and (clock := _TIME_OF_DAY.search(text)):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups())
        return datetime(*day) + timedelta(hours=hours, minutes=minutes, seconds=seconds)
    return datetime(*day)


def _unambiguous(text: str) -> Day | None:
    """The year, month and day, where the text leaves no doubt which is which."""
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, filter(None, match.groups()))
        return year, month, day
    if match := _MONTH_OF_YEAR.fullmatch(text):
        month, year = sorted(map(int, filter(None, match.groups())))
        return (year, month, 1) if 1 <= month <= 12 else None
    if (match := _QUARTER.fullmatch(text.upper())) and bool(match[1]) != bool(match[4]):
        return _full_year(match[1] or match[4]), 3 * int(match[2] or match[3]) - 2, 1
    return _with_month_name(text)


def _with_month_name(text: str) -> Day | None:
    """Weekdays, zones and words such as "de" are passed over."""
    if not any(map(str.isalpha, text)):
        return None
    tokens = re.findall(r"\d+|[^\W\d_]+", _CLOCK.sub(" ", unaccented(text).lower()))
    numbers = [token for token in tokens if token.isdecimal()]
    # The last, since a weekday comes first and "mar" is Tuesday too.
    month = next(filter(None, map(_months().get, reversed(tokens))), None)
    if not month or not 1 <= len(numbers) <= 2 or len(tokens) > len(numbers) + 5:
        return None
    if len(numbers) == 1:
        is_year = len(numbers[0]) == 4 or (len(numbers[0]) == 2 and tokens[1:] == numbers)
        return (_full_year(numbers[0]), month, 1) if is_year and len(tokens) <= 3 else None
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return (_full_year(year), month, int(day)) if len(year) in (2, 4) and len(day) <= 2 else None


@cache
def _months() -> dict[str, int]:
    return {
        name[:length]: month
        for month, names in enumerate(MONTHS, start=1)
        for name in entries(names)
        for length in range(3, len(name) + 1)
    }


def _full_year(digits: str) -> int:
    if len(digits) > 2:
        return int(digits)
    return _FIRST_YEAR_OF_TWO_DIGITS + (int(digits) - _FIRST_YEAR_OF_TWO_DIGITS) % 100
