"""The points behind a plain least-squares line, so that the page can let a hand move it."""

from typing import TypedDict

import numpy as np

from ..explaining.analysis import Analysis
from ..solvers.descent.run import Run
from .plain import MOST_POINTS, Numbers, Pair


class Line(TypedDict):
    x: Numbers
    y: Numbers
    # The intercept and the slope, in the data's units, where descent's theta is (0, 1).
    unit: Pair


def plain_line(model: Analysis, run: Run) -> Line | None:
    """None unless J is half the mean square of these very points' distances from the line."""
    design, settings = model.design, model.settings
    if len(design.terms) != 1 or not design.intercept or run.objective.size != 2:
        return None
    column = design.features[0].column
    is_straight = column.is_numeric and design.terms[0].is_plain and not design.log_target
    is_plain = settings.loss == "squared" and not (settings.is_penalised or settings.weights)
    if not (is_straight and is_plain) or column.role == "date" or model.rows_used > MOST_POINTS:
        return None
    x = column.values[model.rows]
    if np.isnan(x).any():
        return None
    intercept, slope = run.objective.in_data_units(np.array([0.0, 1.0]))
    return {"x": x, "y": design.target.values[model.rows], "unit": (intercept, slope)}
