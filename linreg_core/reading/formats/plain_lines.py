"""Lines that need no thought, split into columns without a Python object for each cell."""

from typing import NamedTuple

import numpy as np

from ..cells.chunks import ByteMatrix, Chunk, cut

_NEWLINE, _QUOTE, _SPACE = b'\n" '
# By its first byte, whether a cell is surely more than a space or a rule.
_IS_FILLED = np.array(
    [code < 128 and (chr(code).isalnum() or chr(code) == "$") for code in range(256)]
)


class PlainRows(NamedTuple):
    first_line: int
    rows: int
    columns: list[Chunk]


def split_plain(lines: bytes, separator: str, width: int) -> list[Chunk] | None:
    """None unless each line is plainly one row of `width` cells, as `csv` would read it too."""
    text = np.frombuffer(lines, np.uint8)
    unbroken = np.frombuffer(lines.replace(b"\n", separator.encode()), np.uint8)
    ends = np.flatnonzero(unbroken == ord(separator))
    rows, quotes = lines.count(b"\n"), lines.count(b'"')
    if quotes and len(ends) > rows * width:
        ends = ends[~np.logical_xor.accumulate(text == _QUOTE)[ends]]
    if len(ends) != rows * width or (text[ends[width - 1 :: width]] != _NEWLINE).any():
        return None
    starts = np.append(0, ends[:-1] + 1)
    firsts = text[starts]
    if quotes:
        quoted = np.flatnonzero(firsts == _QUOTE)
        inner_starts, inner_ends = starts[quoted] + 1, ends[quoted] - 1
        is_closed = (text[inner_ends] == _QUOTE) & (inner_ends >= inner_starts)
        if 2 * len(quoted) != quotes or not is_closed.all():
            return None
        starts[quoted], ends[quoted], firsts[quoted] = inner_starts, inner_ends, text[inner_starts]
    if _SPACE in firsts.tobytes() or not _are_filled(firsts.reshape(rows, width)):
        return None
    return cut(lines, starts.reshape(rows, width).T.copy(), ends.reshape(rows, width).T.copy())


def _are_filled(firsts: ByteMatrix) -> bool:
    """A row with under two filled cells may be a note, a rule or nothing."""
    # The first two cells nearly always settle it.
    return bool(_IS_FILLED[firsts[:, :2].T].all() or _IS_FILLED[firsts].sum(axis=1).min() >= 2)
