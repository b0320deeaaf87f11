"""X, held column by column, so that a table's own numbers need no copy and dummies no room."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import EVERY_ROW, Floats, Ints, Selection


class Dense(NamedTuple):
    """One column. Its values may be a table's own, and must not be changed."""

    values: Floats
    # What rounding the values to float64 lost, where that can matter.
    low: Floats | None = None
    # Their sum, where it is known already.
    total: float | None = None


class Dummies(NamedTuple):
    """Columns of which each row has a 1 in at most one. Their products are counts and sums."""

    columns: slice
    # For each row, 0 for none of them, and otherwise which, from 1.
    codes: Ints

    @property
    def size(self) -> int:
        return int(self.columns.stop - self.columns.start)

    def ones(self, rows: Selection = EVERY_ROW) -> tuple[Ints, Ints]:
        """The row, among `rows`, and the column of each 1."""
        codes = self.codes[rows]
        coded = np.flatnonzero(codes)
        return coded, codes[coded] + (self.columns.start - 1)

    def sums(self, values: Floats | None = None, rows: slice = slice(None)) -> Floats:
        """Of `values`, or of ones, over the rows of each column."""
        return np.bincount(self.codes[rows], values, self.size + 1)[1:].astype(float)


@dataclass(frozen=True, eq=False)
class Matrix:
    """It has no column of ones. `matrix[rows]` writes some rows out in full."""

    rows: int
    # By position. The dummies have all the other positions.
    dense: Mapping[int, Dense]
    dummies: Sequence[Dummies] = ()

    @classmethod
    def of(cls, array: Floats) -> "Matrix":
        return cls(len(array), {j: Dense(values) for j, values in enumerate(array.T)})

    def __len__(self) -> int:
        return self.rows

    @cached_property
    def columns(self) -> int:
        return len(self.dense) + sum(group.size for group in self.dummies)

    @cached_property
    def dense_positions(self) -> Ints:
        return np.array(list(self.dense), dtype=np.intp)

    @property
    def has_low_parts(self) -> bool:
        return any(column.low is not None for column in self.dense.values())

    def column(self, position: int) -> Floats:
        if position in self.dense:
            return self.dense[position].values
        group = next(group for group in self.dummies if position < group.columns.stop)
        return np.asarray(group.codes == position - group.columns.start + 1, dtype=float)

    def ones_of_dummies(self) -> tuple[Ints, Ints]:
        """The row and the column of each, group by group."""
        places = [group.ones() for group in self.dummies]
        rows, columns = map(np.concatenate, zip(*places, strict=True))
        return rows, columns

    def __getitem__(self, rows: Selection) -> Floats:
        count = len(range(self.rows)[rows] if isinstance(rows, slice) else rows)
        array = np.zeros((count, self.columns), order="F")
        for position, column in self.dense.items():
            array[:, position] = column.values[rows]
        for group in self.dummies:
            array[group.ones(rows)] = 1
        return array

    def times(self, weights: Floats) -> Floats:
        product = np.zeros(self.rows)
        for position, column in self.dense.items():
            if weights[position]:
                product += weights[position] * column.values
        for group in self.dummies:
            product += np.append(0, weights[group.columns])[group.codes]
        return product

    def sums(self, values: Floats | None = None) -> Floats:
        """Of each column, or of its products with `values`."""
        sums = np.empty(self.columns)
        for position, column in self.dense.items():
            if values is not None:
                sums[position] = column.values @ values
            else:
                sums[position] = column.values.sum() if column.total is None else column.total
        for group in self.dummies:
            sums[group.columns] = group.sums(values)
        return sums
