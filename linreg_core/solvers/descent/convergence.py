"""Whether a run has reached the minimum, judged by its own gradient and nothing else."""

import math

import numpy as np

from ...arrays import Floats
from .scaled import ScaledObjective

_EPSILON = float(np.finfo(float).eps)
# An automatic run aims at ten digits in every coefficient; six count as converged.
_AIM, _CONVERGED = 1e-10, 5e-7


class ConvergenceTest:
    def __init__(self, objective: ScaledObjective, alpha: float) -> None:
        self._objective = objective
        # Only for a quadratic J does the curvature bound the distance to the minimum.
        self._flattest = objective.curvature.flattest if objective.whole.is_quadratic else None
        self._first_slope = _length(objective.gradient(np.zeros(objective.size)))
        # Below this share of theta, a gradient is rounding, or too small to move theta.
        self._noise = _EPSILON * max(32 * objective.curvature.steepest, 2 / alpha)
        self._least_slope, self._least_at = math.inf, 0

    def can_stop(self, step: int, theta: Floats, gradient: Floats) -> bool:
        """True at the aim, or when rounding has ended all progress of a converged run."""
        slope = _length(gradient)
        if not self._flattest:
            return slope <= _AIM / 100 * self._first_slope
        if slope < self._least_slope / 2:
            self._least_slope, self._least_at = slope, step
        if slope / self._flattest > _CONVERGED * _length(theta):
            return False
        is_stuck = step - self._least_at > 20 + step / 8 and self._is_noise(theta, slope)
        return is_stuck or self._has_digits(theta, slope / self._flattest, _AIM)

    def has_converged(self, theta: Floats, gradient: Floats) -> bool:
        slope = _length(gradient)
        if not self._flattest:
            return slope <= _AIM * self._first_slope
        # The minimum cannot be further away than the slope over the flattest curvature.
        distance = slope / self._flattest
        # A coefficient that is as good as zero never gets digits of its own.
        is_as_near_as_can_be = self._is_noise(theta, slope)
        if is_as_near_as_can_be and distance <= _CONVERGED * _length(theta):
            return True
        return self._has_digits(theta, distance, _CONVERGED)

    def _is_noise(self, theta: Floats, slope: float) -> bool:
        return slope <= self._noise * _length(theta)

    def _has_digits(self, theta: Floats, distance: float, tolerance: float) -> bool:
        """In every coefficient, scaled and in the data's units."""
        if distance > tolerance * np.abs(theta).min(initial=math.inf):
            return False
        scaler = self._objective.scaler
        # The intercept in the data's units collects the error of every weight.
        reach = math.hypot(1, _length(scaler.shift / scaler.scale))
        intercept = self._objective.in_data_units(theta)[0]
        return not self._objective.active[0] or bool(distance * reach <= tolerance * abs(intercept))


def _length(vector: Floats) -> float:
    return math.sqrt(vector @ vector)
