"""Bias and variance: J on training and held-out rows, against the rows, the degree or lambda."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, TypedDict

import numpy as np

from .. import limits
from ..arrays import EVERY_ROW, Floats, Ints
from ..messages import LinregError
from ..solvers.exact.ridge import ridge_path
from ..solvers.exact.solve import estimated_seconds
from ..solvers.problem import Problem, Scaler
from ..terms import Design
from .folds import Folds
from .listings import Listings
from .model import Model
from .training import Training

Along = Literal["rows", "degree", "lambda"]
# The held-out rows, in a design's terms.
HeldOutRows = Callable[[Design], Problem]

_HIGHEST_DEGREE = 10
_MOST_SECONDS_A_FIT = 0.3


class CurvePoint(TypedDict):
    at: float
    # Without the penalty, and by the normal equation whatever the method.
    training: float
    held_out: float


def curve(model: Model, along: Along, validation: Listings | None) -> list[CurvePoint]:
    """Held-out rows are `validation`, or else the folds. What cannot be fitted is absent."""
    # With the model's own lambda and scaling, which a cached design may predate.
    design = replace(model.design, settings=model.settings.changed(ridge=model.estimate.ridge))
    if validation:
        values = _values(model, along, len(design.rows))
        costs = _costs(design, along, values, partial(_priced, validation))
    else:
        values, costs = _by_folds(model, design, along)
    return [
        {"at": at, "training": own, "held_out": other}
        for at, (own, other) in zip(values, costs.tolist(), strict=True)
        if np.isfinite(own + other)
    ]


def _by_folds(model: Model, design: Design, along: Along) -> tuple[list[float], Floats]:
    def trace(fold: Design, held_out: Ints) -> Floats:
        return _costs(fold, along, values, lambda d: d.problem_of(d.sales, d.target, held_out))

    folds = Folds(design, trace)
    values = _values(model, along, len(design.rows) - int(folds.sizes.max()))
    own, held_out = np.array(folds.by_fold()).transpose(2, 0, 1)
    # Only a curve along the rows needs its training J from the folds' own rows.
    training = own.mean(axis=0) if along == "rows" else _costs(design, along, values, None)[:, 0]
    return values, np.column_stack([training, np.average(held_out, axis=0, weights=folds.sizes)])


def with_true_prices(listings: Listings, design: Design) -> Listings | None:
    """The listings, if enough of them have a target to serve as a validation set."""
    prices = listings.find(design.target)
    is_enough = prices and np.count_nonzero(~np.isnan(prices.values) & ~listings.unusable) >= 3
    return listings if is_enough else None


def _priced(listings: Listings, design: Design) -> Problem:
    prices = listings.find(design.target)
    assert prices
    with np.errstate(all="ignore"):
        every = design.problem_of(listings.houses, prices, EVERY_ROW)
    is_known = np.isfinite(every.y) & np.isfinite(every.x[:]).all(axis=1) & ~listings.unusable
    return design.problem_of(listings.houses, prices, np.flatnonzero(is_known))


def _values(model: Model, along: Along, rows: int) -> list[float]:
    if along == "lambda":
        steps = (float(f"{lead}e{power}") for power in range(-3, 9) for lead in (1, 3))
        return [0.0, *(each for each in steps if each <= max(10, 3 * rows))]
    if along == "degree":
        return [n for n in range(1, _HIGHEST_DEGREE + 1) if _is_affordable(model, n, rows)]
    if rows <= 60:
        return list(range(2, rows + 1))
    fewest = min(2 * len(model.design.terms) + 2, rows / 4)
    return sorted({round(count) for count in np.geomspace(fewest, rows, 14).tolist()})


def _is_affordable(model: Model, degree: int, rows: int) -> bool:
    numbers = sum(column.is_numeric for column in model.design.columns)
    terms = len(model.design.terms) + numbers * (degree - model.settings.degree)
    # High powers nearly repeat each other, and need the far slower QR.
    seconds = estimated_seconds(rows, terms) * (1 if degree <= 3 else 20)
    return seconds <= _MOST_SECONDS_A_FIT and rows * terms <= limits.CELLS


def _costs(design: Design, along: Along, values: list[float], rows: HeldOutRows | None) -> Floats:
    """For each value, J on the design's own rows and on the held-out ones."""

    def both(fitted: Design, thetas: list[Floats]) -> list[tuple[float, float]]:
        other = rows(fitted) if rows else fitted.problem
        return [(_cost(fitted.problem, theta), _cost(other, theta)) for theta in thetas]

    def solved(used: Ints, **changes: object) -> tuple[float, float]:
        settings = design.settings.changed(**changes)
        try:
            fitted = Design.learn(design.target, design.columns, used, settings)
            return both(fitted, [Training(fitted, settings).solution.value.theta])[0]
        except LinregError:
            return np.nan, np.nan

    if along == "lambda":
        scaler = Scaler.of(design.problem, design.settings.scaling)
        path = ridge_path(design.problem, scaler, np.array(values[1:]))
        costs = [solved(design.rows, ridge=0.0), *both(design, path)]
    elif along == "degree":
        costs = [solved(design.rows, degree=degree) for degree in values]
    else:
        costs = [solved(design.rows[: int(count)]) for count in values]
    return np.array(costs).reshape(-1, 2)


def _cost(problem: Problem, theta: Floats) -> float:
    with np.errstate(all="ignore"):
        return problem.cost(theta, np.zeros(problem.columns)) if problem.rows else np.nan
