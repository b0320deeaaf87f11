"""Bias and variance: J on training and held-out rows, against the rows, the degree or lambda."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, TypedDict

import numpy as np

from .. import limits, progress
from ..arrays import Floats, Ints
from ..messages import LinregError
from ..solvers import textbook
from ..solvers.exact.ridge import ridge_path
from ..solvers.exact.solve import estimated_seconds
from ..solvers.problem import Scaler
from ..terms import Design
from .folds import FOLDS, fold_numbers
from .listings import Listings
from .model import Model
from .training import Training

Along = Literal["rows", "degree", "lambda"]
# The held-out rows as a design's matrix, and their targets on its scale.
HeldOutRows = Callable[[Design], tuple[Floats, Floats]]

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
    splits = [(design, _rows_of(validation))] if validation else list(_folds(design))
    values = _values(model, along, min(len(part.rows) for part, _ in splits))
    held_out, training = [], []
    for position, (part, rows) in enumerate(splits):
        with progress.part("Tracing the curve", position, len(splits)):
            costs = np.array(list(_costs(part, along, values, rows))).reshape(-1, 2)
        training.append(costs[:, 0])
        held_out.append(costs[:, 1])
    if along != "rows" and not validation:
        training = [np.array([own for own, _ in _costs(design, along, values, None)])]
    weights = None if validation else [len(design.rows) - len(part.rows) for part, _ in splits]
    means = np.mean(training, axis=0), np.average(held_out, axis=0, weights=weights)
    return [
        {"at": at, "training": float(own), "held_out": float(other)}
        for at, own, other in zip(values, *means, strict=True)
        if np.isfinite(own + other)
    ]


def with_true_prices(listings: Listings, design: Design) -> Listings | None:
    """The listings, if enough of them have a target to serve as a validation set."""
    prices = listings.find(design.target)
    is_enough = prices and np.count_nonzero(~np.isnan(prices.values) & ~listings.unusable) >= 3
    return listings if is_enough else None


def _rows_of(listings: Listings) -> HeldOutRows:
    def rows(design: Design) -> tuple[Floats, Floats]:
        prices = listings.find(design.target)
        assert prices
        with np.errstate(all="ignore"):
            x, y = design.matrix(listings.houses), design.on_model_scale(prices.values)
        is_known = np.isfinite(y) & np.isfinite(x).all(axis=1) & ~listings.unusable
        return x[is_known], y[is_known]

    return rows


def _folds(design: Design) -> Iterator[tuple[Design, HeldOutRows]]:
    numbers = fold_numbers(len(design.rows))
    for fold in range(min(FOLDS, len(numbers))):

        def rows(part: Design, fold: int = fold) -> tuple[Floats, Floats]:
            out = design.rows[numbers == fold]
            return part.matrix(part.sales, out), part.on_model_scale(part.target.values[out])

        yield design.relearn(design.rows[numbers != fold]), rows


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


def _costs(
    design: Design, along: Along, values: list[float], rows: HeldOutRows | None
) -> Iterator[tuple[float, float]]:
    """For each value, J on the design's own rows and on the held-out ones."""

    def both(fitted: Design, thetas: list[Floats]) -> Iterator[tuple[float, float]]:
        own = fitted.problem.x, fitted.problem.y
        other = rows(fitted) if rows else own
        return ((_cost(*own, theta), _cost(*other, theta)) for theta in thetas)

    def solved(used: Ints, **changes: object) -> Iterator[tuple[float, float]]:
        settings = design.settings.changed(**changes)
        try:
            fitted = Design.learn(design.target, design.columns, used, settings)
            return both(fitted, [Training(fitted, settings).solution.value.theta])
        except LinregError:
            return iter([(np.nan, np.nan)])

    if along == "lambda":
        yield from solved(design.rows, ridge=0.0)
        # A copy, so that its matrix is freed before the next fold's is made.
        fitted = design.relearn(design.rows)
        scaler = Scaler.of(fitted.problem, design.settings.scaling)
        yield from both(fitted, ridge_path(fitted.problem, scaler, np.array(values[1:])))
    elif along == "degree":
        for degree in values:
            yield from solved(design.rows, degree=degree)
    else:
        for count in values:
            yield from solved(design.rows[: int(count)])


def _cost(x: Floats, y: Floats, theta: Floats) -> float:
    if not len(y):
        return np.nan
    with np.errstate(all="ignore"):
        return textbook.cost(x, y - theta[0], theta[1:], np.zeros(x.shape[1]))
