"""The cost surface that descent walks on, and how steep and how flat it gets."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Flags, Floats, shuffled
from ..messages import LinregError
from .normal import Solution
from .problem import Problem, Scaler
from .textbook import Objective
from .triangular import times

# Descent is done when its error has shrunk by about this factor.
_REDUCTION = 1e-14


@dataclass(frozen=True, eq=False)
class Landscape:
    """Its parameters are the `active` entries of a full theta, scaled."""

    objective: Objective
    scaler: Scaler
    active: Flags
    optimum: Floats | None
    # The largest and smallest curvature. The smallest is unknown without a factorisation.
    steepest: float
    flattest: float | None

    @property
    def stable_alpha(self) -> float:
        return 2 / self.steepest

    @property
    def safe_alpha(self) -> float:
        """The largest that never overshoots; the best one can zigzag for thousands of steps."""
        return 1 / self.steepest

    @property
    def best_alpha(self) -> float:
        return 2 / (self.steepest + self.flattest) if self.flattest else self.safe_alpha

    def steps_needed(self, alpha: float, reduction: float = _REDUCTION) -> float | None:
        """About how many plain steps converge, or None if that is unknown or never."""
        if not self.flattest or alpha >= self.stable_alpha:
            return None
        progress = min(alpha * self.flattest, 2 - alpha * self.steepest)
        if progress < 1e-300:
            return None
        return 1.0 if progress >= 1 else math.log(reduction) / math.log1p(-progress)

    @cached_property
    def column_lengths(self) -> Floats:
        lengths: Floats = np.sqrt(np.einsum("ij,ij->j", self.objective.x, self.objective.x))
        return lengths

    def full(self, parameters: Floats) -> Floats:
        theta = np.zeros(len(self.active))
        theta[self.active] = parameters
        return theta

    def in_data_units(self, parameters: Floats) -> Floats:
        return self.scaler.to_data_units(self.full(parameters))


def compressed(problem: Problem, scaler: Scaler, solution: Solution, penalty: Floats) -> Landscape:
    """The same J and gradient from the factor's few rows, so that a step costs n² and not mn."""
    factor = solution.factor
    assert factor is not None
    size, root_m = len(factor.q), math.sqrt(problem.rows)
    x = np.zeros((size + 2, size + 1))
    x[0] = root_m * np.append(1, ((problem.centre - scaler.shift) / scaler.scale)[factor.kept])
    x[1:-1, 1:] = factor.upper * (factor.lengths / scaler.scale)[factor.kept]
    # The factor already holds the ridge penalty, so this floor does too.
    floor = solution.residuals @ solution.residuals + penalty @ solution.theta[1:] ** 2
    y = np.concatenate([[root_m * problem.y_centre], factor.q, [math.sqrt(floor)]])
    x = np.ascontiguousarray(x[:, 1 - problem.intercept :])
    curvatures = np.linalg.svd(x, compute_uv=False) ** 2 / problem.rows
    active = np.append(problem.intercept, factor.kept)
    objective = Objective(x, y, problem.rows, np.zeros(x.shape[1]))
    optimum = scaler.to_scaled(solution.theta)[active]
    return Landscape(
        objective, scaler, active, optimum, float(curvatures[0]), float(curvatures[-1])
    )


def direct(problem: Problem, scaler: Scaler, ridge: float) -> Landscape:
    """From the rows themselves, for more terms than it pays to factorise."""
    first = int(problem.intercept)
    x = np.ones((problem.rows, problem.columns + first), order="F")
    np.subtract(problem.x, scaler.shift, out=x[:, first:])
    x[:, first:] /= scaler.scale
    lambdas = np.append(np.zeros(first), np.full(problem.columns, ridge))
    objective = Objective(x, problem.y, problem.rows, lambdas)
    active = np.append(problem.intercept, np.ones(problem.columns, dtype=bool))
    return Landscape(objective, scaler, active, None, _largest_curvature(objective), None)


def _largest_curvature(objective: Objective, rounds: int = 24) -> float:
    """By Lanczos iteration, which needs far fewer passes than the power method."""
    size = objective.x.shape[1]
    vector = shuffled(size) + 1.0
    basis: list[Floats] = []
    images: list[Floats] = []
    while len(basis) < min(rounds, size) and (length := math.sqrt(vector @ vector)) > 0:
        if images and length < 1e-10 * math.sqrt(images[-1] @ images[-1]):
            break
        basis.append(vector / length)
        product = times(objective.x.T, times(objective.x, basis[-1]))
        images.append((product + objective.ridge * basis[-1]) / objective.m)
        vector = images[-1]
        for earlier in basis * 2:
            vector = vector - (earlier @ vector) * earlier
    projected = np.einsum("ik,jk->ij", basis, images)
    if not np.isfinite(projected).all():
        raise LinregError("overflow", "The numbers are too large to square. Use larger units.")
    return float(np.linalg.eigvalsh(projected)[-1]) or 1.0
