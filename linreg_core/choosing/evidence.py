"""What a column explains on held-out rows. Leaving one row out at a time needs no refitting."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints, median, sum_of_squares, times

# A level's mean is pulled towards zero as if it had so many more rows there.
_PRIOR_ROWS = 1.0
# In robust standard deviations. A few gross errors must not decide.
_FARTHEST = 4


def tamed(values: Floats) -> Floats:
    """Centred, with outliers pulled in."""
    centred = values - median(values)
    reach = _FARTHEST * 1.4826 * median(np.abs(centred)) or np.inf
    clipped = centred.clip(-reach, reach)
    return np.asarray(clipped - clipped.mean())


def line_parts(columns: Sequence[Floats], y: Floats) -> Floats:
    """Each column's part of the least squares fit of a centred `y`, as a row."""
    if not columns:
        return np.zeros((0, len(y)))
    x = np.array(columns) - np.mean(columns, axis=1, keepdims=True)
    x /= np.sqrt(np.einsum("ij,ij->i", x, x))[:, None] + 1e-300
    gram = np.einsum("ik,jk->ij", x, x) + 1e-6 * np.eye(len(x))
    return np.asarray(np.linalg.solve(gram, times(x, y))[:, None] * x)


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
