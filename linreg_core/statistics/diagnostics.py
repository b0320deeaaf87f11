"""What each row says about the fit."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .inference import Inference


class Influence(NamedTuple):
    leverage: Floats
    standardised: Floats
    cooks_distance: Floats


def influence(inference: Inference) -> Influence:
    """A row of leverage 1 is fitted exactly whatever its price, so its other two are NaN."""
    leverage = np.minimum(inference.leverage(inference.problem.x), 1)
    room = np.where(leverage < 1 - 1e-9, 1 - leverage, np.nan)
    standardised = inference.residuals / np.sqrt(inference.variance * room)
    return Influence(leverage, standardised, standardised**2 * leverage / (inference.rank * room))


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
