"""Cells such as -12.5 as numbers, without a Python object for each."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...arrays import Floats, times
from .chunks import SEPARATOR, ByteMatrix, Chunk, text_of

# With no more places than this, the digits and the power of ten are exact, and so is the rounding.
_LONGEST = 15
_POWERS = np.array([float(10**power) for power in reversed(range(_LONGEST))])
_POINT, _MINUS, _ZERO = b".-0"


def plain_numbers(chunk: Chunk) -> Floats | None:
    """NaN for an empty cell. None if any cell is not a bare number with a decimal point."""
    data = chunk.encode("ascii", "replace") if isinstance(chunk, str) else chunk.tobytes()
    marks = data.translate(None, b"0123456789\0")
    others = marks.translate(None, b".-")
    if others.strip(b"eE+ "):
        return None
    if (
        not (others or isinstance(chunk, str))
        and (values := _from_matrix(chunk, marks)) is not None
    ):
        return values
    try:
        values = np.array([float(text or "nan") for text in text_of(chunk).split(SEPARATOR)])
    except ValueError:
        return None
    return None if np.isinf(values).any() else values


def _from_matrix(matrix: ByteMatrix, marks: bytes) -> Floats | None:
    """None where a cell is too long to be exact, or is no number."""
    if len(matrix) > _LONGEST:
        return None
    is_empty, digits = matrix[-1] == 0, matrix & 15
    if marks:
        if ((matrix[-1] < _ZERO) & ~is_empty).any():
            return None
        digits *= (matrix >= _ZERO).view(np.uint8)
    values = _in_tens(digits)
    if _POINT in marks:
        scales = _in_tens(matrix == _POINT)
        has_point = scales > 0
        if np.count_nonzero(has_point) != marks.count(_POINT):
            return None
        scales += ~has_point
        # The point took up a place, so the digits before it count ten times too much.
        values -= 9 * scales * np.floor(values / (10 * scales)) * has_point
        values /= scales
    if _MINUS in marks:
        is_minus = matrix == _MINUS
        if (is_minus[1:] & (matrix[:-1] != 0)).any():
            return None
        values *= 1 - 2.0 * reduce(np.logical_or, is_minus)
    values[is_empty] = np.nan
    return values


def _in_tens(digits: NDArray[Any]) -> Floats:
    return times(digits.astype(float).T, _POWERS[-len(digits) :])
