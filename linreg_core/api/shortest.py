"""Where many thetas fit alike, the shortest: scikit-learn's choice. The page does not have this."""

import numpy as np
from scipy.linalg import qr

from ..arrays import Flags, Floats
from ..solvers.exact.factor import RANK_TOLERANCE


def independent_columns(x: Floats, has_intercept: bool) -> Flags:
    """As many as the rows can tell apart. Every other column is a combination of these."""
    centred = x - _centre(x, has_intercept)
    lengths = np.linalg.norm(centred, axis=0)
    upper, order = qr(centred / np.where(lengths > 0, lengths, 1), mode="r", pivoting=True)
    rank = np.count_nonzero(np.abs(upper.diagonal()) > RANK_TOLERANCE)
    return np.isin(np.arange(x.shape[1]), order[: min(rank, len(x) - has_intercept)])


def shortest_theta(x: Floats, theta: Floats, has_intercept: bool) -> Floats:
    """`theta` has the intercept first, and NaN for each column that the others make redundant."""
    is_kept, centre = ~np.isnan(theta[1:]), _centre(x, has_intercept)
    centred = x - centre
    lengths = np.linalg.norm(centred[:, is_kept], axis=0)
    # Every column, as a combination of the kept ones.
    combinations = np.linalg.lstsq(centred[:, is_kept] / lengths, centred)[0] / lengths[:, None]
    combinations[:, is_kept] = np.eye(len(lengths))
    slopes = np.linalg.lstsq(combinations, theta[1:][is_kept])[0]
    return np.append(theta[0] + centre @ (np.nan_to_num(theta[1:]) - slopes), slopes)


def _centre(x: Floats, has_intercept: bool) -> Floats:
    """Any row serves, and unlike a mean it leaves a constant column at exactly zero."""
    return np.asarray(x[0]) if has_intercept else np.zeros(x.shape[1])
