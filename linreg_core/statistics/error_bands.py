"""The range of new errors, from held-out ones whose size may change with the value."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, median, sum_of_squares
from .distributions import t_critical

_MOST_BANDS = 10
_ROWS_FOR_A_SIZE = 60
# The next two count the rows that are expected outside the range. Each tail is measured by itself
# where there are so many.
_OUTSIDE_FOR_TAILS = 25
# With fewer, the largest errors are luck, so Student's t sets the least width. It gets half the
# rows' degrees of freedom, since real errors have heavy tails.
_FEW_OUTSIDE = 5


@dataclass(frozen=True, eq=False)
class ErrorBands:
    """Each pair is some values in order, and what holds at each. It is interpolated between."""

    sizes: tuple[Floats, Floats]
    # In units of the size.
    below: tuple[Floats, Floats]
    above: tuple[Floats, Floats]

    @classmethod
    def learn(cls, values: Floats, errors: Floats, level: float, may_lean: bool) -> "ErrorBands":
        """`may_lean` lets the two tails differ, where there are the rows for that."""
        middles, bands = _bands(values, _ROWS_FOR_A_SIZE)
        sizes = np.array([np.abs(errors[band]).mean() for band in bands]) + 1e-300
        scores = errors / np.interp(values, middles, sizes)
        centres, bands = _bands(values, _rows_for(_OUTSIDE_FOR_TAILS, level))
        below, above = np.array([_tails(scores[band], level, may_lean) for band in bands]).T
        return cls((middles, sizes), (centres, below), (centres, above))

    def at(self, values: Floats) -> tuple[Floats, Floats]:
        """The lowest and the highest error."""
        size = np.interp(values, *self.sizes)
        return size * np.interp(values, *self.below), size * np.interp(values, *self.above)


def _bands(values: Floats, rows: int) -> tuple[Floats, list[Ints]]:
    count = min(max(len(values) // rows, 1), _MOST_BANDS)
    bands = np.array_split(np.argsort(values, kind="stable"), count)
    return np.array([median(values[band]) for band in bands]), bands


def _rows_for(outside: int, level: float) -> int:
    return round(outside / (1 - level))


def _tails(scores: Floats, level: float, may_lean: bool) -> tuple[float, float]:
    """Split conformal quantiles."""
    count = len(scores)
    if may_lean and count >= _rows_for(_OUTSIDE_FOR_TAILS, level):
        ordered, rank = np.sort(scores), math.floor((1 - level) / 2 * (count + 1))
        return min(float(ordered[rank - 1]), 0), max(float(ordered[-rank]), 0)
    rank = min(math.ceil(level * (count + 1)), count)
    reach = float(np.sort(np.abs(scores))[rank - 1])
    if count < _rows_for(_FEW_OUTSIDE, level):
        deviation = math.sqrt(sum_of_squares(scores) / count)
        reach = max(reach, t_critical(count / 2, level) * deviation)
    return -reach, reach
