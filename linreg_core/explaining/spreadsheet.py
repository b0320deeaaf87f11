"""CSV that a spreadsheet opens as columns of numbers, and whose text it never runs."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

from .. import progress
from ..reading import Column
from ..reading.cells.chunks import SEPARATOR
from ..reading.cells.dates import format_date
from ..reading.cells.numbers import scan_numbers
from ..reading.cells.packed import CHUNK_ROWS, Cells
from ..settings import Mark

_PLAIN_NUMBER = rf"[-+]?[\d.,]+(?:[eE][-+]?\d+)?%?(?:{SEPARATOR}|\Z)"
_FORMULA_IN_A_CELL = re.compile(rf"{SEPARATOR}(?=[-=+@＝＋－＠])(?!{_PLAIN_NUMBER})")
# Spreadsheets set to split at another separator ignore quotes that do not start a cell.
_FORMULA_AFTER_A_SEPARATOR = re.compile(r"[,;\t\r\n](?=[ \"]*[=+@-])")


def to_csv(
    header: Sequence[str], rows: Iterable[Sequence[Any]], decimal: Mark, count: int = 1
) -> str:
    """Where the decimal mark is a comma, spreadsheets expect semicolons between cells.

    `count` is the number of rows, where they are so many that progress matters.
    """
    # The mark at the start tells Excel that the file is UTF-8.
    out = io.StringIO("\ufeff")
    out.seek(1)
    writer = csv.writer(out, delimiter=";" if decimal == "," else ",")
    writer.writerow(_as_texts(header))
    remaining, done = iter(rows), 0
    while some := list(islice(remaining, CHUNK_ROWS)):
        progress.report("Writing the file", done / count)
        columns = [_written(column, decimal) for column in zip(*some, strict=True)]
        writer.writerows(zip(*columns, strict=True))
        done += len(some)
    return out.getvalue()


def _written(cells: Sequence[Any], decimal: Mark) -> list[str]:
    if set(map(type, cells)) == {str}:
        return _as_texts(cells)
    return [as_text(cell) if isinstance(cell, str) else _number(cell, decimal) for cell in cells]


def _number(value: float, decimal: Mark) -> str:
    return repr(value).replace(".", decimal) if math.isfinite(value) else ""


def as_text(cell: str) -> str:
    """An apostrophe keeps text that starts like a formula from running in a spreadsheet."""
    return _as_texts([cell])[0]


def _as_texts(cells: Sequence[str]) -> list[str]:
    """Joined, since one search of many cells is far quicker than a search of each."""
    text = SEPARATOR + SEPARATOR.join([cell.replace(SEPARATOR, "").strip() for cell in cells])
    for start in (_FORMULA_AFTER_A_SEPARATOR, _FORMULA_IN_A_CELL):
        text = start.sub(r"\g<0>'", text)
    return text.split(SEPARATOR)[1:]


def exported(column: Column, decimal: Mark) -> Iterable[str | float]:
    """Numbers and dates as they were read, and anything else as it is written."""
    if not column.cells:
        values: list[str | float] = column.values.tolist()
        return values
    if not column.is_numeric or column.question:
        return _with_mark(column.cells, decimal)
    return _as_read(column, column.cells, decimal)


def _as_read(column: Column, cells: Cells, decimal: Mark) -> Iterator[str]:
    def number(value: float) -> str:
        return repr(value).removesuffix(".0").replace(".", decimal)

    write = cache(format_date) if column.role == "date" else number
    # Digits alone may start with a zero, or be more than a float holds.
    is_as_written = column.role == "number" and not column.recipe
    for text, value in zip(cells, column.values.tolist(), strict=True):
        yield text if (is_as_written and text.isdecimal()) or math.isnan(value) else write(value)


def _with_mark(cells: Cells, decimal: Mark) -> Iterable[str]:
    """A German spreadsheet would take 2.5 baths for the second of May."""
    other = "," if decimal == "." else "."
    own = scan_numbers(cells).mark if any(other in text for text in cells.joined()) else None
    if own in (None, decimal):
        return cells
    plain = re.compile(rf"\s*-?\d*[{own}]\d+\s*")
    return (text.replace(str(own), decimal) if plain.fullmatch(text) else text for text in cells)
