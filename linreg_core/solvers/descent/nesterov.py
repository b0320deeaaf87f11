"""Nesterov's momentum, which an automatic run uses where plain steps would crawl."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ..textbook import Gradient, Steps
from .curvature import REDUCTION, Curvature
from .rule import Rule


@dataclass(frozen=True)
class Nesterov(Rule):
    def steps(self, gradient_at: Gradient, theta: Floats, alpha: float) -> Steps:
        """The momentum is dropped whenever it points uphill."""
        landed, run = theta, 0
        while True:
            gradient = gradient_at(theta)
            yield theta, gradient
            previous, landed = landed, theta - alpha * gradient
            run = 0 if np.dot(gradient, landed - previous) > 0 else run + 1
            theta = landed + run / (run + 3) * (landed - previous)

    def steps_needed(
        self, curvature: Curvature, alpha: float, reduction: float = REDUCTION
    ) -> float | None:
        plain = curvature.steps_needed(alpha, reduction)
        return plain and 8 * math.sqrt(plain)

    def script(self) -> tuple[list[str], list[str]]:
        return ["landed, run = theta, 0"], [
            "previous, landed = landed, theta - alpha * gradient",
            "run = 0 if gradient @ (landed - previous) > 0 else run + 1",
            "theta = landed + run / (run + 3) * (landed - previous)",
        ]
