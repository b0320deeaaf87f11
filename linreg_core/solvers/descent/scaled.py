"""The objective as descent sees it: in scaled terms, and only those that it moves."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import EVERY_ROW, Flags, Floats, Selection, times
from .. import textbook
from ..objective import Objective
from ..problem import Problem, Scaler
from .curvature import Curvature, curvature_of_rows, curvature_of_sums
from .sums import Sums

# A weight this small beside the largest is what rounding has left of a step to zero.
_ROUNDED_ZERO = 1e-14


@dataclass(frozen=True, eq=False)
class ScaledObjective:
    """Its parameters are the `active` entries of a full theta, scaled."""

    whole: Objective
    active: Flags
    # None where there are too many terms for them to be worth forming.
    sums: Sums | None

    @classmethod
    def of(cls, whole: Objective, independent: Flags | None) -> "ScaledObjective":
        """`independent` is None where the terms were not checked for redundancy."""
        problem = whole.problem
        if independent is None:
            active = np.append(problem.intercept, np.ones(problem.columns, dtype=bool))
            return cls(whole, active, None)
        sums = Sums.of(problem, whole.scaler, whole.penalty.lambdas, independent)
        return cls(whole, np.append(problem.intercept, independent), sums)

    @property
    def problem(self) -> Problem:
        return self.whole.problem

    @property
    def scaler(self) -> Scaler:
        return self.whole.scaler

    @property
    def can_step_on_sums(self) -> bool:
        return self.sums is not None and self.whole.loss.is_quadratic

    @cached_property
    def size(self) -> int:
        return int(self.active.sum())

    @cached_property
    def lambdas(self) -> Floats:
        return np.append(0.0, self.whole.penalty.lambdas)[self.active]

    @cached_property
    def x(self) -> Floats:
        """The scaled rows, whitened. They take much memory, so they are made only when needed."""
        x = np.ones((self.problem.rows, self.size), order="F")
        shift, scale = self.scaler.shift, self.scaler.scale
        columns = np.flatnonzero(self.active[1:]).tolist()
        for position, j in enumerate(columns, start=self.problem.intercept):
            x[:, position] = (self.problem.x.column(j) - shift[j]) / scale[j]
        return self.problem.whitened(x)

    @cached_property
    def y(self) -> Floats:
        return self.problem.whitened(self.problem.y)

    @cached_property
    def curvature(self) -> Curvature:
        """Of the squared loss. No other loss bends more steeply."""
        if self.sums:
            return curvature_of_sums(self.sums.hessian)
        return curvature_of_rows(self.x, self.lambdas)

    def hessian_of(self, parameters: list[int]) -> Floats:
        """The curvature along a few parameters, with the others held still."""
        if self.sums:
            return self.sums.hessian[np.ix_(parameters, parameters)]
        columns = self.x[:, parameters]
        return (columns.T @ columns + np.diag(self.lambdas[parameters])) / self.problem.rows

    def gradient_on_rows(self, parameters: Floats, rows: Selection = EVERY_ROW) -> Floats:
        """A batch of rows bears its share of the penalty."""
        x, y, loss = self.x[rows], self.y[rows], self.whole.loss
        lambdas = self.lambdas * (len(y) / self.problem.rows)
        if loss.is_quadratic:
            return textbook.gradient(x, y, parameters, lambdas)
        errors = times(x, parameters) - y
        return (times(x.T, errors * loss.robust_weights(errors)) + lambdas * parameters) / len(y)

    def gradient(self, parameters: Floats) -> Floats:
        """The gradient of all of J but its corners, from the sums where they serve."""
        if self.sums and self.can_step_on_sums:
            return self.sums.gradient(parameters)
        return self.gradient_on_rows(parameters)

    def across_corners(self, gradient_at: textbook.Gradient, alpha: float) -> textbook.Gradient:
        """The gradient mapping: a plain step along it is a step followed by the penalty's own."""
        penalty, first = self.whole.penalty, int(self.problem.intercept)
        if penalty.is_quadratic:
            return gradient_at

        def mapped(theta: Floats) -> Floats:
            slope = gradient_at(theta)
            stepped = theta[first:] - alpha * slope[first:]
            landed = penalty.shrunk(stepped, alpha)
            slope[first:] = (theta[first:] - landed) / alpha
            return slope

        return mapped

    def with_true_zeros(self, parameters: Floats) -> Floats:
        if self.whole.penalty.is_quadratic:
            return parameters
        sizes = np.abs(parameters)
        return np.where(sizes <= _ROUNDED_ZERO * sizes.max(initial=0), 0.0, parameters)

    def cost(self, parameters: Floats) -> float:
        return self.whole.cost(self.in_data_units(parameters))

    def full(self, parameters: Floats) -> Floats:
        theta = np.zeros(len(self.active))
        theta[self.active] = parameters
        return theta

    def in_data_units(self, parameters: Floats) -> Floats:
        return self.scaler.to_data_units(self.full(parameters))
