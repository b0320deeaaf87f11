"""Ridge's lambda, chosen by cross-validation."""

from collections.abc import Sequence

import numpy as np

from ..arrays import EVERY_ROW, Floats, Ints
from ..settings import Scaling
from ..solvers.exact.ridge import ridge_path
from ..solvers.problem import Problem, Scaler
from ..terms import Design
from .splits import Rounds, Split, by_folds


def lambda_grid(problem: Problem, scaling: Scaling) -> Floats:
    """Half-decades around the size of XᵀX's diagonal, so that any scaling is covered."""
    scale = Scaler.of(problem, scaling).scale
    diagonal = float(np.mean(problem.squared_deviations / scale**2)) or 1.0
    exponents = np.arange(-2, 3.5, 1) if problem.is_wide else np.arange(-6, 1.5, 0.5)
    return np.array([float(f"{value:.2g}") for value in diagonal * 10.0**exponents])


def ridge_predictions(
    design: Design, splits: Sequence[Split], scaling: Scaling, lambdas: Floats
) -> tuple[Ints, Floats]:
    """The held-out rows in order, and for each lambda their predictions on the model's scale."""

    def predict(split: Split) -> Floats:
        fold = design.relearn(split.training)
        x = fold.encode(split.listings.houses, EVERY_ROW)
        path = ridge_path(fold.problem, Scaler.of(fold.problem, scaling), lambdas)
        return np.array([theta[0] + x.times(theta[1:]) for theta in path])

    rows = np.concatenate([split.held_out for split in splits])
    order = np.argsort(rows)
    return rows[order], np.concatenate(Rounds(splits, predict).results(), axis=1)[:, order]


def choose_lambda(design: Design, scaling: Scaling) -> float:
    lambdas = lambda_grid(design.problem, scaling)
    if not (splits := by_folds(design.choice, design.rows)):
        return float(lambdas[len(lambdas) // 2])
    rows, predictions = ridge_predictions(design, splits, scaling, lambdas)
    errors = predictions - design.on_model_scale(design.target.values[rows])
    return float(lambdas[np.argmin((errors**2).sum(axis=1))])
