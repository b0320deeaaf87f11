"""Cells that arrive as numbers. Only those that are asked for are ever written as text."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...arrays import Ints, crc, evenly_spaced
from .chunks import SEPARATOR
from .packed import CHUNK_ROWS, Cells


def _written(numbers: NDArray[Any]) -> list[str]:
    return [repr(n).removesuffix(".0") if n == n else "" for n in numbers.tolist()]


class _Chunks(Sequence[str]):
    """Pickles of version 4 name this class and its attribute."""

    def __init__(self, numbers: NDArray[Any]) -> None:
        self.numbers = numbers

    def __len__(self) -> int:
        return -(-len(self.numbers) // CHUNK_ROWS)

    def __getitem__(self, number: Any) -> Any:
        start = range(len(self))[number] * CHUNK_ROWS
        return SEPARATOR.join(_written(self.numbers[start : start + CHUNK_ROWS]))


class TypedNumbers(Cells):
    """Whole numbers keep their type, since a long identifier does not fit a float."""

    chunks: _Chunks

    def __init__(self, numbers: NDArray[Any]) -> None:
        super().__init__(_Chunks(numbers), len(numbers))

    @property
    def numbers(self) -> NDArray[Any]:
        return self.chunks.numbers

    def _as_written(self, rows: list[int]) -> list[str]:
        return _written(self.numbers[rows])

    def checksum(self, start: int) -> int:
        return crc(self.numbers, start)

    def sample(self, most: int = 200) -> list[str]:
        known = self.numbers[~np.isnan(self.numbers)]
        return _written(known[evenly_spaced(len(known), most)])

    def distinct(self) -> tuple[list[str], Ints]:
        different, firsts, codes = np.unique(self.numbers, return_index=True, return_inverse=True)
        # In order of appearance, as a file's are.
        order = np.argsort(firsts)
        return _written(different[order]), np.argsort(order)[codes]
