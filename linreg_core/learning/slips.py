"""The usual slips in descent, by which a wrong answer is told its likely cause."""

from collections.abc import Callable

from ..arrays import Floats
from ..solvers.textbook import Gradient

# What each does to the gradient, given the number of rows.
WRONG_FACTORS: dict[str, Callable[[int], float]] = {
    "no 1/m in the gradient": lambda rows: rows,
    "2/m in the gradient, where J's has 1/m": lambda rows: 2,
    "1/2m in the gradient, where J's has 1/m": lambda rows: 1 / 2,
    "the wrong sign, so that the steps go uphill": lambda rows: -1,
}
IN_TURN = "each theta updated in turn, and not all at once"
BROADCAST = (
    "shapes that broadcast to m × m: a column of shape (m, 1) less a vector of shape (m,) "
    "sets every prediction against every y"
)
SCALED_ONES = "Scaling the column of ones, whose SD is zero, gives NaN."


def stepped(gradient_at: Gradient, theta: Floats, alpha: float, steps: int) -> Floats:
    for _ in range(steps):
        theta = theta - alpha * gradient_at(theta)
    return theta


def stepped_in_turn(gradient_at: Gradient, theta: Floats, alpha: float, steps: int) -> Floats:
    theta = theta.copy()
    for _ in range(steps):
        for j in range(len(theta)):
            theta[j] -= alpha * gradient_at(theta)[j]
    return theta
