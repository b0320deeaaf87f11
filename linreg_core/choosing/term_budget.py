"""A model that the rows can carry: which levels get a term, and which columns have to wait."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .. import limits
from ..arrays import Floats, Ints, correlation, evenly_spaced
from ..reading import Column
from ..settings import Settings
from .reason import Reason
from .subject import Subject

# More terms than this make every fit slow. Fewer rows set a lower limit.
_MOST_LEVELS = 550
# Multiply-adds for XᵀX. It keeps a default fit under the wait that the page asks about.
_MOST_WORK = 1e10
_SAMPLE_ROWS = 2000


def with_common_levels(column: Column, most: int | None = None) -> Column:
    """A category in which at most so many levels get a term of their own."""
    if column.role != "category":
        return column
    most = min(most or _MOST_LEVELS, column.most_levels or _MOST_LEVELS)
    return replace(column, most_levels=most) if most < len(column.levels) else column


def term_count(column: Column, rows: Ints) -> int:
    if column.is_numeric:
        is_filled = column.has_gaps and np.isnan(column.values[rows]).any()
        return 2 if is_filled else 1
    counts = np.bincount(column.codes[rows])
    common = int(np.count_nonzero(column.is_common(counts)))
    # The baseline has no term, and the rare levels share one.
    return common if np.count_nonzero(counts) > common else common - 1


def within_budget(
    columns: Sequence[Column], target: Column, rows: Ints, subject: Subject, settings: Settings
) -> tuple[list[Column], dict[str, Reason]]:
    """The columns, perhaps with more levels pooled, and those that there is no room for."""
    sizes = {column: term_count(column, rows) for column in columns}
    budget = _budget(sizes, len(rows), subject, settings)
    if sum(sizes.values()) <= budget:
        return list(columns), {}
    sample = rows[evenly_spaced(len(rows), _SAMPLE_ROWS)]

    explained = {column: _explained(column, target.values[sample], sample) for column in columns}
    place = max((c for c in columns if c.is_place), key=explained.__getitem__, default=None)

    def priority(column: Column) -> tuple[bool, bool, float]:
        """The size and the location come first, then what explains most for each term."""
        is_size = column.name in subject.floor_areas[:1]
        return is_size, column is place, explained[column] / max(sizes[column], 1)

    fitted, reasons = {column.name: column for column in columns}, {}
    ranked = sorted(columns, key=priority, reverse=True)
    numbers_waiting = sum(sizes[column] for column in columns if column.is_numeric)
    for column in ranked:
        if column.is_numeric:
            numbers_waiting -= sizes[column]
        elif column is place:
            column = with_common_levels(column, max(budget - numbers_waiting, budget // 2, 1))
        size = term_count(column, rows)
        if 0 < size <= budget or column is ranked[0]:
            fitted[column.name], budget = column, budget - size
        else:
            code = "crowded" if len(rows) < 1000 else "too_many_terms"
            reasons[column.name] = Reason.of(code, rows=len(rows))
    return list(fitted.values()), reasons


def _budget(sizes: dict[Column, int], rows: int, subject: Subject, settings: Settings) -> int:
    """How many terms there may be, besides the intercept."""
    terms = sum(sizes.values())
    numbers = sum(column.is_numeric for column in sizes)
    affordable = min(limits.CELLS // max(rows, 1), int(math.sqrt(2 * _MOST_WORK / max(rows, 1))))
    affordable = max(affordable, numbers)
    # A penalty fits any number of terms, and so does descent, though that is no way to price homes.
    if (
        settings.is_penalised
        or (settings.method == "gradient" and not subject.is_about_homes)
        or rows < 2
    ):
        return affordable
    is_crowded = terms + settings.intercept > rows
    if subject.is_about_homes and terms > numbers:
        is_crowded = terms + settings.intercept > max(rows / 2, min(rows - 2, 6))
    if not is_crowded:
        return affordable
    return min(affordable, max(rows // 3, numbers if numbers <= rows / 2 else 1, 1))


def _explained(column: Column, y: Floats, rows: Ints) -> float:
    """The share of the target's variance that the column explains alone, beyond chance."""
    if column.is_numeric:
        return correlation(column.values[rows], y) ** 2
    codes = column.codes[rows]
    counts = np.bincount(codes)
    means = np.bincount(codes, y) / np.maximum(counts, 1)
    chance = min(np.count_nonzero(counts) / len(rows), 0.99)
    return (correlation(means[codes], y) ** 2 - chance) / (1 - chance)
