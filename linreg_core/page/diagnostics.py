"""The Diagnostics view."""

from typing import TypedDict, cast

import numpy as np

from ..arrays import Ints, evenly_spaced
from ..explaining.accuracy import Accuracy, accuracy, is_share_meaningful
from ..fitting.splits import Split, by_latest
from ..settings import Intervals
from ..statistics.diagnostics import influence, normal_scores
from ..statistics.errors import Errors
from ..validation.curve import Along, CurvePoint, curve, curve_splits
from ..validation.held_out import Scheme, by_list
from .picture import row_labels
from .plain import MOST_POINTS
from .workspace import Workspace

_EXTREMES = 100


class Point(TypedDict):
    line: int
    label: str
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
    accuracy: Accuracy | None
    has_shares: bool
    intervals: Intervals | None
    # The ways to hold rows out that this table and list allow.
    has_dates: bool
    has_list: bool


class Curve(TypedDict):
    along: Along
    by: Scheme
    points: list[CurvePoint]
    # Where a large table gives only some of its rows: those fitted, and those held out.
    sample: tuple[int, int] | None


def error_curve(work: Workspace, along: Along) -> Curve:
    listings = work.usable_listings
    model = work.model
    if along == "rows" and work.settings.first_rows:
        # A click on this curve takes the first rows, and must leave the rest to click on.
        every_row = work.chosen.changed(first_rows=None)
        model = work.cached("fit", "on every row", lambda: work.branch(every_row).model)
    tests, sold = model.validation, model.test_sales(listings)
    scheme, sizes = tests.scheme(sold), _sizes(curve_splits(tests, along, sold))
    is_whole = sizes == _sizes(tests.splits(scheme, sold))
    points = curve(tests, along, sold, scales_once=work.settings.textbook)
    return {"along": along, "by": scheme, "points": points, "sample": None if is_whole else sizes}


def _sizes(splits: list[Split]) -> tuple[int, int]:
    fitted = min((len(split.training) for split in splits), default=0)
    return fitted, sum(len(split.held_out) for split in splits)


def diagnostics(work: Workspace) -> Diagnostics:
    model, estimate = work.model, work.model.estimate
    residuals = estimate.residuals
    found = influence(estimate.inference) if estimate.inference else None
    # A sample of the rows would lose the very ones that these charts are for.
    rankings = [np.argsort(-np.abs(residuals))]
    if found:
        rankings += [np.argsort(-found.leverage), np.argsort(-found.cooks_distance)]
    chosen = np.zeros(model.rows_used, dtype=bool)
    chosen[evenly_spaced(model.rows_used, MOST_POINTS)] = True
    for ranking in rankings:
        chosen[ranking[:_EXTREMES]] = True
    rows = np.flatnonzero(chosen)
    columns = {
        "line": model.table.lines[model.rows[rows]],
        "label": np.array(row_labels(model.table, model.design.target, model.rows[rows])),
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
    model, held_out, listings = work.model, work.held_out, work.usable_listings
    training = model.errors(model.estimate.residuals)
    errors = held_out.errors() if held_out else None
    return {
        "training": training,
        "held_out": errors,
        "accuracy": accuracy(model, listings),
        "has_shares": is_share_meaningful(model, (errors or training).median_share),
        "intervals": model.ranges.source,
        "has_dates": bool(by_latest(model.data, model.rows)),
        "has_list": bool(by_list(model.rows, model.sold(listings))),
    }
