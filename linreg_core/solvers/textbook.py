"""Both methods as they are taught.

X has a row for each house and a column for each term. `ridge` holds each term's lambda: zero for
plain least squares, and always zero for the intercept.
"""

from collections.abc import Callable, Iterator

import numpy as np

from ..arrays import Floats, times


def cost(x: Floats, y: Floats, theta: Floats, ridge: Floats) -> float:
    """J(θ) = (‖Xθ − y‖² + Σ λθ²) / 2m. Both methods look for its minimum."""
    errors = times(x, theta) - y
    return float(errors @ errors + ridge @ theta**2) / (2 * len(errors))


def gradient(x: Floats, y: Floats, theta: Floats, ridge: Floats) -> Floats:
    """∇J(θ) = (Xᵀ(Xθ − y) + λθ) / m"""
    errors = times(x, theta) - y
    return (times(x.T, errors) + ridge * theta) / len(y)


def normal_equation(x: Floats, y: Floats, ridge: Floats) -> Floats:
    """At the minimum the gradient is zero, so (XᵀX + λ)θ = Xᵀy.

    This form loses digits where columns nearly repeat each other. `exact/` solves the same
    equation with care, and a test holds it to this one.
    """
    xtx = x.T @ x + np.diag(ridge)
    xty = x.T @ y
    return np.asarray(np.linalg.solve(xtx, xty))


Gradient = Callable[[Floats], Floats]
Steps = Iterator[tuple[Floats, Floats]]


def gradient_descent(gradient_at: Gradient, theta: Floats, alpha: float) -> Steps:
    """θ ← θ − α∇J, for ever: each theta, with the gradient that leads away from it."""
    while True:
        slope = gradient_at(theta)
        yield theta, slope
        theta = theta - alpha * slope
