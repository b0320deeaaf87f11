"""How far predictions are from the true values."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Figure, Floats, median


@dataclass(frozen=True)
class Errors:
    rmse: Figure
    mean_absolute: Figure
    # Shares of the true value; NaN unless every true value is positive.
    median_share: Figure
    mean_share: Figure


def errors_of(actual: Floats, predicted: Floats) -> Errors:
    with np.errstate(over="ignore", invalid="ignore"):
        gaps = np.abs(predicted - actual)
        shares = gaps / actual if (actual > 0).all() else np.full(1, np.nan)
        return Errors(
            *map(float, (np.sqrt(np.mean(gaps**2)), gaps.mean(), median(shares), shares.mean()))
        )


def held_out_margin(residuals: Floats) -> float:
    """The error that 95% of new rows stay within (split conformal); NaN below 19 rows."""
    rank = int(np.ceil(0.95 * (len(residuals) + 1)))
    return float(np.sort(np.abs(residuals))[rank - 1]) if rank <= len(residuals) else np.nan
