"""Batch gradient descent, as it is taught."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .triangular import times


@dataclass(frozen=True, eq=False)
class Objective:
    """J(θ) = (‖Xθ − y‖² + Σ λθ²) / 2m, where `ridge` holds each parameter's lambda."""

    x: Floats
    y: Floats
    m: int
    ridge: Floats

    def cost(self, theta: Floats) -> float:
        errors = times(self.x, theta) - self.y
        return float(errors @ errors + self.ridge @ theta**2) / (2 * self.m)

    def gradient(self, theta: Floats) -> Floats:
        errors = times(self.x, theta) - self.y
        return (times(self.x.T, errors) + self.ridge * theta) / self.m


Steps = Iterator[tuple[Floats, Floats]]


def plain_steps(objective: Objective, theta: Floats, alpha: float) -> Steps:
    """Each theta, with the gradient that leads away from it."""
    while True:
        gradient = objective.gradient(theta)
        yield theta, gradient
        theta = theta - alpha * gradient


def momentum_steps(objective: Objective, theta: Floats, alpha: float) -> Steps:
    """Nesterov's method, dropping the momentum whenever it points uphill."""
    landed, run = theta, 0
    while True:
        gradient = objective.gradient(theta)
        yield theta, gradient
        previous, landed = landed, theta - alpha * gradient
        run = 0 if np.dot(gradient, landed - previous) > 0 else run + 1
        theta = landed + run / (run + 3) * (landed - previous)
