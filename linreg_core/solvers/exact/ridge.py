"""Ridge where one factor will not do: more terms than rows, and many lambdas at once."""

import numpy as np

from ... import progress
from ...arrays import Floats
from ..problem import Problem, Scaler
from .factor import centred_gram
from .solve import Solution
from .triangular import add_upper_gram, cholesky, solve_gram, solve_upper


def row_gram(problem: Problem, scale: Floats) -> Floats:
    """The upper triangle of ZZᵀ, rows × rows, for the centred and scaled columns Z."""
    gram = np.zeros((problem.rows, problem.rows))
    for start in range(0, problem.columns, 256):
        progress.report("Forming XXᵀ", start / problem.columns)
        part = range(problem.columns)[start : start + 256]
        columns = np.column_stack([problem.x.column(j) for j in part])
        block = problem.whitened((columns - problem.centre[part]) / scale[part])
        add_upper_gram(gram, np.asfortranarray(block.T))
    return gram


def wide_ridge_weights(problem: Problem, scale: Floats, gram: Floats, ridge: float) -> Floats:
    """θ = Zᵀ(ZZᵀ + λI)⁻¹y: the same ridge, from the smaller system when terms outnumber rows."""
    upper, independent = cholesky(gram + ridge * np.eye(problem.rows), smallest=1e-14)
    dual = np.zeros(problem.rows)
    y = problem.whitened(problem.y - problem.y_centre)
    dual[independent] = solve_gram(upper[np.ix_(independent, independent)], y[independent])
    dual = problem.whitened(dual)
    if problem.intercept:
        dual -= problem.weighted(np.full(len(dual), dual.sum() / problem.total_weight))
    return np.asarray((problem.x.sums(dual) - problem.centre * dual.sum()) / scale**2)


def solve_wide_ridge(problem: Problem, diagonal: Floats) -> Solution:
    """Scaled by the root of its penalty, every column has a lambda of 1."""
    scale = np.sqrt(diagonal)
    weights = wide_ridge_weights(problem, scale, row_gram(problem, scale), 1.0)
    theta = problem.with_intercept(weights)
    return Solution(theta, problem.residuals(theta), precision=0)


def ridge_path(problem: Problem, scaler: Scaler, lambdas: Floats) -> list[Floats]:
    """Theta for each lambda, from one pass over the rows."""
    if problem.is_wide:
        gram = row_gram(problem, scaler.scale)
        weights = [wide_ridge_weights(problem, scaler.scale, gram, ridge) for ridge in lambdas]
        return [problem.with_intercept(each) for each in weights]
    scale = np.append(scaler.scale, 1.0)
    gram = centred_gram(problem) / scale / scale[:, None]
    path = []
    for ridge in lambdas:
        upper, independent = cholesky(gram + ridge * np.eye(len(gram)), smallest=1e-12)
        independent[-1] = False
        scaled = np.zeros(len(gram))
        scaled[independent] = solve_upper(
            upper[np.ix_(independent, independent)], upper[independent, -1]
        )
        path.append(problem.with_intercept(scaled[:-1] / scaler.scale))
    return path
