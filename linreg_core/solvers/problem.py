"""A least squares problem, and the scalings of its columns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import EVERY_ROW, Flags, Floats, Selection, sum_of_squares, times
from ..messages import LinregError
from ..settings import Scaling
from .blocks import block_rows, centred_blocks, row_slices
from .matrix import Matrix


@dataclass(frozen=True, eq=False)
class Problem:
    """Every theta in the solvers has the intercept first, and 0 there when there is none."""

    x: Matrix
    y: Floats
    intercept: bool = True
    # How much each row's squared error counts. None for all alike.
    weights: Floats | None = None

    @property
    def rows(self) -> int:
        return self.x.rows

    @property
    def columns(self) -> int:
        return self.x.columns

    @property
    def is_wide(self) -> bool:
        return self.columns + self.intercept > self.rows

    @cached_property
    def total_weight(self) -> float:
        return self.rows if self.weights is None else float(self.weights.sum())

    @cached_property
    def _root_weights(self) -> Floats | None:
        return None if self.weights is None else np.sqrt(self.weights)

    def weighted(self, values: Floats, rows: Selection = EVERY_ROW) -> Floats:
        return values if self.weights is None else values * self.weights[rows]

    def whitened(self, values: Floats, rows: Selection = EVERY_ROW) -> Floats:
        """Values or a block, times the roots of the rows' weights: their squares then add up."""
        roots = self._root_weights
        return values if roots is None else (values.T * roots[rows]).T

    @cached_property
    def unweighted(self) -> "Problem":
        return self if self.weights is None else replace(self, weights=None)

    @cached_property
    def means(self) -> Floats:
        return np.where(self.constant, self.x[:1][0], self.x.sums(self.weights) / self.total_weight)

    @cached_property
    def constant(self) -> Flags:
        # The first few rows nearly always settle it.
        first = self.x[:64]
        constant: Flags = (first == first[0]).all(axis=0)
        for j in self.x.dense_positions[constant[self.x.dense_positions]].tolist():
            constant[j] = (self.x.column(j) == first[0, j]).all()
        for group in self.x.dummies:
            constant[group.columns] = group.sums() % self.rows == 0
        return constant

    @property
    def centre(self) -> Floats:
        return self.means if self.intercept else np.zeros(self.columns)

    @cached_property
    def y_centre(self) -> float:
        return float(self.weighted(self.y).sum()) / self.total_weight if self.intercept else 0.0

    @cached_property
    def total_squares(self) -> float:
        """Of y, about its mean, or about zero without an intercept."""
        return sum_of_squares(self.whitened(self.y - self.y_centre))

    @cached_property
    def squared_deviations(self) -> Floats:
        # Right for a dummy, and replaced for the others.
        sums = self.total_weight * self.means * (1 - self.means)
        for j, (values, *_) in self.x.dense.items():
            sums[j] = sum_of_squares(self.whitened(values - self.means[j]))
        return sums

    def dense_blocks(self, stage: str = "") -> Iterator[tuple[slice, Floats]]:
        """[X − centre, y − ȳ] less the dummies."""
        columns = [*(column.values for column in self.x.dense.values()), self.y]
        centres = [*self.centre[self.x.dense_positions].tolist(), self.y_centre]
        return centred_blocks(columns, centres, stage)

    def blocks(self, stage: str, size: int | None = None) -> Iterator[Floats]:
        """[X − centre, y − ȳ] in full and whitened, some rows at a time."""
        if not (self.x.dummies or size):
            yield from (self.whitened(block, rows) for rows, block in self.dense_blocks(stage))
            return
        for rows in row_slices(self.rows, size or block_rows(self.columns + 1), stage):
            block = np.vstack([(self.x[rows] - self.centre).T, self.y[rows] - self.y_centre]).T
            yield self.whitened(block, rows)

    def residuals(self, theta: Floats) -> Floats:
        """y − Xθ. Centring first keeps the digits."""
        residuals = self.residuals_of_dummies(theta)
        signed = np.append(-theta[1:][self.x.dense_positions], 1.0)
        for rows, block in self.dense_blocks():
            residuals[rows] += times(block, signed)
        return residuals + float(self.with_intercept(theta[1:])[0] - theta[0])

    def residuals_of_dummies(self, theta: Floats) -> Floats:
        """What the centred dummies add to each residual."""
        residuals = np.zeros(self.rows)
        for group in self.x.dummies:
            weights = theta[1:][group.columns]
            residuals -= (np.append(0, weights) - self.centre[group.columns] @ weights)[group.codes]
        return residuals

    def with_intercept(self, weights: Floats) -> Floats:
        return np.append(self.y_centre - self.centre @ weights, weights)


def refuse_overflow(squares: Floats) -> None:
    if not np.isfinite(squares).all():
        raise LinregError("overflow", "The numbers are too large to square. Use larger units.")


@dataclass(frozen=True)
class Scaler:
    """A scaled column is (x − shift) / scale."""

    shift: Floats
    scale: Floats

    @classmethod
    def of(cls, problem: Problem, scaling: Scaling) -> "Scaler":
        # A column's scale is its own, whatever the rows' weights.
        problem = problem.unweighted
        if scaling == "none":
            return cls(np.zeros(problem.columns), np.ones(problem.columns))
        shift = problem.centre
        if scaling in ("range", "minmax"):
            columns = map(problem.x.column, range(problem.columns))
            lows, highs = np.array([(c.min(), c.max()) for c in columns]).reshape(-1, 2).T
            scale = highs - lows
            if scaling == "minmax" and problem.intercept:
                shift = lows
        else:
            scale = np.sqrt(problem.squared_deviations / (problem.rows - (scaling == "zscore")))
        return cls(shift, np.where(scale > 0, scale, 1.0))

    def to_scaled(self, theta: Floats) -> Floats:
        return np.append(theta[0] + self.shift @ theta[1:], theta[1:] * self.scale)

    def to_data_units(self, scaled: Floats) -> Floats:
        weights = scaled[1:] / self.scale
        return np.append(scaled[0] - self.shift @ weights, weights)
