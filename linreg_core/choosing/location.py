"""The two columns that say where a house is."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, evenly_spaced, median
from ..reading import Column, Table, names

_KM_A_DEGREE = 111.2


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
        return np.array([self.km_east, _KM_A_DEGREE] if self.km_east else [1.0, 1.0])

    def points(self, east: Floats, north: Floats) -> Floats:
        """On a flat map. NaN where unknown, which exports also write as 0, 0."""
        points = np.column_stack([east, north]) * self.scale
        points[np.isnan(east + north) | ((east == 0) & (north == 0))] = np.nan
        return points

    @property
    def of_sales(self) -> Floats:
        return self.points(self.east.values, self.north.values)


def find_location(table: Table, target: Column, is_about_homes: bool) -> Location | None:
    numbers = [c for c in table.columns[:200] if c.role == "number" and c is not target]

    def named(meaning: str) -> Column | None:
        return next((column for column in numbers if names.says(column.name, meaning)), None)

    north, east = named("latitude"), named("longitude")
    if north and east and north is not east:
        latitudes = np.abs(north.values[evenly_spaced(len(table), 200)])
        if (latitudes > 0).any() and (latitude := median(latitudes[latitudes > 0])) < 90:
            return Location(north, east, _KM_A_DEGREE * math.cos(math.radians(latitude)))
    north, east = named("north"), named("east")
    return Location(north, east, None) if north and east and is_about_homes else None
