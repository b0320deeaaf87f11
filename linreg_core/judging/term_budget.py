"""A model that the rows can carry: which levels get a term, and which columns have to wait."""

import math
from collections.abc import Sequence

import numpy as np

from .. import limits
from ..arrays import Floats, Ints, correlation, evenly_spaced
from ..reading import Column
from ..terms.pooling import common_levels
from .case import Case
from .reason import Reason

# More terms than this make every fit slow. Fewer rows set a lower limit.
MOST_LEVELS = 550
# Multiply-adds for XᵀX. It keeps a default fit under the wait that the page asks about.
_MOST_WORK = 1e10
_SAMPLE_ROWS = 2000


def term_count(column: Column, rows: Ints, is_place: bool, most: int | None = None) -> int:
    if column.is_numeric:
        is_filled = column.has_gaps and np.isnan(column.values[rows]).any()
        return 2 if is_filled else 1
    counts = np.bincount(column.codes[rows])
    common = int(np.count_nonzero(common_levels(counts, is_place, most or MOST_LEVELS)))
    # The baseline has no term, and the rare levels share one.
    return common if np.count_nonzero(counts) > common else common - 1


def within_budget(
    columns: Sequence[Column], case: Case, is_limited: bool
) -> tuple[dict[str, Reason], dict[str, int]]:
    """The columns that there is no room for, and the most levels of one that has to pool more."""
    rows = case.rows.positions
    sizes = {column: term_count(column, rows, case.is_place(column)) for column in columns}
    budget = _budget(sizes, case, is_limited)
    if sum(sizes.values()) <= budget:
        return {}, {}
    sample = rows[evenly_spaced(len(rows), _SAMPLE_ROWS)]
    y = case.target.values[sample]
    explained = {column: _explained(column, y, sample) for column in columns}
    place = max(filter(case.is_place, columns), key=explained.__getitem__, default=None)

    def priority(column: Column) -> tuple[bool, bool, float]:
        """The size and the location come first, then what explains most for each term."""
        is_size = column.name in case.subject.floor_areas[:1]
        return is_size, column is place, explained[column] / max(sizes[column], 1)

    reasons, most_levels = {}, {}
    ranked = sorted(columns, key=priority, reverse=True)
    numbers_to_come = sum(sizes[column] for column in columns if column.is_numeric)
    for column in ranked:
        size = sizes[column]
        if column.is_numeric:
            numbers_to_come -= size
        elif column is place:
            most = min(max(budget - numbers_to_come, budget // 2, 1), MOST_LEVELS)
            most_levels[column.name], size = most, term_count(column, rows, True, most)
        if 0 < size <= budget or column is ranked[0]:
            budget -= size
        else:
            code = "crowded" if len(rows) < 1000 else "too_many_terms"
            reasons[column.name] = Reason.of(code, rows=len(rows))
            most_levels.pop(column.name, None)
    return reasons, most_levels


def _budget(sizes: dict[Column, int], case: Case, is_limited: bool) -> int:
    """How many terms there may be, besides the intercept."""
    rows, intercept, terms = case.rows.count, case.settings.intercept, sum(sizes.values())
    numbers = sum(column.is_numeric for column in sizes)
    affordable = max(min(limits.CELLS // rows, int(math.sqrt(2 * _MOST_WORK / rows))), numbers)
    is_crowded = terms + intercept > rows
    if case.subject.is_about_homes and terms > numbers:
        is_crowded = terms + intercept > max(rows / 2, min(rows - 2, 6))
    if not (is_limited and is_crowded):
        return affordable
    # The numbers all stay, unless they alone are too many.
    least = numbers if 0 < numbers <= rows / 2 else 1
    return min(affordable, max(rows // 3, least))


def _explained(column: Column, y: Floats, rows: Ints) -> float:
    """The share of the target's variance that the column explains alone, beyond chance."""
    if column.is_numeric:
        return correlation(column.values[rows], y) ** 2
    codes = column.codes[rows]
    counts = np.bincount(codes)
    means = np.bincount(codes, y) / np.maximum(counts, 1)
    chance = min(np.count_nonzero(counts) / len(rows), 0.99)
    return (correlation(means[codes], y) ** 2 - chance) / (1 - chance)
