"""Cross-validation. Medians, levels, knots, scaling and lambda come from training folds only."""

from collections.abc import Callable

import numpy as np

from .. import progress
from ..arrays import Floats, Ints, shuffled
from ..settings import Scaling
from ..solvers.exact.ridge import ridge_path
from ..solvers.problem import Problem, Scaler
from ..statistics.errors import held_out_margin
from ..terms import Design

FOLDS = 5


def fold_numbers(count: int) -> Ints:
    return shuffled(count) % FOLDS


class Folds:
    """The one loop over folds. It can be taken a fold at a time, so that other work gets a turn."""

    def __init__(self, design: Design, work: Callable[[Design, Ints], Floats]) -> None:
        """`work` takes a fold's design and its held-out rows."""
        self._design, self._work = design, work
        self._numbers = fold_numbers(len(design.rows))
        self._parts: list[Floats] = []

    @property
    def sizes(self) -> Ints:
        """How many rows each fold holds out."""
        return np.bincount(self._numbers)

    @property
    def is_done(self) -> bool:
        return len(self._parts) == min(FOLDS, len(self._numbers))

    def advance(self) -> None:
        rows, fold = self._design.rows, len(self._parts)
        with progress.part("Cross-validating", fold, FOLDS):
            training = self._design.relearn(rows[self._numbers != fold])
            self._parts.append(self._work(training, rows[self._numbers == fold]))

    def by_fold(self) -> list[Floats]:
        while not self.is_done:
            self.advance()
        return self._parts

    def predictions(self) -> Floats:
        """In the order of the rows, for work whose last axis follows the held-out rows."""
        order = np.argsort(np.argsort(self._numbers, kind="stable"))
        return np.concatenate(self.by_fold(), axis=-1)[..., order]


def lambda_grid(problem: Problem, scaling: Scaling) -> Floats:
    """Half-decades around the size of XᵀX's diagonal, so that any scaling is covered."""
    scale = Scaler.of(problem, scaling).scale
    diagonal = float(np.mean(problem.squared_deviations / scale**2)) or 1.0
    exponents = np.arange(-2, 3.5, 1) if problem.is_wide else np.arange(-6, 1.5, 0.5)
    return np.array([float(f"{value:.2g}") for value in diagonal * 10.0**exponents])


def ridge_predictions(design: Design, scaling: Scaling, lambdas: Floats) -> Floats:
    """Held-out predictions on the model's scale: a row of them for each lambda."""

    def predict(fold: Design, held_out: Ints) -> Floats:
        x = fold.problem_of(fold.sales, fold.target, held_out).x
        path = ridge_path(fold.problem, Scaler.of(fold.problem, scaling), lambdas)
        return np.array([theta[0] + x.times(theta[1:]) for theta in path])

    return Folds(design, predict).predictions()


def choose_lambda(design: Design, scaling: Scaling) -> float:
    lambdas = lambda_grid(design.problem, scaling)
    if len(design.rows) < 3:
        return float(lambdas[len(lambdas) // 2])
    errors = ridge_predictions(design, scaling, lambdas) - design.problem.y
    return float(lambdas[np.argmin((errors**2).sum(axis=1))])


def held_out_coverage(residuals: Floats) -> float:
    """The share of rows inside a margin that was set without their fold."""
    numbers = fold_numbers(len(residuals))
    margins = np.array([held_out_margin(residuals[numbers != fold]) for fold in range(FOLDS)])
    return (
        np.nan if np.isnan(margins).any() else float((np.abs(residuals) <= margins[numbers]).mean())
    )
