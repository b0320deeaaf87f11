"""Lines that need no thought, split into columns without a Python object for each cell."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

_NEWLINE, _QUOTE, _SPACE = b'\n" '
_IS_ALPHANUMERIC = np.array([code < 128 and chr(code).isalnum() for code in range(256)])


class PlainRows(NamedTuple):
    first_line: int
    rows: int
    # Each column's cells, parted by the joint of `Cells`.
    columns: list[str]


def split_plain(lines: bytes, separator: str, width: int) -> list[str] | None:
    """None unless each line is plainly one row of `width` cells, as `csv` would read it too."""
    text = np.frombuffer(lines, np.uint8).copy()
    is_newline = text == _NEWLINE
    is_end = is_newline | (text == ord(separator))
    if has_quotes := b'"' in lines:
        is_quote = text == _QUOTE
        is_end &= ~np.logical_xor.accumulate(is_quote)
        quotes = np.flatnonzero(is_quote)
        if len(quotes) % 2 or not (is_end[quotes[::2] - 1] & is_end[quotes[1::2] + 1]).all():
            return None
    ends = np.flatnonzero(is_end)
    if len(ends) != lines.count(b"\n") * width or not is_newline[ends[width - 1 :: width]].all():
        return None
    text[ends] = 0
    starts = np.append(0, ends[:-1] + 1)
    if has_quotes:
        is_quoted = text[starts] == _QUOTE
        starts, ends = starts + is_quoted, ends - is_quoted
        text[quotes] = 0
    first, last = text[starts], text[ends - 1]
    # A row with under two filled cells may be a note, a rule or nothing.
    is_filled = _IS_ALPHANUMERIC[first] | _IS_ALPHANUMERIC[last]
    if (first == _SPACE).any() or is_filled.reshape(-1, width).sum(axis=1).min() < 2:
        return None
    return _by_column(text, starts.reshape(-1, width), ends.reshape(-1, width))


def _by_column(text: Bytes, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> list[str]:
    """Each cell is taken with the zero that ends it."""
    sizes = (ends - starts + 1).T.ravel()
    stops = np.cumsum(sizes)
    # Each byte follows the one before it in the text, except at the start of a cell.
    strides = np.ones(stops[-1], np.intp)
    strides[0] = starts[0, 0]
    strides[stops[:-1]] = starts.T.ravel()[1:] - ends.T.ravel()[:-1]
    moved = text[np.cumsum(strides)].tobytes()
    edges = [0, *stops[len(starts) - 1 :: len(starts)].tolist()]
    return [moved[a : b - 1].decode(errors="surrogatepass") for a, b in pairwise(edges)]
