"""The two columns that say where a row is."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Floats
from ..reading import Column

KM_A_DEGREE = 111.2


def is_nowhere(east: Floats, north: Floats) -> Flags:
    """Exports write an unknown place as 0, 0."""
    return np.asarray((east == 0) & (north == 0))


@dataclass(frozen=True, eq=False)
class Location:
    north: Column
    east: Column
    # For degrees, the km in one of longitude here. None for a grid, whose unit is unknown.
    km_east: float | None

    @property
    def names(self) -> tuple[str, str]:
        return self.east.name, self.north.name

    @property
    def scale(self) -> Floats:
        return np.array([self.km_east, KM_A_DEGREE] if self.km_east else [1.0, 1.0])

    def points(self, east: Floats, north: Floats) -> Floats:
        """On a flat map. NaN where unknown."""
        points = np.column_stack([east, north]) * self.scale
        points[np.isnan(east + north) | is_nowhere(east, north)] = np.nan
        return points

    @property
    def of_sales(self) -> Floats:
        return self.points(self.east.values, self.north.values)
