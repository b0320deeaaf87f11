"""The coordinates Q = XR⁻¹, in which (XᵀX)⁻¹ is the identity."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, times
from ..solvers.blocks import row_slices
from ..solvers.exact.factor import Factor
from ..solvers.matrix import Matrix
from ..solvers.problem import Problem

_BLOCK_ROWS, _SPARSE = 2048, 0.1


@dataclass(frozen=True, eq=False)
class Rotation:
    centre: Floats
    # A row for each column, in the data's units. The intercept's coordinate comes first.
    matrix: Floats
    # That coordinate, which is the same for every row.
    intercept: float

    @classmethod
    def of(cls, problem: Problem, factor: Factor) -> "Rotation":
        matrix = np.zeros((problem.columns, len(factor.q) + 1))
        matrix[factor.independent, 1:] = factor.inverse / factor.lengths[factor.independent, None]
        return cls(problem.centre, matrix, problem.intercept / math.sqrt(problem.total_weight))

    def rotated(self, x: Floats) -> Floats:
        """Rows of terms in these coordinates. A column of mostly zeros costs little."""
        centre, matrix = self.centre, self.matrix
        is_sparse = np.count_nonzero(x, axis=0) < _SPARSE * len(x)
        centred = np.ascontiguousarray(x[:, ~is_sparse] - centre[~is_sparse])
        rotated: Floats = np.einsum("ij,jk->ik", centred, matrix[~is_sparse])
        rotated -= times(matrix[is_sparse].T, centre[is_sparse])
        for column in np.flatnonzero(is_sparse).tolist():
            rows = np.flatnonzero(x[:, column])
            rotated[rows] += x[rows, column, None] * matrix[column]
        rotated[:, 0] = self.intercept
        return rotated

    def blocks(self, x: Floats | Matrix) -> Iterator[tuple[slice, Floats]]:
        for rows in row_slices(len(x), _BLOCK_ROWS):
            yield rows, self.rotated(x[rows])

    def leverage(self, x: Floats | Matrix) -> Floats:
        """xᵀ(XᵀX)⁻¹x for each row of `x`."""
        leverage = np.empty(len(x))
        for rows, rotated in self.blocks(x):
            leverage[rows] = squared_lengths(rotated)
        return leverage


def squared_lengths(rows: Floats) -> Floats:
    squares: Floats = np.einsum("ik,ik->i", rows, rows)
    return squares
