"""Houses whose coordinates lie far from the place that they name."""

from collections.abc import Iterator

import numpy as np

from ..arrays import evenly_spaced
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings
from ..messages import Notice, figure, quoted
from ..reading.cells.levels import level_keys

# A house is outside a place if it is so many times as far from its middle as its sales are on
# average, and if that is a real distance beside the size of the whole market.
_TIMES_THE_RADIUS, _SHARE_OF_THE_MARKET = 4, 0.25
_FEWEST_SALES = 3


def whereabouts_flags(model: Analysis, listings: Listings) -> Iterator[tuple[int, Notice]]:
    location = model.data.location
    places = model.design.places
    if not location or not places or np.isnan(points := listings.points(location)).all():
        return
    rows = model.rows[evenly_spaced(model.rows_used, 50_000)]
    sales = location.points(location.east.values[rows], location.north.values[rows])
    rows, sales = rows[~np.isnan(sales[:, 0])], sales[~np.isnan(sales[:, 0])]
    if not len(rows):
        return
    least = _SHARE_OF_THE_MARKET * np.hypot(*(sales - sales.mean(axis=0)).T).mean()
    is_flagged = np.zeros(len(listings), dtype=bool)
    for place in places:
        codes, size = place.codes[rows], len(place.levels)
        counts = np.bincount(codes, minlength=size)
        middles = (
            np.column_stack([np.bincount(codes, v, size) for v in sales.T])
            / counts.clip(1)[:, None]
        )
        radii = np.bincount(codes, np.hypot(*(sales - middles[codes]).T), size) / counts.clip(1)
        given, key_of = listings.houses[place.name], level_keys(place)
        known = {
            key_of(place.levels[n]): n for n in np.flatnonzero(counts >= _FEWEST_SALES).tolist()
        }
        own = np.array([known.get(key_of(level), -1) for level in given.levels])[given.codes]
        distances = np.hypot(*(points - middles[own]).T)
        is_far = (own >= 0) & (distances > np.maximum(_TIMES_THE_RADIUS * radii[own], least))
        for row in np.flatnonzero(is_far & ~is_flagged).tolist():
            far = f"{figure(distances[row], 2)} km" if location.km_east else "far"
            message = (
                f"Its coordinates lie {far} from the middle of the rows in {quoted(place.name)} "
                f"{quoted(place.levels[own[row]])}. One of the two is probably wrong."
            )
            yield row, Notice("misplaced", message, "warning")
        is_flagged |= is_far
