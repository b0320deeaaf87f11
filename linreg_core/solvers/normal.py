"""The normal equation: XᵀXθ = Xᵀy, with lambda on the diagonal for ridge."""

from dataclasses import dataclass

import numpy as np

from .. import progress
from ..arrays import Floats
from . import double_double as dd
from .factor import Factor, centred_gram, factorise
from .problem import Problem, Scaler
from .triangular import add_upper_gram, cholesky, solve_gram, solve_upper, times

# Up to this many cells, extra precision costs a few milliseconds.
_CHEAP_CELLS = 20_000
# Cholesky alone loses about as many digits as the variance inflation has.
_HARMLESS_INFLATION = 100
_MOST_CORRECTIONS = 12
# Multiply-adds a second in WebAssembly on a modest laptop.
_SPEED = 1.2e9


@dataclass(frozen=True, eq=False)
class Solution:
    theta: Floats
    residuals: Floats
    factor: Factor | None
    refined: bool = False


def estimated_seconds(rows: int, columns: int) -> float:
    small, large = sorted((rows, columns))
    return (large * small**2 / 2 + small**3 / 2) / _SPEED


def solve(problem: Problem, penalty: Floats) -> Solution:
    factor = factorise(problem, penalty)
    if factor.by_qr or (problem.x.size <= _CHEAP_CELLS and problem.columns <= 50):
        return Solution(*_correct_precisely(problem, factor, penalty), factor, refined=True)
    weights = factor.weights()
    if factor.worst_inflation > _HARMLESS_INFLATION:
        signed = np.append(-weights, 1.0)
        slopes = [times(b.T, times(b, signed))[:-1] for b in problem.blocks(problem.centre)]
        weights += factor.correction(np.sum(slopes, axis=0) - penalty * weights)
    return Solution(problem.with_intercept(weights), problem.residuals(weights), factor)


def _correct_precisely(problem: Problem, factor: Factor, penalty: Floats) -> tuple[Floats, Floats]:
    """Iterative refinement, with theta, the residuals and Xᵀr in double-double."""
    kept = np.flatnonzero(factor.kept).tolist()

    def centred(column: int) -> dd.Pair:
        high, low = dd.two_sum(problem.x[:, column], -problem.centre[column])
        return high, low + problem.x_low.get(column, 0.0)

    # The level at the centre first, then the weights.
    theta = np.append(problem.y_centre, factor.weights()), np.zeros(problem.columns + 1)
    last_size = np.inf
    for correction in range(_MOST_CORRECTIONS):
        progress.report("Refining θ", min(correction / 4, 1))
        residuals = dd.add(dd.two_sum(problem.y, -theta[0][0]), (-theta[1][:1], np.zeros(1)))
        for j in kept:
            weight = -theta[0][j + 1 : j + 2], -theta[1][j + 1 : j + 2]
            residuals = dd.add(residuals, dd.multiply(centred(j), weight))
        slope = -penalty * theta[0][1:]
        for j in kept:
            slope[j] += dd.total(dd.multiply(centred(j), residuals))
        level = dd.total(residuals) / problem.rows if problem.intercept else 0.0
        step = np.append(level, factor.correction(slope))
        theta = dd.add(theta, (step, np.zeros(len(step))))
        size = float(np.abs(step[1:] * factor.lengths).max(initial=0))
        if (np.abs(step) <= 1e-18 * np.abs(theta[0])).all() or (
            correction > 1 and size >= last_size
        ):
            break
        last_size = size
    shift = dd.multiply((theta[0][1:], theta[1][1:]), (-problem.centre, np.zeros(problem.columns)))
    intercept = dd.total((np.append(shift[0], theta[0][0]), np.append(shift[1], theta[1][0])))
    return np.append(intercept, theta[0][1:]), residuals[0]


def row_gram(problem: Problem, scaler: Scaler) -> Floats:
    """The upper triangle of ZZᵀ, rows × rows, for the centred and scaled columns Z."""
    gram = np.zeros((problem.rows, problem.rows))
    for start in range(0, problem.columns, 256):
        progress.report("Forming XXᵀ", start / problem.columns)
        part = slice(start, start + 256)
        block = (problem.x[:, part] - problem.centre[part]) / scaler.scale[part]
        add_upper_gram(gram, np.asfortranarray(block.T))
    return gram


def wide_ridge_weights(problem: Problem, scaler: Scaler, gram: Floats, ridge: float) -> Floats:
    """θ = Zᵀ(ZZᵀ + λI)⁻¹y: the same ridge, from the smaller system when terms outnumber rows."""
    upper, kept = cholesky(gram + ridge * np.eye(problem.rows), smallest=1e-14)
    dual = np.zeros(problem.rows)
    dual[kept] = solve_gram(upper[np.ix_(kept, kept)], (problem.y - problem.y_centre)[kept])
    if problem.intercept:
        dual -= dual.mean()
    return np.asarray((times(problem.x.T, dual) - problem.centre * dual.sum()) / scaler.scale**2)


def solve_wide_ridge(problem: Problem, scaler: Scaler, ridge: float) -> Solution:
    weights = wide_ridge_weights(problem, scaler, row_gram(problem, scaler), ridge)
    return Solution(problem.with_intercept(weights), problem.residuals(weights), None)


def ridge_path(problem: Problem, scaler: Scaler, lambdas: Floats) -> list[Floats]:
    """Theta for each lambda, from one pass over the rows."""
    if problem.is_wide:
        gram = row_gram(problem, scaler)
        weights = [wide_ridge_weights(problem, scaler, gram, ridge) for ridge in lambdas]
        return [problem.with_intercept(each) for each in weights]
    scale = np.append(scaler.scale, 1.0)
    gram = centred_gram(problem) / scale / scale[:, None]
    path = []
    for ridge in lambdas:
        upper, kept = cholesky(gram + ridge * np.eye(len(gram)), smallest=1e-12)
        kept[-1] = False
        scaled = np.zeros(len(gram))
        scaled[kept] = solve_upper(upper[np.ix_(kept, kept)], upper[kept, -1])
        path.append(problem.with_intercept(scaled[:-1] / scaler.scale))
    return path
