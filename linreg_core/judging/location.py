"""The two columns that say where a house is."""

import math

import numpy as np

from ..arrays import evenly_spaced, median
from ..reading import Column, Table, names
from ..spec import Coordinates
from ..terms.location import KM_A_DEGREE


def find_coordinates(table: Table, target: Column, is_about_homes: bool) -> Coordinates | None:
    numbers = [c for c in table.columns[:200] if c.role == "number" and c is not target]

    def named(meaning: str) -> Column | None:
        return next((column for column in numbers if names.says(column.name, meaning)), None)

    north, east = named("latitude"), named("longitude")
    if north and east and north is not east:
        latitudes = np.abs(north.values[evenly_spaced(len(table), 200)])
        if (latitudes > 0).any() and (latitude := median(latitudes[latitudes > 0])) < 90:
            return Coordinates(
                north.name, east.name, KM_A_DEGREE * math.cos(math.radians(latitude))
            )
    north, east = named("north"), named("east")
    return Coordinates(north.name, east.name, None) if north and east and is_about_homes else None
