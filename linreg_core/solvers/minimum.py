"""The minimum of any objective, without descent: least squares, reweighted if the loss needs it."""

from dataclasses import dataclass, replace

import numpy as np

from .. import progress
from .exact.factor import Factor
from .exact.reweighted import towards_solution
from .exact.ridge import solve_wide_ridge
from .exact.solve import Solution, solve
from .objective import Objective
from .shrinking import shrunk_path

_MOST_ROUNDS = 300


@dataclass(frozen=True, eq=False)
class Minimum:
    # With its loss tuned to these residuals.
    objective: Objective
    solution: Solution
    rounds: int = 0


def minimise(objective: Objective, factor: Factor | None, tolerance: float) -> Minimum:
    """`factor` is of the problem under the penalty's diagonal, where there can be one."""
    if objective.loss.is_quadratic:
        return Minimum(objective, _least_squares(objective, factor))
    problem, rounds = objective.problem, 0
    theta = (
        problem.with_intercept(factor.weights())
        if factor
        else _least_squares(objective, None).theta
    )
    residuals = problem.residuals(theta)
    while rounds < _MOST_ROUNDS:
        rounds += 1
        progress.report("Reweighting the rows", rounds / (rounds + 8))
        objective = objective.tuned(residuals)
        problem = objective.reweighted(residuals)
        if factor:
            theta = towards_solution(problem, factor, objective.diagonal, theta, residuals)
        else:
            theta = _least_squares(replace(objective, problem=problem), None).theta
        before, residuals = residuals, objective.problem.residuals(theta)
        if np.sqrt(np.mean((residuals - before) ** 2)) <= tolerance * np.abs(residuals).mean():
            break
    return Minimum(objective.tuned(residuals), Solution(theta, residuals, precision=0), rounds)


def _least_squares(objective: Objective, factor: Factor | None) -> Solution:
    problem, scaler, penalty = objective.problem, objective.scaler, objective.penalty
    if factor:
        return solve(problem, factor, objective.diagonal)
    if penalty.is_quadratic:
        return solve_wide_ridge(problem, scaler, penalty.lambdas)
    [theta] = shrunk_path(problem, scaler, penalty, np.ones(1), tolerance=1e-13)
    return Solution(theta, problem.residuals(theta), precision=0)
