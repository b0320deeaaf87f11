"""What a column explains on held-out rows. Leaving one row out at a time needs no refitting."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints, median, sum_of_squares
from ..solvers.exact.factor import factorise
from ..solvers.matrix import Matrix
from ..solvers.problem import Problem

# A level's mean is pulled towards zero as if it had so many more rows there.
_PRIOR_ROWS = 1.0
# In robust standard deviations. A few gross errors must not decide.
_FARTHEST = 4
# Too slight to move a fit, but it gives an answer where columns repeat each other.
_LAMBDA = 1e-6


def tamed(values: Floats) -> Floats:
    """Centred, with outliers pulled in."""
    centred = values - median(values)
    reach = _FARTHEST * 1.4826 * median(np.abs(centred)) or np.inf
    clipped = centred.clip(-reach, reach)
    return np.asarray(clipped - clipped.mean())


def _standardised(columns: Sequence[Floats], y: Floats) -> Problem:
    """Centred, and each of length 1."""
    x = np.array(columns) - np.mean(columns, axis=1, keepdims=True)
    x /= np.sqrt(np.einsum("ij,ij->i", x, x))[:, None] + 1e-300
    return Problem(Matrix.of(np.nan_to_num(x).T), y, intercept=False)


def line_parts(columns: Sequence[Floats], y: Floats) -> Floats:
    """Each column's part of the least squares fit of a centred `y`, as a row."""
    if not columns:
        return np.zeros((0, len(y)))
    problem = _standardised(columns, y)
    weights = factorise(problem, np.full(problem.columns, _LAMBDA)).weights()
    return np.array([weight * problem.x.column(j) for j, weight in enumerate(weights.tolist())])


def shares_explained(columns: Sequence[Floats]) -> Floats:
    """Each column's R² on the others."""
    problem = _standardised(columns, np.zeros(len(columns[0])))
    return 1 - 1 / factorise(problem, np.full(problem.columns, _LAMBDA)).inflation


def level_effects(groups: Ints, residuals: Floats) -> Floats:
    """For each row, the mean residual of the other rows of its level."""
    sums, counts = np.bincount(groups, residuals), np.bincount(groups)
    return np.asarray((sums[groups] - residuals) / (counts[groups] - 1 + _PRIOR_ROWS))


def gain(residuals: Floats, predicted: Floats) -> float:
    """The share of the squared residuals that `predicted` removes."""
    return 1 - sum_of_squares(residuals - predicted) / (sum_of_squares(residuals) or np.inf)


def curve_gain(values: Floats, residuals: Floats, degree: int) -> float:
    """What a smooth curve in the values explains."""
    ranks = np.searchsorted(np.sort(values), values) / len(values) - 0.5
    powers = [values, *(ranks**power for power in range(2, degree + 1))]
    return gain(residuals, line_parts(powers, residuals).sum(axis=0))
