"""What each row says about the fit."""

from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from .inference import Inference

_MOST_SUSPECTS = 60
# A standardised residual.
_OUTLIER = 2.8
# In standard errors, and as a share of the weight itself.
_FAR_SHIFT, _LARGE_SHIFT = 2, 0.1


class Influence(NamedTuple):
    leverage: Floats
    standardised: Floats
    cooks_distance: Floats


def influence(inference: Inference) -> Influence:
    leverage = inference.problem.weighted(inference.leverage(inference.problem.x))
    return _influence(inference, leverage, inference.whitened)


def _influence(inference: Inference, leverage: Floats, residuals: Floats) -> Influence:
    """A row of leverage 1 is fitted exactly whatever its price, so its other two are NaN."""
    leverage = np.minimum(leverage, 1)
    unexplained = np.where(leverage < 1 - 1e-9, 1 - leverage, np.nan)
    standardised = residuals / np.sqrt(inference.variance * unexplained)
    return Influence(
        leverage, standardised, standardised**2 * leverage / (inference.rank * unexplained)
    )


def studentised(inference: Inference, standardised: Floats) -> Floats:
    """Each residual against the error of a fit without its row. NaN under a robust loss."""
    rest = inference.df - standardised**2
    is_defined = (rest > 0) & (inference.df > 1) & inference.loss.is_quadratic
    return np.asarray(
        standardised * np.sqrt((inference.df - 1) / np.where(is_defined, rest, np.nan))
    )


def deciding_row(inference: Inference, is_slope: Flags) -> int | None:
    """An outlier that alone moves theta far: as a whole, or in one of the weights `is_slope`."""
    rows = _suspects(inference)
    residuals = inference.whitened[rows]
    leverage, shifts = inference.shifts(rows)
    found = _influence(inference, leverage, residuals)
    notable = np.fmax(_FAR_SHIFT * inference.se[1:], _LARGE_SHIFT * np.abs(inference.theta[1:]))
    decides = (found.cooks_distance > 1) | ((np.abs(shifts) > notable) & is_slope).any(axis=1)
    decides &= np.abs(found.standardised) > _OUTLIER
    return int(rows[decides][found.cooks_distance[decides].argmax()]) if decides.any() else None


def _suspects(inference: Inference) -> Ints:
    """In a long table, such a row has one of the largest residuals or ends a column's range."""
    sizes = np.abs(inference.whitened)
    if len(sizes) <= _MOST_SUSPECTS:
        return np.arange(len(sizes))
    columns = [column.values for column in inference.problem.x.dense.values()][:_MOST_SUSPECTS]
    ends = [int(end) for values in columns for end in (values.argmin(), values.argmax())]
    largest = np.argpartition(sizes, -_MOST_SUSPECTS)[-_MOST_SUSPECTS:].tolist()
    return np.array(sorted({*ends, *largest}), np.intp)


def normal_scores(values: Floats, wanted: Ints) -> Floats:
    """Where the `wanted` values would lie if all were normal (Blom's positions)."""
    # Imported late: theta does not need it, and start-up time counts.
    from statistics import NormalDist

    count = np.count_nonzero(~np.isnan(values))
    ranks = np.empty(len(values))
    ranks[np.argsort(values)] = np.arange(1, len(values) + 1)
    quantile = NormalDist().inv_cdf
    shares = ((ranks[wanted] - 0.375) / (count + 0.25)).tolist()
    return np.array([quantile(share) if share < 1 else np.nan for share in shares])
