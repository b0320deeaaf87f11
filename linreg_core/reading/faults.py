"""Rows that look like data and are not: totals, and rows whose cells may have shifted."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from ..arrays import Floats, median
from .layout import Grid
from .table import Column, Fault

_TOTAL = (
    r"(?:(?:grand|sub)[ -]?)?totals?|sum|summe|gesamt|gesamtsumme|totaal|totale|"
    r"итого|всего|合计|总计"
)
_SURE_TOTAL = re.compile(
    rf"(?:{_TOTAL})(?: ?\(.*\))?:?|.+ (?:(?:sub)?total|ergebnis):?", re.IGNORECASE
)
# These are also names and grades ("Max", "Average"), so the numbers must bear them out.
_STATISTIC = r"average|avg|mean|median|count|min|max|minimum|maximum|mittelwert|moyenne|ergebnis"
_SUMMARY = re.compile(rf"\b(?:{_TOTAL}|{_STATISTIC})\b", re.IGNORECASE)
_FOOT_ROWS = 6
_SUMMARY_ROW = Fault("summary", "a total or other summary")


def find_faults(grid: Grid, columns: Sequence[Column]) -> dict[int, Fault]:
    return _ragged_rows(grid, columns) | dict.fromkeys(_summary_rows(columns), _SUMMARY_ROW)


def _ragged_rows(grid: Grid, columns: Sequence[Column]) -> dict[int, Fault]:
    width = len(columns)
    short = sum(cells < width for cells in grid.ragged.values())
    # Some programs omit empty cells at the end of a row. A shifted row would leave a number out.
    omits_ends = short > len(grid.lines) / 5 and grid.separator not in (" ", "  ")
    return {
        row: Fault("ragged", f"{cells} cells where the table has {width}", cells)
        for row, cells in grid.ragged.items()
        if cells > width or not (omits_ends or not any(c.role == "number" for c in columns[cells:]))
    }


def _summary_rows(columns: Sequence[Column]) -> set[int]:
    numbers = [column.values for column in columns[:50] if column.role == "number"]
    totals: set[int] = set()
    suspects: set[int] = set()
    for column in columns[:3]:
        if column.is_numeric:
            found = zip(column.unreadable.tolist(), column.texts(column.unreadable), strict=True)
            totals |= {row for row, text in found if _SUMMARY.search(text)}
        elif column.cells and any(map(_SUMMARY.search, column.cells.chunks)):
            texts = [text.strip() for text in column.cells]
            labelled = [row for row, text in enumerate(texts) if _SURE_TOTAL.fullmatch(text)]
            # "Total" can also be a grade, as of a renovation. Subtotals add up.
            if len(labelled) < 3 or _adds_up(numbers, labelled):
                totals.update(labelled)
            foot = range(max(len(texts) - _FOOT_ROWS, 0), len(texts))
            suspects.update(row for row in foot if _SUMMARY.search(texts[row]))
    return totals | (_proven_foot(numbers, totals, suspects) if numbers else set())


def _adds_up(numbers: list[Floats], labelled: list[int]) -> bool:
    first, second = labelled[:2]
    groups = ((first, slice(first)), (second, slice(first + 1, second)))
    return any(
        all(np.isclose(np.nansum(values[above]), values[row], rtol=1e-4) for row, above in groups)
        for values in numbers
    )


def _proven_foot(numbers: list[Floats], totals: set[int], suspects: set[int]) -> set[int]:
    """The last rows, if each number in them is a statistic of the rows above."""
    count = len(numbers[0])
    for start in range(max(count - _FOOT_ROWS, 4), count):
        body = np.ones(start, dtype=bool)
        body[[row for row in totals if row < start]] = False
        foot = [row for row in range(start, count) if row not in totals]
        cells = [(row, values) for row in foot for values in numbers if not np.isnan(values[row])]
        found = list(takewhile(bool, (_statistic(v[row], v[:start][body]) for row, v in cells)))
        # A house can be average by chance; a label, or an exact sum, is no chance.
        is_marked = start in suspects or "sum" in found[: len(numbers)]
        is_enough = start in suspects or start > 5 or found.count("sum") > 1
        if cells and len(found) == len(cells) and is_marked and is_enough:
            return set(foot)
    return set()


def _statistic(value: float, above: Floats) -> str | None:
    above = above[~np.isnan(above)]
    if len(above) < 2:
        return None
    if value and abs(above.sum() - value) <= 1e-9 * abs(value):
        return "sum"
    rounding = 0.5 * 10.0 ** -len(repr(float(value)).removesuffix(".0").partition(".")[2])
    others = (len(above), median(above), above.min(), above.max())
    return "other" if abs(above.mean() - value) <= rounding or value in others else None
