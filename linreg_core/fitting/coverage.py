"""Where there are sales: squares of a grid, which a saved model can keep in place of the sales."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, median
from ..statistics.neighbours import Neighbours
from .model import Model

# A square's side is at least 100 m, and at least this share of the market's radius.
_LEAST_SIDE, _LEAST_SHARE_OF_RADIUS = 0.1, 0.01
# It then grows by steps until the squares are few, and hold several sales on average.
_STEP, _MOST_SQUARES, _ROWS_A_SQUARE = 1.25, 4000, 3
_SAMPLE_ROWS = 20_000
# A square reaches so many times as far as its fourth nearest, so further in sparse country.
_TIMES_THE_GAP, _NEIGHBOURS = 1.5, 4
# In sides. The upper limit keeps one lone sale from covering a desert.
_LEAST_REACH, _MOST_REACH = 2, 10


class Coverage(NamedTuple):
    """The squares that hold a sale. A point beyond the reach of its nearest one is remote."""

    side: float
    middles: Floats
    reaches: Floats

    def remoteness(self, points: Floats) -> Floats:
        """For a remote point, the distance to the middle of that square. For any other, NaN."""
        found = np.full(len(points), np.nan)
        # Most of a list lies in the squares themselves, and needs no search.
        is_inside = np.isin(_squares(points, self.side), _squares(self.middles, self.side))
        rows = np.flatnonzero(np.isfinite(points).all(axis=1) & ~is_inside)
        if len(rows):
            squares, distances = Neighbours(self.middles, 1).nearest(points[rows])
            found[rows] = np.where(distances > self.reaches[squares], distances, np.nan)[:, 0]
        return found


def learn_coverage(model: Model) -> Coverage | None:
    """None if no row in use has coordinates."""
    if not len(rows := model.placed_rows):
        return None
    side = _side(model.points[model.data.sample(rows, _SAMPLE_ROWS)])
    squares = np.unique(_squares(model.points[rows], side))
    middles = (np.column_stack([squares.real, squares.imag]) + 0.5) * side
    gaps = Neighbours(middles, _NEIGHBOURS + 1).nearest(middles).distances[:, -1]
    reaches = np.clip(_TIMES_THE_GAP * gaps, _LEAST_REACH * side, _MOST_REACH * side)
    return Coverage(side, middles, reaches)


def _side(points: Floats) -> float:
    centre = [median(values) for values in points.T]
    radius = median(np.hypot(*(points - centre).T))
    side = max(_LEAST_SIDE, _LEAST_SHARE_OF_RADIUS * radius)
    # However large the squares are, sales around the origin lie in four of them.
    most = np.clip(len(points) / _ROWS_A_SQUARE, 4, _MOST_SQUARES)
    while len(np.unique(_squares(points, side))) > most:
        side *= _STEP
    return side


def _squares(points: Floats, side: float) -> NDArray[np.complex128]:
    """Each point's column and row, as one number that can be sorted."""
    east, north = np.floor(points / side).T
    return np.asarray(east + 1j * north)
