"""The map of the sales."""

from typing import TypedDict

import numpy as np

from ..arrays import evenly_spaced
from .plain import Numbers, Pair
from .workspace import Workspace

_MOST_MAPPED = 5000


class SalesMap(TypedDict):
    east: Numbers
    north: Numbers
    # What the typical house would fetch there. None if the model knows nothing of location.
    values: Numbers | None
    # A point over this is the east and north of the file.
    scale: Pair


def sales_map(work: Workspace) -> SalesMap | None:
    model, location = work.model, work.choice.data.location
    if not location or model.estimate.diverged:
        return None
    points = model.points[model.rows]
    placed = np.flatnonzero(~np.isnan(points[:, 0]))
    if not len(some := placed[evenly_spaced(len(placed), _MOST_MAPPED)]):
        return None
    values = model.design.to_target_units(model.effects.location_values(some))
    east, north = location.scale.tolist()
    return {
        "east": points[some, 0],
        "north": points[some, 1],
        "values": values if np.ptp(values) > 0 else None,
        "scale": (east, north),
    }
