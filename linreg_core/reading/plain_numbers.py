"""Cells such as -12.5 as numbers, without a Python object for each."""

import numpy as np

from ..arrays import Floats
from .cells import JOINT

# With no more digits than this, the digits and the power of ten are exact, and so is the rounding.
_LONGEST = 15
_POWERS = np.array([float(10**power) for power in range(_LONGEST + 1)])
_FEWEST = 200


def plain_numbers(chunk: str) -> Floats | None:
    """NaN for an empty cell. None if any cell is not a bare number with a decimal point."""
    others = chunk.encode("ascii", "replace").translate(None, b"0123456789.-\0")
    if others.strip(b"eE+ "):
        return None
    if not others and len(chunk) > _FEWEST and (values := _by_digits(chunk)) is not None:
        return values
    try:
        values = np.array([float(text or "nan") for text in chunk.split(JOINT)])
    except ValueError:
        return None
    return None if np.isinf(values).any() else values


def _by_digits(chunk: str) -> Floats | None:
    """Horner's rule on all the cells at once. None where that would not be exact."""
    data = (chunk + JOINT).encode()
    text = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(text == 0)
    starts = np.append(0, ends[:-1] + 1)
    is_negative = text[starts] == ord("-")
    points = np.flatnonzero(text == ord("."))
    # Without its signs and points, each cell is a whole number.
    digits = np.frombuffer(data.translate(None, b".-"), np.uint8)
    stops = np.flatnonzero(digits == 0) if len(digits) < len(text) else ends
    sizes = np.diff(stops, prepend=-1) - 1
    has_point = ends - starts - sizes - is_negative
    is_sound = is_negative.sum() == data.count(b"-") and has_point.max() <= 1
    if not is_sound or sizes.max() > _LONGEST or (ends > starts)[sizes == 0].any():
        return None
    values, shortest = np.zeros(len(ends)), sizes.min()
    for place in range(sizes.max()):
        digit = digits[stops - (place + 1)] & 15
        values += (digit if place < shortest else digit * (place < sizes)) * _POWERS[place]
    pointed = np.flatnonzero(has_point)
    values[pointed] /= _POWERS[ends[pointed] - points - 1]
    values[sizes == 0] = np.nan
    return np.where(is_negative, -values, values)
