"""How far predictions are from the true values."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Figure, Floats, median


@dataclass(frozen=True)
class Errors:
    rmse: Figure
    mean_absolute: Figure
    # Shares of the true value; NaN unless every true value is positive, and none is a logarithm.
    median_share: Figure
    mean_share: Figure


def errors_of(actual: Floats, predicted: Floats, are_logs: bool = False) -> Errors:
    with np.errstate(over="ignore", invalid="ignore"):
        gaps = np.abs(predicted - actual)
        shares = gaps / actual if (actual > 0).all() and not are_logs else np.full(1, np.nan)
        return Errors(
            *map(float, (np.sqrt(np.mean(gaps**2)), gaps.mean(), median(shares), shares.mean()))
        )
