"""Bias and variance: J on training and held-out rows, against the rows, the degree or lambda."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, TypedDict

import numpy as np

from .. import limits, progress
from ..arrays import EVERY_ROW, Floats, Ints, evenly_spaced, sum_of_squares
from ..fitting.lambdas import lasso_grid, lasso_path
from ..fitting.listings import Listings
from ..fitting.model import Model
from ..fitting.splits import Rounds, Split, enough_of
from ..fitting.training import Training
from ..messages import LinregError
from ..settings import Options
from ..solvers.exact.ridge import ridge_path
from ..solvers.exact.solve import estimated_seconds
from ..solvers.problem import Problem, Scaler
from ..terms import Dataset, Design
from .held_out import Sold, Validation

Along = Literal["rows", "degree", "lambda"]
# The held-out rows, in a design's terms.
HeldOutRows = Callable[[Design], Problem]

_HIGHEST_DEGREE = 10
_MOST_SECONDS_A_FIT = 0.3
_ENOUGH_HELD_OUT, _MOST_HELD_OUT, _MOST_ROWS_BY_DEGREE = 500, 10_000, 20_000


class CurvePoint(TypedDict):
    at: float
    # Without the penalty, and by the normal equation whatever the method.
    training: float
    held_out: float


def curve_splits(validation: Validation, along: Along, sold: Sold | None) -> list[Split]:
    """A curve is many fits, so a large table gives it a share of its folds and rows."""
    splits = validation.splits(validation.scheme(sold), sold)
    most = _MOST_ROWS_BY_DEGREE if along == "degree" else validation.model.rows_used
    return [
        replace(
            split,
            training=split.training[evenly_spaced(len(split.training), most)],
            held_out=split.held_out[evenly_spaced(len(split.held_out), _MOST_HELD_OUT)],
        )
        for split in enough_of(splits, _ENOUGH_HELD_OUT)
    ]


def curve(
    validation: Validation, along: Along, sold: Sold | None, *, scales_once: bool
) -> list[CurvePoint]:
    """On the model's own choice of held-out rows. What cannot be fitted is absent.

    A point along the rows is the model that those rows alone would give. With `scales_once` it
    has the terms and the scaling of all the training rows, as in a course's exercise.
    """
    model, design = validation.model, validation.design
    penalty = {"lasso" if model.options.lasso else "ridge": model.estimate.training.strength}
    options = model.options.changed(**penalty)
    if not (splits := curve_splits(validation, along, sold)):
        return []
    values = _values(model, along, min(len(split.training) for split in splits))

    def trace(split: Split) -> Floats:
        held_out = partial(_problem_of, split.listings)
        fitted = design.relearn(split.training)
        if along == "rows" and scales_once:
            return _costs_scaled_once(fitted, options, values, held_out(fitted))
        return _costs(fitted, options, along, values, held_out)

    own, held_out = np.array(Rounds(splits, trace).results()).transpose(2, 0, 1)
    # Only a curve along the rows needs its training J from each fold's own rows.
    is_own = along == "rows" or len(splits) == 1
    training = own.mean(axis=0) if is_own else _costs(design, options, along, values, None)[:, 0]
    others = np.average(held_out, axis=0, weights=[len(split.held_out) for split in splits])
    return [
        {"at": at, "training": on_own, "held_out": on_others}
        for at, on_own, on_others in zip(values, training.tolist(), others.tolist(), strict=True)
        if np.isfinite(on_own + on_others)
    ]


def _problem_of(listings: Listings, design: Design) -> Problem:
    """Without the rows that have no value, such as those with no log."""
    columns, prices = listings.by_name, listings.by_name[design.target.name]
    every = design.problem_of(columns, prices, EVERY_ROW)
    is_known = np.isfinite(every.x.times(np.ones(every.columns)))
    return every if is_known.all() else design.problem_of(columns, prices, np.flatnonzero(is_known))


def _values(model: Model, along: Along, rows: int) -> list[float]:
    if along == "lambda" and model.options.lasso:
        return [0.0, *lasso_grid(model.design.problem, model.options.scaling)[::-1].tolist()]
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
    terms = len(model.design.terms) + numbers * (degree - model.spec.degree)
    # High powers nearly repeat each other, and need the far slower QR of every term.
    low = estimated_seconds(rows, numbers * degree + 10) + estimated_seconds(terms, terms)
    seconds = low if degree <= 3 else 20 * estimated_seconds(rows, terms)
    return degree == 1 or (seconds <= _MOST_SECONDS_A_FIT and rows * terms <= limits.CELLS)


def _costs(
    design: Design, options: Options, along: Along, values: list[float], rows: HeldOutRows | None
) -> Floats:
    """For each value, J on the design's own rows and on the held-out ones."""
    done, is_plain = itertools.count(), not options.is_penalised

    def both(fitted: Design, thetas: list[Floats]) -> list[tuple[float, float]]:
        other = rows(fitted) if rows else fitted.problem
        return [(_cost(fitted.problem, theta), _cost(other, theta)) for theta in thetas]

    def solved(data: Dataset, used: Ints, own: Options = options) -> tuple[float, float]:
        progress.report("Tracing the curve", next(done) / len(values))
        try:
            fitted = Design.learn(data, used, for_predictions=along == "degree" and is_plain)
            if along == "rows" and _has_lost_powers(fitted, design):
                return np.nan, np.nan
            return both(fitted, [Training(fitted, own).solution.theta])[0]
        except LinregError:
            return np.nan, np.nan

    if along == "lambda":
        scaler = Scaler.of(design.problem, options.scaling)
        path_of = lasso_path if options.lasso else ridge_path
        path = path_of(design.problem, scaler, np.array(values[1:]))
        plain = options.changed(ridge=0.0, lasso=0.0, smooth=False, loss="squared")
        data = replace(design.data, spec=replace(design.data.spec, options=plain))
        costs = [solved(data, design.rows, plain), *both(design, path)]
    elif along == "degree":
        costs = [solved(_of_degree(design.data, int(degree)), design.rows) for degree in values]
    else:
        costs = [solved(design.data, design.rows[: int(count)]) for count in values]
    return np.array(costs).reshape(-1, 2)


def _costs_scaled_once(
    design: Design, options: Options, counts: list[float], held_out: Problem
) -> Floats:
    """For each count of first rows, J on those and on the held-out rows."""
    scaler = Scaler.of(design.problem, options.scaling)
    costs = np.full((len(counts), 2), np.nan)
    for position, count in enumerate(counts):
        progress.report("Tracing the curve", position / len(counts))
        first = replace(design, rows=design.rows[: int(count)])
        if options.is_penalised or count >= len(design.terms) + design.intercept:
            theta = Training(first, options, given_scaler=scaler).solution.theta
            costs[position] = _cost(first.problem, theta), _cost(held_out, theta)
    return costs


def _of_degree(data: Dataset, degree: int) -> Dataset:
    return replace(data, spec=replace(data.spec, degree=degree))


def _has_lost_powers(fitted: Design, whole: Design) -> bool:
    """A number with only two values gets no powers, which makes it another model."""
    pairs = zip(fitted.features, whole.features, strict=True)
    return any(
        few.column.is_numeric and len(few.terms) == 1 < len(all_.terms) for few, all_ in pairs
    )


def _cost(problem: Problem, theta: Floats) -> float:
    with np.errstate(all="ignore"):
        errors = problem.x.times(theta[1:]) - (problem.y - theta[0])
        return sum_of_squares(errors) / (2 * problem.rows) if problem.rows else np.nan
