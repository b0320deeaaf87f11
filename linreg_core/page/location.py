"""Location on the page: its map, and a typed house whose place and coordinates agree."""

from typing import TypedDict

import numpy as np

from ..arrays import Floats, Ints, evenly_spaced, median
from ..explaining.analysis import Analysis
from ..reading import Column
from ..reading.cells.columns import read_like
from ..reading.cells.levels import find_level
from ..reading.cells.packed import Cells
from .plain import House, Numbers, Pair
from .workspace import Workspace

_MOST_MAPPED = 5000


class SalesMap(TypedDict):
    east: Numbers
    north: Numbers
    lines: Ints
    # What an average house would fetch there. None if the model knows nothing of location.
    values: Numbers | None
    # A point over this is the east and north of the file.
    scale: Pair


def sales_map(work: Workspace) -> SalesMap | None:
    model, location = work.model, work.choice.data.location
    if not location or model.estimate.diverged:
        return None
    points = location.of_sales[model.rows]
    placed = np.flatnonzero(~np.isnan(points[:, 0]))
    if not len(some := placed[evenly_spaced(len(placed), _MOST_MAPPED)]):
        return None
    values = model.design.to_target_units(work.effects.location_values(some))
    east, north = location.scale.tolist()
    return {
        "east": points[some, 0],
        "north": points[some, 1],
        "lines": model.table.lines[model.rows[some]],
        "values": values if np.ptp(values) > 0 else None,
        "scale": (east, north),
    }


def typed_point(model: Analysis, typed: House) -> Floats:
    """One row, which is NaN unless both coordinates are given."""
    if not (location := model.data.location):
        return np.full((1, 2), np.nan)
    east, north = (
        read_like(c, Cells.of([typed.get(c.name, "")])) for c in (location.east, location.north)
    )
    return location.points(east.values, north.values)


def usual_location(model: Analysis, typed: House) -> dict[str, str]:
    """The places and coordinates that go with those that were typed."""
    places = model.design.places
    location, rows = model.data.location, model.rows
    points, point = location.of_sales if location else None, typed_point(model, typed)[0]
    if points is not None and not np.isnan(point[0]):
        distances = np.nan_to_num(np.hypot(*(points[rows] - point).T), nan=np.inf)
        return {place.name: _commonest(place, rows[[distances.argmin()]]) for place in places}
    # The typed places narrow the sales down first, and then the commonest of each other one.
    found = {}
    for place in sorted(places, key=lambda place: (place.name not in typed, -len(place.levels))):
        found[place.name] = _commonest(place, rows)
        if level := find_level(place, typed.get(place.name, found[place.name])):
            inside = rows[place.codes[rows] == list(place.levels).index(level)]
            rows = inside if len(inside) else rows
    if location and points is not None and len(rows := rows[~np.isnan(points[rows, 0])]):
        found |= {c.name: c.typed(median(c.values[rows])) for c in (location.east, location.north)}
    return {name: text for name, text in found.items() if name in model.design.sales}


def _commonest(place: Column, rows: Ints) -> str:
    return place.levels[int(np.bincount(place.codes[rows]).argmax())]
