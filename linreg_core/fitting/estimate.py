"""Theta by the chosen method, and what follows from it on the training rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Flags, Floats, Ints, median, times
from ..settings import Options
from ..solvers.descent.run import Run, descend
from ..solvers.exact.factor import Factor
from ..solvers.problem import Problem
from ..statistics.inference import Inference
from .training import Training, timed

# What reweighting leaves of an error that is zero, against the mean error.
_ROUNDING = 1e-5


@dataclass(frozen=True, eq=False)
class Estimate:
    training: Training
    options: Options
    # The intercept first, and 0 for a term that is absent or redundant.
    coefficients: Floats
    # None for the normal equation.
    run: Run | None
    seconds: float
    clusters: Ints | None

    @property
    def problem(self) -> Problem:
        return self.training.problem

    @property
    def is_penalised(self) -> bool:
        return self.options.is_penalised

    @property
    def converged(self) -> bool:
        return self.run is None or self.run.status == "converged"

    @property
    def diverged(self) -> bool:
        return self.run is not None and self.run.status == "diverged"

    @property
    def factor(self) -> Factor | None:
        """None where the fit went without the test for redundant terms."""
        has_factor = self.training.has_factor and (self.training.is_small or not self.run)
        return self.training.factor.value if has_factor else None

    @cached_property
    def active(self) -> Flags:
        """Which entries of `coefficients` were fitted."""
        independent = (
            self.factor.independent if self.factor else np.ones(self.problem.columns, dtype=bool)
        )
        return np.append(self.problem.intercept, independent)

    @cached_property
    def residuals(self) -> Floats:
        if not self.run:
            return self.training.solution.residuals
        with np.errstate(over="ignore", invalid="ignore"):
            return self.problem.residuals(self.coefficients)

    @cached_property
    def inference(self) -> Inference | None:
        """None where the formulas do not hold."""
        if not self.factor or self.is_penalised or not self.converged:
            return None
        fit = self.problem, self.factor, self.coefficients, self.residuals
        inference = Inference(
            *fit,
            errors=self.options.errors,
            clusters=self.clusters,
            loss=self.training.objective.loss,
            level=self.options.confidence,
        )
        accuracy = 1e-9 if self.run else 3e-14
        has_errors = inference.df and not self.has_no_scale and not inference.is_exact(accuracy)
        return inference if has_errors else None

    @property
    def has_no_scale(self) -> bool:
        """A robust loss scales errors by their median, which is 0 if most rows fit exactly."""
        if self.training.objective.loss.is_quadratic:
            return False
        sizes = np.abs(self.residuals)
        return bool(median(sizes) <= _ROUNDING * sizes.mean())

    @cached_property
    def covariance(self) -> Inference | None:
        """For leverage and bands. Under ridge, σ²(XᵀX + λ)⁻¹ stands in for the covariance."""
        if not (self.is_penalised and self.converged and self.factor):
            return self.inference
        fit = self.problem, self.factor, self.coefficients, self.residuals
        under_ridge = Inference(*fit, level=self.options.confidence)
        return under_ridge if under_ridge.df > 0 else None

    @cached_property
    def robust_weights(self) -> Floats | None:
        """How much of its weight a robust loss leaves each row."""
        objective = self.training.objective
        return None if objective.loss.is_quadratic else objective.robust_weights(self.residuals)

    def apply(self, x: Floats) -> Floats:
        """Predictions on the model's scale."""
        with np.errstate(over="ignore", invalid="ignore"):
            return float(self.coefficients[0]) + times(x, self.coefficients[1:])


def estimate(training: Training, options: Options, clusters: Ints | None = None) -> Estimate:
    if options.method == "normal":
        minimum, seconds = training.minimum
        return Estimate(training, options, minimum.solution.theta, None, seconds, clusters)
    objective, preparation = training.scaled
    start = starting_theta(training, options)
    run, seconds = timed(lambda: descend(objective, start, options))
    with np.errstate(over="ignore", invalid="ignore"):
        theta = objective.in_data_units(run.theta)
    return Estimate(training, options, theta, run, preparation + seconds, clusters)


def parameter_names(training: Training) -> list[str]:
    """The terms that descent moves."""
    active = training.scaled.value.active
    return [name for name, moves in zip(training.design.names, active, strict=True) if moves]


def starting_theta(training: Training, options: Options) -> Floats:
    start = options.start or {}
    return np.array([start.get(name, 0.0) for name in parameter_names(training)], dtype=float)
