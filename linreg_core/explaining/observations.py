"""What a fit says of each row that it used. NaN stands for what is undefined."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..statistics.diagnostics import influence, studentised
from .analysis import Analysis


class Observations(NamedTuple):
    # These two are on the model's scale, and by theta alone.
    fitted: Floats
    residual: Floats
    leverage: Floats
    studentised: Floats
    cooks: Floats


def observations(model: Analysis) -> Observations:
    estimate, none = model.estimate, np.full(model.rows_used, np.nan)
    residuals = none if estimate.diverged else estimate.residuals
    fitted = estimate.problem.y - residuals
    if not (inference := estimate.inference):
        return Observations(fitted, residuals, none, none, none)
    found = influence(inference)
    external = studentised(inference, found.standardised)
    return Observations(fitted, residuals, found.leverage, external, found.cooks_distance)


def held_out_by_row(model: Analysis) -> Floats:
    """For each row of the table, in the target's units. The folds hold every row out once."""
    values = np.full(len(model.table), np.nan)
    if folds := model.folds:
        values[folds.rows] = folds.values
    return values
