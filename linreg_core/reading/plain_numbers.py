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
    data = (chunk + JOINT).encode("ascii", "replace")
    others = data.translate(None, b"0123456789.-\0")
    if others.strip(b"eE+ "):
        return None
    if not others and len(chunk) > _FEWEST and (values := _by_digits(data)) is not None:
        return values
    try:
        values = np.array([float(text or "nan") for text in chunk.split(JOINT)])
    except ValueError:
        return None
    return None if np.isinf(values).any() else values


def _by_digits(data: bytes) -> Floats | None:
    """None where a cell is too long to be exact, or is no number."""
    if b"." not in data and b"-" not in data:
        return _whole_numbers(data)
    text = np.frombuffer(data, np.uint8)
    marks = np.flatnonzero(text < ord("0"))
    kinds = text[marks]
    cells = np.cumsum(kinds == 0)
    signs, points = np.flatnonzero(kinds == ord("-")), np.flatnonzero(kinds == ord("."))
    # A sign opens its cell, and a point is the last mark in it.
    if text[marks[signs] - 1].any() or kinds[points + 1].any():
        return None
    values = _whole_numbers(data.translate(None, b".-"))
    if values is None or np.isnan(values[cells[kinds != 0]]).any():
        return None
    values[cells[points]] /= _POWERS[marks[points + 1] - marks[points] - 1]
    values[cells[signs]] *= -1
    return values


def _whole_numbers(data: bytes) -> Floats | None:
    """Place by place, on all the cells at once. Each cell ends in a zero byte."""
    text = np.frombuffer(data, np.uint8)
    if not len(text) % 2 and text[::2].all() and not text[1::2].any():
        return (text[::2] & 15).astype(float)
    places = np.flatnonzero(text == 0) - 1
    if len(text) <= _LONGEST:
        return None
    digits = text[places]
    values = np.where(digits, digits & 15, np.nan)
    is_going = digits != 0
    for power in _POWERS[1:]:
        places -= 1
        digits = text[places]
        is_going &= digits != 0
        if not is_going.any():
            return values
        values += (digits & 15) * is_going * power
    return None
