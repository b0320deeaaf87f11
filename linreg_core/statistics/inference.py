"""Standard errors and what follows from them. Arrays by term start with the intercept."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Flags, Floats, Ints, sum_of_squares, times
from ..settings import USUAL_LEVEL, StandardErrors
from ..solvers.exact.factor import Factor
from ..solvers.exact.triangular import add_upper_gram, cholesky, solve_gram
from ..solvers.matrix import Matrix
from ..solvers.objective import Loss
from ..solvers.problem import Problem
from .distributions import f_tail, t_critical, t_two_sided
from .rotation import Rotation, squared_lengths

_EXACT, _MOST_UNSEEN = 1e-9, 0.05


@dataclass(frozen=True, eq=False)
class Inference:
    """It works in the rotated coordinates Q = XR⁻¹, where (XᵀX)⁻¹ is the identity."""

    problem: Problem
    factor: Factor
    theta: Floats
    residuals: Floats
    errors: StandardErrors = "classical"
    # Each row's cluster, numbered from 0. They take the place of `errors`.
    clusters: Ints | None = None
    loss: Loss = field(default_factory=Loss)
    level: float = USUAL_LEVEL

    @property
    def rank(self) -> int:
        return len(self.factor.q) + self.problem.intercept

    @property
    def df(self) -> int:
        return self.problem.rows - self.rank

    @property
    def test_df(self) -> float:
        """A robust loss has only a large-sample theory, and so uses the normal distribution."""
        if self.clusters is not None:
            return int(self.clusters.max())
        return self.df if self.loss.is_quadratic else math.inf

    @cached_property
    def whitened(self) -> Floats:
        """The residuals, made alike in variance by the rows' weights."""
        return self.problem.whitened(self.residuals)

    @cached_property
    def _effective(self) -> Floats:
        """Residuals that give least squares' formulas the covariance of this loss (Huber's H1)."""
        if self.loss.is_quadratic:
            return self.whitened
        bends = self.loss.bends(self.whitened)
        correction = 1 + self.rank / len(bends) * bends.var() / bends.mean() ** 2
        slopes = self.whitened * self.loss.robust_weights(self.whitened)
        return np.asarray(correction * slopes / bends.mean())

    @cached_property
    def variance(self) -> float:
        return sum_of_squares(self._effective) / self.df

    def is_exact(self, accuracy: float) -> bool:
        """Whether the residuals are no more than the rounding of y and the solver's `accuracy`."""
        about_mean = np.square(self.factor.y_length)
        about_zero = about_mean + self.problem.total_weight * np.square(self.problem.y_centre)
        return bool(self.variance * self.df <= 1e-30 * about_zero + accuracy**2 * about_mean)

    @cached_property
    def rotation(self) -> Rotation:
        return Rotation.of(self.problem, self.factor)

    def leverage(self, x: Floats | Matrix) -> Floats:
        return self.rotation.leverage(x)

    @cached_property
    def _sandwich(self) -> Floats | None:
        """The covariance in rotated coordinates. None for the classical one, σ² × identity."""
        if self.errors == "classical" and self.clusters is None:
            return None
        size, rows = len(self.factor.q) + 1, self.problem.rows
        upper = np.zeros((size, size))
        if self.clusters is None:
            for _, scores in self._scores():
                add_upper_gram(upper, np.asfortranarray(scores))
            correction = rows / self.df if self.errors == "hc1" else 1.0
        else:
            by_cluster = np.zeros((int(self.test_df) + 1, size), order="F")
            for some, scores in self._scores():
                np.add.at(by_cluster, self.clusters[some], scores)
            add_upper_gram(upper, by_cluster)
            correction = len(by_cluster) / self.test_df * (rows - 1) / self.df
        return correction * (np.triu(upper) + np.triu(upper, 1).T)

    def _scores(self) -> Iterator[tuple[slice, Floats]]:
        for rows, rotated in self.rotation.blocks(self.problem.x):
            rotated, residuals = self.problem.whitened(rotated, rows), self._effective[rows]
            if self.errors == "hc3" and self.clusters is None:
                # A row of leverage 1 has no residual, and adds nothing.
                unexplained = 1 - squared_lengths(rotated)
                residuals = residuals / np.where(unexplained > _EXACT, unexplained, np.inf)
            yield rows, rotated * residuals[:, None]

    @cached_property
    def _blind(self) -> Floats:
        """Directions, as rows, that one row or one cluster fits alone.

        Its residuals cancel along them whatever its errors were, so a sandwich sees no error there.
        """
        found = [np.zeros((0, len(self.factor.q) + 1))]
        if self._sandwich is None:
            return found[0]
        problem = self.problem
        groups = np.arange(problem.rows) if self.clusters is None else self.clusters
        leverage = problem.weighted(self.leverage(problem.x))
        order = np.argsort(groups, kind="stable")
        ends = np.append(0, np.cumsum(np.bincount(groups)))
        for group in np.flatnonzero(np.bincount(groups, leverage) > 1 - _EXACT).tolist():
            rows = order[ends[group] : ends[group + 1]]
            rotated = problem.whitened(self.rotation.rotated(problem.x[rows]), rows)
            _, sizes, directions = np.linalg.svd(rotated, full_matrices=False)
            found.append(directions[sizes > 1 - _EXACT])
        return np.vstack(found)

    def _is_unseen(self, rotated: Floats) -> Flags:
        """Whether a real part of each estimate's variance lies where the sandwich is blind."""
        unseen = squared_lengths(np.einsum("ij,kj->ik", rotated, self._blind))
        return np.asarray(unseen > _MOST_UNSEEN * squared_lengths(rotated))

    def _se_of_rotated(self, rotated: Floats) -> Floats:
        if self._sandwich is None:
            return np.sqrt(self.variance * squared_lengths(rotated))
        stretched = np.einsum("ij,jk->ik", rotated, self._sandwich)
        variances: Floats = np.einsum("ik,ik->i", stretched, rotated)
        return np.where(self._is_unseen(rotated), np.nan, np.sqrt(np.maximum(variances, 0)))

    @property
    def critical(self) -> float:
        """Half the width of a confidence interval, in standard errors."""
        return t_critical(self.test_df, self.level)

    def mean_margins(self, x: Floats) -> Floats:
        """Half the width of the confidence interval for the mean of rows with these terms."""
        return self.critical * self._se_of_rotated(self.rotation.rotated(x))

    def contrast_se(self, change: Floats) -> float:
        """The standard error of what this change of the terms is worth."""
        rotated = times(self.rotation.matrix.T, change)
        return float(self._se_of_rotated(rotated[None])[0])

    @cached_property
    def se(self) -> Floats:
        at_zero = self._se_of_rotated(self.rotation.rotated(np.zeros((1, self.problem.columns))))
        inverse = self.factor.inverse
        of_units = self._se_of_rotated(np.column_stack([np.zeros(len(inverse)), inverse]))
        weights = self._by_column(of_units) / self.factor.lengths
        return np.append(at_zero if self.problem.intercept else np.nan, weights)

    @property
    def t(self) -> Floats:
        return self.theta / np.where(self.se > 0, self.se, np.nan)

    @cached_property
    def p(self) -> Floats:
        tails = [t if math.isnan(t) else t_two_sided(t, self.test_df) for t in self.t.tolist()]
        return np.array(tails)

    @property
    def margins(self) -> Floats:
        """Half the width of each confidence interval."""
        return self.critical * self.se

    @property
    def vif(self) -> Floats:
        return np.append(np.nan, self._by_column(self.factor.inflation))

    @property
    def adjusted_r_squared(self) -> float:
        rows = self.problem.rows - self.problem.intercept
        return 1 - sum_of_squares(self.whitened) / self.df * rows / self.problem.total_squares

    @property
    def aic(self) -> float:
        """As statsmodels counts it: the variance is no parameter. NaN under a robust loss."""
        rows, weights = self.problem.rows, self.problem.weights
        if not self.loss.is_quadratic:
            return np.nan
        deviance = rows * (math.log(2 * math.pi * sum_of_squares(self.whitened) / rows) + 1)
        return deviance - (0 if weights is None else float(np.log(weights).sum())) + 2 * self.rank

    @property
    def f_test(self) -> tuple[float, float]:
        """Wald's F against the model with no features, and its p."""
        factor = self.factor
        if not (weights := len(factor.q)):
            return np.nan, np.nan
        rotated = times(factor.upper, (self.theta[1:] * factor.lengths)[factor.independent])
        if self._sandwich is None:
            f = float(rotated @ rotated) / weights / self.variance
        else:
            upper, independent = cholesky(self._sandwich[1:, 1:], smallest=1e-10)
            if not independent.all() or np.isnan(self.se[1:][factor.independent]).any():
                return np.nan, np.nan
            f = float(rotated @ solve_gram(upper, rotated)) / weights
        return f, f_tail(f, weights, self.test_df)

    @property
    def prediction_margin(self) -> float:
        """At no leverage. It is classical: robust errors say nothing of one house's own error."""
        return t_critical(self.df, self.level) * math.sqrt(self.variance)

    def joint_test(self, columns: Ints) -> tuple[float, float]:
        """Wald's F that the terms at these positions are all zero, and its p."""
        factor = self.factor
        wanted = np.zeros(self.problem.columns, dtype=bool)
        wanted[columns] = True
        rows = factor.inverse[wanted[factor.independent]]
        if self._sandwich is None:
            covariance = np.zeros((len(rows), len(rows)))
            add_upper_gram(covariance, math.sqrt(self.variance) * rows.T)
        else:
            stretched = np.einsum("ij,jk->ik", rows, self._sandwich[1:, 1:])
            covariance = np.einsum("ik,jk->ij", stretched, rows)
        upper, independent = cholesky(covariance, smallest=1e-10)
        if (
            not len(rows)
            or not independent.all()
            or np.isnan(self.se[1:][wanted & factor.independent]).any()
        ):
            return np.nan, np.nan
        weights = (self.theta[1:] * factor.lengths)[wanted & factor.independent]
        f = float(weights @ solve_gram(upper, weights)) / len(rows)
        return f, f_tail(f, len(rows), self.test_df)

    def shifts(self, rows: Ints) -> tuple[Floats, Floats]:
        """For some training rows: their leverage, and how far each alone moves each weight."""
        x, residuals = self.problem.x[rows], self.whitened[rows]
        rotated = self.problem.whitened(self.rotation.rotated(x), rows)
        leverage, shifts = squared_lengths(rotated), np.zeros(x.shape)
        left_out = residuals / np.where(leverage < 1 - 1e-9, 1 - leverage, np.inf)
        shifts[:, self.factor.independent] = np.einsum(
            "ik,jk->ij", rotated[:, 1:], self.factor.inverse
        )
        return leverage, shifts * left_out[:, None] / self.factor.lengths

    def _by_column(self, of_kept: Floats) -> Floats:
        values = np.full(self.problem.columns, np.nan)
        values[self.factor.independent] = of_kept
        return values
