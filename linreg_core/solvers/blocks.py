"""Passes over the rows a block at a time, so that a long X is never copied whole."""

from collections.abc import Iterator, Sequence

import numpy as np

from .. import progress
from ..arrays import Floats

# A call into NumPy costs as much as thousands of multiplications, so blocks are long.
_MOST_ROWS, _MOST_CELLS = 50_000, 1_200_000


def block_rows(columns: int) -> int:
    return min(max(_MOST_CELLS // columns, 2048), _MOST_ROWS)


def row_slices(rows: int, size: int, stage: str = "") -> Iterator[slice]:
    for start in range(0, rows, size):
        if stage:
            progress.report(stage, start / rows)
        yield slice(start, min(start + size, rows))


def centred_blocks(
    columns: Sequence[Floats], centres: Sequence[float], stage: str = ""
) -> Iterator[tuple[slice, Floats]]:
    """Some rows of the columns less their centres, in a block that the next one overwrites."""
    count = len(columns[0])
    size = min(count, block_rows(len(columns)))
    buffer = np.empty((len(columns), size))
    for rows in row_slices(count, size or 1, stage):
        block = buffer[:, : rows.stop - rows.start]
        for values, centre, place in zip(columns, centres, block, strict=True):
            np.subtract(values[rows], centre, out=place)
        yield rows, block.T
