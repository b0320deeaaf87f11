"""A column of cells as dates, each a decimal year, so that its coefficient is change a year."""

import re
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...settings import DateOrder
from ..names import entries, unaccented
from ..words import MONTHS
from .numbers import spread_to_rows

_EPOCH = datetime(1970, 1, 1)
_YEAR = timedelta(days=365.2425)
# The last year that two digits stand for, unless the column shows otherwise.
LAST_YEAR = 2039
_LONGEST = 60
_MOST_OTHER_WORDS = 4
# Most real dates prove their order. Proofs rarer than one in this many may be slips.
_SLIPS = 10
_MONTH, _DAY = r"0[1-9]|1[0-2]", r"0[1-9]|[12]\d|3[01]"
# Dates that could as well be numbers: 20240131, 202401, 01.2024, and a spreadsheet's day count.
AS_NUMBER = re.compile(
    rf"(?P<year>(?:19|20)\d\d)(?P<month>{_MONTH})(?P<day>{_DAY})?"
    r"|[01]\d\.\d{4}|(?P<serial>[2-5]\d{4})"
)
_TIME = r"(?:[T ,]+\d{1,2}:?\d\d.{0,20})?"
_YEAR_FIRST = re.compile(
    r"(?:(\d{4})[-/.年년] ?(\d\d?)[-/.月월] ?(\d\d?)[.日일]?"
    rf"|((?:1[89]|20)\d\d)({_MONTH})({_DAY})){_TIME}"
)
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{{4}}|\d\d){_TIME}")
_MONTH_OF_YEAR = re.compile(r"(\d{4})(?:[-/M]([01]\d)|年(\d\d?)月)|(\d\d?)/(\d{4})")
_QUARTER = re.compile(r"(?:(\d{4})[-/ .]?)?(?:[QT]([1-4])|([1-4])[QT])(?:[-/ .']*(\d{4}|\d\d))?")
_CLOCK = re.compile(r"\d\d?:\d\d(?::[\d.]+)?(?: ?(?:gmt|utc)?[-+]\d\d:?\d\d)?(?: \(.*\))?")
_TIME_OF_DAY = re.compile(r"[T ](\d\d?):?(\d\d):?(\d\d)?")
_MONTH_AND_DAY = re.compile(r"([^\W\d]+)\.?[-' ]+(\d\d?)")
_FULL_YEAR = re.compile(r"\d{4}")

Day = tuple[int, int, int]


class DateForm(NamedTuple):
    """What the column as a whole showed about its dates."""

    last_year: int = LAST_YEAR
    # "Mar 31" is a day, in `last_year`.
    lacks_years: bool = False
    # Dates that are written year first have their day and month the wrong way round.
    is_swapped: bool = False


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
    if max(middles) <= 12 and min(lasts) >= 1 and max(lasts) <= 31:
        # In 12-11-29 and 15-08-16 the year may come first: it is the part that varies least.
        if max(firsts) > 31:
            return "ymd", matches[0][0]
        if max(firsts) - min(firsts) < max(lasts) - min(lasts):
            return None, matches[0][0]
    pairs = list(zip(firsts, middles, strict=True))
    day_first = sum(first > 12 and middle <= 12 for first, middle in pairs)
    month_first = sum(middle > 12 and first <= 12 for first, middle in pairs)
    swappable = [match[0] for match in matches if _is_swappable(int(match[1]), int(match[3]))]
    unsure = next(iter(swappable), None)
    fewer, more = sorted((day_first, month_first))
    is_contested = fewer * _SLIPS > more
    may_be_slips = more * _SLIPS < len(swappable)
    if not more or is_contested or may_be_slips:
        return None, unsure
    return "dmy" if day_first > month_first else "mdy", unsure


def _is_swappable(day: int, month: int) -> bool:
    return day != month and max(day, month) <= 12


def half_swapped(texts: list[str], fewest: int) -> bool:
    """A spreadsheet set to the other order makes dates of the days up to the 12th, wrongly.

    It leaves the later days as text. `fewest` of each kind are needed.
    """
    left = [match for text in texts if (match := _YEAR_LAST.fullmatch(text.strip()))]
    if len(left) < fewest or any(max(int(match[1]), int(match[3])) <= 12 for match in left):
        return False
    days = [int(m[3]) for text in texts if (m := _YEAR_FIRST.fullmatch(text.strip())) and m[3]]
    # Dates that are all the first of a month are just that.
    return len(days) >= fewest and 1 < max(days) <= 12


def months_and_days(texts: list[str]) -> list[tuple[int, int]]:
    """Of cells such as "Mar 31", if most cells are so and all their numbers could be days."""
    if not any(_MONTH_AND_DAY.fullmatch(text.strip()) for text in texts[:5]):
        return []
    matches = filter(None, (_MONTH_AND_DAY.fullmatch(text.strip()) for text in texts))
    pairs = [(month, int(match[2])) for match in matches if (month := month_named(match[1]))]
    could_be_days = all(1 <= day <= 31 for _, day in pairs)
    return pairs if len(pairs) > len(texts) / 2 and could_be_days else []


def short_years(texts: list[str], order: DateOrder | None) -> set[int]:
    """The years that are written with two digits, each as the last up to LAST_YEAR."""
    short = (text.strip() for text in texts if not _FULL_YEAR.search(text))
    years = (_decimal_year(text, order, DateForm()) for text in short)
    return {int(format_date(year)[:4]) for year in years if not np.isnan(year)}


def month_named(text: str) -> int | None:
    return _months().get(unaccented(text).strip(" .").lower())


def orders_for(text: str) -> list[tuple[DateOrder, str]]:
    orders: list[tuple[DateOrder, str]] = [("dmy", "Day first"), ("mdy", "Month first")]
    return orders if re.search(r"\d{4}", text) else [*orders, ("ymd", "Year first")]


def read_dates(
    texts: list[str], codes: Ints, order: DateOrder | None, form: DateForm
) -> tuple[Floats, Ints]:
    years = np.array([_decimal_year(text.strip(), order, form) for text in texts], dtype=float)
    return spread_to_rows(years, texts, codes)


def format_date(year: float) -> str:
    return (_EPOCH + (year - 1970) * _YEAR + timedelta(seconds=1)).date().isoformat()


def _decimal_year(text: str, order: DateOrder | None, form: DateForm) -> float:
    try:
        return 1970 + (_in_form(text, order, form) - _EPOCH) / _YEAR
    except (ValueError, OverflowError):
        return np.nan


def _in_form(text: str, order: DateOrder | None, form: DateForm) -> datetime:
    if form.lacks_years and (match := _MONTH_AND_DAY.fullmatch(text)):
        return datetime(form.last_year, month_named(match[1]) or 0, int(match[2]))
    moment = _moment(text, order)
    if form.is_swapped and _YEAR_FIRST.fullmatch(text):
        return moment.replace(month=moment.day, day=moment.month)
    if form.last_year != LAST_YEAR and not _FULL_YEAR.search(text):
        return moment.replace(year=_last_ending_in(moment.year, form.last_year))
    return moment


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
    other_words = len(tokens) - len(numbers) - 1
    if not month or len(numbers) not in (1, 2) or other_words > _MOST_OTHER_WORDS:
        return None
    if len(numbers) == 1:
        is_full_year = len(numbers[0]) == 4 and other_words <= 1
        is_short_year = len(numbers[0]) == 2 and tokens[1:] == numbers
        return (_full_year(numbers[0]), month, 1) if is_full_year or is_short_year else None
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    if len(year) not in (2, 4) or len(day) > 2:
        return None
    return _full_year(year), month, int(day)


@cache
def _months() -> dict[str, int]:
    return {
        name[:length]: month
        for month, names in enumerate(MONTHS, start=1)
        for name in entries(names)
        for length in range(3, len(name) + 1)
    }


def _full_year(digits: str) -> int:
    return int(digits) if len(digits) > 2 else _last_ending_in(int(digits), LAST_YEAR)


def _last_ending_in(year: int, last_year: int) -> int:
    """The last year up to `last_year` that ends in the same two digits as `year`."""
    return last_year - (last_year - year) % 100
