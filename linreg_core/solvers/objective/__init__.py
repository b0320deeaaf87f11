"""All that defines J: the rows with their weights, a loss, and a penalty on the scaled terms."""

from dataclasses import dataclass, field, replace

import numpy as np

from ...arrays import Floats
from ..problem import Problem, Scaler
from .loss import Loss
from .penalty import Penalty

__all__ = ["Loss", "Objective", "Penalty"]


@dataclass(frozen=True, eq=False)
class Objective:
    problem: Problem
    scaler: Scaler
    penalty: Penalty
    loss: Loss = field(default_factory=Loss)

    @property
    def is_quadratic(self) -> bool:
        return self.loss.is_quadratic and self.penalty.is_quadratic

    @property
    def diagonal(self) -> Floats:
        """What the penalty adds to the diagonal of XᵀX, in the data's units."""
        lambdas = self.penalty.lambdas
        return lambdas * self.scaler.scale**2 if lambdas.any() else lambdas

    def cost(self, theta: Floats) -> float:
        """J for a theta in the data's units."""
        problem = self.problem
        errors = problem.whitened(problem.x.times(theta[1:]) - (problem.y - theta[0]))
        penalty = self.penalty.cost(theta[1:] * self.scaler.scale, problem.rows)
        return self.loss.total(errors) / problem.rows + penalty

    def tuned(self, residuals: Floats) -> "Objective":
        """With the loss set to the size of these residuals."""
        return replace(self, loss=self.loss.tuned(self.problem.whitened(residuals)))

    def robust_weights(self, residuals: Floats) -> Floats:
        """How much of its weight each row keeps under the loss."""
        return self.loss.robust_weights(self.problem.whitened(residuals))

    def reweighted(self, residuals: Floats) -> Problem:
        """The least squares problem that has the same gradient at these residuals."""
        weights = self.robust_weights(residuals)
        if self.problem.weights is not None:
            weights = np.asarray(weights * self.problem.weights)
        return replace(self.problem, weights=weights)
