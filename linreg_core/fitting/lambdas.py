"""Lambdas from the data: by cross-validation for ridge and the lasso, and learned for smooth."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..arrays import EVERY_ROW, Floats
from ..settings import Scaling
from ..solvers.exact.ridge import ridge_path, wide_predictions
from ..solvers.objective.lasso import Lasso
from ..solvers.problem import Problem, Scaler
from ..solvers.shrinking import shrunk_path
from ..solvers.smoothing import learned_diagonal
from ..terms import Design
from .splits import Rounds, Split, by_folds, enough_of

Path = Callable[[Problem, Scaler, Floats], list[Floats]]
_PATH_TOLERANCE = 1e-5
_ENOUGH_HELD_OUT = 2500


def lambda_grid(problem: Problem, scaling: Scaling) -> Floats:
    """Half-decades around the size of XᵀX's diagonal, so that any scaling is covered."""
    scale = Scaler.of(problem, scaling).scale
    diagonal = float(np.mean(problem.squared_deviations / scale**2)) or 1.0
    exponents = np.arange(-2, 3.5, 1) if problem.is_wide else np.arange(-6, 1.5, 0.5)
    return np.array([float(f"{value:.2g}") for value in diagonal * 10.0**exponents])


def lasso_of(problem: Problem, strength: float) -> Lasso:
    """Row weights count against their mean, so that lambda is scikit-learn's alpha."""
    return Lasso(np.zeros(problem.columns), strength * problem.total_weight / problem.rows)


def lasso_grid(problem: Problem, scaling: Scaling, count: int = 16) -> Floats:
    """Down from just above the least lambda that leaves every weight at zero."""
    weighted = problem.weighted(problem.y - problem.y_centre)
    pulls = (problem.x.sums(weighted) - problem.centre * weighted.sum()) / problem.total_weight
    top = 1.06 * float(np.abs(pulls / Scaler.of(problem, scaling).scale).max(initial=0)) or 1.0
    lowest = 1e-2 if problem.is_wide else 1e-3
    return np.array([float(f"{value:.2g}") for value in top * np.geomspace(1, lowest, count)])


def lasso_path(problem: Problem, scaler: Scaler, lambdas: Floats) -> list[Floats]:
    return shrunk_path(problem, scaler, lasso_of(problem, 1.0), lambdas, _PATH_TOLERANCE)


def smooth_diagonal(design: Design, gram: Floats) -> Floats:
    """A block's terms of one kind share a lambda, which leans on that of all terms of the kind."""
    problem, keys = design.problem, []
    for position, block in enumerate(design.blocks):
        # One term says too little of itself to have a lambda of its own.
        keys += [(t.kind, -1 if t.kind in ("line", "product") else position) for t in block.terms]
    groups = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    kinds = {kind: number for number, kind in enumerate(dict.fromkeys(kind for kind, _ in keys))}
    deviations = np.sqrt(gram.diagonal()[:-1].clip(0) / problem.total_weight).tolist()
    units = [t.unit or own or 1.0 for t, own in zip(design.terms, deviations, strict=True)]
    return learned_diagonal(
        problem,
        gram,
        np.array(units),
        np.array([groups[key] for key in keys], np.intp),
        np.array([kinds[kind] for kind, _ in keys], np.intp),
    )


def choose_ridge(design: Design, scaling: Scaling) -> float:
    problem, lambdas = design.problem, lambda_grid(design.problem, scaling)
    if problem.is_wide:
        scaler = Scaler.of(problem, scaling)
        return _best(design, lambdas, partial(from_the_whole, design, scaler, lambdas))
    return _best(design, lambdas, partial(_refitted, design, scaling, lambdas, ridge_path))


def choose_lasso(design: Design, scaling: Scaling) -> float:
    lambdas = lasso_grid(design.problem, scaling)
    return _best(design, lambdas, partial(_refitted, design, scaling, lambdas, lasso_path))


def from_the_whole(design: Design, scaler: Scaler, lambdas: Floats, split: Split) -> Floats:
    """For each lambda, a wide ridge's held-out predictions, in the whole's terms and scaling."""
    own, others = (np.searchsorted(design.rows, rows) for rows in (split.training, split.held_out))
    return np.array(
        [wide_predictions(design.problem, scaler, each, own)[others] for each in lambdas]
    )


def _refitted(
    design: Design, scaling: Scaling, lambdas: Floats, path_of: Path, split: Split
) -> Floats:
    fold = design.relearn(split.training)
    x = fold.encode(split.listings.by_name, EVERY_ROW)
    path = path_of(fold.problem, Scaler.of(fold.problem, scaling), lambdas)
    return np.array([theta[0] + x.times(theta[1:]) for theta in path])


def _best(design: Design, lambdas: Floats, predict: Callable[[Split], Floats]) -> float:
    """By the squared errors of the folds, under the rows' weights."""

    def squares(split: Split) -> Floats:
        errors = predict(split) - design.on_model_scale(design.target.values[split.held_out])
        weights = design.data.weights.values[split.held_out] if design.data.weights else 1
        return np.asarray((errors**2 * weights).sum(axis=1))

    if not (splits := enough_of(by_folds(design.data, design.rows), _ENOUGH_HELD_OUT)):
        return float(lambdas[len(lambdas) // 2])
    return float(lambdas[np.argmin(np.sum(Rounds(splits, squares).results(), axis=0))])
