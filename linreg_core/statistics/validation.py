"""Cross-validation. Medians, levels, knots, scaling and lambda come from training folds only."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .. import progress
from ..arrays import Floats, Ints, median, shuffled
from ..design import Design
from ..reading import Column
from ..settings import Settings
from ..solvers.normal import ridge_path
from ..solvers.problem import Problem, Scaler
from ..solvers.triangular import times

FOLDS = 5


class Errors(NamedTuple):
    rmse: float
    mean_absolute: float
    # Shares of the true value; NaN unless every true value is positive.
    median_share: float
    mean_share: float


def errors_of(actual: Floats, predicted: Floats) -> Errors:
    with np.errstate(over="ignore", invalid="ignore"):
        gaps = np.abs(predicted - actual)
        shares = gaps / actual if (actual > 0).all() else np.full(1, np.nan)
        return Errors(
            *map(float, (np.sqrt(np.mean(gaps**2)), gaps.mean(), median(shares), shares.mean()))
        )


def fold_numbers(count: int) -> Ints:
    return shuffled(count) % FOLDS


def each_fold(rows: Ints, predict: Callable[[Ints, Ints], Floats]) -> Floats:
    """Joins `predict(training, held_out)` over the folds; its last axis follows `held_out`."""
    numbers = fold_numbers(len(rows))
    parts = []
    for fold in range(min(FOLDS, len(rows))):
        with progress.part("Cross-validating", fold, FOLDS):
            parts.append(predict(rows[numbers != fold], rows[numbers == fold]))
    return np.concatenate(parts, axis=-1)[..., np.argsort(np.argsort(numbers, kind="stable"))]


def lambda_grid(problem: Problem, scaler: Scaler) -> Floats:
    """Half-decades around the size of XᵀX's diagonal, so that any scaling is covered."""
    diagonal = float(np.mean(problem.squared_deviations / scaler.scale**2)) or 1.0
    exponents = np.arange(-2, 3.5, 1) if problem.is_wide else np.arange(-6, 1.5, 0.5)
    return np.array([float(f"{value:.2g}") for value in diagonal * 10.0**exponents])


def path_predictions(
    target: Column, features: Sequence[Column], rows: Ints, settings: Settings, lambdas: Floats
) -> Floats:
    """Held-out predictions on the model's scale: a row of them for each lambda."""

    def predict(training: Ints, held_out: Ints) -> Floats:
        design = Design.learn(target, features, training, settings)
        problem = design.problem(training)
        x = design.matrix(features, held_out)
        path = ridge_path(problem, Scaler.of(problem, settings.scaling), lambdas)
        return np.array([theta[0] + times(x, theta[1:]) for theta in path])

    return each_fold(rows, predict)


def choose_lambda(design: Design, problem: Problem, rows: Ints, settings: Settings) -> float:
    lambdas = lambda_grid(problem, Scaler.of(problem, settings.scaling))
    if len(rows) < 3:
        return float(lambdas[len(lambdas) // 2])
    predictions = path_predictions(design.target, design.columns, rows, settings, lambdas)
    return float(lambdas[np.argmin(((predictions - problem.y) ** 2).sum(axis=1))])


def held_out_margin(residuals: Floats) -> float:
    """The error that 95% of new rows stay within (split conformal); NaN below 19 rows."""
    rank = int(np.ceil(0.95 * (len(residuals) + 1)))
    return float(np.sort(np.abs(residuals))[rank - 1]) if rank <= len(residuals) else np.nan


def held_out_coverage(residuals: Floats) -> float:
    """The share of rows inside a margin that was set without their fold."""
    numbers = fold_numbers(len(residuals))
    margins = np.array([held_out_margin(residuals[numbers != fold]) for fold in range(FOLDS)])
    return (
        np.nan if np.isnan(margins).any() else float((np.abs(residuals) <= margins[numbers]).mean())
    )
