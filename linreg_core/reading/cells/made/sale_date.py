"""A year and a month in columns of their own, and perhaps a day, as one date of sale."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ....messages import listed, quoted
from ... import names
from ...table import Column
from ..dates import month_named
from ..number_cell import read_number
from ..recipe import Recipe
from ..units import is_missing

NAME = "date of sale"
_SAMPLE = 100
_NEARLY_ALL = 0.9
# Years that span more than this are years of building, unless their name speaks of a sale.
_LONGEST_SPAN = 40


def recipes(columns: Sequence[Column]) -> Iterator[Recipe]:
    titles = [column.name for column in columns]
    if not names.are_about_homes(titles):
        return
    months = [c for c in columns if _is_part(c, "month", _month)]
    years = [c for c in columns if months and _is_part(c, "year", _year) and _may_date_sales(c)]
    pairs = [(y, m) for y in years for m in months if _belong_together(y, m, titles)]
    if not pairs:
        return
    year, month = max(pairs, key=lambda pair: names.says(pair[0].name, "time of sale"))
    days = [c for c in columns if _is_part(c, "day", _day) and _belong_together(c, month, titles)]
    parts = tuple(column.name for column in (year, month, *days[:1]))
    message = f"{quoted(NAME)} is put together from {listed([quoted(part) for part in parts])}."
    yield Recipe(NAME, "date", parts, date_of_parts, message, replaces=parts)


def _is_part(column: Column, part: str, read: Callable[[str], int | None]) -> bool:
    if not names.says(column.name, part) or names.says(column.name, "built", "renovation"):
        return False
    values = list(map(read, _sample(column)))
    return bool(values) and sum(map(bool, values)) >= _NEARLY_ALL * len(values)


def _may_date_sales(column: Column) -> bool:
    years = list(filter(None, map(_year, _sample(column))))
    # Any other word says what it is the year of, as in "inspection year".
    is_bare = all(names.says(word, "year") for word in names.words(column.name).split())
    is_short = max(years) - min(years) <= _LONGEST_SPAN
    return names.says(column.name, "time of sale") or (is_bare and is_short)


def _belong_together(first: Column, second: Column, titles: list[str]) -> bool:
    """Their names differ only in the word for the part, or they are bare and side by side."""
    rests = [
        {
            word
            for word in names.words(c.name).split()
            if not names.says(word, "year", "month", "day")
        }
        for c in (first, second)
    ]
    is_beside = abs(titles.index(first.name) - titles.index(second.name)) == 1
    return first is not second and (rests[0] == rests[1] or (is_beside and not all(rests)))


def _sample(column: Column) -> list[str]:
    return (
        [text for text in column.cells.sample(_SAMPLE) if not is_missing(text)]
        if column.cells
        else []
    )


def _whole(allowed: range, text: str) -> int | None:
    cell = read_number(text)
    return int(cell.size) if cell and cell.size in allowed else None


_year = partial(_whole, range(1900, 2100))
_day = partial(_whole, range(1, 32))


def _month(text: str) -> int | None:
    return _whole(range(1, 13), text) or month_named(text)


def date_of_parts(year: str, month: str, day: str = "") -> str:
    if is_missing(year) or is_missing(month):
        return ""
    text = f"{_year(year) or year.strip()}-{_month(month) or month.strip():0>2}"
    return text if is_missing(day) else f"{text}-{_day(day) or day.strip():0>2}"
