"""The gradient from sums over the rows, so that a step costs n² and not mn."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Flags, Floats, times
from ..problem import Problem, Scaler, refuse_overflow


@dataclass(frozen=True, eq=False)
class Sums:
    """Means over the rows, of the scaled columns. Taking them about the centre keeps the digits."""

    centre: Floats
    y_centre: float
    # Of each pair of columns, with lambda ÷ m on the diagonal; and of each column with y.
    products: Floats
    with_y: Floats
    intercept: bool
    mean_weight: float

    @classmethod
    def of(cls, problem: Problem, scaler: Scaler, lambdas: Floats, independent: Flags) -> "Sums":
        # Not borrowed from the normal equation: a fault there must show as a disagreement.
        size = problem.columns
        lower, with_y = np.zeros((size, size)), np.zeros(size)
        for block in problem.blocks("Summing the rows"):
            with_y += times(block[:, :-1].T, block[:, -1])
            for j in range(size):
                lower[j, : j + 1] += times(block[:, : j + 1].T, block[:, j])
        refuse_overflow(lower)
        products = (lower + np.tril(lower, -1).T) / scaler.scale / scaler.scale[:, None]
        products = (products + np.diag(lambdas))[np.ix_(independent, independent)] / problem.rows
        centre = ((problem.centre - scaler.shift) / scaler.scale)[independent]
        with_y = (with_y / scaler.scale)[independent] / problem.rows
        return cls(
            centre,
            problem.y_centre,
            products,
            with_y,
            problem.intercept,
            problem.total_weight / problem.rows,
        )

    def gradient(self, parameters: Floats) -> Floats:
        if not self.intercept:
            return times(self.products, parameters) - self.with_y
        weights = parameters[1:]
        mean_error = self.mean_weight * (parameters[0] + self.centre @ weights - self.y_centre)
        slopes = times(self.products, weights) - self.with_y + mean_error * self.centre
        return np.concatenate([[mean_error], slopes])

    @cached_property
    def hessian(self) -> Floats:
        if not self.intercept:
            return self.products
        means = np.append(1.0, self.centre)
        hessian: Floats = self.mean_weight * np.outer(means, means)
        hessian[1:, 1:] += self.products
        return hessian
