"""The change of a number for which people would want its effect."""

import math

import numpy as np

from ..arrays import Floats, has_more_values_than, ranked
from ..messages import figure
from ..reading import Column
from .block import Step

_COUNTABLE = ("beds", "baths", "rooms", "floors", "cars", "acres")
_UNITS = ("sqft", "sq ft", "sqm", "m2", "m²")
# A round step is the power of ten below a quarter of the median, kept within shares of the range.
_OF_THE_MEDIAN, _LEAST_OF_THE_RANGE, _MOST_OF_THE_RANGE = 1 / 4, 1 / 30, 1 / 5
# Zero lies apart, as "never" does among years, if the gap is so many times the others' range.
_FAR_APART = 5


def usual_step(column: Column, values: Floats, middle: float, is_logged: bool) -> Step:
    """`values` are those of the training rows, and `middle` is their median."""
    name = column.name
    if column.role == "date":
        return Step(f"{name} one year later")
    if is_logged:
        return Step(f"10% more {name}", math.log(1.1))
    values = values[~np.isnan(values)] if column.has_gaps else values
    if sides := _two_sides(values):
        low, high = sides
        return Step(f"{name} {column.shown(high)} rather than {column.shown(low)}", high - low)
    is_countable = name.lower().endswith(_COUNTABLE)
    size = _round_step(values, middle, is_countable)
    # "More" needs a unit after it, and most names are not one.
    if not is_countable and name.lower() not in _UNITS:
        return Step(f"a rise of {figure(size)} in {name}", size)
    if size == 1:
        return Step(f"one more {name[:-1] if is_countable else name}")
    return Step(f"{figure(size)} more {name}", size)


def _two_sides(values: Floats) -> tuple[float, float] | None:
    """Where no row lies between two values, or between zero and all the rest."""
    low, high = float(values.min()), float(values.max())
    if low == high:
        return None
    if not has_more_values_than(values, 2):
        return low, high
    if low != 0:
        return None
    others = values[values > 0]
    is_apart = others.min() > _FAR_APART * np.ptp(others)
    return (0.0, ranked(others, len(others) // 2)) if is_apart else None


def _round_step(values: Floats, middle: float, is_countable: bool) -> float:
    """A power of ten."""
    width = float(np.ptp(values))
    least, most = width * _LEAST_OF_THE_RANGE, width * _MOST_OF_THE_RANGE
    wanted = min(max(abs(middle) * _OF_THE_MEDIAN, least), most)
    if not 0 < wanted < math.inf:
        return 1.0
    size = float(10.0 ** math.floor(math.log10(wanted)))
    if size >= 1:
        return size
    is_whole = bool((values == np.round(values)).all())
    return 1.0 if is_whole or (is_countable and min(middle, width) >= 1) else size
