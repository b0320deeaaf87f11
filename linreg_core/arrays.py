"""Array types, small helpers, and the one source of repeatable randomness."""

import math
import sys
import zlib
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]
# NaN where it is undefined.
Figure = Annotated[float, "or NaN"]
# Rows by position. A slice takes no copy.
Selection = Ints | slice
EVERY_ROW = slice(None)

# Without it, as in WebAssembly, `einsum` is several times as fast as `@` once it has begun.
HAS_BLAS = sys.platform != "emscripten"
_FEWEST_FOR_EINSUM = 4000


def times(matrix: Floats, vector: Floats) -> Floats:
    """matrix @ vector"""
    if HAS_BLAS or matrix.size < _FEWEST_FOR_EINSUM:
        return matrix @ vector
    product: Floats = np.einsum("ij,j->i", matrix, vector)
    return product


def sum_of_squares(values: Floats) -> float:
    return float(times(values[None], values)[0])


def as_selection(rows: Ints) -> Selection:
    """Ascending positions, as a slice if they have no gap."""
    is_unbroken = len(rows) > 0 and rows[-1] - rows[0] + 1 == len(rows)
    return slice(int(rows[0]), int(rows[-1]) + 1) if is_unbroken else rows


def hashed(keys: Hashes) -> Hashes:
    """SplitMix64, which is the same on every platform."""
    keys = keys * np.uint64(0x9E3779B97F4A7C15)
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)


def shuffled(count: int, seed: int = 0) -> Ints:
    """0 to count − 1 in a scrambled order."""
    offset = hashed(np.array([seed], dtype=np.uint64))
    return np.argsort(hashed(np.arange(1, count + 1, dtype=np.uint64) + offset))


def first_equal(keys: Hashes | Ints) -> Ints:
    """For each key, the position of the first that equals it."""
    order = np.argsort(keys, kind="stable")
    is_new = np.ones(len(keys), dtype=bool)
    is_new[1:] = keys[order[1:]] != keys[order[:-1]]
    firsts = np.empty(len(keys), np.intp)
    firsts[order] = order[is_new][np.cumsum(is_new) - 1]
    return firsts


def evenly_spaced(count: int, most: int) -> Ints:
    """Up to `most` positions, evenly spaced from the first to the last."""
    if count <= most:
        return np.arange(count)
    places = np.arange(most) * ((count - 1) / max(most - 1, 1))
    return places.round().astype(np.intp)


def median(values: Floats) -> float:
    """`np.median` would import NumPy's masked arrays, which slows the first result."""
    half = len(values) // 2
    parted = np.partition(values, half)
    return float(parted[half] if len(values) % 2 else (parted[:half].max() + parted[half]) / 2)


def ranked(values: Floats, rank: int) -> float:
    """What would stand at `rank` if the values were sorted, which takes ten times as long."""
    return float(np.partition(values, rank)[rank])


def has_more_values_than(values: Floats, count: int) -> bool:
    # The first few rows nearly always settle it.
    first = {value for value in values[: 10 * count + 10].tolist() if not math.isnan(value)}
    if len(first) > count:
        return True
    others = values[~np.isnan(values)]
    for _ in range(count):
        others = others[others != others[0]] if len(others) else others
    return len(others) > 0


def correlation(a: Floats, b: Floats) -> float:
    """Over the rows where both are finite. 0 where it is undefined."""
    known = np.isfinite(a) & np.isfinite(b)
    a, b = a[known], b[known]
    if len(a) < 3:
        return 0.0
    with np.errstate(all="ignore"):
        a, b = a - a.sum() / len(a), b - b.sum() / len(b)
        value = float(a @ b / np.sqrt((a @ a) * (b @ b)))
    return value if np.isfinite(value) else 0.0


def logs_of(values: Floats) -> Floats:
    """NaN where a value is zero or less."""
    return np.log(np.where(values > 0, values, np.nan))


def crc(values: NDArray[Any], start: int = 0) -> int:
    return zlib.crc32(np.ascontiguousarray(values).data, start)
