"""Passes over the rows a block at a time, so that a long X is never copied whole."""

from collections.abc import Iterator, Sequence

import numpy as np

from .. import progress
from ..arrays import Floats

# A call into NumPy costs as much as thousands of multiplications, so blocks are long.
_MOST_ROWS, _MOST_CELLS = 50_000, 1_200_000


def block_rows(columns: int) -> int:
    return min(max(_MOST_CELLS // columns, 2048), _MOST_ROWS)


def stretches(rows: int, size: int, stage: str = "", backwards: bool = False) -> Iterator[slice]:
    starts = range(0, rows, size)
    for done, start in enumerate(reversed(starts) if backwards else starts):
        if stage:
            progress.report(stage, done / len(starts))
        yield slice(start, min(start + size, rows))


class CentredBlocks:
    """Columns less their centres. The block that one pass ends on is not worked out again."""

    def __init__(self, columns: Sequence[Floats], centres: Sequence[float]) -> None:
        self._columns, self._centres = columns, centres
        # A pass takes its buffer from here and returns it, so two passes at once never share one.
        self._spare: list[tuple[Floats, slice | None]] = []

    def each(self, stage: str = "", backwards: bool = False) -> Iterator[tuple[slice, Floats]]:
        """Some rows and their block, which the next one overwrites."""
        count, width = len(self._columns[0]), len(self._columns)
        size = min(count, block_rows(width))
        try:
            buffer, rows_held = self._spare.pop()
        except IndexError:
            buffer, rows_held = np.empty((width, size)), None
        for rows in stretches(count, size, stage, backwards):
            block = buffer[:, : rows.stop - rows.start]
            if rows != rows_held:
                for values, centre, place in zip(self._columns, self._centres, block, strict=True):
                    np.subtract(values[rows], centre, out=place)
                rows_held = rows
            block.flags.writeable = False
            yield rows, block.T
        self._spare.append((buffer, rows_held))
