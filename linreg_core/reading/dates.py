"""A column of cells as dates, each a decimal year, so that its coefficient is change a year."""

import re
from datetime import datetime, timedelta

import numpy as np

from ..arrays import Floats, Ints
from ..settings import DateOrder
from .numbers import spread_to_rows

_EPOCH = datetime(1970, 1, 1)
_YEAR = timedelta(days=365.2425)
# Dates that could as well be numbers: 20240131, 202401, 01.2024, and a spreadsheet's day count.
AS_NUMBER = re.compile(
    r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)?|[01]\d\.\d{4}|(?P<serial>[2-5]\d{4})"
)
_FIRST_YEAR_OF_TWO_DIGITS = 1940
_TIME = r"(?:[T ,]+\d{1,2}:?\d\d.{0,20})?"
_YEAR_FIRST = re.compile(rf"\d{{4}}(?:[-/.]\d\d?[-/.]\d\d?|[01]\d[0-3]\d){_TIME}|\d{{4}}-[01]\d")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{{4}}|\d\d){_TIME}")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_NAMED = re.compile(
    rf"(?:[a-z]{{3,9}},? )?(?:{_DAY}[-/ ]{_MONTH}|{_MONTH}[-/ ]{_DAY}),?[-/ ]\d{{2,4}}{_TIME}|"
    rf"(?:{_MONTH}[-/ ]|\d\d?/)\d{{4}}",
    re.IGNORECASE,
)


def looks_like_date(text: str) -> bool:
    text = text.strip()
    return any(shape.fullmatch(text) for shape in (_YEAR_FIRST, _YEAR_LAST, _NAMED))


def order_evidence(texts: list[str]) -> tuple[DateOrder | None, str | None]:
    """The order that the cells prove, and a cell that would change with the order."""
    day_first = month_first = 0
    unsure = None
    for text in texts:
        if match := _YEAR_LAST.fullmatch(text.strip()):
            first, second = int(match[1]), int(match[3])
            day_first += first > 12 >= second
            month_first += second > 12 >= first
            if first != second and max(first, second) <= 12:
                unsure = unsure or text
    short = [m for text in texts if (m := _YEAR_LAST.fullmatch(text.strip())) and len(m[4]) == 2]
    firsts, lasts = ({int(match[part]) for match in short} for part in (1, 4))
    # In 23-01-03 and 23-02-15, the part that varies least is more likely the year.
    if (
        short
        and not month_first
        and max(lasts) <= 31
        and min(firsts) > 12
        and len(firsts) < len(lasts)
    ):
        return None, short[0][0]
    if bool(day_first) == bool(month_first):
        return None, unsure
    return "dmy" if day_first else "mdy", unsure


def orders_for(text: str) -> list[tuple[DateOrder, str]]:
    orders: list[tuple[DateOrder, str]] = [("dmy", "Day first"), ("mdy", "Month first")]
    return orders if re.search(r"\d{4}", text) else [*orders, ("ymd", "Year first")]


def read_dates(texts: list[str], codes: Ints, order: DateOrder | None) -> tuple[Floats, Ints]:
    years = np.array([_decimal_year(text.strip(), order) for text in texts], dtype=float)
    return spread_to_rows(years, texts, codes)


def _decimal_year(text: str, order: DateOrder | None) -> float:
    try:
        moment = _moment(text, order)
    except (ValueError, OverflowError):
        return np.nan
    return 1970 + (moment.replace(tzinfo=None) - _EPOCH) / _YEAR


def _moment(text: str, order: DateOrder | None) -> datetime:
    if match := AS_NUMBER.fullmatch(text):
        if match["serial"]:
            return datetime(1899, 12, 30) + timedelta(days=int(text))
        year, month = match["year"] or text[3:], match["month"] or text[:2]
        return datetime(int(year), int(month), int(match["day"] or 1))
    if not looks_like_date(text):
        raise ValueError(text)
    # Not left to dateutil, which swaps day and month whenever the order asked for is impossible.
    if match := _YEAR_LAST.fullmatch(text):
        order = order or ("dmy" if int(match[1]) > 12 else "mdy")
        parts = dict(zip(order, map(int, match.group(1, 3, 4)), strict=True))
        return datetime(_full_year(parts["y"], text), parts["m"], parts["d"])
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        # Imported late: most files never need it, and start-up time counts.
        from dateutil.parser import parse

        moment = parse(text, default=_EPOCH, ignoretz=True)
        return moment.replace(year=_full_year(moment.year, text))


def _full_year(year: int, text: str) -> int:
    if year > 99 and str(year) in text:
        return year
    return _FIRST_YEAR_OF_TWO_DIGITS + (year - _FIRST_YEAR_OF_TWO_DIGITS) % 100


def format_date(year: float) -> str:
    return (_EPOCH + (year - 1970) * _YEAR + timedelta(seconds=1)).date().isoformat()
