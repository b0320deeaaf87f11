"""Whether the missing level of a category means "none", as it does in a pool's quality."""

import numpy as np

from ..arrays import Ints, evenly_spaced
from ..reading import Column, Table
from ..reading.cells.levels import answer_key, level_key
from ..reading.table import MISSING_LEVEL

_SAMPLE_ROWS = 100
_MOST_COLUMNS = 200
_NEARLY_ALL = 0.9


def missing_means_none(column: Column, table: Table, rows: Ints) -> bool:
    if MISSING_LEVEL not in column.levels:
        return False
    if "none" in map(level_key, column.levels):
        return False
    if set(map(answer_key, column.levels)) == {"yes", MISSING_LEVEL}:
        return True
    is_missing = column.codes[rows] == list(column.levels).index(MISSING_LEVEL)
    if is_missing.mean() > 0.5:
        return True
    without, with_one = (rows[flags] for flags in (is_missing, ~is_missing))
    without, with_one = (
        some[evenly_spaced(len(some), _SAMPLE_ROWS)] for some in (without, with_one)
    )
    # The garage's type is missing just where its area is 0.
    return len(without) > 1 and any(
        np.mean(other.values[without] == 0) >= _NEARLY_ALL
        and np.mean(other.values[with_one] > 0) >= _NEARLY_ALL
        for other in table.columns[:_MOST_COLUMNS]
        if other.role == "number"
    )
