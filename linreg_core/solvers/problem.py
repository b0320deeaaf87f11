"""A least squares problem, and the scalings of its columns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .. import progress
from ..arrays import Flags, Floats, Ints, Selection, times
from ..messages import LinregError
from ..settings import Scaling

_BLOCK_CELLS = 1 << 16


class Dummies(NamedTuple):
    """Columns of which each row has a 1 in at most one. Their products are counts and sums."""

    columns: slice
    # For each row, 0 for none of them, and otherwise which, from 1.
    codes: Ints

    @property
    def size(self) -> int:
        return int(self.columns.stop - self.columns.start)

    def sums(self, values: Floats | None = None, rows: slice = slice(None)) -> Floats:
        """Of `values`, or of ones, over the rows of each column."""
        return np.bincount(self.codes[rows], values, self.size + 1)[1:].astype(float)


@dataclass(frozen=True, eq=False)
class Problem:
    """`x` is Fortran-ordered, has no column of ones, and is never copied whole.

    Every theta in the solvers has the intercept first, and 0 there when there is none.
    """

    x: Floats
    y: Floats
    intercept: bool = True
    # For columns that are powers: what rounding to float64 lost.
    x_low: Mapping[int, Floats] = field(default_factory=dict)
    # Only a short cut: these columns are in `x` too.
    dummies: Sequence[Dummies] = ()

    @property
    def rows(self) -> int:
        return int(self.x.shape[0])

    @property
    def columns(self) -> int:
        return int(self.x.shape[1])

    @property
    def is_wide(self) -> bool:
        return self.columns + self.intercept > self.rows

    @cached_property
    def dense(self) -> Ints:
        """The columns that are not among `dummies`."""
        is_dense = np.ones(self.columns, dtype=bool)
        for group in self.dummies:
            is_dense[group.columns] = False
        return np.flatnonzero(is_dense)

    @cached_property
    def means(self) -> Floats:
        means = np.zeros(self.columns)
        for column in self.dense.tolist():
            means[column] = self.x[:, column].sum() / self.rows
        for group in self.dummies:
            means[group.columns] = group.sums() / self.rows
        return np.where(self.constant, self.x[0], means)

    @cached_property
    def constant(self) -> Flags:
        constant: Flags = (self.x[:64] == self.x[0]).all(axis=0)
        for column in self.dense[constant[self.dense]]:
            constant[column] = (self.x[:, column] == self.x[0, column]).all()
        for group in self.dummies:
            constant[group.columns] = group.sums() % self.rows == 0
        return constant

    @property
    def centre(self) -> Floats:
        return self.means if self.intercept else np.zeros(self.columns)

    @cached_property
    def y_centre(self) -> float:
        return float(self.y.mean()) if self.intercept else 0.0

    @cached_property
    def squared_deviations(self) -> Floats:
        # Right for a dummy, and replaced for the others.
        sums = self.rows * self.means * (1 - self.means)
        sums[self.dense] = 0
        for block in self.blocks(self.means, only_dense=True):
            sums[self.dense] += np.einsum("ij,ij->j", block[:, :-1], block[:, :-1])
        return sums

    def dense_part(self, rows: slice) -> Floats:
        columns: Selection = self.dense if self.dummies else slice(None)
        return self.x.T[columns, rows].T

    def blocks(
        self, centre: Floats, stage: str = "", at_least: int = 2048, only_dense: bool = False
    ) -> Iterator[Floats]:
        """[X − centre, y − ȳ], a few rows at a time. Each block overwrites the last."""
        centre = centre[self.dense] if only_dense else centre
        size = min(self.rows, max(at_least, _BLOCK_CELLS // (len(centre) + 1)))
        buffer = np.empty((size, len(centre) + 1), order="F")
        for start in range(0, self.rows, size):
            if stage:
                progress.report(stage, start / self.rows)
            rows, block = slice(start, start + size), buffer[: self.rows - start]
            np.subtract(
                self.dense_part(rows) if only_dense else self.x[rows], centre, out=block[:, :-1]
            )
            np.subtract(self.y[rows], self.y_centre, out=block[:, -1])
            yield block

    def residuals(self, theta: Floats) -> Floats:
        """y − Xθ. Centring first keeps the digits."""
        signed = np.append(-theta[1:], 1.0)
        about_centre = np.concatenate([times(block, signed) for block in self.blocks(self.centre)])
        return about_centre + float(self.with_intercept(theta[1:])[0] - theta[0])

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
        if scaling == "none":
            return cls(np.zeros(problem.columns), np.ones(problem.columns))
        shift = problem.centre
        if scaling in ("range", "minmax"):
            scale = np.ptp(problem.x, axis=0)
            if scaling == "minmax" and problem.intercept:
                shift = problem.x.min(axis=0)
        else:
            scale = np.sqrt(problem.squared_deviations / (problem.rows - (scaling == "zscore")))
        return cls(shift, np.where(scale > 0, scale, 1.0))

    def to_scaled(self, theta: Floats) -> Floats:
        return np.append(theta[0] + self.shift @ theta[1:], theta[1:] * self.scale)

    def to_data_units(self, scaled: Floats) -> Floats:
        weights = scaled[1:] / self.scale
        return np.append(scaled[0] - self.shift @ weights, weights)
