"""What a step rule is, and the plain one."""

from dataclasses import dataclass

from ...arrays import Floats
from ..textbook import Gradient, Steps, gradient_descent
from .curvature import REDUCTION, Curvature


@dataclass(frozen=True)
class Rule:
    """θ ← θ − α∇J. Other rules override what they do differently."""

    def steps(self, gradient_at: Gradient, theta: Floats, alpha: float) -> Steps:
        return gradient_descent(gradient_at, theta, alpha)

    def stable_alpha(self, curvature: Curvature) -> float:
        return curvature.stable_alpha

    def steps_needed(
        self, curvature: Curvature, alpha: float, reduction: float = REDUCTION
    ) -> float | None:
        return curvature.steps_needed(alpha, reduction)

    def script(self) -> tuple[list[str], list[str]]:
        """For the exported script: the lines before the loop, and those after each `gradient`."""
        return [], ["theta = theta - alpha * gradient"]
