"""Lines that need no thought, split into columns without a Python object for each cell."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

_NEWLINE, _QUOTE, _SPACE = b'\n" '
# By its first byte, whether a cell is surely more than a space or a rule.
_IS_FILLED = np.array(
    [code < 128 and (chr(code).isalnum() or chr(code) == "$") for code in range(256)]
)


class PlainRows(NamedTuple):
    first_line: int
    rows: int
    # Each column's cells, parted by the joint of `Cells`.
    columns: list[str]


def split_plain(lines: bytes, separator: str, width: int) -> list[str] | None:
    """None unless each line is plainly one row of `width` cells, as `csv` would read it too."""
    text = np.frombuffer(lines, np.uint8).copy()
    ends = np.flatnonzero((text == _NEWLINE) | (text == ord(separator)))
    rows, quotes = lines.count(b"\n"), lines.count(b'"')
    if quotes and len(ends) > rows * width:
        ends = ends[~np.logical_xor.accumulate(text == _QUOTE)[ends]]
    if len(ends) != rows * width or (text[ends[width - 1 :: width]] != _NEWLINE).any():
        return None
    starts = np.append(0, ends[:-1] + 1)
    if quotes:
        quoted = np.flatnonzero(text[starts] == _QUOTE)
        starts[quoted] += 1
        ends[quoted] -= 1
        is_closed = (text[ends[quoted]] == _QUOTE) & (ends[quoted] >= starts[quoted])
        if 2 * len(quoted) != quotes or not is_closed.all():
            return None
    text[ends] = 0
    first = text[starts]
    # A row with under two filled cells may be a note, a rule or nothing.
    is_filled = _IS_FILLED[first].reshape(rows, width)
    if (first == _SPACE).any() or not (is_filled[:, :2].all() or is_filled.sum(axis=1).min() >= 2):
        return None
    return _by_column(text, starts.reshape(-1, width), ends.reshape(-1, width))


def _by_column(text: Bytes, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> list[str]:
    """Each cell is taken with the zero that ends it."""
    rows, starts, ends = len(starts), starts.T.ravel(), ends.T.ravel()
    stops = np.cumsum(ends - starts + 1)
    # Each byte follows the one before it in the text, except at the start of a cell.
    strides = np.ones(stops[-1], np.intp)
    strides[0] = starts[0]
    strides[stops[:-1]] = starts[1:] - ends[:-1]
    moved = text[np.cumsum(strides)].tobytes()
    edges = [0, *stops[rows - 1 :: rows].tolist()]
    return [moved[a : b - 1].decode(errors="surrogatepass") for a, b in pairwise(edges)]
