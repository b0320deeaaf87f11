"""Rows that look like data and are not: totals, and rows whose cells may have shifted."""

import re
from collections.abc import Sequence

import numpy as np

from .layout import Grid
from .table import Column

_TOTAL = (
    r"(?:(?:grand|sub)[ -]?)?totals?|sum|summe|gesamt|gesamtsumme|totaal|totale|"
    r"итого|всего|合计|总计"
)
# These are also grades ("condition: Average"), so they count only where they are out of place.
_STATISTIC = r"average|avg|mean|median|count|min|max|minimum|maximum|mittelwert|moyenne"
_SUMMARY = re.compile(
    rf"(?:(?P<total>{_TOTAL})|{_STATISTIC})(?:\b[\w ()]{{0,20}})?:?", re.IGNORECASE
)
_HAS_SUMMARY = re.compile(rf"(?:^|\0) *(?:{_TOTAL}|{_STATISTIC})", re.IGNORECASE)
SUMMARY_REASON = "a total or other summary"


def find_faults(grid: Grid, columns: Sequence[Column]) -> dict[int, str]:
    return _ragged_rows(grid, columns) | dict.fromkeys(_summary_rows(columns), SUMMARY_REASON)


def _ragged_rows(grid: Grid, columns: Sequence[Column]) -> dict[int, str]:
    width = len(columns)
    short = sum(cells < width for cells in grid.ragged.values())
    # Some programs omit empty cells at the end of a row. A shifted row would leave a number out.
    habit = short > len(grid.lines) / 5 and grid.separator not in (" ", "  ")
    return {
        row: f"{cells} cells where the table has {width}"
        for row, cells in grid.ragged.items()
        if cells > width or not (habit or not any(c.role == "number" for c in columns[cells:]))
    }


def _summary_rows(columns: Sequence[Column]) -> set[int]:
    rows: set[int] = set()
    for column in columns[:3]:
        if column.is_numeric:
            found = zip(column.unreadable.tolist(), column.texts(column.unreadable), strict=True)
            rows |= {row for row, text in found if _SUMMARY.fullmatch(text)}
        elif column.cells and any(map(_HAS_SUMMARY.search, column.cells.chunks)):
            texts = [text.strip() for text in column.cells]
            rows |= {row for row in range(len(texts)) if _labels_a_summary(texts, row, column)}
    return rows | _unlabelled_total(columns)


def _labels_a_summary(texts: list[str], row: int, column: Column) -> bool:
    if not (match := _SUMMARY.fullmatch(texts[row])):
        return False
    at_the_foot = row >= len(texts) - 5
    if len(texts[row].split()) > 1 and not re.fullmatch(_TOTAL, texts[row].rstrip(":"), re.I):
        return at_the_foot and bool(match["total"])
    return bool(match["total"]) or (at_the_foot and column.role == "label")


def _unlabelled_total(columns: Sequence[Column]) -> set[int]:
    """The last row, if each number in it is the sum of those above."""
    numbers = [c.values for c in columns if c.role == "number" and not np.isnan(c.values[-1])]
    if not numbers or len(numbers[0]) < 6:
        return set()
    sums = (v[-1] != 0 and abs(np.nansum(v[:-1]) - v[-1]) <= 1e-9 * abs(v[-1]) for v in numbers)
    return {len(numbers[0]) - 1} if all(sums) else set()
