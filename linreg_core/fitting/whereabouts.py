"""Houses whose coordinates lie far from every sale, or from the place that they name."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, evenly_spaced
from ..messages import Notice, figure, quoted, rounded
from ..reading import Column
from ..reading.cells.levels import level_keys
from ..terms import Dataset, Design
from ..terms.location import Location
from .coverage import Coverage
from .listings import Listings

# A house is outside a place if it is so many times as far from its middle as its sales are on
# average, and if that is a real distance beside the size of the whole market.
_TIMES_THE_RADIUS, _SHARE_OF_THE_MARKET = 4, 0.25
_FEWEST_ROWS = 3
# Further off, as with swapped coordinates, a flat map's distance is not the globe's.
_MOST_KM_ON_A_FLAT_MAP = 1500


class Extents(NamedTuple):
    """Where the levels of one category of places lie, for those with enough sales to tell."""

    name: str
    key_of: Callable[[str], str]
    levels: list[str]
    middles: Floats
    reaches: Floats


def learn_extents(design: Design) -> list[Extents]:
    if not (location := design.data.location) or not design.places:
        return []
    rows = design.rows[evenly_spaced(len(design.rows), 50_000)]
    points = location.of_sales[rows]
    is_placed = ~np.isnan(points[:, 0])
    if not is_placed.any():
        return []
    found = (_extents(place, rows[is_placed], points[is_placed]) for place in design.places)
    return [extents for extents in found if extents.levels]


def _extents(place: Column, rows: Ints, points: Floats) -> Extents:
    codes, size = place.codes[rows], len(place.levels)
    counts = np.bincount(codes, minlength=size)
    sums = np.column_stack([np.bincount(codes, values, size) for values in points.T])
    middles = sums / counts.clip(1)[:, None]
    radii = np.bincount(codes, np.hypot(*(points - middles[codes]).T), size) / counts.clip(1)
    least = _SHARE_OF_THE_MARKET * np.hypot(*(points - points.mean(axis=0)).T).mean()
    reaches = np.maximum(_TIMES_THE_RADIUS * radii, least)
    known = np.flatnonzero(counts >= _FEWEST_ROWS)
    levels = [place.levels[code] for code in known.tolist()]
    return Extents(place.name, level_keys(place), levels, middles[known], reaches[known])


def remote_flags(coverage: Coverage | None, data: Dataset, points: Floats) -> dict[int, Notice]:
    if not coverage or not (location := data.location):
        return {}
    noun = "sale" if data.subject.is_about_homes else "row"

    # With its coordinates swapped, a whole list is remote, at only a few rounded distances.
    @cache
    def notice(distance: float) -> Notice:
        message = (
            f"The nearest {noun} is {_how_far(distance, location)} away. "
            "Check the coordinates: the data says little about this place."
        )
        return Notice("remote", message, "warning")

    distances = coverage.remoteness(points)
    rows = np.flatnonzero(~np.isnan(distances)).tolist()
    return {row: notice(rounded(distances[row], 2)) for row in rows}


def _how_far(distance: float, location: Location) -> str:
    if not location.km_east:
        return f"about {figure(distance)} units"
    if distance > _MOST_KM_ON_A_FLAT_MAP:
        return f"over {figure(1000)} km"
    return f"about {figure(distance)} km"


def misplaced_flags(
    places: list[Extents], location: Location, points: Floats, listings: Listings
) -> dict[int, Notice]:
    flags: dict[int, Notice] = {}
    for place in places:
        given = listings.by_name[place.name]
        known = {place.key_of(level): position for position, level in enumerate(place.levels)}
        by_level = [known.get(place.key_of(level), -1) for level in given.levels]
        own = np.array(by_level, np.intp)[given.codes]
        distances = np.hypot(*(points - place.middles[own]).T)
        is_far = (own >= 0) & (distances > place.reaches[own])
        for row in np.flatnonzero(is_far).tolist():
            far = f"{figure(distances[row], 2)} km" if location.km_east else "far"
            message = (
                f"Its coordinates lie {far} from the middle of the rows in {quoted(place.name)} "
                f"{quoted(place.levels[own[row]])}. One of the two is probably wrong."
            )
            flags.setdefault(row, Notice("misplaced", message, "warning"))
    return flags
