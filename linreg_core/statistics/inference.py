"""Standard errors and what follows from them. Arrays by term start with the intercept."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..solvers.factor import Factor
from ..solvers.problem import Problem
from .distributions import f_tail, t_critical, t_two_sided


def total_squares(problem: Problem) -> float:
    """About the mean, or about zero without an intercept."""
    centred = problem.y - problem.y_centre
    return float(centred @ centred)


def is_exact(problem: Problem, residuals: Floats) -> bool:
    """True when the residuals are no more than the rounding of y."""
    return bool(
        residuals @ residuals <= 1e-30 * (problem.y @ problem.y) + 1e-27 * total_squares(problem)
    )


@dataclass(frozen=True, eq=False)
class Inference:
    problem: Problem
    factor: Factor
    theta: Floats
    residuals: Floats

    @property
    def rank(self) -> int:
        return len(self.factor.q) + self.problem.intercept

    @property
    def df(self) -> int:
        return self.problem.rows - self.rank

    @cached_property
    def variance(self) -> float:
        return float(self.residuals @ self.residuals) / self.df

    def leverage(self, x: Floats) -> Floats:
        """xᵀ(XᵀX)⁻¹x for each row of `x`."""
        problem, factor = self.problem, self.factor
        leverage = np.full(len(x), problem.intercept / problem.rows)
        for start in range(0, len(x), 1024):
            unit = ((x[start : start + 1024] - problem.centre) / factor.lengths)[:, factor.kept]
            rotated = np.einsum("ij,jk->ik", np.ascontiguousarray(unit), factor.inverse)
            leverage[start : start + 1024] += np.einsum("ik,ik->i", rotated, rotated)
        return leverage

    @cached_property
    def se(self) -> Floats:
        at_zero = self.leverage(np.zeros((1, self.problem.columns)))
        weights = self._by_column(self.factor.inflation) / self.factor.lengths**2
        factors: Floats = np.append(at_zero if self.problem.intercept else np.nan, weights)
        return np.sqrt(self.variance * factors)

    @property
    def t(self) -> Floats:
        return self.theta / self.se

    @cached_property
    def p(self) -> Floats:
        return np.array([t if np.isnan(t) else t_two_sided(t, self.df) for t in self.t.tolist()])

    @property
    def margins(self) -> Floats:
        """Half the width of each 95% confidence interval."""
        return t_critical(self.df) * self.se

    @property
    def vif(self) -> Floats:
        return np.append(np.nan, self._by_column(self.factor.inflation))

    @property
    def adjusted_r_squared(self) -> float:
        rows = self.problem.rows - self.problem.intercept
        return 1 - self.variance * rows / total_squares(self.problem)

    @property
    def f_test(self) -> tuple[float, float]:
        """F against the model with no features, and its p."""
        if not (weights := len(self.factor.q)):
            return np.nan, np.nan
        f = float(self.factor.q @ self.factor.q) / weights / self.variance
        return f, f_tail(f, weights, self.df)

    def prediction_margins(self, x: Floats) -> Floats:
        return t_critical(self.df) * np.sqrt(self.variance * (1 + self.leverage(x)))

    def _by_column(self, of_kept: Floats) -> Floats:
        values = np.full(self.problem.columns, np.nan)
        values[self.factor.kept] = of_kept
        return values
