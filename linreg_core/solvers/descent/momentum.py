"""Classical momentum: v ← βv − α∇J, θ ← θ + v."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ..textbook import Gradient, Steps
from .curvature import REDUCTION, Curvature
from .rule import Rule


@dataclass(frozen=True)
class Momentum(Rule):
    beta: float

    def steps(self, gradient_at: Gradient, theta: Floats, alpha: float) -> Steps:
        velocity = np.zeros(len(theta))
        while True:
            gradient = gradient_at(theta)
            yield theta, gradient
            velocity = self.beta * velocity - alpha * gradient
            theta = theta + velocity

    def stable_alpha(self, curvature: Curvature) -> float:
        return (1 + self.beta) * curvature.stable_alpha

    def steps_needed(
        self, curvature: Curvature, alpha: float, reduction: float = REDUCTION
    ) -> float | None:
        if not curvature.flattest or alpha >= self.stable_alpha(curvature):
            return None
        rate = max(self._rate(alpha * each) for each in (curvature.flattest, curvature.steepest))
        return math.log(reduction) / math.log(rate) if rate < 1 else None

    def _rate(self, pull: float) -> float:
        """What a step leaves of the error: the larger root of z² − (1 + β − pull)z + β."""
        half = abs(1 + self.beta - pull) / 2
        return abs(half + cmath.sqrt(half**2 - self.beta))

    def script(self) -> tuple[list[str], list[str]]:
        update = f"velocity = {self.beta!r} * velocity - alpha * gradient"
        return ["velocity = 0 * theta"], [update, "theta = theta + velocity"]
