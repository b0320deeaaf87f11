"""The Diagnostics view."""

from typing import TypedDict, cast

import numpy as np

from ..arrays import Ints, spread
from ..fitting.curve import Along, CurvePoint, curve
from ..statistics.diagnostics import influence, normal_scores
from ..statistics.errors import Errors
from ..valuing.valuation import measured_coverage, uses_held_out_errors
from .plain import MOST_POINTS
from .workspace import Workspace

_EXTREMES = 100


class Point(TypedDict):
    line: int
    fitted: float
    residual: float
    standardised: float | None
    score: float | None
    leverage: float | None
    cook: float | None


class Diagnostics(TypedDict):
    points: list[Point]
    notable: Ints
    has_influence: bool
    fully_leveraged: int


class Validation(TypedDict):
    training: Errors
    held_out: Errors | None
    coverage: float | None
    classical: bool


class Curve(TypedDict):
    along: Along
    # True where the held-out rows are the list's, and false for the folds.
    is_of_list: bool
    points: list[CurvePoint]


def error_curve(work: Workspace, along: Along) -> Curve:
    listings = work.priced_listings
    points = curve(work.model, along, listings)
    return {"along": along, "is_of_list": listings is not None, "points": points}


def diagnostics(work: Workspace) -> Diagnostics:
    model, estimate = work.model, work.model.estimate
    residuals = estimate.residuals
    found = influence(estimate.inference) if estimate.inference else None
    # A sample of the rows would lose the very ones that these charts are for.
    rankings = [np.argsort(-np.abs(residuals))]
    if found:
        rankings += [np.argsort(-found.leverage), np.argsort(-found.cooks_distance)]
    chosen = np.zeros(model.rows_used, dtype=bool)
    chosen[spread(model.rows_used, MOST_POINTS)] = True
    for ranking in rankings:
        chosen[ranking[:_EXTREMES]] = True
    rows = np.flatnonzero(chosen)
    columns = {
        "line": model.table.lines[model.rows[rows]],
        "fitted": (estimate.problem.y - residuals)[rows],
        "residual": residuals[rows],
        "standardised": (found.standardised if found else residuals / (residuals.std() or 1))[rows],
        "score": normal_scores(found.standardised if found else residuals, rows),
        "leverage": found.leverage[rows] if found else np.full(len(rows), np.nan),
        "cook": found.cooks_distance[rows] if found else np.full(len(rows), np.nan),
    }
    by_row = zip(*(column.tolist() for column in columns.values()), strict=True)
    points = [cast(Point, dict(zip(columns, values, strict=True))) for values in by_row]
    return {
        "points": points,
        "notable": model.table.lines[model.rows[rankings[-1][:5]]],
        "has_influence": found is not None,
        "fully_leveraged": int(np.isnan(found.cooks_distance).sum()) if found else 0,
    }


def validation(work: Workspace) -> Validation:
    model, held_out = work.model, work.model.held_out
    return {
        "training": model.errors(model.estimate.residuals),
        "held_out": model.errors(held_out.residuals) if held_out else None,
        "coverage": measured_coverage(model),
        "classical": not uses_held_out_errors(model),
    }
