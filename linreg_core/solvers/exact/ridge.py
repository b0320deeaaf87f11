"""Ridge where one factor will not do: more terms than rows, and many lambdas at once."""

from weakref import WeakKeyDictionary

import numpy as np

from ... import progress
from ...arrays import Floats, Ints, times
from ..problem import Problem, Scaler
from .factor import centred_gram
from .solve import Solution
from .triangular import add_upper_gram, cholesky, solve_gram, solve_upper

# Forming one takes most of a solve, and it serves every lambda. Each is kept with its scale.
_ROW_GRAMS: WeakKeyDictionary[Problem, tuple[Floats, Floats]] = WeakKeyDictionary()


def row_gram(problem: Problem, scale: Floats) -> Floats:
    """ZZᵀ, rows × rows, for the centred and scaled columns Z."""
    if (kept := _ROW_GRAMS.get(problem)) and np.array_equal(kept[0], scale):
        return kept[1]
    upper = np.zeros((problem.rows, problem.rows))
    for start in range(0, problem.columns, 256):
        progress.report("Forming XXᵀ", start / problem.columns)
        part = range(problem.columns)[start : start + 256]
        columns = np.column_stack([problem.x.column(j) for j in part])
        block = problem.whitened((columns - problem.centre[part]) / scale[part])
        add_upper_gram(upper, np.asfortranarray(block.T))
    gram = np.triu(upper) + np.triu(upper, 1).T
    _ROW_GRAMS[problem] = scale, gram
    return gram


def _dual(problem: Problem, gram: Floats, ridge: float, rows: Ints) -> tuple[Floats, float]:
    """a = (ZZᵀ + λI)⁻¹(y − b) on some rows, and 0 on the others; and the b that it leaves free."""
    upper, independent = cholesky(gram[rows][:, rows] + ridge * np.eye(len(rows)), smallest=1e-14)
    upper, rows = upper[independent][:, independent], rows[independent]
    dual, level = np.zeros(problem.rows), 0.0
    dual[rows] = solve_gram(upper, problem.whitened(problem.y - problem.y_centre)[rows])
    if problem.intercept:
        ones = problem.whitened(np.ones(problem.rows))[rows]
        of_ones = solve_gram(upper, ones)
        level = float(ones @ dual[rows] / (ones @ of_ones))
        dual[rows] -= level * of_ones
    return dual, level


def _wide_theta(problem: Problem, scale: Floats, ridge: float) -> Floats:
    """θ = Zᵀa: the same ridge, from the smaller system when terms outnumber rows."""
    dual, _ = _dual(problem, row_gram(problem, scale), ridge, np.arange(problem.rows))
    dual = problem.whitened(dual)
    return problem.with_intercept((problem.x.sums(dual) - problem.centre * dual.sum()) / scale**2)


def solve_wide_ridge(problem: Problem, scaler: Scaler, lambdas: Floats) -> Solution:
    """A column with a smaller lambda than the rest is as one on a smaller scale."""
    ridge = float(lambdas.max())
    theta = _wide_theta(problem, scaler.scale * np.sqrt(lambdas / ridge), ridge)
    return Solution(theta, problem.residuals(theta), precision=0)


def wide_predictions(problem: Problem, scaler: Scaler, ridge: float, training: Ints) -> Floats:
    """For every row, by the ridge of some rows alone. It takes their part of the whole ZZᵀ."""
    gram = row_gram(problem, scaler.scale)
    dual, level = _dual(problem, gram, ridge, training)
    return problem.y_centre + level + times(gram, dual) / problem.whitened(np.ones(problem.rows))


def ridge_path(problem: Problem, scaler: Scaler, lambdas: Floats) -> list[Floats]:
    """Theta for each lambda, from one pass over the rows."""
    if problem.is_wide:
        return [_wide_theta(problem, scaler.scale, ridge) for ridge in lambdas]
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
